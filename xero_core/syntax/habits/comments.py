"""The comments `//` and `/* */`, and texts in triple quotes."""

import re
from itertools import pairwise

from xero_core.diagnostics.record import Change
from xero_core.source import LINE_END
from xero_core.syntax.habits.draft import Draft, Habit
from xero_core.syntax.lexer import lex
from xero_core.syntax.tokens import INVALID, NAME

_LINE_MARKER = re.compile(r"//+!?")
_BLANK_TO_LINE_END = re.compile(r"\s*?(?:[\r\n]|\Z)")
_BEFORE_A_STRING = ("=", ":=", "+=", "+", "(", "[", ",", "return")
_FILE_START = r"\A(?:[\s\ufeff]|#.*+)*+"
_PROSE = re.compile(r"\w +\w|[^\x00-\x7f]")
_WORD_OPERATORS = ("and", "or", "not", "is")
_CODE = re.compile(r";|[:{] *$| if .* else |^[^(]*\)")


def comment(draft: Draft, token: int) -> Habit | None:
    """The token is a `/`."""
    if draft.text.startswith("/*", draft.starts[token]):
        return _block_comment(draft, draft.starts[token])._replace(keeps_meaning=True)
    marker = _LINE_MARKER.match(draft.text, draft.starts[token])
    if marker is None:
        return None
    start, end = marker.start(), draft.line_end(marker.end())
    rest = draft.text_through("", start)[marker.end() : end]
    follows_operand = draft.follows_operand(token)
    if follows_operand and (_CODE.search(rest) or not _PROSE.search(rest)):
        advice = "`/` divides two integers, and rounds towards zero; a comment starts with `#`"
        return draft.habit(token, "there is no operator `//`", advice)
    change = Change(start, marker.end(), "# " if rest.startswith("#") else "#")
    habit = Habit(marker.span(), (start, end), "a comment starts with `#`", "write `#` for `//`", (change,))
    return habit._replace(keeps_meaning=not (follows_operand and _may_be_divisor(rest)))


def _may_be_divisor(rest: str) -> bool:
    """Whether what follows a `//` could be code all the same, as in `总数 // 人数` and `total // count  # the mean`."""
    tokens = lex(rest)
    kinds = [
        "operator" if text in _WORD_OPERATORS else kind for kind, text in zip(tokens.kinds, tokens.texts, strict=True)
    ]
    return INVALID not in kinds and (NAME, NAME) not in pairwise(kinds)


def triple_quotes(draft: Draft, token: int) -> Habit | None:
    """A text in triple quotes. At the start of a block or of the file it is a comment, and in an expression a string.
    Elsewhere the quotes may be those that close one."""
    start, previous = draft.starts[token], draft.words[token - 1]
    quotes = draft.words[token][0] * 3
    if not draft.text.startswith(quotes, start):
        return None
    text = draft.text_through(quotes, start + 3)
    closer = text.find(quotes, start + 3)
    if closer < 0:
        return None
    mark, end = (start, start + 3), closer + 3
    if previous in _BEFORE_A_STRING and not draft.starts_line(token):
        advice = 'write one `"` at each end, and `\\n` for each line break'
        return Habit(mark, (start, end), "a string has no triple quotes, and ends on its line", advice, ())
    opens_file = token == 0 and draft.surroundings.has_match(_FILE_START + re.escape(text[start:end]))
    if previous != "{" and not opens_file:
        return None
    message = f"a {'module' if opens_file else 'function'} is described in a comment"
    if "##" in text[start:end]:
        return Habit(mark, (start, end), message, "start each of its lines with `#`", ())
    changes = Change(*mark, "## "), Change(closer, end, " ##")
    return Habit(mark, (start, end), message, "write `##` for the quotes", changes)


def _block_comment(draft: Draft, start: int) -> Habit:
    text = draft.text_through("*/", start + 2)
    mark, closer = (start, start + 2), text.find("*/", start + 2)
    message = "a comment starts with `#`, and a block comment stands between `##` and `##`"
    if closer < 0:
        return Habit(mark, (start, draft.line_end(start)), message, "", ())
    inner, end = text[start + 2 : closer], closer + 2
    if not LINE_END.search(inner) and _BLANK_TO_LINE_END.match(text, end):
        return Habit(
            mark, (start, end), message, "write `#` for `/* */`", (Change(start, end, f"# {inner.strip('* ')}"),)
        )
    changes = () if "##" in inner + "#" else (Change(*mark, "##"), Change(closer, end, "##"))
    return Habit(mark, (start, end), message, "write `##` for `/*` and `*/`" if changes else "", changes)
