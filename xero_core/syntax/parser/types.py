"""Paths and types."""

from xero_core.syntax.nodes import Name, Path, TypeExpression
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import comma_list
from xero_core.syntax.tokens import INTEGER, NAME

_TYPE_WORDS = {
    *("i32", "i64", "f32", "f64", "bool", "char", "string", "stringview", "array", "arrayview", "range", "function"),
    *("int", "long", "float", "double"),
}
_FOREIGN_BRACKETS = {"<": ">", "[": "]"}
_IN_TYPE_ARGUMENTS = {NAME, "::", ",", "&", "[=", "=]", "<", ">", "[", "]", INTEGER}


def path(cursor: Cursor, expected: str = "a name") -> Name | Path:
    first = cursor.name(expected)
    if cursor.kinds[cursor.position] != "::":
        return first
    names = [first]
    while cursor.accept("::"):
        names.append(cursor.name("a name after `::`"))
    return Path(first.start, names[-1].end, tuple(names))


def type_expression(cursor: Cursor) -> TypeExpression:
    if cursor.kinds[cursor.position] == "&":
        cursor.fail("a type", "a reference type has its `&` at the end, as in `i32&`")
        cursor.position += 1
        start = cursor.end()
        type_expression(cursor)
        return TypeExpression(start, cursor.end(), Name(start, cursor.end(), ""), (), False, False)
    name = path(cursor, "a type")
    kind = cursor.kinds[cursor.position]
    arguments: tuple[TypeExpression, ...] = ()
    is_complete = True
    if kind == "[=":
        if cursor.peek() == "=]":
            cursor.complain("expected a type between `[=` and `=]`, found none")
        arguments, is_complete = comma_list(cursor, "=]", type_expression, (NAME,))
        is_complete = is_complete and bool(arguments)
    elif kind in _FOREIGN_BRACKETS and not cursor.at_line_start():
        _skip_foreign_arguments(cursor)
        is_complete = False
    elif kind != "&":
        return TypeExpression(name.start, name.end, name, (), False, True)
    is_reference = cursor.accept("&")
    return TypeExpression(name.start, cursor.end(), name, arguments, is_reference, is_complete)


def absent_type(cursor: Cursor) -> TypeExpression:
    start, end = cursor.gap()
    return TypeExpression(start, end, Name(start, end, ""), (), False, False)


def spoiled_type(written: TypeExpression) -> TypeExpression:
    return TypeExpression(written.start, written.end, written.path, written.arguments, written.is_reference, False)


def is_type_word(word: str) -> bool:
    """Whether it names a built-in type, here or in C. It tells which of two words was meant to be declared."""
    return word in _TYPE_WORDS


def _skip_foreign_arguments(cursor: Cursor) -> None:
    """`array<i32>` or `i32[]`, as other languages write them."""
    opener = cursor.kind
    cursor.fail("`[=`", "type arguments are written as in `array[=i32=]`")
    depth = 0
    while cursor.kind in _IN_TYPE_ARGUMENTS and not cursor.at_line_start():
        depth += (cursor.kind == opener) - (cursor.kind == _FOREIGN_BRACKETS[opener])
        cursor.position += 1
        if not depth and cursor.kind != opener:
            return
