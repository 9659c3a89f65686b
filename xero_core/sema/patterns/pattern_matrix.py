"""A pattern as tests on the parts of its subject, and the way back from the outcome of such tests to a pattern."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple, assert_never

from xero_core.sema.constants.value_text import spell_value
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Field
from xero_core.sema.model.types import BaseNominalType, BaseType, EnumType, IntegerType, StructType, TupleType, Type
from xero_core.sema.model.values import Value, VariantValue
from xero_core.sema.resolve.members import field_type, fields_of, payload_types, variants_of
from xero_core.syntax.code_points import CODE_POINT_COUNT, SURROGATES


class Interval(NamedTuple):
    """Integers or characters, from `start` and before `end`. Characters are numbered without the surrogates."""

    start: int
    end: int


Form = Hashable
"""What a test asks of one part: an `Interval`, a variant's number, the type of a content, or a value. Every value of a
struct or tuple has the form 0."""


class Part:
    """The subject, or a field or payload at any depth."""

    __slots__ = ("_fields", "_inner", "type")

    def __init__(self, type: Type) -> None:
        self.type = type
        self._inner: dict[Form, list[Part]] = {}
        self._fields: dict[Field, Part] = {}

    def inner(self, form: Any) -> list[Part]:
        """Its fields, or the payloads of one variant."""
        if isinstance(self.type, StructType):
            return [self.field(field) for field in fields_of(self.type)]
        if form not in self._inner:
            self._inner[form] = [Part(type) for type in inner_types(self.type, form)]
        return self._inner[form]

    def field(self, field: Field) -> Part:
        if field not in self._fields:
            self._fields[field] = Part(field_type(field, self.type))
        return self._fields[field]


class Option(NamedTuple):
    """One way to pass a test."""

    form: Form
    inner: Tests


Tests = dict[Part, list[Option]]
"""A value fits if each part fits one of its options."""


def inner_types(type: Type, number: int) -> list[Type]:
    if isinstance(type, StructType):
        return [field_type(field, type) for field in fields_of(type)]
    if isinstance(type, TupleType):
        return list(type.parts)
    return list(payload_types(variants_of(type)[number], type)) if isinstance(type, EnumType) else []


def whole_interval(type: Type) -> Interval | None:
    if isinstance(type, IntegerType):
        return Interval(type.minimum, type.maximum + 1)
    return Interval(0, CODE_POINT_COUNT - len(SURROGATES)) if type is types.CHAR else None


def all_forms(type: Type) -> Iterable[Form] | None:
    """Every form that a value of the type can have, or None if there are too many to list."""
    if isinstance(type, EnumType):
        return range(len(variants_of(type)))
    if isinstance(type, (StructType, TupleType)):
        return (0,)
    return (True, False) if type is types.BOOL else None


def tests_of(pattern: typed.Pattern, part: Part) -> Tests:
    match pattern:
        case typed.ValuePattern() if pattern.value is not None:
            return _value_tests(pattern.value, part)
        case typed.RangePattern() if pattern.low is not None and pattern.high is not None:
            return {part: [Option(Interval(_ordinal(pattern.low), _ordinal(pattern.high) + 1), {})]}
        case typed.TypePattern():
            return {part: [Option(pattern.tested, {})]}
        case typed.VariantPattern():
            payloads = zip(pattern.payloads, part.inner(pattern.number), strict=True)
            return _nested(part, pattern.number, [tests_of(payload, inner) for payload, inner in payloads])
        case typed.StructPattern() if isinstance(part.type, StructType):
            return _nested(part, 0, [tests_of(one.pattern, part.field(one.field)) for one in pattern.fields])
        case typed.TuplePattern():
            return _nested(part, 0, [tests_of(*pair) for pair in zip(pattern.parts, part.inner(0), strict=True)])
        case typed.AlternativesPattern():
            each = [tests_of(alternative, part) for alternative in pattern.alternatives]
            return {part: [option for tests in each for option in tests[part]]} if all(each) else {}
        case typed.WildcardPattern() | typed.BindingPattern():
            return {}
        case typed.ValuePattern() | typed.RangePattern() | typed.StructPattern():
            return {}  # The pattern is wrong, which has been reported.
        case _:
            assert_never(pattern)


def spell_pattern(part: Part, chosen: Mapping[Part, Any]) -> str:
    """The pattern for the values whose parts have the `chosen` forms."""
    if part not in chosen:
        return "_"
    form, type = chosen[part], part.type
    if isinstance(form, BaseType):
        return f"_: {form}"
    if isinstance(form, Interval):
        low, high = (spell_value(_from_ordinal(end, type), type) for end in (form.start, form.end - 1))
        return low if low == high else f"{low}..={high}"
    if not isinstance(type, (BaseNominalType, TupleType)):
        return spell_value(form, type)
    inner = [spell_pattern(one, chosen) for one in part.inner(form)]
    if isinstance(type, TupleType):
        return f"({', '.join(inner)})"
    if isinstance(type, EnumType):
        path = f"{type.symbol.name}::{variants_of(type)[form].name}"
        return f"{path}({', '.join(inner)})" if inner else path
    fields = [f"{field.name} = {text}" for field, text in zip(fields_of(type), inner, strict=True) if text != "_"]
    return f"{type.symbol.name} {{ {', '.join(fields)} }}" if fields else "_"


def _value_tests(value: Value, part: Part) -> Tests:
    if isinstance(value, VariantValue | tuple):
        number, values = (value.number, value.payloads) if isinstance(value, VariantValue) else (0, value)
        pairs = zip(values, part.inner(number), strict=True)
        return _nested(part, number, [_value_tests(one, inner) for one, inner in pairs])
    form = Interval(_ordinal(value), _ordinal(value) + 1) if whole_interval(part.type) else value
    return {part: [Option(form, {})]}


def _nested(part: Part, number: int, each: list[Tests]) -> Tests:
    inner = {one: options for tests in each for one, options in tests.items()}
    return {part: [Option(number, inner)]} if inner or isinstance(part.type, EnumType) else {}


def _ordinal(value: Value) -> int:
    if isinstance(value, str):
        return ord(value) - (len(SURROGATES) if ord(value) > SURROGATES.start else 0)
    assert isinstance(value, int)
    return value


def _from_ordinal(ordinal: int, type: Type) -> Value:
    if type is not types.CHAR:
        return ordinal
    return chr(ordinal + (len(SURROGATES) if ordinal >= SURROGATES.start else 0))
