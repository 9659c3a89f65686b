"""The body of a block, type or `match`, and where it ends when a brace is missing or left over.

Indentation decides only in an item whose braces are known to be wrong.
"""

from collections.abc import Callable
from typing import TypeVar

from xero_core.syntax.nodes import Node
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.module_words import module_word
from xero_core.syntax.tokens import DECLARATION_KEYWORDS, END

_Entry = TypeVar("_Entry", bound=Node)


def braced(
    cursor: Cursor, entry: Callable[[Cursor], _Entry | None], has_value: bool = False
) -> tuple[int, tuple[_Entry, ...], bool]:
    """Where `{ entries }` starts, the entries, and whether it is complete.

    `entry` takes at least one token, and gives None for text that it skips.
    """
    owner = cursor.statement_start
    is_opened = cursor.kinds[cursor.position] == "{"
    if is_opened:
        start = cursor.starts[cursor.position] - cursor.base
        is_opened = cursor.open_bracket()
    else:
        cursor.fail("`{`")
        start = cursor.end()
        if not body_follows(cursor):
            cursor.gap()
            return start, (), False
        cursor.depth += 1
    was_muted, in_condition, in_value_braces = cursor.is_muted, cursor.in_condition, cursor.in_value_braces
    cursor.in_condition, cursor.in_value_braces = False, has_value
    entries, is_closed, is_whole = _entries(cursor, entry, owner, is_opened)
    cursor.depth -= 1
    cursor.statement_start, cursor.is_muted, cursor.in_condition = owner, was_muted, in_condition
    cursor.in_value_braces = in_value_braces
    if is_closed:
        cursor.position += 1
    else:
        cursor.statement_start = cursor.position  # An earlier lexical error does not explain this one.
        cursor.fail_after_previous("`}`", "a `{` above is never closed")
        cursor.statement_start = owner
        cursor.gap()
    return start, tuple(entries), is_opened and is_closed and is_whole


def lacks_opening_brace(cursor: Cursor) -> bool:
    """Whether the unbraced body at the cursor is followed by a spare `}` that lines up with its statement."""
    if not cursor.has_spare_brace or not cursor.at_line_start() or cursor.at_next_statement():
        return False
    layout, token = cursor.layout, cursor.position
    indent = layout.indent(cursor.statement_start)
    while cursor.kinds[token] != END and layout.indent(token) > indent:
        token = layout.next_line_head(token)
    return cursor.kinds[token] == "}" and layout.indent(token) == indent


def at_doubled_brace(cursor: Cursor) -> bool:
    """Whether this is the second `}` of a line that starts `}} else`."""
    is_second_on_line = cursor.layout.line_head(cursor.position) == cursor.position - 1
    return is_second_on_line and cursor.kind == "}" and cursor.peek() in ("elif", "else")


def skip_spare_brace(cursor: Cursor) -> None:
    cursor.complain("this `}` closes nothing", "remove it, or add the `{` that it should close")
    cursor.position += 1


def body_follows(cursor: Cursor) -> bool:
    """Whether entries follow although their `{` is absent."""
    if cursor.at_line_start():
        is_aligned = cursor.layout.indent(cursor.position) == cursor.layout.indent(cursor.statement_start)
        return not cursor.at_next_statement() or (cursor.kind == "}" and is_aligned and not cursor.lacks_brace)
    line = cursor.layout.rest_of_line(cursor.position)
    return line.count("}") > line.count("{") and (cursor.has_spare_brace or not cursor.depth)


def _entries(
    cursor: Cursor, entry: Callable[[Cursor], _Entry | None], owner: int, is_opened: bool
) -> tuple[list[_Entry], bool, bool]:
    """The entries, whether a `}` ends them, and whether no text was skipped in place of one."""
    kinds = cursor.kinds
    first = cursor.position
    is_suspect = not is_opened or cursor.has_spare_brace or first > cursor.first_unclosed_brace
    entries: list[_Entry] = []
    is_whole = True
    while (kind := kinds[cursor.position]) != END:
        if is_suspect and (_is_outdented(cursor, owner, first) or _continues_owner(cursor, owner)):
            break
        if kind == "}" and not (cursor.has_spare_brace and _is_spare(cursor, owner, first)):
            return entries, True, is_whole
        cursor.statement_start = cursor.position
        cursor.is_muted = False
        if kind == "}":
            skip_spare_brace(cursor)
        elif (parsed := entry(cursor)) is not None:
            entries.append(parsed)
        else:
            is_whole = False
    return entries, False, is_whole


def _is_outdented(cursor: Cursor, owner: int, first: int) -> bool:
    """Whether the token, by its indentation, stands outside the body whose first token is `first`."""
    layout = cursor.layout
    if not layout.starts_line(cursor.position):
        return False
    indent, owner_indent = layout.indent(cursor.position), layout.indent(owner)
    if cursor.kind == "}":
        return indent + 1 < owner_indent  # Deleting the `}` of `} else {` leaves its blank behind.
    if indent > owner_indent:
        return False
    if indent == 0 and (cursor.kind in DECLARATION_KEYWORDS or module_word(cursor)):
        return True
    # Otherwise code that is not indented at all says nothing.
    return owner_indent > 0 or layout.indent(first) > 0 or not layout.starts_line(first)


def _continues_owner(cursor: Cursor, owner: int) -> bool:
    """Whether the token belongs just after the missing `}`: an `else`, or the `)` after a function literal."""
    if not cursor.lacks_brace:
        return False
    if cursor.kind in ("elif", "else"):
        return cursor.kinds[owner] in ("if", "elif")
    return cursor.kind == ")" and "fn" in cursor.layout.rest_of_line(owner)[1:]


def _is_spare(cursor: Cursor, owner: int, first: int) -> bool:
    """Whether the body that the `}` at the cursor would close goes on, by its indentation."""
    indent = cursor.layout.indent
    return indent(cursor.position) > max(indent(owner), indent(first - 1))
