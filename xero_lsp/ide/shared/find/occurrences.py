"""Where a symbol is mentioned: what references, rename and the call hierarchy are built on.

In `fn sum(a: array) { for (p in a) { total += p.x; } }` only a specialisation knows which field `x` is. So the
mentions of each specialisation that the program needs count too, and one name can stand for several symbols. The same
goes for the expansions of a macro.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.analysis.mentions import Mention, Symbol
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Function, Global, Local, LocalKind, Macro, TypeParameter, TypeSymbol
from xero_core.sema.semantics import check_unit
from xero_core.source import FileId, Span
from xero_core.workspace import Workspace
from xero_lsp.ide.shared.find.cursor import Pointed, candidates_at, mentions_at, mentions_in
from xero_lsp.ide.shared.find.specialisations import mentions_caused_by, mentions_in_specialisations


class Identity(NamedTuple):
    """A symbol by where it is declared. Each check of a body makes new objects for its locals; this stays equal."""

    file: FileId
    offset: int | None
    """Where its name starts; None for a module."""
    is_self: bool = False
    """Tells `self` from its method, at whose name it is declared."""


class Occurrence(NamedTuple):
    unit: Unit
    span: Span
    mention: Mention


def identity_of(symbol: Symbol) -> Identity:
    source, start, _ = symbol.span
    return Identity(source.file, None if isinstance(symbol, Module) else start, is_self(symbol))


def declarations_of(symbols: Iterable[Symbol]) -> list[Span]:
    """Where the symbols are declared. A module that is only a folder is left out, as no editor could open it."""
    return list(dict.fromkeys(one.span for one in symbols if not (isinstance(one, Module) and one.is_folder)))


def home_of(symbol: Symbol) -> Module:
    """The module that declares it, or that it is."""
    return symbol if isinstance(symbol, Module) else symbol.unit.module


def is_self(symbol: Symbol) -> bool:
    return isinstance(symbol, Local) and symbol.kind is LocalKind.SELF


def is_parameter(symbol: Symbol) -> bool:
    return isinstance(symbol, Local) and symbol.kind is LocalKind.PARAMETER


def units_naming_arguments(units: Iterable[Unit]) -> list[Unit]:
    """The units with a named argument, which is the only mention of a parameter outside its function."""
    return [unit for unit in with_checkpoints(units) if check_unit(unit).findings.named_arguments]


def is_spelt_out(occurrence: Occurrence) -> bool:
    """Whether the symbol's name stands there, rather than an operator or an alias."""
    return occurrence.span.text == occurrence.mention.symbol.name


def pointed_at(workspace: Workspace, module: Module, offset: int) -> Pointed | None:
    """What is under the cursor, with all that it stands for in specialisations, or might in a broken call."""
    if found := mentions_at(module, offset):
        return found
    specialised = specialised_occurrences(workspace, module.unit_at(offset))
    here = [each for each in specialised if each.span.start <= offset <= each.span.end and is_spelt_out(each)]
    return Pointed(here[0].span, [each.mention for each in here]) if here else candidates_at(module, offset)


def is_inner(symbol: Symbol) -> bool:
    """Whether it is declared in a function, as a parameter is too."""
    return isinstance(symbol, Local) or (isinstance(symbol, Function) and symbol.closure is not None)


def is_confined_to_file(symbol: Symbol) -> bool:
    """Whether only its own file can mention it, in any program."""
    if isinstance(symbol, Module):
        return False
    if is_parameter(symbol):
        # A named argument mentions it, wherever its function can be called.
        return not any(
            symbol.declaration in function.syntax.header.parameters for function in functions_of(symbol.unit)
        )
    return is_inner(symbol) or isinstance(symbol, TypeParameter | Global)


def units_to_search(symbol: Symbol, all_units: Callable[[], list[Unit]]) -> list[Unit]:
    """The units of its program that can mention `symbol`, or specialise a body that does."""
    if isinstance(symbol, Module) or not is_confined_to_file(symbol):
        return all_units()
    if isinstance(symbol, Global):
        return symbol.module.units
    return list(dict.fromkeys([symbol.unit, *(all_units() if is_template(symbol.unit) else ())]))


def units_with(workspace: Workspace, module: Module) -> list[Unit]:
    return [unit for other in workspace.modules_with(module.source.file) for unit in other.units]


def occurrences_of(symbols: Collection[Symbol], units: Collection[Unit]) -> list[Occurrence]:
    """The occurrences of the symbols, one for each place, in order. Specialisations may add places outside `units`."""
    wanted = set(map(identity_of, symbols))
    is_wanted = cache(lambda symbol: identity_of(symbol) in wanted)
    found = {
        (str(each.span.source.file), each.span.start): each
        for each in occurrences_named({symbol.name for symbol in symbols}, units)
        if is_wanted(each.mention.symbol)
    }
    return [found[place] for place in sorted(found)]


def occurrences_named(names: Collection[str], units: Collection[Unit]) -> Iterator[Occurrence]:
    """The occurrences of every symbol with one of `names`. A place comes once more for each specialisation."""
    for unit in with_checkpoints(units):
        by_name = _mentions_by_name(unit)
        for name in names:
            if name in by_name:
                yield from _placed(unit, by_name[name])
    for home, mentions in mentions_caused_by(units):
        yield from _placed(home, [one for one in mentions if one.symbol.name in names])


def all_occurrences(units: Collection[Unit]) -> Iterator[Occurrence]:
    """The occurrences of every symbol. A place comes once more for each specialisation."""
    for unit in with_checkpoints(units):
        yield from written_occurrences(unit)
    for home, mentions in mentions_caused_by(units):
        yield from _placed(home, mentions)


def written_occurrences(unit: Unit) -> list[Occurrence]:
    return _placed(unit, mentions_in(unit))


def specialised_occurrences(workspace: Workspace, unit: Unit) -> list[Occurrence]:
    callers = units_with(workspace, unit.module) if is_template(unit) else [unit]
    return _placed(unit, mentions_in_specialisations(unit, callers))


def functions_of(unit: Unit) -> list[Function]:
    """The function that the unit declares, or the methods of its type."""
    members = unit.symbol.member_list.value if isinstance(unit.symbol, TypeSymbol) else [unit.symbol]
    return [member for member in members if isinstance(member, Function)]


def _placed(unit: Unit, mentions: Iterable[Mention]) -> list[Occurrence]:
    source, base = unit.module.source, unit.start
    return [Occurrence(unit, Span(source, base + one.start, base + one.end), one) for one in mentions]


@query
def _mentions_by_name(unit: Unit) -> dict[str, list[Mention]]:
    by_name = defaultdict(list)
    for mention in mentions_in(unit):
        by_name[mention.symbol.name].append(mention)
    return dict(by_name)


def is_template(unit: Unit) -> bool:
    """Whether other units can specialise or expand a body of it. An inner function is called only in its own."""
    is_generic = any(isinstance(root, typed.Body) and root.signature.is_generic for root in check_unit(unit).roots)
    return is_generic or isinstance(unit.symbol, Macro)
