"""Bracketed lists, and skipping to the end of a bracket."""

from collections.abc import Callable, Container
from typing import Final, TypeVar

from xero_core.syntax.nodes import Node
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.tokens import CLOSERS, END, KEYWORDS, NAME, OPENERS

_Element = TypeVar("_Element", bound=Node)

ONE_PART_HELP: Final = "a tuple has two parts or more, or none"

_STATEMENT_KEYWORDS: Final = KEYWORDS - {"true", "false", "in", "fn"}


def comma_list(
    cursor: Cursor,
    closer: str,
    element: Callable[[Cursor], _Element],
    first_tokens: Container[str],
    spoiled: Callable[[_Element], _Element] | None = None,
) -> tuple[tuple[_Element, ...], bool]:
    """The elements from the bracket at the cursor to `closer`, and whether the list is complete.

    `spoiled` replaces an element that neither `,` nor `closer` follows, since it may be unfinished.
    """
    return _rest_of_list(cursor, closer, element, first_tokens, spoiled, cursor.open_bracket())


def rest_of_tuple(
    cursor: Cursor,
    first: _Element,
    element: Callable[[Cursor], _Element],
    first_tokens: Container[str],
    spoiled: Callable[[_Element], _Element],
) -> tuple[tuple[_Element, ...], bool]:
    """As `comma_list`, from the comma which shows that a parenthesis holds a tuple."""
    cursor.position += 1
    if cursor.kind == ")":
        cursor.fail("a second part", ONE_PART_HELP)
    others, is_complete = _rest_of_list(cursor, ")", element, first_tokens, spoiled, True)
    return (first, *others), is_complete and bool(others)


def _rest_of_list(
    cursor: Cursor,
    closer: str,
    element: Callable[[Cursor], _Element],
    first_tokens: Container[str],
    spoiled: Callable[[_Element], _Element] | None,
    is_complete: bool,
) -> tuple[tuple[_Element, ...], bool]:
    """As `comma_list`, in a bracket that is already open. `is_complete` says that nothing has been skipped so far."""
    kinds = cursor.kinds
    elements = []
    while kinds[cursor.position] != closer:
        before = cursor.position
        elements.append(element(cursor))
        kind = kinds[cursor.position]
        if cursor.position == before:
            is_complete = False
            if kind != ",":
                elements.pop()
        if kind == ",":
            cursor.position += 1
        elif kind != closer:
            is_complete = False
            if spoiled and cursor.position > before and not cursor.has_failed_here:
                elements[-1] = spoiled(elements[-1])
            cursor.fail(f"`,` or `{closer}`")
            if not _resume(cursor, closer, first_tokens if cursor.position > before else ()):
                cursor.gap()
                break
    else:
        if closer == "}" and _closes_block_around(cursor):
            cursor.fail("`}`")
            cursor.gap()
        else:
            cursor.position += 1
    cursor.depth -= 1
    return tuple(elements), is_complete


def close_bracket(cursor: Cursor, closer: str) -> bool:
    """Step over `closer`, and say whether it came next. Other text before it is reported and skipped."""
    cursor.depth -= 1
    if cursor.expect(closer):
        return True
    skip_inside_brackets(cursor, (closer,))
    if not cursor.accept(closer):
        if _reach_closer_on_line(cursor, closer):
            cursor.position += 1
        else:
            cursor.gap()
    return False


def skip_inside_brackets(cursor: Cursor, stops: Container[str]) -> None:
    """Skip to one of `stops` outside any further brackets, or to where the current bracket must be given up."""
    depth = 0
    while depth or cursor.kind not in stops:
        if depth and cursor.kind in CLOSERS and cursor.kind != "}":
            depth -= 1
        elif at_end_of_brackets(cursor):
            return
        elif cursor.kind in OPENERS:
            depth += 1
        cursor.position += 1


def skip_to_closing_brace(cursor: Cursor) -> None:
    """Skip to the `}` of the brace that the cursor is in, which the caller knows to be closed."""
    depth = 0
    while cursor.kind != END and (depth or cursor.kind != "}"):
        depth += (cursor.kind == "{") - (cursor.kind == "}")
        cursor.position += 1


def at_end_of_brackets(cursor: Cursor) -> bool:
    kind = cursor.kind
    return kind in CLOSERS or kind in (";", "{") or at_statement_keyword(cursor) or cursor.at_next_statement()


def at_closing_brace(cursor: Cursor) -> bool:
    return cursor.kind == "}" and cursor.depth > 0


def at_statement_keyword(cursor: Cursor) -> bool:
    return cursor.kind in _STATEMENT_KEYWORDS or (cursor.kind == "fn" and cursor.peek() == NAME)


def _closes_block_around(cursor: Cursor) -> bool:
    layout = cursor.layout
    return cursor.lacks_brace and layout.indent(cursor.position) < layout.indent(cursor.statement_start)


def _resume(cursor: Cursor, closer: str, first_tokens: Container[str]) -> bool:
    """Move to the next element or the closer, if the list has either."""
    if cursor.kind in first_tokens and not at_end_of_brackets(cursor):
        return True
    skip_inside_brackets(cursor, (",", closer))
    if cursor.accept(",") or cursor.kind == closer:
        return True
    if closer == "}" and not cursor.lacks_brace:
        skip_to_closing_brace(cursor)
        return cursor.kind == closer
    return _reach_closer_on_line(cursor, closer)


def _reach_closer_on_line(cursor: Cursor, closer: str) -> bool:
    """Move to `closer` if the line has it, as in `add(1; 2)`, although a token before it usually ends a bracket."""
    if closer == "}" or cursor.at_line_start():
        return False
    whole_line = cursor.layout.rest_of_line(cursor.layout.line_head(cursor.position))
    line = cursor.layout.rest_of_line(cursor.position)
    is_brace_stray = line[0] in ("{", "}") and whole_line.count("{") != whole_line.count("}")
    depth = 0
    for distance in range(is_brace_stray, len(line)):
        depth += (line[distance] in OPENERS) - (line[distance] in CLOSERS)
        if depth < 0:
            cursor.position += distance if line[distance] == closer else 0
            break
    return cursor.kind == closer
