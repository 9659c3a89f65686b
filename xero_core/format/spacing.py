"""Whether a space parts two tokens that share a line."""

from typing import Final

from xero_core.format.outline import Outline
from xero_core.interruption import with_rare_checkpoints
from xero_core.syntax.tokens import CHAR, END, FLOAT, FORMAT, INTEGER, NAME, STRING

_JOINERS: Final = frozenset({".", "::", "..", "..=", "[="})
_TIGHT_BEFORE: Final = _JOINERS | {",", ";", ":", "...", "?", ")", "]", "=]", END}
_TIGHT_AFTER: Final = _JOINERS | {"(", "[", "!", "~"}
_OPERAND_ENDS: Final = frozenset(
    {NAME, INTEGER, FLOAT, CHAR, STRING, FORMAT, "true", "false", ")", "]", "=]", "}", "?"}
)
_SUFFIXES: Final = frozenset({"(", "[", "&"})
"""After an operand these are a call, an index and a reference type."""
_SIGNS: Final = frozenset({"-", "&"})


def spaces(outline: Outline) -> list[str]:
    """What goes before each token: one space or nothing."""
    found = []
    previous = "("
    previous_is_prefix = False
    for token, kind in enumerate(with_rare_checkpoints(outline.tokens.kinds)):
        follows_operand = previous in _OPERAND_ENDS and token not in outline.fresh_starts
        if token in outline.tight:
            is_tight = True
        elif token in outline.operators or (previous == "," and kind == "..."):
            is_tight = False
        elif previous == INTEGER and kind == ".":
            is_tight = not _would_be_float(outline, token)
        elif previous_is_prefix:
            is_tight = kind != previous  # `& &x` must not become `&&x`, and `--x` would look like a decrement.
        elif previous == "{":
            is_tight = kind == "}"
        else:
            is_tight = kind in _TIGHT_BEFORE or previous in _TIGHT_AFTER or (follows_operand and kind in _SUFFIXES)
        found.append("" if is_tight else " ")
        previous, previous_is_prefix = kind, kind in _SIGNS and not follows_operand
    return found


def _would_be_float(outline: Outline, dot: int) -> bool:
    """Whether the dot after an integer is that of `3 .0`, and not the second of `pair.3.0`."""
    kinds = outline.tokens.kinds
    return kinds[dot + 1] == INTEGER and kinds[dot - 2] != "."
