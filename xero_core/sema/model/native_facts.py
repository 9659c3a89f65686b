"""What a `native fn` declares about itself, since it has no body to read that from.

`native fn pop_back() = "changes index-out-of-range upstream";` The head of `lib/builtins.xe` explains the words.
"""

from functools import cache
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Fault

_EFFECTS: Final = ("pure", "changes", "prints", "outside")
_ORIGINS: Final = ("upstream", "extension")
_FLAGS: Final = ("length", "never-returns")

NOTATION: Final = (
    f"write one of `{'`, `'.join(_EFFECTS)}`; then its fault codes, and `{'` or `'.join(_FLAGS)}` if they apply; "
    f"then `{'` or `'.join(_ORIGINS)}`"
)


class NativeFacts(NamedTuple):
    changes: bool
    """Whether it changes its receiver, or what its reference parameters refer to."""
    prints: bool
    """Whether it prints its operands, which runs their `@print`s."""
    reaches_outside: bool
    faults: frozenset[Fault]
    gives_length: bool
    never_returns: bool
    is_upstream: bool


NO_FACTS: Final = NativeFacts(False, False, False, frozenset(), False, False, False)
"""Those of a function that is not native, or whose declaration has an error."""


@cache
def read_facts(text: str) -> NativeFacts | None:
    """None if the text does not follow the notation."""
    match text.split():
        case [effect, *words, origin] if effect in _EFFECTS and origin in _ORIGINS:
            codes = set(words).difference(_FLAGS)
            if codes.issubset(Fault):
                return NativeFacts(
                    changes=effect == "changes",
                    prints=effect == "prints",
                    reaches_outside=effect == "outside",
                    faults=frozenset(map(Fault, codes)),
                    gives_length="length" in words,
                    never_returns="never-returns" in words,
                    is_upstream=origin == "upstream",
                )
    return None
