"""Renaming a variable, constant, function, method, field, type or variant."""

from collections import defaultdict

from xero_core.sema.mentions import Symbol
from xero_core.sema.modules import Module, Unit
from xero_core.sema.operator_names import SPECIAL_METHODS
from xero_core.sema.program import automatic_main
from xero_core.sema.symbols import Alias, Declared, Function, Local
from xero_core.source import Source, Span
from xero_core.workspace import Workspace
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.occurrences import (
    identity_of,
    is_self,
    is_spelt_out,
    occurrences_named,
    occurrences_of,
    pointed_at,
    units_to_search,
)
from xero_lsp.ide.rename.names import name_fault
from xero_lsp.ide.rename.proof import Refusal, place_of, prove_harmless
from xero_lsp.ide.rename.uses import edits_of_use


def prepare_rename(workspace: Workspace, module: Module, offset: int) -> Span | None:
    """The name that a rename here would start from. Raises `Refusal` if no new name would do."""
    target = _target_at(workspace, module, offset)
    return target[0] if target else None


def rename(workspace: Workspace, module: Module, offset: int, new_name: str) -> dict[Source, list[Edit]]:
    """Edits after which every name means what it did. Raises `Refusal` if there are no such."""
    target = _target_at(workspace, module, offset)
    if target is None:
        return {}
    _, symbol = target
    if new_name == symbol.name:
        return {}
    _require_usable(symbol, new_name)
    units = units_to_search(workspace, module, symbol)
    edits = _edits(symbol, units, new_name)
    prove_harmless(edits, units, symbol.name, new_name)
    return {edited.source: own for edited, own in edits.items()}


def _target_at(workspace: Workspace, module: Module, offset: int) -> tuple[Span, Declared | Local] | None:
    pointed = pointed_at(workspace, module, offset)
    if pointed is None or name_fault(pointed.span.text):
        return None
    symbols = {identity_of(mention.symbol): mention.symbol for mention in pointed.mentions}
    symbol, *others = map(_renameable, symbols.values())
    if others:
        raise Refusal(f"`{symbol.name}` stands for {len(symbols)} declarations here; rename one where it is declared")
    return pointed.span, symbol


def _renameable(symbol: Symbol) -> Declared | Local:
    name = symbol.name
    if (symbol if isinstance(symbol, Module) else symbol.unit.module).is_library:
        raise Refusal(f"`{name}` belongs to the library, so it cannot be renamed")
    if isinstance(symbol, Module):
        raise Refusal(f"`{name}` is a module; rename its file or folder instead")
    if is_self(symbol):
        raise Refusal("`self` cannot be renamed: a method's receiver is always called so")
    if _is_method(symbol) and name in SPECIAL_METHODS:
        raise Refusal(f"`{name}` is a special method, which is found by its name")
    if name == "main" and (main := automatic_main(symbol.unit.module)) and main.function is symbol:
        raise Refusal("`main` is where the program starts, which is found by its name")
    return symbol


def _require_usable(symbol: Declared | Local, name: str) -> None:
    if fault := name_fault(name):
        raise Refusal(fault)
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


def _edits(symbol: Symbol, units: list[Unit], new_name: str) -> dict[Module, list[Edit]]:
    namesakes = defaultdict(list)
    for each in occurrences_named([symbol.name], units):
        namesakes[each.unit.module].append(each)
    edits: defaultdict[Module, list[Edit]] = defaultdict(list)
    for each in filter(is_spelt_out, occurrences_of([symbol], units)):
        unit, span, _ = each
        if unit.module.is_library:
            raise Refusal(f"the library uses `{span.text}` by this name, at {place_of(span)}")
        if isinstance(unit.symbol, Alias):
            edits[unit.module] += edits_of_use(unit.symbol, each, new_name, namesakes[unit.module])
        else:
            edits[unit.module].append(Edit(span.start, span.end, new_name))
    return {module: own for module, own in edits.items() if own}
