"""Which values convert to which types, how well, and what two types have in common."""

from enum import IntEnum, auto
from typing import NamedTuple

from xero_core.sema import typed, types
from xero_core.sema.members import own_methods
from xero_core.sema.symbols import Signature
from xero_core.sema.typed import ConversionKind
from xero_core.sema.types import CHAR, F32, F64, I32, I64, NUMERIC_TYPES, STRING, BareType, Placeholder, Type

_LENGTH_ARITHMETIC = frozenset({"@plus", "@minus", "@star", "@slash", "@modt", "@modf", "@neg"})


class Rank(IntEnum):
    """How well an argument fits a parameter; the lower, the better."""

    EXACT = auto()
    GENERIC = auto()
    THROUGH_REFERENCE = auto()
    GENERIC_THROUGH_REFERENCE = auto()
    WIDENING_TO_INTEGER = auto()
    WIDENING = auto()
    LENIENT_TO_I32 = auto()
    LENIENT_TO_F64 = auto()
    LENIENT_TO_F32 = auto()
    BORROWS_CONSTANT = auto()
    """An error, chosen only so that it can be reported as such."""


class Rule(NamedTuple):
    """A way to convert. Without a `kind`, the value is taken as it is."""

    rank: Rank
    kind: ConversionKind | None = None
    cast: Signature | None = None


_AS_IT_IS = Rule(Rank.EXACT)
_BETWEEN_BASIC_TYPES: dict[tuple[Type, Type], Rule] = {
    (I32, I64): Rule(Rank.WIDENING_TO_INTEGER, ConversionKind.NUMERIC),
    (I32, F64): Rule(Rank.WIDENING, ConversionKind.NUMERIC),
    (F32, F64): Rule(Rank.WIDENING, ConversionKind.NUMERIC),
    (CHAR, STRING): Rule(Rank.WIDENING, ConversionKind.CHAR_TO_STRING),
    (I64, F64): Rule(Rank.LENIENT_TO_F64, ConversionKind.NUMERIC),
    (I32, F32): Rule(Rank.LENIENT_TO_F32, ConversionKind.NUMERIC),
    (I64, F32): Rule(Rank.LENIENT_TO_F32, ConversionKind.NUMERIC),
}


def implicit_rule(value: typed.Expression, target: Type) -> Rule | None:
    source = value.resolved_type
    if source is target or target is types.ANY:
        return _AS_IT_IS
    if rule := _BETWEEN_BASIC_TYPES.get((source, target)):
        return rule
    if source is I64 and target is I32 and is_length(value):
        return Rule(Rank.LENIENT_TO_I32, ConversionKind.LENGTH)
    if source is F64 and target is F32 and isinstance(value, typed.Literal):
        return Rule(Rank.LENIENT_TO_F32, ConversionKind.NUMERIC)
    if types.is_undecided(source):
        return _AS_IT_IS if isinstance(target, Placeholder) or literal_fits(value, target) else None
    if could_be_same(source, target):
        return _AS_IT_IS
    if types.is_view(source) and could_be_same(types.owning_type(source), target):
        return Rule(Rank.WIDENING, ConversionKind.VIEW_TO_OWNED)
    for cast in casts_of(source):
        if could_be_same(cast.result, target):
            return Rule(Rank.WIDENING, ConversionKind.USER, cast)
    return None


def explicit_rule(value: typed.Expression, target: Type) -> Rule | None:
    """What `T(value)` does."""
    source = value.resolved_type
    if source is target:
        return Rule(Rank.EXACT, ConversionKind.IDENTITY)
    if source in NUMERIC_TYPES and target in NUMERIC_TYPES:
        return Rule(Rank.EXACT, ConversionKind.NUMERIC)
    if isinstance(source, types.EnumType) and isinstance(target, types.IntegerType):
        return Rule(Rank.EXACT, ConversionKind.ENUM_TO_INTEGER)
    return implicit_rule(value, target)


def casts_of(type: Type) -> list[Signature]:
    return [cast for cast in own_methods(type, "@cast") if not cast.parameters]


def conversion_targets(source: Type) -> list[Type]:
    """The types with parts that a value could be given as, for inferring what a bare type leaves out."""
    return [source, types.owning_type(source), *(cast.result for cast in casts_of(source))]


def could_be_same(first: Type, second: Type) -> bool:
    """Whether they are one type, or might be once their placeholders are known."""
    if first is second or isinstance(first, Placeholder) or isinstance(second, Placeholder):
        return True
    if not (first.is_vague or second.is_vague) or len(first.parts) != len(second.parts):
        return False
    if types.constructor_of(first) is not types.constructor_of(second):
        return False
    return all(could_be_same(one, other) for one, other in zip(first.parts, second.parts, strict=True))


def literal_fits(value: typed.Expression, target: Type) -> bool:
    """Whether it is an array literal whose elements could all be given to `target` instead."""
    if not isinstance(value, typed.ArrayLiteral) or not types.is_array(target):
        return False
    wanted = target.parts[0]
    for element in map(as_written, value.elements):
        is_literal = isinstance(element, typed.ArrayLiteral) and types.is_array(wanted)
        if not (literal_fits(element, wanted) if is_literal else implicit_rule(element, wanted)):
            return False
    return True


def as_written(value: typed.Expression) -> typed.Expression:
    """The expression without the implicit conversion that was applied to it."""
    return value.operand if isinstance(value, typed.Conversion) and not value.is_explicit else value


def common_type(first: Type, second: Type) -> Type | None:
    if first is second:
        return types.owning_type(first)
    first, second = types.owning_type(first), types.owning_type(second)
    if first is second:
        return first
    if first in NUMERIC_TYPES and second in NUMERIC_TYPES:
        return I64 if {first, second} == {I32, I64} else F64
    if {first, second} == {CHAR, STRING}:
        return STRING
    if not could_be_same(first, second):
        return None
    if types.is_undecided(first) and types.is_undecided(second):
        return first if first.depth > second.depth else second
    if types.is_undecided(first) or types.is_undecided(second):
        return second if types.is_undecided(first) else first
    return types.unknown_like(first, second)


def complete(written: Type, actual: Type) -> Type | None:
    """`written` with its bare parts taken from `actual`; None if their shapes differ."""
    if not types.has_bare_part(written):
        return written
    if isinstance(actual, Placeholder):
        return actual
    if types.constructor_of(written) is not types.constructor_of(actual):
        return None
    if isinstance(written, BareType):
        return actual
    element = complete(written.parts[0], actual.parts[0])
    return element and written.with_parts((element,))


def is_length(value: typed.Expression) -> bool:
    """Whether it is an `i64` that comes from a built-in `len()`, and so may become an `i32`."""
    pending = [value]
    while pending:
        current = pending.pop()
        if isinstance(current, typed.LocalUse):
            if not current.local.is_length:
                return False
        elif not isinstance(current, typed.Call) or not current.signature.function.is_native:
            return False
        elif current.signature.name in _LENGTH_ARITHMETIC and current.receiver and current.resolved_type is I64:
            operands = [as_written(operand) for operand in (current.receiver, *current.arguments)]
            pending += [operand for operand in operands if operand.resolved_type is not I32]
        elif current.signature.name != "len":
            return False
    return True
