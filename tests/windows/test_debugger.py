"""Sessions of `xero-dap.exe`. Starting is slow, so each is broad."""

import ctypes
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.support.dap_client import Debugger
from tests.windows.processes import XERO_DAP_EXE


@pytest.fixture
def debugger(folder):
    with Debugger([XERO_DAP_EXE]) as debugger:
        yield debugger


def exception_of(debugger):
    return debugger.ask("exceptionInfo", threadId=1)["exceptionId"]


def test_chinese_paths_and_going_back_from_a_fault(debugger, folder):
    source = """
        use xero::{fs, io, os};
        extern fn getchar() -> i32;
        extern fn printf(format: string, ...) -> i32;
        extern fn fputs(text: string, file: i64) -> i32;
        extern fn __acrt_iob_func(number: i32) -> i64;
        println(os::args(), os::env("变量"), os::env("EMPTY"), io::read_line(), getchar(), getchar());  # <first>
        printf("%s\\n", "汉");
        fputs("错\\n", __acrt_iob_func(2));
        _ := fs::append("写.txt", "一");
        i := 0;
        i = util::place();  # <cause>
        println([1][i]);  # <fault>
    """
    write_files(folder, {"util.xe": ""})
    drive, rest = folder.drive, str(folder)[2:]
    util = f"{drive.lower()}{rest}\\util.xe"
    debugger.launch(
        source,
        "主.xe",
        args=["二 三", "😀"],
        env={"变量": "值😀", "EMPTY": ""},
        stdin="一\r\n\x1a\r\n",
        buffers={f"{drive.upper()}{rest}/UTIL.xe": "fn place() -> i32 {\r\n    return 5;\r\n}"},
    )
    debugger.ask("setBreakpoints", source={"path": util}, breakpoints=[{"line": 2}])
    assert debugger.start() == "breakpoint 2"
    assert [frame["source"]["path"] for frame in debugger.frames()] == [util, debugger.path]
    debugger.ask("setBreakpoints", source={"path": util}, breakpoints=[])
    assert (debugger.move("continue"), exception_of(debugger)) == ("exception fault", "index-out-of-range")
    debugger.ask("xero/lastChange", name="i")
    assert (debugger.stop(), debugger.evaluate("i + 1")) == ("data breakpoint cause", "1")
    moves = ["stepBack", "reverseContinue", "continue", "continue"]
    assert list(map(debugger.move, moves)) == ["step 10", "entry first", "exception fault", "exit 101"]
    assert debugger.output() == "[二 三, 😀] option::some(值😀) option::some() option::some(一) 26 13\n汉\n"
    assert debugger.output("stderr").startswith("错\n")
    assert Path("写.txt").read_text(encoding="utf-8") == "一"


def test_each_kind_of_crash_is_a_stop_that_can_be_met_again(debugger):
    source = """
        extern fn strlen(text: i64) -> i64;
        extern fn lstrcmpW(one: i64, other: i64) -> i32;
        extern fn abort();
        kind := 0;
        print("before");  # <before>
        if (kind == 0) strlen(8);  # <c>
        if (kind == 1) lstrcmpW(8, 16);  # <dll>
        abort();  # <abort>
    """
    debugger.launch(source).break_at("before")
    debugger.start()
    for kind, label in enumerate(["c", "dll", "abort", "abort"]):
        debugger.evaluate(f"kind = {kind};", "repl")
        assert (debugger.move("continue"), exception_of(debugger)) == (f"exception {label}", "crash")
        assert debugger.move("reverseContinue") == "breakpoint before"
    assert [debugger.move("continue"), debugger.move("continue")] == ["exception abort", "exit 134"]


def test_the_stack_grows_for_large_frames_and_overflows_each_time(debugger):
    source = """
        fn large(i: i32) -> i64 {
            a: array[=i64, N=];
            b: array[=i64, N=];
            c: array[=i64, N=];
            a[i] = 7;  # <set>
            return a[i] + b[i] + c[i];  # <sum>
        }
        fn deep(i: i32) -> i64 {
            a: array[=i64, N=]; b: array[=i64, N=]; c: array[=i64, N=];
            return deep(i) + a[i] + b[i] + c[i];  # <again>
        }
        println(large(0));
        deep(0);
    """
    # Wine's `__chkstk` probes no page, so there a frame must fit in the 16 MiB that are committed ahead.
    length = 500_000 if hasattr(ctypes.WinDLL("ntdll"), "wine_get_version") else 2_000_000
    debugger.launch(source.replace("N", str(length))).break_at("sum")
    assert debugger.start() == "breakpoint sum"
    assert (debugger.move("stepBack"), debugger.evaluate("a[0]")) == ("step set", "0")
    debugger.break_at()
    for _ in range(2):
        assert (debugger.move("continue"), exception_of(debugger)) == ("exception again", "stack-overflow")
        assert debugger.move("reverseContinue") == "entry 12"
    assert debugger.output() == "7\n"


def test_output_of_c_is_whole_although_it_is_read_meanwhile(debugger):
    source = """
        extern fn system(command: string) -> i32;
        for (_ in 0..3) println(system("python lines.py"));
    """
    write_files(".", {"lines.py": "import os\nfor i in range(20_000): os.write(1, b'%59d,' % i)"})
    debugger.launch(source, env={"PATH": str(Path(sys.executable).parent)})
    assert debugger.start() == "exit 0"
    assert debugger.output().replace(",", " ").split() == [*map(str, range(20_000)), "0"] * 3


@pytest.mark.parametrize("end", [subprocess.Popen.kill, lambda process: process.stdin.close()], ids=["kill", "close"])
def test_no_process_is_left(folder, end):
    import _winapi

    write_files(folder, {"wait.py": "import os, time\nprint(os.getpid(), flush=True)\ntime.sleep(600)"})
    source = """
        extern fn getpid() -> i32;
        extern fn system(command: string) -> i32;
        println(getpid());
        system("python wait.py");
    """
    debugger = Debugger([XERO_DAP_EXE]).launch(source, env={"PATH": str(Path(sys.executable).parent)})
    debugger.ask("configurationDone")
    while debugger.output().count("\n") < 2:
        debugger.wait_for("output")
    handles = [_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(word)) for word in debugger.output().split()]
    with debugger.process as process:
        end(process)
        assert [_winapi.WaitForSingleObject(handle, TIMEOUT_SECONDS * 1000) for handle in handles] == [0, 0]
