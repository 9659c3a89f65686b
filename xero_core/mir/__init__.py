"""MIR: a small monomorphic form of checked code, in which ownership is explicit.

    fn count(words: array[=string=]) -> i64 { return words.len(); }

is lowered to a `Load` of the length and a `Release` of `words`, and each call of it to a `Copy` and a `Call`. The
passes find that `words` is only read, and remove the release and the copies. Read `instructions.py` first, then
`lower/`, then `passes/`. The code must have no errors.
"""

from __future__ import annotations

from xero_core.mir.instructions import Alias, Copy, Function, Program, Snapshot, walk
from xero_core.mir.lowering import Lowering
from xero_core.mir.operands import Place, Static, Storage
from xero_core.mir.passes import Speed
from xero_core.sema.model.modules import Module


def lower_program(module: Module, optimize: bool = False) -> Program:
    """Lower all the code that running `module` can reach."""
    return Lowering(module, True, Speed.FASTEST if optimize else Speed.PLAIN, follows_edits=False).update()


def lower_module(module: Module, optimize: bool = False) -> Program:
    """Lower every function of `module` that is not generic, its top-level statements, and all that they reach."""
    return Lowering(module, False, Speed.FASTEST if optimize else Speed.PLAIN, follows_edits=False).update()


def deep_copies(function: Function) -> list[Copy | Snapshot]:
    """The copies that are really made of something that the user named. Each has the `span` of what is copied."""
    instructions = list(walk(function.body))
    literals = {one.name for one in instructions if type(one) is Alias and not one.name.name and _is_literal(one.place)}
    return [
        copy
        for copy in instructions
        if isinstance(copy, Copy | Snapshot)
        and not (_is_literal(copy.source) or copy.source in literals)
        and not (isinstance(copy, Copy) and copy.leads_to_fault)
    ]


def _is_literal(place: Place) -> bool:
    return isinstance(place, Static) and place.storage is Storage.LITERAL
