"""Text to tokens. `x += 1; # one` gives the kinds `name`, `+=`, `integer`, `;` and `end`.

One regular expression cuts the whole text, and each distinct spelling is then classified once, in `spellings.py`, so
no Python code runs for each token.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.syntax.holes import CLOSED_FORMAT_PATTERN, Hole, pieces
from xero_core.syntax.look_alikes import ASCII_OF, look_alikes_of
from xero_core.syntax.spellings import Spellings
from xero_core.syntax.tokens import FORMAT, PUNCTUATION, Tokens

BYTE_ORDER_MARK: Final = "\ufeff"
BLANK: Final = r"[^\S\x1c-\x1f]"
"""A pattern for Unicode's white space; Python's `\\s` takes four control characters as well."""

_COMMENT: Final = re.compile(r"##[\s\S]*?(?:##|\Z)|#[^\r\n]*")


class Comment(NamedTuple):
    start: int
    end: int


def lex(text: str, start: int = 0, end: int | None = None) -> Tokens:
    """The tokens of `text[start:end]`; `start` must not lie inside a token or comment."""
    start = _after_byte_order_mark(text, start)
    # For each token: an empty string, the group `after_dot`, what was skipped before the token, and its text.
    cuts = _pattern_for(text).split(text[start:end])
    del cuts[1::4]
    del cuts[::3]
    if len(cuts) > 2 and not cuts[-3]:  # After trailing blanks, the end of the text matches twice.
        del cuts[-2:]
    offsets = list(accumulate(map(len, cuts), initial=start))
    # Equal texts become one string, which saves memory and makes each look-up of a name quicker.
    distinct: dict[str, str] = {}
    texts = cuts[1::2]
    texts = list(map(distinct.setdefault, texts, texts))
    spellings = Spellings()
    tokens = Tokens(start, list(map(spellings.__getitem__, texts)), texts, offsets[1::2], offsets[2::2], [])
    if faulty := spellings.problems:
        for spelling, offset in zip(texts, tokens.starts, strict=True):
            if spelling in faulty:
                tokens.problems += [shifted(problem, offset) for problem in faulty[spelling]]
    tokens.problems += _unclosed_comment(text, tokens.ends[-2] if len(texts) > 1 else start, tokens.starts[-1])
    return tokens


def with_holes_opened(tokens: Tokens) -> Tokens:
    """The tokens of each hole's expression stand among the others. The stretches between them are `FORMAT` tokens."""
    if FORMAT not in tokens.kinds:
        return tokens
    rows = []
    for kind, text, start, end in zip(tokens.kinds, tokens.texts, tokens.starts, tokens.ends, strict=True):
        rest = 0
        for hole in pieces(text) if kind == FORMAT else ():
            if isinstance(hole, Hole):
                rows.append((FORMAT, text[rest : hole.start + 1], start + rest, start + hole.start + 1))
                inner = lex(text, hole.start + 1, hole.value_end)
                spans = zip(inner.kinds[:-1], inner.texts, inner.starts, inner.ends, strict=False)
                rows += [(each, spelling, start + near, start + far) for each, spelling, near, far in spans]
                rest = hole.value_end
        if not rest or rest < len(text):
            rows.append((kind, text[rest:], start + rest, end))
    kinds, texts, starts, ends = zip(*rows, strict=True)
    return Tokens(tokens.start, list(kinds), list(texts), list(starts), list(ends), tokens.problems)


def comments(text: str, start: int = 0, end: int | None = None) -> list[Comment]:
    """The comments of `text[start:end]`, markers included; `start` must not lie inside a token or comment."""
    matches = _pattern_for(text).finditer(text, _after_byte_order_mark(text, start), len(text) if end is None else end)
    gaps = [match.span("skipped") for match in matches if "#" in match["skipped"]]
    return [Comment(*comment.span()) for gap in gaps for comment in _COMMENT.finditer(text, *gap)]


def token_spans(text: str, start: int) -> Iterator[tuple[int, int]]:
    """Where each token from `start` on begins and ends, `END` included, for a caller that wants only a few."""
    for match in _pattern_for(text).finditer(text, _after_byte_order_mark(text, start)):
        yield match.span("token")


