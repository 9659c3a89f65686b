"""Finding declarations across files by a part of their name."""

from collections.abc import Iterable
from heapq import nsmallest
from operator import itemgetter

from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Declared, Field, Function, Variant
from xero_lsp.ide.outline import declared_by

_MOST_RESULTS = 1000


def search_symbols(modules: Iterable[Module], wanted: str) -> list[Declared]:
    """The declarations whose name has the letters of `wanted` in order, in either case; the closest first.

    With a `::` in `wanted`, the name counts with those of its module and type.
    """
    wanted = "".join(wanted.casefold().split())
    ranked = []
    for symbol in (symbol for module in modules for unit in module.units for symbol in declared_by(unit)):
        name = f"{container_of(symbol)}::{symbol.name}" if "::" in wanted else symbol.name
        if (rank := _rank(name.casefold(), wanted)) is not None:
            ranked.append((rank, symbol))
    return [symbol for _, symbol in nsmallest(_MOST_RESULTS, ranked, key=itemgetter(0))]


def container_of(symbol: Declared) -> str:
    owner = symbol.owner if isinstance(symbol, Field | Variant | Function) else None
    return (owner or symbol.module).full_name


def _rank(name: str, wanted: str) -> tuple[bool, ...] | None:
    rest = iter(name)
    if not all(letter in rest for letter in wanted):
        return None
    return name != wanted, not name.startswith(wanted), wanted not in name
