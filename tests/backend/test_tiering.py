"""A program that goes on in optimised code behaves as it does unoptimised, down to the calls that a fault lists."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support import taken_over
from tests.support.commands import write_files, xero
from tests.support.conformance import SINGLE_FILES, case_name
from xero_core.backend.front_end import runnable
from xero_core.backend.jit import LoadedProgram
from xero_core.backend.pipeline import Compiler, Level
from xero_core.source import Source
from xero_core.workspace import Workspace

LOOPS = {
    "jumps and results": """
        fn find(rows: array[=array[=i32=]=], wanted: i32) -> option[=(i32, string)=] {
            for (y, row in rows) {
                name := f"row {y}";
                for (x in row) { if (x == wanted) return option::some((x, name)); if (x < 0) break; }
            }
            return option::none;
        }
        rows := [[1, 2, 3, 4, 5], [6, 7, 8, -1, 9], [9, 10, 11, 12, 13]];
        n := 0;
        println(find(rows, 12), find(rows, 99), loop { n += 3; if (n > 40) break f"{n}"; });
    """,
    "references and views made before the loop": """
        fn main() {
            total := 0; same: i32& = total; a := [1, 2, 3, 4, 5, 6]; view := a[1..5]; first: i32& = a[0];
            for (i in 0..20) { total += 1; same *= 2; total %= 1000; view[i % 4] += total; first += a[2]; }
            println(total, same, a, view);
        }
    """,
    "a top-level variable that a callee changes": """
        count := 0; step := 3; text := "";
        fn bump() { count += step; }
        while (count < 100) { bump(); step += 1; text += "x"; }
        println(count, step, text);
    """,
    "a top-level variable that was released by name": """
        step := 7; step.@release(); total := 0;
        for (i in 0..20) total += i + step;
        println(total);
    """,
    "a fault in a function that is written out in the loop": """
        fn part(a: i32, b: i32) -> i32 { return a / b; }
        fn share(a: array[=i32=]&, i: i32) -> i32 { return part(100, a[i]); }
        fn main() { a := xero::seq::filled(40, 1); a[30] = 0; sum := 0; for (i in 0..40) sum += share(&a, i); }
    """,
    "a fault in the library, below a function value": """
        fn main() { [1, 2, 3, 4, 5, 6].map(fn (n: i32) => (if (n < 6) option::some(n) else option::none).unwrap()); }
    """,
}
SAMPLE = [path for path in SINGLE_FILES if path.parent.name == "fault" and "overflow" not in path.name][::12]


def outcome(program, *arguments, prepare=lambda: None):
    with tempfile.TemporaryFile() as output:
        if (child := os.fork()) == 0:
            for stream in (1, 2):
                os.dup2(output.fileno(), stream)
            prepare()
            program.run_and_exit(["program", *arguments])
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        output.seek(0)
        return status, output.read().decode()


def compare(text):
    """Gives the outcome, and how many loops were taken over."""
    workspace = Workspace()
    workspace.open(Source("main.xe", text))
    program = runnable(workspace, "main.xe")
    expected, with_lists = [
        outcome(LoadedProgram(Compiler(program.entry, level).image(program))) for level in (Level.O0, Level.OPTIMISED)
    ]
    compiler = Compiler(program.entry, Level.TIERED)
    image = compiler.image(program)
    loops = taken_over.hot_objects(compiler, lambda tier: tier.loop)
    functions = taken_over.hot_objects(compiler, lambda tier: not tier.loop)
    tiered = [outcome(taken_over.install(LoadedProgram(image), objects)) for objects in (loops, functions)]
    assert [with_lists, *tiered] == [expected] * 3
    return expected, len(loops)


@pytest.mark.posix
@pytest.mark.parametrize("name", LOOPS)
def test_a_running_loop_is_taken_over(name):
    (status, _), loops = compare(LOOPS[name])
    assert loops and status == (101 if "fault" in name else 0)


@pytest.mark.posix
@pytest.mark.parametrize("path", SAMPLE, ids=case_name)
def test_a_fault_lists_the_same_calls(path):
    assert compare(path.read_text(encoding="utf-8-sig"))[0][0] == 101


OVERFLOWS = """
fn f(n: i32) -> i32 { return f(n + 1) / f(n); }
fn pad(n: i64) -> i64 { if (n == 0) return f(0); return n / pad(n - 1); }
pad(xero::os::args().len());
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_optimised_code_lists_its_calls_whichever_write_overflows_the_stack():
    def shrink_stack():
        import resource

        limit = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + (12 << 20)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))

    workspace = Workspace()
    workspace.open(Source("main.xe", OVERFLOWS))
    program = runnable(workspace, "main.xe")
    loaded = LoadedProgram(Compiler(program.entry, Level.OPTIMISED).image(program))
    for padding in range(10):
        status, report = outcome(loaded, *["x"] * padding, prepare=shrink_stack)
        assert status == 101 and report.startswith("main.xe:2:30: runtime error[stack-overflow]")
        assert "in `pad`" in report


WAITS_FOR_HOT_CODE = """
use xero::{fs, os};
fn entries() -> i64 { return fs::list(os::args()[0]).unwrap().len(); }
before := entries();
sum: i64 = 0;
while (entries() < before + 2) { for (i in 0..300000) sum += i % 7; }
for (i in 0..3000000) sum += i % 7;
println(sum > 0);
os::exit(3);
"""


@pytest.mark.posix
def test_a_hot_loop_is_optimised_while_it_runs(tmp_path, monkeypatch):
    """The program ends once the cache has gained optimised code."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    write_files(tmp_path, {"a.xe": WAITS_FOR_HOT_CODE})
    ended = xero("run", str(tmp_path / "a.xe"), "--", str(tmp_path / "xero" / "objects"))
    assert (ended.returncode, ended.stdout, ended.stderr) == (3, "true\n", "")
