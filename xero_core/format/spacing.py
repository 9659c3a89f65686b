"""Whether a space parts two tokens that share a line."""

from collections.abc import Container, Sequence

from xero_core.syntax.tokens import CHAR, END, FLOAT, INTEGER, NAME, STRING

_JOINERS = frozenset({".", "::", "..", "..=", "[="})
_TIGHT_BEFORE = _JOINERS | {",", ";", ":", "...", ")", "]", "=]", END}
_TIGHT_AFTER = _JOINERS | {"(", "[", "!"}
_OPERAND_ENDS = frozenset({NAME, INTEGER, FLOAT, CHAR, STRING, "true", "false", ")", "]", "=]", "}"})
_SUFFIXES = frozenset({"(", "[", "&"})
"""After an operand these are a call, an index and a reference type."""
_SIGNS = frozenset({"-", "&"})


def spaces(kinds: Sequence[str], statement_starts: Container[int]) -> list[str]:
    """What goes before each token: one space or nothing."""
    found = []
    previous = "("
    previous_is_prefix = False
    for token, kind in enumerate(kinds):
        follows_operand = previous in _OPERAND_ENDS and token not in statement_starts
        if previous_is_prefix:
            is_tight = kind != previous  # `& &x` must not become `&&x`, and `--x` would look like a decrement.
        elif previous == "{":
            is_tight = kind == "}"
        else:
            is_tight = kind in _TIGHT_BEFORE or previous in _TIGHT_AFTER or (follows_operand and kind in _SUFFIXES)
        found.append("" if is_tight else " ")
        previous, previous_is_prefix = kind, kind in _SIGNS and not follows_operand
    return found
