"""Reading text, from files and from the standard input that Xero shares with C."""

import os
import random
import select
import subprocess
import time

import pytest

from tests.support.commands import write_files, xero

pytestmark = pytest.mark.needs("cc")

BUFFER_BYTES = 1 << 16
MARK = "\ufeff".encode()

READ_AS_ASKED = """
    use xero::io;
    how := xero::os::args()[0];
    if (how == "lines") { while (io::read_line() is option::some(line)) println(line); }
    elif (how == "all") { print(io::read_all()); }
    else { print(io::read_file(how).unwrap()); }
"""
C_INPUT = """
    extern fn getchar() -> i32;
    extern fn scanf(format: string, number: i32&) -> i32;
    extern fn fgets(to: ptr[=i8=], size: i32, file: ptr[=i8=]) -> ptr[=i8=];
    extern fn ungetc(byte: i32, file: ptr[=i8=]) -> i32;
    extern fn malloc(size: i64) -> ptr[=i8=];
    extern fn dlsym(library: i64, name: string) -> ptr[=ptr[=i8=]=];
    use xero::io;
    stdin := dlsym(0, "stdin")[0];
"""


def test_lines_lose_their_ends_and_nothing_else(program):
    run = program("""while (xero::io::read_line() is option::some(line)) { print(f"{line.len()}:{line}|"); }""")
    long = "x" * (BUFFER_BYTES - 1)
    cases = {
        "": "",
        "\n": "0:|",
        "a\r\n\r\nb\rc\r\r\nd\r": "1:a|0:|4:b\rc\r|2:d\r|",
        "a\0b\n": "3:ab|",
        f"{long}\r\n{long * 3}中": f"{len(long)}:{long}|{3 * len(long) + 1}:{long * 3}中|",
    }
    assert {text: run(stdin=text.encode()).stdout.decode() for text in cases} == cases


def test_only_a_mark_at_the_very_start_is_dropped(program, tmp_path):
    run = program(READ_AS_ASKED)
    later = b"x" * (BUFFER_BYTES - 3) + MARK + b"\n"
    for rest in (b"", b"\n", b"12\n" + MARK + b"34\n", MARK + b"\n", later):
        write_files(tmp_path, {"file": MARK + rest})
        assert [run(how, stdin=MARK + rest).stdout for how in ("lines", "all", "file")] == [rest] * 3


