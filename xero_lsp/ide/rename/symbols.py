"""Renaming whatever is declared with a name."""

from collections import defaultdict
from typing import NamedTuple

from xero_core.sema.mentions import Symbol
from xero_core.sema.modules import Module, Unit
from xero_core.sema.operator_names import SPECIAL_METHODS
from xero_core.sema.program import automatic_main
from xero_core.sema.symbols import Alias, Declared, Function, Local
from xero_core.source import Source, Span
from xero_core.workspace import Workspace
from xero_lsp.ide.aliases import mentions_in, renaming_alias
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.implementations import methods_tied_to
from xero_lsp.ide.occurrences import (
    identity_of,
    is_self,
    is_spelt_out,
    occurrences_named,
    occurrences_of,
    pointed_at,
    units_to_search,
)
from xero_lsp.ide.place_names import place_of
from xero_lsp.ide.rename.names import name_fault
from xero_lsp.ide.rename.proof import Refusal, prove_harmless
from xero_lsp.ide.rename.uses import edits_of_use


class _Target(NamedTuple):
    name: Span
    symbols: list[Symbol]
    """All of one name: a trait's method with those that satisfy it, or what an alias stands for."""
    is_alias: bool = False
    """Whether only the name that a `use ... as` gives them changes."""


def prepare_rename(workspace: Workspace, module: Module, offset: int) -> Span | None:
    """The name that a rename here would start from. Raises `Refusal` if no new name would do."""
    target = _target_at(workspace, module, offset)
    return target.name if target else None


def rename(workspace: Workspace, module: Module, offset: int, new_name: str) -> dict[Source, list[Edit]]:
    """Edits after which every name means what it did. Raises `Refusal` if there are no such."""
    target = _target_at(workspace, module, offset)
    if target is None or new_name == target.name.text:
        return {}
    if fault := name_fault(new_name):
        raise Refusal(fault)
    units = units_to_search(workspace, module, target.symbols[0])
    if target.is_alias:
        spans = [each.span for each in occurrences_of(target.symbols, units) if each.unit.module is module]
        edits = {module: [Edit(span.start, span.end, new_name) for span in spans if span.text == target.name.text]}
    else:
        for symbol in target.symbols:
            _require_usable(symbol, new_name)
        edits = _edits(target.symbols, units, new_name)
    prove_harmless(edits, units, target.symbols[0].name, new_name)
    return {edited.source: own for edited, own in edits.items()}


def _target_at(workspace: Workspace, module: Module, offset: int) -> _Target | None:
    pointed = pointed_at(workspace, module, offset)
    if pointed is None or name_fault(name := pointed.span.text):
        return None
    symbols = list({identity_of(mention.symbol): mention.symbol for mention in pointed.mentions}.values())
    if name != symbols[0].name and (alias := renaming_alias(module, name)):
        targets = [mention.symbol for mention in mentions_in(alias.unit) if mention.start == alias.name_syntax.start]
        return _Target(pointed.span, targets or symbols, is_alias=True)
    first, *others = map(_renameable, symbols)
    tied: list[Symbol] = [first]
    if isinstance(first, Function) and first.owner is not None:
        tied = [*methods_tied_to(first, workspace.modules_with(module.source.file))]
    if not set(others) <= set(tied):
        raise Refusal(f"`{first.name}` stands for {len(symbols)} declarations here; rename one where it is declared")
    return _Target(pointed.span, tied)


def _renameable(symbol: Symbol) -> Declared | Local:
    name = symbol.name
    if (symbol if isinstance(symbol, Module) else symbol.unit.module).is_library:
        raise Refusal(f"`{name}` belongs to the library, so it cannot be renamed")
    if isinstance(symbol, Module):
        raise Refusal(f"`{name}` is a module; rename its file or folder instead")
    if is_self(symbol):
        raise Refusal("`self` cannot be renamed: a method's receiver is always called so")
    if isinstance(symbol, Function) and symbol.is_extern:
        raise Refusal(f"`{name}` is a C function, which is found by its name")
    if _is_method(symbol) and name in SPECIAL_METHODS:
        raise Refusal(f"`{name}` is a special method, which is found by its name")
    if name == "main" and (main := automatic_main(symbol.unit.module)) and main.function is symbol:
        raise Refusal("`main` is where the program starts, which is found by its name")
    return symbol


def _require_usable(symbol: Symbol, name: str) -> None:
    if _is_method(symbol) and name in SPECIAL_METHODS:
        raise Refusal(f"`{name}` is the name of a special method, which would be called implicitly")
    if isinstance(symbol, Function) and (other := _function_beside(symbol, name)):
        raise Refusal(f"a function `{name}` is already declared at {place_of(other.span)}; the two would be overloads")


def _is_method(symbol: Symbol) -> bool:
    return isinstance(symbol, Function) and symbol.owner is not None


def _function_beside(function: Function, name: str) -> Function | None:
    if function.closure is not None:
        return next((holder.function for holder in function.closure.scope.functions.get(name, ())), None)
    namespace = function.owner.members if function.owner else function.module.names
    return next((other for other in namespace.find(name) if isinstance(other, Function)), None)


def _edits(symbols: list[Symbol], units: list[Unit], new_name: str) -> dict[Module, list[Edit]]:
    namesakes = defaultdict(list)
    for each in occurrences_named([symbols[0].name], units):
        namesakes[each.unit.module].append(each)
    edits: defaultdict[Module, list[Edit]] = defaultdict(list)
    for each in filter(is_spelt_out, occurrences_of(symbols, units)):
        unit, span, _ = each
        if unit.module.is_library:
            raise Refusal(f"the library uses `{span.text}` by this name, at {place_of(span)}")
        if isinstance(unit.symbol, Alias):
            edits[unit.module] += edits_of_use(unit.symbol, each, new_name, namesakes[unit.module])
        else:
            edits[unit.module].append(Edit(span.start, span.end, new_name))
    return {module: own for module, own in edits.items() if own}
