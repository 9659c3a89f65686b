"""When the census gains something, lowering redoes only some functions. The IR is as if it had redone them all."""

from pathlib import Path

import pytest

from xero_core.codegen import Debug, Generator, Options
from xero_core.mir import lowering
from xero_core.mir.lower import functions
from xero_core.target import host_target
from xero_core.workspace import Workspace

PROGRAMS = Path(__file__).parents[1] / "programs"


class Everything(set):
    def isdisjoint(self, _):
        return False


@pytest.mark.parametrize(
    "name",
    ["additions/run/avl_tree.xe", "extended/run/stack_machine.xe", "extended/run/rule_lifetimes_in_traits.xe"],
    ids=["a borrowed type", "a changed layout", "a trait's contents"],
)
def test_a_gain_in_the_census_redoes_what_it_bears_on(name, monkeypatch):
    def ir_and_work():
        lowered.clear()
        generator = Generator(module, Options(host_target(), False, True, Debug.NONE, str), follows_edits=False)
        return generator.update().whole().text(), len(lowered)

    module, lowered = Workspace().program(PROGRAMS / name).entry, []
    lower, drop = functions.lower_function, lowering._Round._drop_those_that_rely_on
    monkeypatch.setattr(functions, "lower_function", lambda *given: lowered.append(given) or lower(*given))
    ir, work = ir_and_work()
    monkeypatch.setattr(lowering._Round, "_drop_those_that_rely_on", lambda self, *_: drop(self, Everything(), True))
    thorough_ir, thorough_work = ir_and_work()
    assert ir == thorough_ir
    assert work < thorough_work
