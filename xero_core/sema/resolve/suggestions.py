"""What a name that was probably mistyped may stand for: one guess for its message, and several for a quick fix."""

from collections.abc import Callable, Container, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from xero_core.diagnostics.record import Fact, Problem, facts_of
from xero_core.diagnostics.resemblance import CLOSE, LOOSE, closest, resembling
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Declared

_IN_OTHER_LANGUAGES = {
    "u8": "byte uint8 uint8_t",
    "u16": "uint16 uint16_t ushort",
    "u32": "uint uint32 uint32_t unsigned",
    "u64": "uint64 uint64_t ulong",
    "i32": "int",
    "i64": "long usize size_t",
    "f32": "float",
    "f64": "double",
    "string": "str",
    "none": "void",
    "map": "dict",
    "add": "insert push push_back append",
    "contains": "has includes",
    "find_first": "find index_of",
    "find_last": "rfind",
    "has": "contains contains_key includes",
    "has_prefix": "starts_with startswith startsWith",
    "has_suffix": "ends_with endswith endsWith",
    "len": "length size",
    "pad_end": "ljust",
    "pad_start": "rjust",
    "peek": "top",
    "push": "add insert push_back",
    "push_back": "push append add",
    "take_back": "pop",
    "to_bytes": "bytes as_bytes encode",
    "trim": "strip",
    "trim_end": "rstrip",
    "trim_start": "lstrip",
}
"""For some types and methods, what other languages call them, which no likeness of spelling would find."""

_MOST_CANDIDATES = 500
_MOST_SUGGESTED = 20
_MOST_EXTRA_LETTERS = 2
_MOST_CORRECTIONS = 4


Names = Callable[[], Iterable[str]]
"""Lists some names when they are wanted, since there may be many."""


class Choices(NamedTuple):
    """What an unknown name was looked for among."""

    nearby: Names = list
    remote: Names = list
    """Only a quick fix goes through all of these. A message takes those that `module` declares as one of `kinds`."""
    module: Module | None = None
    kinds: tuple[type[Declared], ...] = ()


@dataclass(frozen=True, slots=True)
class UnknownName(Fact):
    """A name that was not found. Its guess is made when it is shown, or the check would depend on every name."""

    name: str
    choices: Choices


def with_suggestions(found: list[tuple[Unit, Problem]]) -> list[tuple[Unit, Problem]]:
    """Adds "did you mean" to the first unknown names only, since thousands would take quadratic time."""
    unknown = [(unit.order, one.start, one) for unit, one in found if not one.help and facts_of(one.facts, UnknownName)]
    first = {id(one): one for *_, one in sorted(unknown, key=lambda entry: entry[:2])[:_MOST_SUGGESTED]}
    return [(unit, _suggested(first[id(one)]) if id(one) in first else one) for unit, one in found]


def did_you_mean(guess: str | None) -> str:
    return f"did you mean `{guess}`?" if guess else ""


def corrections(name: str, known: Iterable[str]) -> list[str]:
    """The known names that a quick fix may try. They match more loosely than a message's guess."""
    others = [other for other in known if other and other != name]
    in_other_case = [other for other in others if other.casefold() == name.casefold()]
    return [*_translations(name, others), *(in_other_case or resembling(name, others, LOOSE, _MOST_CORRECTIONS))]


def _translations(name: str, known: Container[str]) -> list[str]:
    return [ours for ours, theirs in _IN_OTHER_LANGUAGES.items() if name in theirs.split() and ours in known]


def _suggested(problem: Problem) -> Problem:
    unknown = facts_of(problem.facts, UnknownName)[-1]
    name, choices = unknown.name, unknown.choices
    alike = _shaped_like(name, choices.module, choices.kinds) if choices.module else ()
    candidates = frozenset([*islice(choices.nearby(), _MOST_CANDIDATES), *islice(alike, _MOST_CANDIDATES)])
    return replace(problem, help=did_you_mean(_best_guess(name, candidates)))


@lru_cache(maxsize=4 * _MOST_SUGGESTED)  # The same errors are shown again after each edit.
def _best_guess(name: str, candidates: frozenset[str]) -> str | None:
    return next(iter(_translations(name, candidates)), None) or closest(name, candidates - {name}, CLOSE)


def _shaped_like(name: str, module: Module, kinds: tuple[type[Declared], ...]) -> list[str]:
    return [
        symbol.name
        for length in range(len(name) - _MOST_EXTRA_LETTERS, len(name) + _MOST_EXTRA_LETTERS + 1)
        for shape in _shapes(name, length)
        for symbol in _by_shape(module).get(shape, ())
        if isinstance(symbol, kinds) and not (module.is_library and symbol.name.startswith("_"))
    ]


@query
def _by_shape(module: Module) -> dict[Hashable, list[Declared]]:
    symbols: dict[Hashable, list[Declared]] = {}
    for symbol in module.declarations():
        for shape in _shapes(symbol.name, len(symbol.name)):
            symbols.setdefault(shape, []).append(symbol)
    return symbols


def _shapes(name: str, length: int) -> tuple[Hashable, Hashable]:
    """Two keys for finding similar names. A typing mistake leaves either the first letter or the last as it was."""
    return (name[:1], length), (length, name[-1:])
