"""Paths and types."""

from typing import Final

from xero_core.syntax.nodes import (
    ErrorExpression,
    FunctionTypeExpression,
    LiteralArgument,
    Name,
    Path,
    Specialised,
    TupleTypeExpression,
    TypeExpression,
    WrittenType,
    copy_of_type,
)
from xero_core.syntax.parser import expressions
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import close_bracket, comma_list, rest_of_tuple
from xero_core.syntax.tokens import INTEGER, NAME

_TYPE_WORDS: Final = {
    *("i32", "i64", "f32", "f64", "bool", "char", "string", "stringview", "array", "arrayview", "range", "function"),
    *("i8", "i16", "u8", "u16", "u32", "u64", "int", "long", "float", "double"),
}
_TYPE_STARTS: Final = (NAME, "fn", "(")
_FOREIGN_BRACKETS: Final = {"<": ">", "[": "]"}
_IN_TYPE_ARGUMENTS: Final = {NAME, "::", ",", "&", "[=", "=]", "<", ">", ">>", "[", "]", INTEGER}


def path(cursor: Cursor, expected: str = "a name", before_group: bool = False) -> Name | Path:
    """With `before_group`, it stops at the `::` of `use a::{b, c}`."""
    first = cursor.name(expected)
    if cursor.kinds[cursor.position] != "::":
        return first
    names = [first]
    while not (before_group and cursor.peek() == "{") and cursor.accept("::"):
        names.append(cursor.name("a name after `::`"))
    return Path(first.start, names[-1].end, tuple(names)) if names[1:] else first


def type_expression(cursor: Cursor, before_equals: bool = False) -> WrittenType:
    """With `before_equals`, the type may end in the `&` of an `&=`, which the caller takes with `accept_equals`."""
    kind = cursor.kinds[cursor.position]
    if kind != NAME and (unnamed := _unnamed_type(cursor, before_equals)):
        return unnamed
    name = path(cursor, "a type")
    kind = cursor.kinds[cursor.position]
    arguments: tuple[WrittenType, ...] = ()
    is_complete = True
    if kind == "[=":
        arguments, is_complete = type_list(cursor, "=]")
    elif kind in _FOREIGN_BRACKETS and not cursor.at_line_start() and _has_foreign_arguments(cursor):
        _skip_foreign_arguments(cursor)
        is_complete = False
    elif kind not in ("&", "&="):
        return TypeExpression(name.start, name.end, name, (), False, True)
    is_reference, end = _reference_mark(cursor, before_equals)
    return TypeExpression(name.start, end, name, arguments, is_reference, is_complete)


def accept_equals(cursor: Cursor) -> bool:
    """The `=` after a type."""
    return cursor.accept("=") or cursor.accept("&=")


def type_list(cursor: Cursor, closer: str) -> tuple[tuple[WrittenType, ...], bool]:
    """At least one type, and whether the list is complete. If it is not, neither is its last type."""
    opener = cursor.kind
    if cursor.peek() == closer:
        cursor.complain(f"expected a type between `{opener}` and `{closer}`, found none")
    gap = cursor.ends[cursor.position] - cursor.base
    found, is_complete = comma_list(cursor, closer, _type_argument if closer == "=]" else _listed_type, _TYPE_STARTS)
    if found and is_complete:
        return found, True
    last = spoiled_type(found[-1]) if found else TypeExpression(gap, gap, Name(gap, gap, ""), (), False, False)
    return (*found[:-1], last), False


def type_arguments(cursor: Cursor) -> tuple[WrittenType, ...]:
    return type_list(cursor, "=]")[0] if cursor.kinds[cursor.position] == "[=" else ()


def specialised(cursor: Cursor, name: Name | Path) -> Specialised:
    """`name`, with the type arguments at the cursor and any member after them."""
    arguments, is_complete = type_list(cursor, "=]")
    member = cursor.name("a name after `::`") if cursor.accept("::") else None
    member_arguments = type_arguments(cursor) if member else ()
    return Specialised(name.start, cursor.end(), name, arguments, member, is_complete, member_arguments)


def absent_type(cursor: Cursor) -> WrittenType:
    start, end = cursor.gap()
    return TypeExpression(start, end, Name(start, end, ""), (), False, False)


