"""Format strings. Each hole is lexed and parsed apart, so no mistake in it can reach the code around the string."""

from xero_core.diagnostics.record import Problem
from xero_core.syntax import nodes
from xero_core.syntax.holes import Hole, Text, pieces, text_value
from xero_core.syntax.lexer import lex, shifted
from xero_core.syntax.nodes import Expression, FormatHole, FormatText
from xero_core.syntax.parser import expressions
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.specifiers import read_specifier
from xero_core.syntax.tokens import END, KEYWORDS


def format_string(cursor: Cursor) -> nodes.FormatString:
    literal, start = cursor.texts[cursor.position], cursor.start()
    parts = tuple([_part(cursor, literal, start, piece) for piece in pieces(literal)])
    cursor.position += 1
    return nodes.FormatString(start, start + len(literal), parts)


def _part(cursor: Cursor, literal: str, start: int, piece: Text | Hole) -> FormatText | FormatHole:
    if isinstance(piece, Text):
        return FormatText(start + piece.start, start + piece.end, text_value(literal[piece.start : piece.end]))
    written = literal[piece.start + 1 : piece.value_end]
    value = _value(cursor, written, start + piece.start + 1)
    if not piece.is_closed:
        return FormatHole(start + piece.start, start + piece.end, expressions.spoiled(value), None)
    specifier = None
    if piece.specifier is not None and (fields := read_specifier(piece.specifier)):
        specifier = nodes.FormatSpecifier(start + piece.value_end + 1, start + piece.end - 1, *fields)
    return FormatHole(start + piece.start, start + piece.end, value, specifier)


def _value(outer: Cursor, written: str, start: int) -> Expression:
    if written.isascii() and written.isidentifier() and written not in KEYWORDS:
        return nodes.Name(start, start + len(written), written)
    value, problems = lone_expression(written, start, "the end of the hole", "`}` or `:`", outer)
    if problems:
        outer.report(problems[0])
    return value


def lone_expression(
    written: str, start: int, ending: str, follower: str, outer: Cursor | None = None
) -> tuple[Expression, list[Problem]]:
    """Parses a text that is one expression, as if it stood at the offset `start`.

    In messages, `ending` names the end of the text, and `follower` what may follow the expression.
    """
    # A brace goes first, so that there is always a token before the one at fault.
    text = "{" + written
    tokens = lex(text)
    cursor = Cursor(text, tokens, outer is not None and outer.in_builtins, ending)
    cursor.begin_item(1, 1 - start, len(cursor.kinds))
    cursor.depth = outer.depth if outer else 0
    value = expressions.expression(cursor)
    if cursor.kind != END:
        cursor.fail(follower)
        value = expressions.spoiled(value)
    problems = [shifted(problem, start - 1) for problem in tokens.problems] + cursor.problems
    return expressions.spoiled(value) if tokens.problems else value, problems
