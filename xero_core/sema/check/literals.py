"""Literals: of basic types, arrays, maps, ranges and structs."""

from itertools import cycle
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.access import find_field
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import check_against, coerce, map_literal, mismatch
from xero_core.sema.check.construction import check_parts
from xero_core.sema.check.variants import completed_by
from xero_core.sema.constants.arithmetic import literal_as_f32
from xero_core.sema.constants.constant_folding import fold
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import UnitSpan
from xero_core.sema.model.symbols import Field, TypeSymbol
from xero_core.sema.model.types import (
    ERROR,
    F32,
    F64,
    I32,
    I64,
    NUMERIC_TYPES,
    U64,
    BasePlaceholder,
    StructType,
    Type,
)
from xero_core.sema.model.values import RangeValue
from xero_core.sema.resolve.members import field_type
from xero_core.sema.rules.conversions import common_type_among, literal_takes
from xero_core.syntax import nodes

DEEPEST_TYPE: Final = 256
_MIXED_BOUNDS: Final = "a `u64` has no common type with a signed bound or a negative step: convert one of them"
_TYPE_OF_LITERAL: Final = {
    nodes.BoolLiteral: types.BOOL,
    nodes.CharLiteral: types.CHAR,
    nodes.StringLiteral: types.STRING,
}


def check_integer(checker: Checker, node: nodes.IntegerLiteral, expected: Type | None) -> typed.Expression:
    literal = typed.Literal(node, I32 if I32.holds(node.value) else I64 if I64.holds(node.value) else U64, node.value)
    if expected in types.TAKEN_BY_LITERALS and expected and literal_takes(literal, expected):
        literal.resolved_type = expected
    return literal


def check_float(checker: Checker, node: nodes.FloatLiteral, expected: Type | None) -> typed.Expression:
    if expected is F32:
        return typed.Literal(node, F32, literal_as_f32(node))
    return typed.Literal(node, F64, node.value)


def check_plain_literal(
    checker: Checker, node: nodes.BoolLiteral | nodes.CharLiteral | nodes.StringLiteral, expected: Type | None
) -> typed.Expression:
    return typed.Literal(node, _TYPE_OF_LITERAL[type(node)], node.value)


def check_parenthesized(checker: Checker, node: nodes.Parenthesized, expected: Type | None) -> typed.Expression:
    return checker.expression(node.inner, expected)


def check_error(checker: Checker, node: nodes.ErrorExpression, expected: Type | None) -> typed.Expression:
    checker.expect(node, expected)
    with checker.findings.unreported():
        return typed.Unresolved(node, ERROR, tuple([checker.expression(part, expected) for part in node.parts]))


def check_array(checker: Checker, node: nodes.ArrayLiteral, expected: Type | None) -> typed.Expression:
    if expected is not None and types.takes_array_literal(expected):
        elements = [check_against(checker, element, expected.parts[0]) for element in node.elements]
        if isinstance(expected, types.FixedArrayType) and len(elements) != expected.length:
            if node.complete:
                message = f"`{expected}` has a length of {expected.length}, but this literal has {len(elements)}"
                checker.report(Code.TYPE_MISMATCH, node, message, help="without an initializer, every element is zero")
            return typed.Unresolved(node, ERROR, tuple(elements))
        return typed.ArrayLiteral(node, expected, tuple(elements))
    if isinstance(expected, BasePlaceholder):
        return typed.Unresolved(node, expected, tuple([checker.value(element, expected) for element in node.elements]))

    elements = [checker.value(element) for element in node.elements]
    element_type = common_type_of(checker, elements) if node.complete else ERROR
    type = types.array_of(element_type)
    if element_type is ERROR or is_too_deep(checker, node, "array", type):
        return typed.Unresolved(node, ERROR, tuple(elements))
    converted = [coerce(checker, element, element_type) for element in elements]
    return typed.ArrayLiteral(node, type, tuple(converted))


def check_map(checker: Checker, node: nodes.MapLiteral, expected: Type | None) -> typed.Expression:
    written = [part for pair in node.pairs for part in (pair.key, pair.value)]
    if expected is not None and types.is_map(expected):
        parts = [check_against(checker, part, wanted) for part, wanted in zip(written, cycle(expected.parts))]
        return map_literal(node, expected, node.pairs, parts)
    if isinstance(expected, BasePlaceholder):
        return typed.Unresolved(node, expected, tuple([checker.value(part, expected) for part in written]))

    parts = [checker.value(part) for part in written]
    if not node.complete:
        return typed.Unresolved(node, ERROR, tuple(parts))
    key = common_type_of(checker, parts[::2], "the keys of a map need a common type")
    value = common_type_of(checker, parts[1::2], "the values of a map need a common type")
    type: Type = types.parametric(types.Constructor.MAP, (key, value))
    if is_too_deep(checker, node, "map", type):
        type = ERROR
    elif not types.is_undecided(type):
        type = checker.types.admit(type, written[0])
    if ERROR in (type, key, value):
        return typed.Unresolved(node, ERROR, tuple(parts))
    converted = [coerce(checker, part, wanted) for part, wanted in zip(parts, cycle(type.parts))]
    return map_literal(node, type, node.pairs, converted)


