"""When the census gains something, lowering redoes only some functions. The IR is as if it had redone them all."""

from pathlib import Path

import pytest

from xero_core.codegen import Debug, Generator, Options
from xero_core.mir import lowering
from xero_core.mir.lower import functions
from xero_core.source import Source
from xero_core.target import host_target
from xero_core.workspace import Workspace

PROGRAMS = Path(__file__).parents[1] / "programs"
SCALAR_PAYLOADS = """
enum level { low(i32); high(i32); }
struct gauge { now: level; name: string; }

fn reset(g: gauge&, really: bool) { if (really) g.now = level::low(0); }
fn name_of(g: gauge) -> string { return g.name; }
fn unrelated() -> i32 { return 1; }

fn main() {
    g := gauge { now = level::high(3), name = "oil" };
    if (g.now is level::high(n&)) {
        reset(&g, n > 5);
        n += unrelated();
    }
    println(name_of(g), [g.now]);
}
"""


def drop_everything(round, *_):
    round._lowered.clear()


@pytest.mark.parametrize(
    "text",
    [
        (PROGRAMS / "additions/run/avl_tree.xe").read_text("utf-8"),
        SCALAR_PAYLOADS,
        (PROGRAMS / "extended/run/rule_lifetimes_in_traits.xe").read_text("utf-8"),
    ],
    ids=["a borrowed type", "a changed layout", "a trait's contents"],
)
@pytest.mark.plain_form
def test_a_gain_in_the_census_redoes_what_it_bears_on(text, monkeypatch):
    def ir_and_work():
        lowered.clear()
        generator = Generator(module, Options(host_target(), False, True, Debug.NONE, str), follows_edits=False)
        return generator.update().whole().text(), len(lowered)

    workspace = Workspace()
    workspace.open(Source("main.xe", text))
    module, lowered = workspace.program("main.xe").entry, []
    lower = functions.lower_function
    monkeypatch.setattr(functions, "lower_function", lambda *given: lowered.append(given) or lower(*given))
    ir, work = ir_and_work()
    monkeypatch.setattr(lowering._Round, "_drop_those_that_rely_on", drop_everything)
    thorough_ir, thorough_work = ir_and_work()
    assert ir == thorough_ir
    assert work < thorough_work
