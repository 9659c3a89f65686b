"""What a program does on Windows, by `xero run` and as an executable. Starting is slow, so tests are broad."""

import os
import subprocess

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.windows.processes import XERO_EXE, result_of
from xero_core.backend import llvm
from xero_core.backend.link.link_tools import find_linker


def test_chinese_arguments_variables_and_files(command_for, folder):
    source = """
        use xero::io;
        use xero::os;
        extern fn remove(path: string) -> i32;
        for (argument in os::args()) { println("<" + argument + ">"); }
        println(os::env("变量"), os::env("XERO_NOT_SET"));
        println(io::read_file("资料/读.txt"), io::read_file("无.txt"), io::read_file("资料"));
        println(io::write_file("资料\\\\写😀.txt", "一\\n二\\n"), io::write_file("无/写.txt", ""), remove("删.txt"));
        io::eprintln("错误");
        os::exit(3);
    """
    write_files(folder, {"资料/读.txt": "\ufeff内容\x1a。", "删.txt": ""})
    arguments = ["中文 参数", "", 'a"b\\', "*.xe", "😀한"]
    status, output, errors = result_of([*command_for(source), *arguments], env={"变量": "值😀"})
    assert (status, errors) == (3, "错误\n")
    assert output.split("\n") == [
        *[f"<{argument}>" for argument in arguments],
        "option::some(值😀) option::none",
        "option::some(内容\x1a。) option::none option::none",
        "true false 0",
        "",
    ]
    assert (folder / "资料/写😀.txt").read_bytes() == "一\n二\n".encode()
    assert not (folder / "删.txt").exists()


def test_c_functions_that_the_system_does_not_export(command_for):
    source = """
        extern fn printf(format: string, ...) -> i32;
        extern fn fprintf(file: i64, format: string, ...) -> i32;
        extern fn sprintf(text: i64, format: string, ...) -> i32;
        extern fn snprintf(text: i64, room: i64, format: string, ...) -> i32;
        extern fn scanf(format: string, ...) -> i32;
        extern fn sscanf(text: string, format: string, ...) -> i32;
        extern fn __acrt_iob_func(number: i32) -> i64;
        extern fn strdup(text: string) -> i64;
        extern fn free(memory: i64);
        extern fn time(place: i64) -> i64;
        extern fn getpid() -> i32;
        extern fn stricmp(one: string, other: string) -> i32;
        extern fn close(file: i32) -> i32;
        extern fn usleep(microseconds: i32) -> i32;
        extern fn hypotf(x: f32, y: f32) -> f32;
        extern fn fabsf(x: f32) -> f32;
        extern fn ldexpf(x: f32, exponent: i32) -> f32;
        extern fn cos(x: f64) -> f64;

        print("first ");
        printf("%s %d %.2f %.0f %g %g\\n", "汉", 7, 1.5, 2.5, 3.0, 4.0);
        text := strdup("room for all of it");
        println(snprintf(text, 4, "%d", 123456));
        printf("%s ", text);
        sprintf(text, "%.1f", 0.25);
        printf("%s ", text);
        sscanf("left right", "%*s %s", text);
        printf("%s ", text);
        scanf("%s", text);
        fprintf(__acrt_iob_func(2), "%s\\n", text);
        free(text);
        println(time(0) > 1700000000, getpid() > stricmp("a", "A"), close(99), usleep(1000));
        println(hypotf(3.0, 4.0), fabsf(-1.5), ldexpf(1.5, 3), cos(0.0), 1.0e20);
    """
    assert result_of(command_for(source), stdin=b"typed") == (
        0,
        "first 汉 7 1.50 2 3 4\n6\n123 0.2 right true true -1 0\n"
        "5.000000 1.500000 12.000000 1.000000 100000000000000000000.000000\n",
        "typed\n",
    )


def test_input_is_shared_with_c_and_must_be_utf8(command_for):
    source = """
        use xero::io;
        extern fn getchar() -> i32;
        println(io::read_line(), getchar(), io::read_line(), getchar());
        println(io::read_all());
    """
    command = command_for(source)
    long = "汉\x1a" * 50_000
    opening = "option::some(一) 65 option::some(二) 66\n"
    assert result_of(command, stdin=f"\ufeff一\r\nA二\nB{long}".encode()) == (0, f"{opening}{long}\n", "")
    status, output, errors = result_of(command, stdin="一\nA二\nB\n".encode() + "汉字".encode("gbk"))
    assert (status, output) == (101, opening)
    assert "runtime error[invalid-text]: line 4 of standard input is not UTF-8\n" in errors


def test_unread_input_is_left_to_the_next_command(command_for, folder):
    command = command_for('if (xero::io::read_line() == option::some("quit")) { xero::os::exit(2); }')
    write_files(folder, {"input": "one\nquit\nrest\n"})
    with open("input", "rb", buffering=0) as file:
        assert [result_of(command, stdin=file)[0] for _ in range(2)] == [0, 2]
        assert file.read() == b"rest\n"


