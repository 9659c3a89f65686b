"""The patterns of `match` arms and of `is`."""

from collections.abc import Callable

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Expression, Name, Path, Pattern, Specialised, ValuePattern
from xero_core.syntax.parser import expressions, types
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import ONE_PART_HELP, comma_list
from xero_core.syntax.tokens import FORMAT, INTEGER, NAME
from xero_core.syntax.walk import first_binding

_HasFields = Callable[[Cursor], bool]
"""Whether the `{` after a name opens a struct pattern."""


def arm_pattern(cursor: Cursor) -> Pattern:
    return _alternatives(cursor, _has_fields, binds_names=False)


def tested_pattern(cursor: Cursor) -> Pattern:
    """Parses the pattern after `is`."""
    return _alternatives(cursor, expressions.opens_fields, binds_names=False)


def at_pattern(cursor: Cursor) -> bool:
    return cursor.kind in expressions.LITERALS or cursor.kind in (NAME, "-", "(")


def spoiled_pattern(written: Pattern) -> Pattern:
    """Marks a pattern that may be unfinished as wrong. A path is kept, so that the editor can finish it."""
    if isinstance(written, nodes.AlternativesPattern):
        *whole, last = written.alternatives
        return nodes.AlternativesPattern(written.start, written.end, (*whole, spoiled_pattern(last)))
    if not isinstance(written, ValuePattern):
        return written
    return ValuePattern(written.start, written.end, expressions.spoiled(written.value))


def declared_names(cursor: Cursor) -> nodes.TuplePattern:
    """The `(a, (b, _))` before `:=`."""
    return _tuple(cursor, _declared_part)


def loop_variable(cursor: Cursor) -> Name | nodes.BindingPattern | nodes.TuplePattern:
    if cursor.kind == "(":
        return _tuple(cursor, _loop_part)
    if cursor.kind == "&" and cursor.peek() == NAME:
        return _reversed_reference(cursor)
    name = cursor.name("a name for the loop's variable")
    return nodes.BindingPattern(name.start, cursor.end(), name, True) if cursor.accept("&") else name


def _reversed_reference(cursor: Cursor) -> nodes.BindingPattern:
    """`&name`, which is taken as `name&` once it is reported."""
    start = cursor.start()
    cursor.complain("the `&` of a reference stands after its name", f"write `{cursor.texts[cursor.position + 1]}&`")
    cursor.position += 1
    name = cursor.name()
    return nodes.BindingPattern(start, name.end, name, True)


def _declared_part(cursor: Cursor) -> Pattern:
    if cursor.kind == "(":
        return declared_names(cursor)
    name = cursor.name()
    if cursor.kind == "&":
        cursor.complain("`:=` declares values, not references", f"declare one as in `{name.text}: i32& = pair.0;`")
        cursor.position += 1
    return nodes.pattern_of_name(name)


def _loop_part(cursor: Cursor) -> Pattern:
    part = loop_variable(cursor)
    return nodes.pattern_of_name(part) if isinstance(part, Name) else part


def _tuple(cursor: Cursor, part: Callable[[Cursor], Pattern]) -> nodes.TuplePattern:
    start = cursor.start()
    parts, is_complete = comma_list(cursor, ")", part, (NAME, INTEGER), spoiled_pattern)
    whole = nodes.TuplePattern(start, cursor.end(), parts, is_complete and len(parts) != 1)
    if len(parts) == 1:
        cursor.complain_of(whole, "these parentheses hold only one part", ONE_PART_HELP)
    return whole


def _inner_pattern(cursor: Cursor) -> Pattern:
    if cursor.kind == "&" and cursor.peek() == NAME:
        return _reversed_reference(cursor)
    if cursor.kind == NAME and cursor.peek() == "&":
        name = cursor.name()
        cursor.position += 1
        return nodes.BindingPattern(name.start, cursor.end(), name, True)
    return _alternatives(cursor, _has_fields, binds_names=True)


def _alternatives(cursor: Cursor, has_fields: _HasFields, binds_names: bool) -> Pattern:
    found = [_single(cursor, has_fields, binds_names)]
    while cursor.accept("|"):
        found.append(_single(cursor, has_fields, binds_names))
    if len(found) == 1:
        return found[0]
    if binding := first_binding(found):
        message = f"`{binding.text}` binds a value, which a pattern under `|` cannot do"
        cursor.complain_of(binding, message, "write `_`, or give each alternative an arm of its own")
    return nodes.AlternativesPattern(found[0].start, found[-1].end, tuple(found))


def _single(cursor: Cursor, has_fields: _HasFields, binds_names: bool) -> Pattern:
    if cursor.kind == NAME and cursor.peek() == ":":
        return _type_pattern(cursor)
    if cursor.kind == "(":
        return _tuple(cursor, _inner_pattern)
    value = _value(cursor)
    if cursor.accept("..="):
        right = _value(cursor)
        return nodes.RangePattern(value.start, right.end, value, right)
    if cursor.kind == "(" and isinstance(value, Name | Path | Specialised):
        payloads, is_complete = comma_list(cursor, ")", _inner_pattern, (NAME, INTEGER), spoiled_pattern)
        return nodes.PayloadPattern(value.start, cursor.end(), value, payloads, is_complete)
    if cursor.kind == "{" and (struct := expressions.as_struct_name(value)) and has_fields(cursor):
        fields, _ = comma_list(cursor, "}", _field_pattern, (NAME,))
        return nodes.StructPattern(value.start, cursor.end(), struct[0], struct[1], fields)
    if isinstance(value, Name) and (binds_names or value.text == "_"):
        return nodes.pattern_of_name(value)
    return ValuePattern(value.start, value.end, value)


def _type_pattern(cursor: Cursor) -> Pattern:
    name = cursor.name()
    cursor.position += 1
    cursor.in_pattern = True
    written = types.type_expression(cursor)
    cursor.in_pattern = False
    return nodes.TypePattern(name.start, written.end, None if name.text == "_" else name, written)


def _has_fields(cursor: Cursor) -> bool:
    """Whether the `{` opens a struct pattern. In `color::red { ... }` it is an arm that lacks its `=>`."""
    if cursor.peek() == "}":
        return cursor.peek(2) in ("=>", ",", "}", ")", "|", "if")
    return not expressions.opens_block(cursor, cursor.position)


def _value(cursor: Cursor) -> Expression:
    if cursor.kind == NAME:
        name = types.path(cursor)
        return types.specialised(cursor, name) if cursor.kind == "[=" else name
    if expressions.at_literal(cursor):
        return expressions.literal(cursor)
    start = cursor.start()
    if not cursor.accept("-"):
        cursor.fail("a pattern", "compare with a format string by `==`" if cursor.kind == FORMAT else "")
        return expressions.absent_expression(cursor)
    if cursor.kind not in expressions.LITERALS:
        cursor.fail("a number after `-`")
        return nodes.ErrorExpression(start, cursor.gap()[1], ())
    operand = expressions.literal(cursor)
    return nodes.Prefix(start, operand.end, "-", operand)


def _field_pattern(cursor: Cursor) -> nodes.FieldPattern:
    name = cursor.name("a field name")
    if cursor.expect("=", "a field is matched as in `x = 0`") or cursor.accept(":"):
        inner = _inner_pattern(cursor)
    else:
        absent = expressions.absent_expression(cursor)
        inner = ValuePattern(absent.start, absent.end, absent)
    return nodes.FieldPattern(name.start, inner.end, name, inner)
