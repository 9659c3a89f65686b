"""MIR: a small monomorphic form of checked code, in which ownership is explicit.

    fn count(words: array[=string=]) -> i64 { return words.len(); }

is lowered to a `Load` of the length and a `Release` of `words`, and each call of it to a `Copy` and a `Call`. The
passes find that `words` is only read, and remove the release and the copies. Read `instructions.py` first, then
`lower/`, then `passes/`. The code must have no errors.
"""

from __future__ import annotations

from xero_core.bulk_work import bulk_work
from xero_core.mir import passes
from xero_core.mir.instructions import Copy, Function, Program, Snapshot, walk
from xero_core.mir.lower import functions
from xero_core.mir.lower.catalogue import Catalogue
from xero_core.mir.operands import Static, Storage
from xero_core.sema import program
from xero_core.sema.modules import Module
from xero_core.sema.symbols import Signature


def lower_program(module: Module, optimize: bool = False) -> Program:
    """All that running `module` reaches."""
    with bulk_work():
        catalogue = Catalogue(module.span)
        return _finish(catalogue, functions.lower_entry(catalogue, module), optimize)


def lower_module(module: Module, optimize: bool = False) -> Program:
    """Every function of `module` that is not generic, its top-level statements, and all that they reach."""
    with bulk_work():
        catalogue = Catalogue(module.span)
        for signature in program.functions_of(module):
            catalogue.function(signature).is_exported = True
        has_statements = bool(program.top_level_statements(module))
        return _finish(catalogue, functions.lower_entry(catalogue, module) if has_statements else None, optimize)


def lower_function(signature: Signature) -> Function:
    """One function, lowered with what it calls. Its callers are not looked at, so its references may be to anything."""
    with bulk_work():
        catalogue = Catalogue(signature.function.span)
        function = catalogue.function(signature)
        function.is_exported = True
        _finish(catalogue, None)
        return function


def deep_copies(function: Function) -> list[Copy | Snapshot]:
    """The copies that are really made of something that the user named. Each has the `span` of what is copied."""
    return [
        copy
        for copy in walk(function.body)
        if isinstance(copy, Copy | Snapshot)
        and not (isinstance(copy.source, Static) and copy.source.storage is Storage.LITERAL)
    ]


def _finish(catalogue: Catalogue, entry: Function | None, optimize: bool = False) -> Program:
    functions.lower_waiting(catalogue)
    lowered = [*([entry] if entry else []), *catalogue.functions.values()]
    passes.simplify(lowered, [catalogue.environment_release, *catalogue.dispatchers.values()], catalogue.types, optimize)
    return Program(lowered, entry, catalogue.types, catalogue.specials, list(catalogue.variables.values()))
