"""Each generated program checks, passes LLVM's verifier, does at O0 and O2 what the interpreter does, and balances.

`XERO_GENERATED=0:5000` chooses other seeds.
"""

import os
import re
import signal
import traceback
from pathlib import Path

import pytest

from tests.generated.generator import FAMILIES, checked_module, generate
from tests.generated.interpreter import Outcome, interpret
from xero_core.backend.front_end import Runnable
from xero_core.backend.pipeline import load
from xero_core.workspace import Workspace

SEEDS = range(*map(int, os.environ.get("XERO_GENERATED", "0:20").split(":")))
PROGRAMS = Path(__file__).parent.parent / "programs"
JUDGE_IS_HELD_TO = [
    *[f"core/run/rule_{name}" for name in ("release*", "copy*", "*views", "temp*")],
    *[f"extended/run/rule_{name}" for name in ("lifetimes*", "format*", "bit*", "generic*", "macro*", "*patterns")],
    *[f"extended/run/rule_{name}" for name in ("*_arguments", "variadics", "i?_expression", "payload*", "traits")],
    *["core/fault/borrow*", "extended/fault/m*", "extended/fault/*trait*"],
]


def run_compiled(module, optimize, folder):
    """Forks, since starting `xero` would take longer than compiling."""
    stdout, stderr = folder / "stdout", folder / "stderr"
    child = os.fork()
    if child == 0:
        try:
            for descriptor, path in ((1, stdout), (2, stderr)):
                os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), descriptor)
            signal.alarm(300)
            load(Runnable(module, None), optimize).run_and_exit(["program"])
        except BaseException:
            os.write(2, traceback.format_exc().encode())
        finally:
            os._exit(70)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    report = stderr.read_text(encoding="utf-8")
    fault = re.match(r".*:(\d+):\d+: runtime error\[([a-z-]+)\]", report)
    assert fault or not report, report
    return Outcome(stdout.read_text(encoding="utf-8"), status, fault and (int(fault[1]), fault[2]))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_generated_program_runs_as_the_interpreter_says(family, seed, tmp_path):
    text, expected = generate(family, seed)
    if expected.fault is None and family != "loops":
        alive, _copies = expected.stdout.splitlines()[-1].split()
        assert alive == "0"
    module = checked_module(text)
    assert run_compiled(module, False, tmp_path) == expected
    assert run_compiled(module, True, tmp_path) == expected


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_variable_that_is_returned_as_a_trait_value_is_moved(tmp_path):
    module = checked_module("""
        struct probe { fn @copy() -> probe { print("copy"); return probe {}; } fn @release() { print("~"); } }
        fn wrapped(held: probe) -> any { return held; }
        wrapped(probe {});
    """)
    assert interpret(module) == run_compiled(module, False, tmp_path) == Outcome("~", 0)


@pytest.mark.parametrize(
    "path",
    sorted(path for name in JUDGE_IS_HELD_TO for path in PROGRAMS.glob(f"{name}.xe")),
    ids=lambda path: path.stem,
)
def test_the_interpreter_agrees_with_the_conformance_programs(path):
    marks = [re.search(r"# fault: (\S+)", line) for line in path.read_text(encoding="utf-8").splitlines()]
    fault = next(((line, mark[1]) for line, mark in enumerate(marks, 1) if mark), None)
    outcome = interpret(Workspace().module(path.resolve()))
    assert (outcome.stdout, outcome.fault) == (path.with_suffix(".out").read_text(encoding="utf-8"), fault)
