"""MIR: a small monomorphic form of checked code, in which ownership is explicit.

    fn count(words: array[=string=]) -> i64 { return words.len(); }

is lowered to a `Load` of the length and a `Release` of `words`, and each call of it to a `Copy` and a `Call`. The
passes find that `words` is only read, and remove the release and the copies. Read `instructions.py` first, then
`lower/`, then `passes/`. The code must have no errors.
"""

from __future__ import annotations

from xero_core.bulk_work import bulk_work
from xero_core.mir import passes
from xero_core.mir.census import Census
from xero_core.mir.instructions import Borrow, Copy, Function, Program, Snapshot, walk
from xero_core.mir.lower import dispatch, functions
from xero_core.mir.lower.catalogue import Catalogue
from xero_core.mir.operands import Static, Storage
from xero_core.mir.type_facts import Special
from xero_core.sema import program
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import Type
from xero_core.source import Span


def lower_program(module: Module, optimize: bool = False) -> Program:
    """Lower all the code that running `module` can reach."""
    return _lower(module.span, [], module, optimize)


def lower_module(module: Module, optimize: bool = False) -> Program:
    """Lower every function of `module` that is not generic, its top-level statements, and all that they reach."""
    with bulk_work():
        has_statements = bool(program.top_level_statements(module))
        exported = [*program.functions_of(module), *program.inner_functions_of(module)]
        return _lower(module.span, exported, module if has_statements else None, optimize)


def deep_copies(function: Function) -> list[Copy | Snapshot]:
    """The copies that are really made of something that the user named. Each has the `span` of what is copied."""
    return [
        copy
        for copy in walk(function.body)
        if isinstance(copy, Copy | Snapshot)
        and not (isinstance(copy.source, Static) and copy.source.storage is Storage.LITERAL)
        and not (isinstance(copy, Copy) and copy.leads_to_fault)
    ]


def _lower(span: Span, exported: list[Signature], run: Module | None, optimize: bool) -> Program:
    """Lowering fills the census and also relies on it, so it starts again if the census gains what matters."""
    census = Census()
    with bulk_work():
        while True:
            assumed = census.holdings(), census.captures_have_release
            catalogue = Catalogue(span, census)
            for signature in exported:
                catalogue.function(signature).is_exported = True
            entry = functions.lower_entry(catalogue, run) if run else None
            functions.lower_waiting(catalogue)
            if _was_right(catalogue, *assumed):
                lowered = _finish(catalogue, entry, optimize)
                if not (uncounted := _uncounted_types(lowered)):
                    return lowered
                census.borrowed_types |= uncounted


def _uncounted_types(lowered: Program) -> set[Type]:
    """The types that are not holders yet, although the passes could not skip every borrow of them."""
    borrows = [one for function in lowered.functions for one in walk(function.body) if type(one) is Borrow]
    return set(filter(lowered.types.is_uncounted, {borrow.sequence.type for borrow in borrows}))


def _was_right(catalogue: Catalogue, holdings: set[tuple[Type, Type]], captures_have_release: bool) -> bool:
    types = catalogue.types
    types.take_census()
    types.census.captures_have_release |= any(
        Special.RELEASE in types.facts(environment).specials for environment in catalogue.environments.values()
    )
    news = [types.facts(content) for _, content in types.census.holdings() - holdings]
    is_noticed = any(facts.specials or facts.has_function for facts in news)
    return not is_noticed and types.census.captures_have_release == captures_have_release


def _finish(catalogue: Catalogue, entry: Function | None, optimize: bool) -> Program:
    dispatch.lower_switches(catalogue)
    lowered = [*([entry] if entry else []), *catalogue.functions.values(), *catalogue.switches.values()]
    passes.simplify(
        lowered, [catalogue.environment_release, *catalogue.dispatchers.values()], catalogue.types, optimize, entry
    )
    variables = list(catalogue.variables.values())
    return Program(lowered, entry, catalogue.types, catalogue.specials, variables, catalogue.reads_raw_memory)