def is_closed_block_comment(comment: str) -> bool:
    return comment.startswith("##") and comment.endswith("##", 2)


def shifted(problem: Problem, distance: int) -> Problem:
    return replace(problem, start=problem.start + distance, end=problem.end + distance)


def _after_byte_order_mark(text: str, start: int) -> int:
    return 1 if start == 0 and text.startswith(BYTE_ORDER_MARK) else start


def _unclosed_comment(text: str, start: int, end: int) -> list[Problem]:
    if text.find("##", start, end) < 0:
        return []
    return [
        Problem(
            Code.UNCLOSED_COMMENT,
            comment.start,
            comment.start + 2,
            "this block comment is never closed, so it runs to the end of the file",
            help="close it with `##`, or write a single `#` to comment out one line",
        )
        for comment in comments(text, start, end)[-1:]
        if text.startswith("##", comment.start) and not is_closed_block_comment(text[comment.start : comment.end])
    ]


def _pattern_for(text: str) -> re.Pattern[str]:
    return _skipped_and_token(text.isascii())


@cache
def _skipped_and_token(is_ascii: bool) -> re.Pattern[str]:
    """The lexer's pattern. The one for ASCII text has no look-alikes, and is quicker both to compile and to run."""
    variants = (lambda _: "") if is_ascii else look_alikes_of
    punctuation = [
        "".join([f"[{re.escape(character)}{variants(character)}]" for character in spelling])
        + (r"(?![\]>=])" if spelling == "&=" else "")  # There the `&` ends a reference type.
        for spelling in sorted(PUNCTUATION, key=lambda each: (-len(each), each))
    ]
    look_alikes = "" if is_ascii else "".join(ASCII_OF)
    choices = [
        r"[A-Za-eg-z_@][\w@]*+",
        r"[(){},;]",
        r"[-+*/<>=:.\[\]!](?=[\w (;])",  # Only a short cut past the long list of punctuation.
        CLOSED_FORMAT_PATTERN,
        "f" + _unclosed('"'),
        r"f[\w@]*",
        r"[0-9](?(after_dot)[0-9A-Za-z_]*|(?!))",  # In `pair.0.1` there is no float.
        r"[0-9][0-9_]*(?:\.[0-9][0-9_]*)?(?:[eE][-+][0-9])?[0-9A-Za-z_]*",
        *punctuation,
        r"[\w@]+",
        _quoted('"', variants('"')),
        _quoted("'", variants("'")),
        rf"[^\w\s\x1c-\x1f!-~{look_alikes}]+",
        r"[\s\S]",
        r"\Z",
    ]
    skipped = rf"{BLANK}*+(?:(?=#)(?:(?:{_COMMENT.pattern}){BLANK}*+)++|)"
    pattern = rf"(?:(?<=\.)(?<!\.\.)(?P<after_dot>)|)(?P<skipped>{skipped})(?P<token>{'|'.join(choices)})"
    return re.compile(pattern, re.ASCII if is_ascii else re.UNICODE)


def _quoted(quote: str, curly: str) -> str:
    """A literal that is closed, or opened by a look-alike, or else runs on to the end of its line."""
    closed = rf"{quote}[^{quote}\\\r\n]*(?:\\[^\r\n][^{quote}\\\r\n]*)*+{quote}"
    unclosed = _unclosed(quote)
    if not curly:
        return f"{closed}|{unclosed}"
    return rf"{closed}|{unclosed}|[{curly}][^{quote}{curly}\r\n]*[{quote}{curly}]"


def _unclosed(quote: str) -> str:
    """The pattern of an unclosed literal. It stops before a final `) {` or `; }`, so that blocks stay whole."""
    line_end = r"(?=(?:\)[ \t]*\{[ \t]*|;[ \t]*\}[ \t}]*|[ \t]*)(?:[\r\n]|\Z))"
    return rf"{quote}(?:[ \t]*[^ \t\r\n])*?{line_end}"