def check_range(checker: Checker, node: nodes.Range, expected: Type | None) -> typed.Expression:
    wanted = expected.parts[0] if expected is not None and types.is_range(expected) else None
    if wanted is not None and wanted not in NUMERIC_TYPES:  # Unknown, or reported where the type is written.
        wanted = wanted if isinstance(wanted, BasePlaceholder) else ERROR
    parts = [checker.value(part, wanted) for part in (node.left, node.step, node.right) if part is not None]
    for part in parts:
        if part.resolved_type not in NUMERIC_TYPES and not isinstance(part.resolved_type, BasePlaceholder):
            message = f"a range's bounds and step are numbers, not `{part.resolved_type}`"
            checker.report(Code.TYPE_MISMATCH, part.syntax, message)
            return typed.Unresolved(node, ERROR, tuple(parts))

    element_type = wanted or common_type_of(checker, parts, _MIXED_BOUNDS)
    left, *step, right = [coerce(checker, part, element_type) for part in parts]
    literal = typed.RangeLiteral(
        node, types.range_of(element_type), left, step[0] if step else None, right, node.is_closed
    )
    value = fold(literal) if element_type in NUMERIC_TYPES else None
    if isinstance(value, RangeValue) and (value.right - value.left) * value.step < 0:
        advice = "to count down, give it a negative step, as in `5..-1..0`" if value.step > 0 else ""
        message = f"this range is empty: it counts {'up' if value.step > 0 else 'down'}, away from its end"
        checker.report(Code.EMPTY_RANGE, node, message, help=advice)
    return literal


def check_struct(checker: Checker, node: nodes.StructLiteral, expected: Type | None) -> typed.Expression:
    named = _struct_or_bare(checker, node.path, node.type_arguments)
    owner = completed_by(named, None)
    seen: dict[Field, nodes.Name] = {}
    fields = [find_field_once(checker, owner, written.name, seen) for written in node.fields]
    if named is ERROR or isinstance(named, types.BindingType):
        return typed.Unresolved(node, named, tuple([checker.value(written.value, named) for written in node.fields]))
    parts = [(field_type(field) if field else ERROR, one.value) for field, one in zip(fields, node.fields, strict=True)]
    type, values = check_parts(checker, node.path, named, parts, expected)
    given = list(zip(node.fields, fields, values, strict=True))
    known = [typed.FieldValue(written, field, value) for written, field, value in given if field]
    literal = typed.StructLiteral(node, type, tuple(known))
    if strays := [value for _, field, value in given if field is None]:
        return typed.Unresolved(node, ERROR if types.is_undecided(type) else type, (literal, *strays))
    return literal


def struct_named(
    checker: Checker,
    path: nodes.Name | nodes.Path,
    type_arguments: tuple[nodes.WrittenType, ...] = (),
    expected: Type | None = None,
) -> Type:
    """What the pattern's path names. `expected`, the subject's type, supplies unwritten type arguments."""
    return completed_by(_struct_or_bare(checker, path, type_arguments), expected)


def _struct_or_bare(
    checker: Checker, path: nodes.Name | nodes.Path, type_arguments: tuple[nodes.WrittenType, ...]
) -> Type:
    type = checker.types.named(path, type_arguments, path)
    generic = types.constructor_of(type)
    declared = generic.type if isinstance(generic, TypeSymbol) else type
    if any(map(types.has_bare_part, type.parts)):
        checker.report(Code.INCOMPLETE_TYPE, path, f"the type `{type}` is incomplete")
    elif type is ERROR or isinstance(declared, (StructType, types.BindingType)):
        return type
    else:
        checker.report(Code.TYPE_MISMATCH, path, f"expected a struct before `{{`, found `{type}`")
    return ERROR


def find_field_once(checker: Checker, type: Type, name: nodes.Name, seen: dict[Field, nodes.Name]) -> Field | None:
    field = find_field(checker, type, name)
    if field is not None and (first := seen.setdefault(field, name)) is not name:
        related = ((UnitSpan(checker.unit, first.start, first.end), "first given here"),)
        checker.report(Code.DUPLICATE_NAME, name, f"`{name.text}` is already given", related=related)
    return field


def common_type_of(
    checker: Checker, values: list[typed.Expression], advice: str = "the elements of an array need a common type"
) -> Type:
    common, misfit = common_type_among(values)
    return common if misfit is None else mismatch(checker, values[misfit], common, advice).resolved_type


def is_too_deep(checker: Checker, literal: nodes.Node, kind: str, type: Type) -> bool:
    """Whether the type of an array, map or tuple literal is nested beyond the limit. If so, that is reported."""
    if type.depth > DEEPEST_TYPE:
        checker.report(Code.LIMIT_EXCEEDED, literal, f"this {kind}'s type is nested more than {DEEPEST_TYPE} deep")
    return type.depth > DEEPEST_TYPE