def test_files_are_replaced_whole_or_not_at_all(command_for, folder):
    source = """
        for (name in xero::os::args()) { println(xero::io::write_file(name, "new")); }
    """
    command = command_for(source)
    write_files(folder, dict.fromkeys(["d/旧", "d/linked", "d/open", "d/read-only"], "old and longer"))
    os.link("d/linked", "d/twin")
    os.chmod("d/read-only", 0o444)
    try:
        open("d/read-only", "r+b").close()
    except PermissionError:
        written, content = "false", "old and longer"
    else:  # Wine lets root write to any file.
        written, content = "true", "new"
    with open("d/open", "rb"):
        outcome = result_of([*command, "d/旧", "d/linked", "d/open", "d/read-only", "d", "NUL"])
    assert outcome == (0, f"true\ntrue\ntrue\n{written}\nfalse\ntrue\n", "")
    assert {file.name: file.read_text() for file in (folder / "d").iterdir()} == {
        **dict.fromkeys(["旧", "linked", "twin", "open"], "new"),
        "read-only": content,
    }


def test_maps_are_seeded_and_the_clock_runs(command_for):
    source = """
        start := xero::time::now();
        squares: map[=i32, i32=];
        for (i in 0..1000) { squares[i] = i * i; }
        println(squares.len(), squares[999], xero::time::now() > start);
    """
    assert result_of(command_for(source)) == (0, "1000 998001 true\n", "")


def test_a_crash_keeps_what_was_printed(command_for):
    source = """
        extern fn strlen(text: i64) -> i64;
        extern fn lstrcmpW(one: i64, other: i64) -> i32;
        extern fn abort();
        extern fn labs(address: i32) -> ptr[=i64=];
        place := labs(8);
        kind := xero::os::args()[0];
        print("before");
        if (kind == "c") { strlen(8); }
        if (kind == "dll") { lstrcmpW(8, 16); }
        if (kind == "abort") { abort(); }
        print(place[0]);
    """
    command = command_for(source)
    for kind in ("own", "c", "dll"):
        assert result_of([*command, kind]) == (0xC0000005, "before", "")
    assert result_of([*command, "abort"])[:2] == (0xC0000409, "before")


def test_a_closed_pipe_ends_the_program_in_silence(command_for):
    pipe = subprocess.PIPE
    command = command_for('while (true) { println("more"); }')
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        assert process.stdout.readline() == b"more\n"
        process.stdout.close()
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (141, b"")


def test_read_and_write_fail_as_posix_declares_them(command_for):
    source = """
        extern fn read(file: i32, byte: u8&, count: u64) -> i64;
        extern fn write(file: i32, text: string, count: u64) -> i64;
        byte: u8;
        println(read(99, &byte, 1), write(99, "a", 1), write(1, "b", 1));
    """
    assert result_of(command_for(source)) == (0, "b-1 -1 1\n", "")


def make_dll(folder, name, ir, *inputs):
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False) as compilation:
        (folder / f"{name}.obj").write_bytes(compilation.object_code())
    find_linker().run(folder, "lld-link", "/dll", "/noentry", f"/export:{name}", f"{name}.obj", *inputs)


def test_a_dll_may_need_another_that_is_on_path(folder):
    (tools := folder / "工具").mkdir()
    make_dll(tools, "inner", "define i32 @inner() { ret i32 7 }")
    outer = "declare i32 @inner() define i32 @outer() { %number = call i32 @inner() ret i32 %number }"
    make_dll(folder, "outer", outer, tools / "inner.lib")
    write_files(folder, {"主.xe": "extern fn outer() -> i32; print(outer());"})
    path = f"{tools}{os.pathsep}{os.environ['PATH']}"
    assert result_of([XERO_EXE, "run", "--link", "outer", "主.xe"], env={"PATH": path}) == (0, "7", "")


def test_the_locale_that_c_has_set_does_not_change_the_point(command_for):
    source = """
        extern fn setlocale(category: i32, name: string) -> i64;
        extern fn printf(format: string, ...) -> i32;
        setlocale(4, "de-DE");
        printf("%.1f\\n", 1.5);
        x := xero::str::parse_f64("1.5e20").unwrap();
        println(f"{x} {x:.1} {x:.1e}");
    """
    assert result_of(command_for(source)) == (0, f"1,5\n{1.5e20:f} {1.5e20:.1f} 1.5e+20\n", "")


def test_writing_to_a_named_pipe_connects_once(command_for):
    import _winapi

    name = rf"\\.\pipe\xero-test-{os.getpid()}"
    command = command_for('println(xero::io::write_file(xero::os::args()[0], "管道"));')
    pipe = _winapi.CreateNamedPipe(name, _winapi.PIPE_ACCESS_INBOUND, 0, 1, 0, 100, 0, _winapi.NULL)
    try:
        assert result_of([*command, name]) == (0, "true\n", "")
        assert _winapi.ReadFile(pipe, 100)[0].decode() == "管道"
    finally:
        _winapi.CloseHandle(pipe)
