"""Passes that remove the copies, borrows and checks that no program could observe."""

from xero_core.mir.instructions import Function
from xero_core.mir.passes import borrows, copies, lending
from xero_core.mir.passes.changes import Changes
from xero_core.mir.passes.summaries import Summaries
from xero_core.mir.traits import TypeTable


def simplify(functions: list[Function], stand_ins: list[Function], types: TypeTable) -> None:
    """`stand_ins` are never run: they tell what calling or releasing a function value may do."""
    summaries = Summaries([*functions, *stand_ins], types)
    for function in (*functions, *stand_ins):
        lending.choose_lent_parameters(function, summaries)
    for function in functions:
        changes = Changes(function, summaries)
        lending.keep_one_release(function)
        copies.skip_copies(function, changes)
        borrows.skip_borrows(function, changes)
    borrows.skip_checks(functions, types)
