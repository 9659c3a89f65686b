"""What a name that was probably mistyped may stand for: one guess for its message, and several for a quick fix."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from xero_core.diagnostics.record import Fact, Problem, facts_of
from xero_core.diagnostics.resemblance import CLOSE, LOOSE, closest, resembling
from xero_core.sema.model.modules import Module, Unit, is_private
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Declared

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


@dataclass(frozen=True, slots=True)
class Guess(Fact):
    """The known name that the help proposes."""

    name: str


def with_suggestions(found: list[tuple[Unit, Problem]]) -> list[tuple[Unit, Problem]]:
    """Adds "did you mean" to the first unknown names only, since thousands would take quadratic time."""
    unknown = [(unit.order, one.start, one) for unit, one in found if not one.help and facts_of(one.facts, UnknownName)]
    first = {id(one): one for *_, one in sorted(unknown, key=lambda entry: entry[:2])[:_MOST_SUGGESTED]}
    return [(unit, _suggested(first[id(one)]) if id(one) in first else one) for unit, one in found]


def did_you_mean(guess: str | None) -> str:
    return f"did you mean `{guess}`?" if guess else ""


def corrections(name: str, known: Iterable[str]) -> list[str]:
    """The known names that a quick fix may try. They match more loosely than a message's guess."""
    others = _others(name, known)
    in_other_case = [other for other in others if other.casefold() == name.casefold()]
    return in_other_case or resembling(name, others, LOOSE, _MOST_CORRECTIONS)


def _others(name: str, known: Iterable[str]) -> list[str]:
    """A special method such as `@plus` is suggested only for a name that has an `@` itself."""
    return [other for other in known if other and other != name and other.startswith("@") == name.startswith("@")]


def _suggested(problem: Problem) -> Problem:
    unknown = facts_of(problem.facts, UnknownName)[-1]
    name, choices = unknown.name, unknown.choices
    alike = _shaped_like(name, choices.module, choices.kinds) if choices.module else ()
    candidates = frozenset([*islice(choices.nearby(), _MOST_CANDIDATES), *islice(alike, _MOST_CANDIDATES)])
    guess = _best_guess(name, candidates)
    return replace(problem, help=did_you_mean(guess), facts=(*problem.facts, Guess(guess))) if guess else problem


@lru_cache(maxsize=4 * _MOST_SUGGESTED)  # The same errors are shown again after each edit.
def _best_guess(name: str, candidates: frozenset[str]) -> str | None:
    others = sorted(_others(name, candidates))
    return next((one for one in others if one.casefold() == name.casefold()), None) or closest(name, others, CLOSE)


def _shaped_like(name: str, module: Module, kinds: tuple[type[Declared], ...]) -> list[str]:
    return [
        symbol.name
        for length in range(len(name) - _MOST_EXTRA_LETTERS, len(name) + _MOST_EXTRA_LETTERS + 1)
        for shape in _shapes(name, length)
        for symbol in _by_shape(module).get(shape, ())
        if isinstance(symbol, kinds) and not is_private(module, symbol.name)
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
