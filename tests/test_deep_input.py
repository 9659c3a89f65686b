"""Input that needs a deep stack. The compiled form has to move to new stacks for it."""

import sys
import threading

import pytest

from tests.support.commands import XERO, run_command, xero
from xero_core import check_text
from xero_core.bulk_work import bulk_work
from xero_core.interruption import Interrupted, interruptible
from xero_core.mir import lower_program
from xero_core.mir.instructions import JumpUnless
from xero_core.source import Source
from xero_core.workspace import Workspace

FILE = "untitled:main"
DEPTH = 20_000


@pytest.mark.parametrize("command", ["run", "fmt"])
def test_a_deep_sum_passes_through_a_command(command, tmp_path):
    file = tmp_path / "deep.xe"
    file.write_text("x := 1;\nprintln(" + "+".join(["x"] * DEPTH) + ");\n")
    done = xero(command, file)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == f"{DEPTH}\n" if command == "run" else file.read_text().count("+") == DEPTH - 1


@pytest.mark.skipif(sys.platform != "linux", reason="the limit on address space is that of Linux")
@pytest.mark.parametrize("mebibytes", [120, 150])
def test_a_lack_of_memory_comes_back_from_the_depth(mebibytes, tmp_path):
    file = tmp_path / "deep.xe"
    file.write_text("x := 1;\nprintln(" + "+".join(["x"] * 200_000) + ");\n")
    done = run_command(["sh", "-c", f'ulimit -v {mebibytes << 10} && exec "$@"', "sh", *XERO, "check", file])
    assert (done.returncode, done.stderr) == (1, "error: the compiler ran out of memory\n")


def on_a_small_stack(work):
    results = []
    thread = threading.Thread(target=lambda: results.append(work()))
    usual_size = threading.stack_size(512 << 10)
    thread.start()
    threading.stack_size(usual_size)
    thread.join()
    return results[0]


def test_a_deep_sum_is_checked_on_a_thread_with_a_small_stack():
    found = on_a_small_stack(lambda: check_text("println(wrong" + " + 1" * DEPTH + ");"))
    assert [(one["code"], one["column"]) for one in found] == [("undefined-name", 9)]


@pytest.mark.parametrize(
    ("start", "link", "end"), [("", "if (x) x = false; else ", "x = true;"), ("y := ", "if (x) 1 else ", "2;")]
)
def test_a_chain_of_else_ifs_is_lowered_on_a_thread_with_a_small_stack(start, link, end):
    """It needs no brackets, so nothing limits its depth."""
    links = 3_000
    workspace = Workspace()
    workspace.open(Source(FILE, "x := true;" + start + link * links + end))

    def lowered():
        assert not any(found.is_error for found in workspace.check(FILE)[FILE])
        with bulk_work():
            return lower_program(workspace.module(FILE))

    instructions = [one for function in on_a_small_stack(lowered).functions for one in function.body]
    assert sum(isinstance(one, JumpUnless) for one in instructions) == links


def test_an_exception_comes_back_from_the_depth():
    """Each constant is a query that is interrupted before it runs, and all of them are under way at once."""
    text = "".join(f"const c{n}: i32 = c{n + 1};" for n in range(DEPTH // 4)) + f"const c{DEPTH // 4}: i32 = 0;"
    asked = []
    with interruptible(lambda: asked.append(None)):
        assert check_text(text) == []
    for share in (0.5, 0.7, 0.9):
        left = iter(range(round(len(asked) * share), -1, -1))
        with pytest.raises(Interrupted), interruptible(lambda left=left: not next(left)):
            check_text(text)
