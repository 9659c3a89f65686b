"""The text between two tokens. A comment keeps to its line: after code, before code, or on its own.

Blank lines after a comment are kept too, so that documentation is neither attached nor detached.
"""

from typing import Final, NamedTuple

from xero_core.source import LINE_END
from xero_core.syntax.lexer import comments, is_closed_block_comment

_BEFORE_LINE_COMMENT: Final = "  "


class LineBreak(NamedTuple):
    """How to write a gap that holds a line end."""

    indentation: str
    comment_indentation: str
    line_end: str
    """The line end for a new break. A break that was there keeps its own."""
    allows_blank_line: bool
    """Whether a blank line may come directly after the token before."""
    is_closing: bool
    """The next token closes a bracket or the file, so it has neither a blank line nor a comment in front."""


def has_line_end(text: str) -> bool:
    return "\n" in text or "\r" in text


def split_gap(gap: str) -> list[str]:
    """White space and comments in turn, beginning and ending with white space, which may be empty."""
    parts = []
    position = 0
    for start, end in comments(gap) if "#" in gap else ():
        comment = gap[start:end] if gap.startswith("##", start) else gap[start:end].rstrip(" \t")
        parts += [gap[position:start], comment]
        position = start + len(comment)
    return [*parts, gap[position:]]


def inline_gap(gap: str, before: str, after: str) -> str:
    """A gap that holds only block comments, between tokens of the kinds `before` and `after`."""
    leading = "" if before in ("(", "[") else " "
    trailing = "" if after in (")", "]", ",", ";") else " "
    return leading + " ".join(split_gap(gap)[1::2]) + trailing


def broken_gap(gap: str, style: LineBreak) -> str:
    """Breaks where `gap` does, or else after its last comment."""
    parts = split_gap(gap)
    last = len(parts) - 1
    needs_break = style.is_closing or not any(has_line_end(blank) for blank in parts[::2])
    for index in range(0, len(parts), 2):
        line_ends = LINE_END.findall(parts[index])
        is_last = index == last
        if line_ends or (is_last and needs_break):
            allows_blank_line = (index > 0 or style.allows_blank_line) and not (is_last and style.is_closing)
            count = 2 if allows_blank_line and len(line_ends) > 1 else 1
            line_end = line_ends[0] if line_ends else style.line_end
            parts[index] = line_end * count + (style.indentation if is_last else style.comment_indentation)
        else:
            parts[index] = " " if is_last or parts[index + 1].startswith("##") else _BEFORE_LINE_COMMENT
    return "".join(parts)


def opening_gap(gap: str, style: LineBreak) -> str:
    """What comes before a file's first token."""
    if "#" not in gap:
        return ""
    # With a line end in front, no other break is called for.
    return broken_gap(style.line_end + gap.lstrip(), style).lstrip()


def ends_in_open_comment(gap: str) -> bool:
    """An unclosed comment runs to the end of the file, so a final line end would become part of it."""
    return any(comment.startswith("##") and not is_closed_block_comment(comment) for comment in split_gap(gap)[1::2])
