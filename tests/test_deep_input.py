"""Input that needs a deep stack. The compiled form has to move to new stacks for it."""

import threading

import pytest

from tests.support.commands import xero
from xero_core import check_text
from xero_core.interruption import Interrupted, interruptible

DEPTH = 20_000


@pytest.mark.parametrize("command", ["run", "fmt"])
def test_a_deep_sum_passes_through_a_command(command, tmp_path):
    file = tmp_path / "deep.xe"
    file.write_text("x := 1;\nprintln(" + "+".join(["x"] * DEPTH) + ");\n")
    done = xero(command, file)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == f"{DEPTH}\n" if command == "run" else file.read_text().count("+") == DEPTH - 1


def test_a_deep_sum_is_checked_on_a_thread_with_a_small_stack():
    found = []
    thread = threading.Thread(target=lambda: found.extend(check_text("println(wrong" + " + 1" * DEPTH + ");")))
    usual_size = threading.stack_size(512 << 10)
    thread.start()
    threading.stack_size(usual_size)
    thread.join()
    assert [(one["code"], one["column"]) for one in found] == [("undefined-name", 9)]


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