def test_bytes_are_judged_as_python_does(program, tmp_path):
    run = program(READ_AS_ASKED)
    generator, edges = random.Random(1), bytes.fromhex("0a417f808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5ff")
    cases = [bytes([lead, second, 0x80, 0x80][:size]) for lead, size in ((0xE0, 3), (0xED, 3), (0xF0, 4), (0xF4, 4))
             for second in (0x8F, 0x90, 0x9F, 0xA0)]  # fmt: skip
    cases += ["é\n中\n".encode() + bytes(generator.choices(edges, k=generator.randint(1, 6))) for _ in range(60)]
    for before in (1, 2, 3):
        lines = b"1234567\n" * (BUFFER_BYTES // 8 - 1) + b"x" * (8 - before)
        cases += [lines + end for end in ("😀é".encode(), b"\xf0\x9f\x98", b"\xf0\x9f\x98\nok", b"\xf0\x9f\x98 ok")]
    for data in cases:
        write_files(tmp_path, {"旧 a.txt": data})
        for how, name in (("lines", "standard input"), ("all", "standard input"), ("旧 a.txt", "`旧 a.txt`")):
            outcome = run(how, stdin=data)
            try:
                data.decode()
            except UnicodeDecodeError as error:
                good_lines = data[: error.start].split(b"\n")[:-1]
                message = f"runtime error[invalid-text]: line {len(good_lines) + 1} of {name} is not UTF-8\n"
                printed = b"".join(line + b"\n" for line in good_lines) if how == "lines" else b""
                assert (outcome.returncode, outcome.stdout, message in outcome.stderr.decode()) == (101, printed, True)
            else:
                assert (outcome.returncode, outcome.stdout.rstrip(b"\n")) == (0, data.rstrip(b"\n"))


def test_the_fault_stands_at_the_call_and_counts_the_lines_that_c_read(program):
    run = program("extern fn getchar() -> i32;\ngetchar(); getchar(); xero::io::read_line(); getchar();\n"
                  "xero::io::read_all();")  # fmt: skip
    report = run(stdin=b"a\nb\n\nc\n\xff").stderr.decode()
    assert report.startswith("main.xe:3:1: runtime error[invalid-text]: line 5 of standard input")


@pytest.mark.parametrize("source", ["pipe", "file"])
def test_c_and_xero_take_turns_at_the_input(source, program, tmp_path):
    run = program(
        C_INPUT
        + """
        number: i32; bytes := malloc(16);
        while (scanf("%d", &number) == 1) {
            print(number, io::read_line().unwrap(), getchar());
            ungetc(33, stdin);
            print("", io::read_line().unwrap());
            fgets(bytes, 16, stdin);
            println("", bytes[0], io::read_line().unwrap());
        }
        println(io::read_all(), getchar());
        """
    )
    data = "".join(f"{n}中\nab\nc\nd{n}\n" for n in range(20000)).encode() + b"end"
    write_files(tmp_path, {"input": data})
    with open(tmp_path / "input", "rb") as file:
        given = {"input": data} if source == "pipe" else {"stdin": file}
        printed = subprocess.run([run.executable], capture_output=True, **given).stdout.decode()
    assert printed == "".join(f"{n} 中 97 !b 99 d{n}\n" for n in range(20000)) + "end -1\n"


def test_a_mark_is_kept_once_c_has_read_what_came_before_it(program):
    run = program(C_INPUT + "byte := getchar(); if (byte != 97) ungetc(byte, stdin); print(io::read_all());")
    assert (run(stdin=b"a" + MARK + b"b").stdout, run(stdin=MARK + b"b").stdout) == (MARK + b"b", b"b")


def test_the_jit_shares_the_input_too(tmp_path):
    write_files(tmp_path, {"main.xe": "extern fn getchar() -> i32;\nprintln(xero::io::read_line(), getchar());"})
    for unbuffered in ("", "1"):
        outcome = xero("run", tmp_path / "main.xe", stdin="\ufeffa\nb\n", env={"PYTHONUNBUFFERED": unbuffered})
        assert outcome.stdout == "option::some(a) 98\n"


@pytest.mark.parametrize("blocks", [True, False])
def test_output_is_flushed_before_each_wait_even_inside_a_line(blocks, program):
    run = program("""print("?"); while (xero::io::read_line() is option::some(line)) print(line);""")
    reader, writer = os.pipe()
    os.set_blocking(reader, blocks)
    with subprocess.Popen([run.executable], stdin=reader, stdout=subprocess.PIPE) as process:
        heard = [process.stdout.read(1)]
        for piece in (MARK[:1], MARK[1:2], MARK[2:] + b"a\n\xc3"):
            os.write(writer, piece)
        heard.append(process.stdout.read(1))
        os.write(writer, b"\xa9")
        os.close(writer)
        heard.append(process.stdout.read())
    os.close(reader)
    assert heard == [b"?", b"a", "é".encode()]


def test_a_signal_that_c_handles_fails_neither_opening_nor_reading(program, tmp_path):
    source = """
        extern fn dlsym(library: i64, name: string) -> i64;
        extern fn signal(number: i32, handler: i64) -> i64;
        extern fn siginterrupt(number: i32, interrupts: i32) -> i32;
        extern fn ualarm(first: u32, interval: u32) -> u32;
        const alarm = 14;
        signal(alarm, dlsym(0, "getpid"));
        siginterrupt(alarm, 1);
        ualarm(2000, 2000);
        println("ready");
        print(xero::fs::read(xero::os::args()[0]));
    """
    os.mkfifo(fifo := tmp_path / "fifo")
    with subprocess.Popen([program(source).executable, fifo], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(0.05)
        with open(fifo, "r+b", buffering=0) as writer:
            time.sleep(0.05)
            writer.write(b"late")
            while process.poll() is None and select.select([writer], [], [], 0)[0]:
                time.sleep(0.01)
        assert process.stdout.read() == b"result::ok(late)"


def test_a_command_that_c_starts_is_ended_by_a_closed_pipe(program):
    run = program("""extern fn system(command: string) -> i32; system("yes | head -n 1");""")
    outcome = subprocess.run([run.executable], capture_output=True)
    assert (outcome.stdout, outcome.stderr) == (b"y\n", b"")