def spoiled_type(written: WrittenType) -> WrittenType:
    return copy_of_type(written, written.start, written.end, written.is_reference, False)


def is_type_word(word: str) -> bool:
    """Whether it names a built-in type, here or in C. It tells which of two words was meant to be declared."""
    return word in _TYPE_WORDS


def _unnamed_type(cursor: Cursor, before_equals: bool) -> WrittenType | None:
    if cursor.kind == "&":
        cursor.fail("a type", "a reference type has its `&` at the end, as in `i32&`")
        cursor.position += 1
        start = cursor.end()
        type_expression(cursor)
        return TypeExpression(start, cursor.end(), Name(start, cursor.end(), ""), (), False, False)
    if cursor.kind == "fn" and (cursor.peek() == "(" or not cursor.at_line_start()):
        return _function_type(cursor, before_equals)
    if cursor.kind != "(":
        return None
    start = cursor.start()
    cursor.open_bracket()
    inner: WrittenType
    if cursor.kind == ")":
        inner, is_complete = TupleTypeExpression(start, start, (), False, True), close_bracket(cursor, ")")
    else:
        inner = type_expression(cursor)
        if cursor.kind == ",":
            parts, is_complete = rest_of_tuple(cursor, inner, _listed_type, _TYPE_STARTS, spoiled_type)
            inner = TupleTypeExpression(start, start, parts, False, is_complete)
        else:
            is_complete = close_bracket(cursor, ")") and inner.complete
    is_reference, end = _reference_mark(cursor, before_equals)
    return copy_of_type(inner, start, end, is_reference or inner.is_reference, is_complete)


def _function_type(cursor: Cursor, before_equals: bool) -> WrittenType:
    start = cursor.start()
    cursor.position += 1
    parameters: tuple[WrittenType, ...] = ()
    is_complete = False
    if cursor.kind == "(":
        parameters, is_complete = comma_list(cursor, ")", _listed_type, _TYPE_STARTS, spoiled_type)
    else:
        cursor.fail("`(`", "a function type is written as in `fn(i32) -> bool`")
    result = type_expression(cursor, before_equals) if cursor.accept("->") else None
    if result is None and cursor.kind in ("&", "&="):
        cursor.complain("a reference to a function type needs parentheses", "write it as in `(fn(i32))&`")
        cursor.accept("&")
        is_complete = False
    end = max(cursor.end(), result.end if result else 0)
    return FunctionTypeExpression(start, end, parameters, result, False, is_complete)


def _type_argument(cursor: Cursor) -> WrittenType:
    if not expressions.at_literal(cursor):
        return _listed_type(cursor)
    value = expressions.literal(cursor)
    return LiteralArgument(value.start, value.end, value, not isinstance(value, ErrorExpression))


def _listed_type(cursor: Cursor) -> WrittenType:
    if cursor.kind == NAME and cursor.peek() == ":" and not cursor.at_next_statement():
        cursor.complain("expected a type alone, found a name before it", f"remove `{cursor.texts[cursor.position]}:`")
        cursor.position += 2
    return type_expression(cursor)


def _reference_mark(cursor: Cursor, before_equals: bool) -> tuple[bool, int]:
    """Whether an `&` follows, and where the type ends."""
    if before_equals and cursor.kinds[cursor.position] == "&=":
        return True, cursor.start() + 1
    return cursor.accept("&"), cursor.end()


def _has_foreign_arguments(cursor: Cursor) -> bool:
    """Whether type arguments follow in another language's style. After a pattern's type, `<` is a comparison."""
    return cursor.kind == "[" or not cursor.in_pattern


def _skip_foreign_arguments(cursor: Cursor) -> None:
    """`array<i32>` or `i32[]`, as other languages write them."""
    opener = cursor.kind
    cursor.fail("`[=`", "type arguments are written as in `array[=i32=]`")
    depth = 0
    while cursor.kind in _IN_TYPE_ARGUMENTS and not cursor.at_line_start():
        depth += (cursor.kind == opener) - cursor.kind.count(_FOREIGN_BRACKETS[opener])
        cursor.position += 1
        if depth <= 0 and cursor.kind != opener:
            return
