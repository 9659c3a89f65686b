import pytest

from xero_core.backend.front_end import runnable
from xero_core.backend.repetition import may_repeat
from xero_core.mir import lower_program
from xero_core.source import Source
from xero_core.workspace import Workspace


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fn f(x: i32) -> i32 { return x; } println(f(1), f(2));", False),
        ("fn unused() { while (true) {} } println(1);", False),
        ("for (i in 0..3) { println(i); }", True),
        ("fn f() { g(); } fn g() { f(); } f();", True),
        ("fn f() {} g: function = f; g();", True),
        ("struct s { x: i32; fn @print() { print(self); } } println(s { x = 1 });", True),
    ],
)
def test_may_repeat(text, expected):
    workspace = Workspace()
    workspace.open(Source("a", text))
    assert may_repeat(lower_program(runnable(workspace, "a").entry)) == expected
