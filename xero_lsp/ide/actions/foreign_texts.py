"""Finds what another language would read as a comment or a string. Xero's lexer takes the words in it for code, but a
fix that the user does not review must leave them as they are.
"""

import re
from bisect import bisect_right
from functools import lru_cache

from xero_core.syntax.lexer import token_spans
from xero_core.syntax.look_alikes import look_alikes_of
from xero_lsp.ide.shared.edit.edits import Edit

_QUOTES = '"' + look_alikes_of('"')
_FOREIGN_TEXT = re.compile(
    "|".join(
        [
            r"//[^\r\n]*",
            r"/\*(?:.*?\*/|[^\r\n]*)",
            r'f?""".*?"""',
            r"'''.*?'''",
            r"`[^`]*`",
            rf'f?"[^{_QUOTES}\r\n]*+[\r\n][^"]*+"(?![^"\r\n]*+")',  # It is closed by a lone quote on a later line.
        ]
    ),
    re.DOTALL,
)


def changes_foreign_text(text: str, edit: Edit, except_at: int | None = None) -> bool:
    """`except_at` is the start of one that may be changed, since the fix is about it."""
    starts, ends = _foreign_texts(text)
    index = bisect_right(ends, edit.start)
    return any(start < edit.end and start != except_at for start in starts[index : index + 2])


@lru_cache(maxsize=1)
def _foreign_texts(text: str) -> tuple[list[int], list[int]]:
    """Their starts and their ends."""
    starts: list[int] = []
    ends: list[int] = []
    while found := _first_from(text, ends[-1] if ends else 0):
        starts.append(found.start())
        ends.append(found.end())
    return starts, ends


def _first_from(text: str, offset: int) -> re.Match[str] | None:
    return next(filter(None, (_FOREIGN_TEXT.match(text, start) for start, _ in token_spans(text, offset))), None)
