"""Passes that remove the copies, borrows and checks that no program could observe, and that speed up loops.

Each says at its top what it assumes. `tests/mir/passes/test_assumptions.py` tries to break each assumption.
"""

from xero_core.mir.instructions import Function, Loop
from xero_core.mir.passes import borrows, copies, lending, moves, recursion, statics
from xero_core.mir.passes.changes import Changes
from xero_core.mir.passes.summaries import Summaries
from xero_core.mir.type_facts import TypeTable


def simplify(
    functions: list[Function],
    stand_ins: list[Function],
    types: TypeTable,
    optimize: bool = False,
    entry: Function | None = None,
) -> None:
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
    moves.move_at_last_use(functions, summaries)
    if optimize:
        _speed_up(functions, summaries, entry)


def _speed_up(functions: list[Function], summaries: Summaries, entry: Function | None) -> None:
    for function in functions:
        recursion.mark_last_calls(function)
    if entry:
        statics.start_with_their_values(entry, summaries)
    if looping := [function for function in functions if Loop in map(type, function.body)]:
        # Imported late: for most programs without a loop, starting up is all that running costs.
        from xero_core.mir.passes.loops import add_fast_versions

        add_fast_versions(looping, summaries)
