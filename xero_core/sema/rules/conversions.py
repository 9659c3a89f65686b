"""Which values convert to which types, how well, and what two types have in common."""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cache
from typing import Final, NamedTuple, assert_never

from xero_core.sema.model import typed, types
from xero_core.sema.model.operator_names import SHIFTS
from xero_core.sema.model.outcomes import WithOutcomes, never_ends
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.typed import ConversionKind
from xero_core.sema.model.types import (
    CHAR,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    NUMERIC_TYPES,
    STRING,
    U8,
    U16,
    U32,
    U64,
    BareType,
    BasePlaceholder,
    IntegerType,
    Type,
)
from xero_core.sema.resolve.members import field_type, has_payloads, methods_named, own_methods, payload_types
from xero_core.sema.rules.traits import satisfies
from xero_core.syntax import nodes

_LENGTH_ARITHMETIC: Final = frozenset(
    {"@plus", "@minus", "@star", "@slash", "@modt", "@modf", "@neg", "@bitnot", "@bitand", "@bitxor", "@bitor", *SHIFTS}
)
_WITHIN_I32: Final = types.SMALL_INTEGERS | {I32}


class Rank(IntEnum):
    """How well an argument fits a parameter; the lower, the better."""

    EXACT = auto()
    GENERIC = auto()
    THROUGH_REFERENCE = auto()
    GENERIC_THROUGH_REFERENCE = auto()
    WIDENING_TO_I16 = auto()
    WIDENING_TO_U16 = auto()
    WIDENING_TO_I32 = auto()
    WIDENING_TO_U32 = auto()
    WIDENING_TO_I64 = auto()
    WIDENING_TO_U64 = auto()
    WIDENING = auto()
    WIDENING_TO_F32 = auto()
    LENIENT_TO_I32 = auto()
    LENIENT_TO_I16 = auto()
    LENIENT_TO_I8 = auto()
    LENIENT_TO_U64 = auto()
    LENIENT_TO_U32 = auto()
    LENIENT_TO_U16 = auto()
    LENIENT_TO_U8 = auto()
    LENIENT_TO_F64 = auto()
    LENIENT_TO_F32 = auto()
    TO_TRAIT = auto()
    C_EXTRA = auto()
    BORROWS_CONSTANT = auto()
    """An error, chosen only so that it can be reported as such."""


class Rule(NamedTuple):
    """A way to convert. Without a `kind`, the value is taken as it is."""

    rank: Rank
    kind: ConversionKind | None = None
    cast: Signature | None = None


_AS_IT_IS: Final = Rule(Rank.EXACT)
_WIDENINGS: Final = {
    I16: Rank.WIDENING_TO_I16,
    U16: Rank.WIDENING_TO_U16,
    I32: Rank.WIDENING_TO_I32,
    U32: Rank.WIDENING_TO_U32,
    I64: Rank.WIDENING_TO_I64,
    U64: Rank.WIDENING_TO_U64,
}
_OF_A_LITERAL: Final[dict[Type, Rank]] = {
    I16: Rank.LENIENT_TO_I16,
    I8: Rank.LENIENT_TO_I8,
    U64: Rank.LENIENT_TO_U64,
    U32: Rank.LENIENT_TO_U32,
    U16: Rank.LENIENT_TO_U16,
    U8: Rank.LENIENT_TO_U8,
}
_BETWEEN_BASIC_TYPES: Final[dict[tuple[Type, Type], Rule]] = {
    **{
        (narrow, wide): Rule(rank, ConversionKind.NUMERIC)
        for wide, rank in _WIDENINGS.items()
        for narrow in types.INTEGER_TYPES
        if narrow is not wide and wide.includes(narrow)
    },
    # An integer widens to a float that holds all its values exactly.
    **{
        (integer, floating): Rule(widening if integer.bits < floating.bits else lenient, ConversionKind.NUMERIC)
        for floating, widening, lenient in (
            (F64, Rank.WIDENING, Rank.LENIENT_TO_F64),
            (F32, Rank.WIDENING_TO_F32, Rank.LENIENT_TO_F32),
        )
        for integer in types.INTEGER_TYPES
    },
    (F32, F64): Rule(Rank.WIDENING, ConversionKind.NUMERIC),
    (CHAR, STRING): Rule(Rank.WIDENING, ConversionKind.CHAR_TO_STRING),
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
    if literal_takes(value, target):
        return Rule(_OF_A_LITERAL[target], ConversionKind.NUMERIC)
    if types.is_undecided(source) and not isinstance(target, types.TraitType):
        return _AS_IT_IS if isinstance(target, BasePlaceholder) or literal_fits(value, target) else None
    if types.is_view(source) and could_be_same(types.owning_type(source), target):
        return Rule(Rank.WIDENING, ConversionKind.VIEW_TO_OWNED)
    if could_be_same(source, target):
        return _AS_IT_IS
    for cast in casts_of(source):
        if could_be_same(cast.result, target):
            return Rule(Rank.WIDENING, ConversionKind.USER, cast)
    if isinstance(target, types.TraitType) and satisfies(types.owning_type(source), target):
        return Rule(Rank.TO_TRAIT, ConversionKind.TO_TRAIT)
    return None


def can_take(value: typed.Expression, target: Type) -> bool:
    """Whether it can be given the type: as a whole, or part by part as a literal, or outcome by outcome."""
    if implicit_rule(value, target) or literal_fits(value, target):
        return True
    if not isinstance(value, WithOutcomes) or not passes_to_outcomes(value, target):
        return False
    # With `all`, a chain of `else if`s would recurse through C.
    return False not in [never_ends(one) or can_take(as_written(one), target) for one in value.values]


def passes_to_outcomes(whole: WithOutcomes, target: Type) -> bool:
    """Whether each of its outcomes may take the type in its stead. Only an `if` can give a view."""
    return isinstance(whole, typed.Conditional) or not types.is_view(target)


def literal_takes(value: typed.Expression, target: Type) -> bool:
    """Whether it is an integer literal that can take the type `target`, which is small or unsigned, and holds it."""
    if target not in types.TAKEN_BY_LITERALS or not isinstance(value, typed.Literal) or type(value.value) is not int:
        return False
    return isinstance(target, IntegerType) and target.holds(value.value)


def explicit_rule(value: typed.Expression, target: Type) -> Rule | None:
    """What `T(value)` does."""
    source = value.resolved_type
    if source is target:
        return Rule(Rank.EXACT, ConversionKind.IDENTITY)
    if source in NUMERIC_TYPES and target in NUMERIC_TYPES:
        return Rule(Rank.EXACT, ConversionKind.NUMERIC)
    if isinstance(source, types.EnumType) and isinstance(target, IntegerType) and not has_payloads(source):
        return Rule(Rank.EXACT, ConversionKind.ENUM_TO_INTEGER)
    if source is CHAR and (target in (I32, I64) or target in types.UNSIGNED_INTEGERS):
        return Rule(Rank.EXACT, ConversionKind.CHAR_TO_INTEGER)
    if isinstance(source, IntegerType) and target is CHAR:
        return Rule(Rank.EXACT, ConversionKind.INTEGER_TO_CHAR)
    if types.is_pointer(source) and types.is_pointer(target):
        return Rule(Rank.EXACT, ConversionKind.POINTER)
    rule = implicit_rule(value, target)
    return Rule(Rank.EXACT, ConversionKind.PRINTED) if rule is None and target is STRING else rule


def casts_of(type: Type) -> list[Signature]:
    return [cast for cast in own_methods(type, "@cast") if not cast.parameters and not cast.type_parameters]


def conversion_targets(source: Type) -> list[Type]:
    """The types with parts that a value could be given as, for inferring what a bare type leaves out."""
    targets = [source, types.owning_type(source)]
    if isinstance(source, types.BaseNominalType):
        targets += [cast.result for cast in casts_of(source)]
    return targets


def could_be_same(first: Type, second: Type) -> bool:
    """Whether they are one type, or might be once their placeholders are known."""
    if first is second or isinstance(first, BasePlaceholder) or isinstance(second, BasePlaceholder):
        return True
    if not (first.is_vague or second.is_vague) or not types.have_same_shape(first, second):
        return False
    return all(could_be_same(one, other) for one, other in zip(first.parts, second.parts, strict=True))


def literal_fits(value: typed.Expression, target: Type) -> bool:
    """Whether it is a literal whose parts could all be given to `target` instead."""
    parts = parts_as(value, target)
    if parts is None:
        return False
    for part, wanted in parts:
        is_literal = parts_as(part, wanted) is not None
        if not (literal_fits(part, wanted) if is_literal else implicit_rule(part, wanted)):
            return False
    return True


def parts_as(literal: typed.Expression, target: Type) -> list[tuple[typed.Expression, Type]] | None:
    """The parts of an array, tuple or map literal, or of an undecided value, with their types in `target`."""
    if isinstance(literal, typed.ArrayLiteral):
        has_other_length = isinstance(target, types.FixedArrayType) and target.length != len(literal.elements)
        if has_other_length or not types.takes_array_literal(target):
            return None
        return [(as_written(element), target.parts[0]) for element in literal.elements]
    if not types.have_same_shape(literal.resolved_type, target):
        return None
    if isinstance(literal, typed.TupleLiteral):
        return list(zip(map(as_written, literal.elements), target.parts, strict=True))
    if isinstance(literal, typed.MapLiteral):
        key, value = target.parts
        return [one for pair in literal.pairs for one in ((as_written(pair.key), key), (as_written(pair.value), value))]
    if not types.is_undecided(literal.resolved_type):
        return None
    match literal:
        case typed.VariantUse():
            return list(zip(map(as_written, literal.payloads), payload_types(literal.variant, target), strict=True))
        case typed.StructLiteral():
            return [(as_written(one.value), field_type(one.field, target)) for one in literal.fields]
        case typed.Conditional() | typed.BlockValue() | typed.MatchValue() | typed.LoopValue():
            return [(as_written(value), target) for value in literal.values]
        case typed.Literal() | typed.Call() | typed.LocalUse() | typed.Conversion() | typed.Borrow():
            return None
        case typed.FieldAccess() | typed.Element() | typed.GlobalUse() | typed.ConstantUse() | typed.FunctionUse():
            return None
        case typed.FunctionLiteral() | typed.Entry() | typed.Pointee() | typed.Slice() | typed.ValueCall():
            return None
        case typed.Logical() | typed.Is() | typed.FormatString() | typed.RangeLiteral() | typed.TargetValue():
            return None
        case typed.Try() | typed.TakenPart():
            return None
        case typed.StandIn() | typed.Unresolved() | typed.UnresolvedCall():
            return None
        case _:
            assert_never(literal)


def as_written(value: typed.Expression) -> typed.Expression:
    """The expression without the implicit conversion that was applied to it."""
    while isinstance(value, typed.Conversion) and not value.is_explicit:
        value = value.operand
    return value


def common_type(first: Type, second: Type) -> Type | None:
    if first is second:
        return types.owning_type(first)
    first, second = types.owning_type(first), types.owning_type(second)
    if first is second:
        return first
    if isinstance(first, IntegerType) and isinstance(second, IntegerType):
        return _common_integer_type(first, second)
    if first in NUMERIC_TYPES and second in NUMERIC_TYPES:
        return F64
    if {first, second} == {CHAR, STRING}:
        return STRING
    if not could_be_same(first, second):
        return None
    if types.is_undecided(first) or types.is_undecided(second):
        return _decided_together(first, second)
    return types.unknown_like(first, second)


def common_type_among(values: Sequence[typed.Expression]) -> tuple[Type, int | None]:
    """The common type of the values, and None. If there is none: that of the first few, and the index of the next."""
    given = types_among(values)
    common = types.owning_type(given[0]) if given else types.UNDECIDED
    for index in range(1, len(given)):
        widened = common_type(common, given[index])
        if widened is None:
            return common, index
        common = widened
    return common, None


@cache
def _common_integer_type(first: IntegerType, second: IntegerType) -> IntegerType | None:
    return next((one for one in types.INTEGER_TYPES if one.includes(first) and one.includes(second)), None)


def types_among(values: Sequence[typed.Expression]) -> list[Type]:
    """The type that each value brings to the common type of them all.

    That is its own, but an integer literal that fits takes the common type of the others, if that is unsigned; and
    an array literal that fits takes the type of a fixed array among them.
    """
    own = [value.resolved_type for value in values]
    for fixed in own:
        if isinstance(fixed, types.FixedArrayType):
            return [fixed if literal_fits(value, fixed) else value.resolved_type for value in values]
    if types.UNSIGNED_INTEGERS.isdisjoint(own):
        return own
    others = {one.resolved_type for one in values if not isinstance(one, typed.Literal) or one.resolved_type is U64}
    unsigned = [one for one in types.INTEGER_TYPES if one in others and not one.is_signed]
    if not unsigned or len(unsigned) < len(others):
        return own
    return [unsigned[-1] if literal_takes(value, unsigned[-1]) else value.resolved_type for value in values]


def _decided_together(first: Type, second: Type) -> Type:
    if types.is_result(first) and types.UNDECIDED in first.parts and types.UNDECIDED in second.parts:
        return first  # By the language's rules, `result::ok(3)` and `result::error(x)` do not complete each other.
    if not types.have_same_shape(first, second) or first is second:
        return second if first is types.UNDECIDED or (first.parts and second is not types.UNDECIDED) else first
    return first.with_parts(tuple([_decided_together(*pair) for pair in zip(first.parts, second.parts, strict=True)]))


def complete(written: Type, actual: Type) -> Type | None:
    """`written` with its bare parts taken from `actual`; None if their shapes differ."""
    if not types.has_bare_part(written):
        return written
    if isinstance(actual, BasePlaceholder):
        return actual
    if types.constructor_of(written) is not types.constructor_of(actual):
        return None
    if isinstance(written, BareType):
        return actual
    if not types.have_same_shape(written, actual):
        return None
    parts = [complete(part, other) for part, other in zip(written.parts, actual.parts, strict=True)]
    return None if None in parts else written.with_parts(tuple(filter(None, parts)))


def is_length(value: typed.Expression) -> bool:
    """Whether it is an `i64` that comes from a built-in `len()`, and so may become an `i32`."""
    pending = [value]
    while pending:
        current = pending.pop()
        if isinstance(current, typed.LocalUse):
            if not current.local.is_length:
                return False
        elif isinstance(current, typed.UnresolvedCall):
            if not all(map(_may_give_length, current.candidates)):
                return False
        elif not isinstance(current, typed.Call) or not current.signature.function.is_native:
            return False
        elif current.signature.name in _LENGTH_ARITHMETIC and current.receiver and current.resolved_type is I64:
            operands = (current.receiver, *(() if current.signature.name in SHIFTS else current.arguments))
            pending += [one for one in map(as_written, operands) if one.resolved_type not in _WITHIN_I32]
        elif not current.signature.function.native_facts.gives_length:
            return False
    return True


def shifted_literals(value: typed.Expression) -> list[typed.Literal]:
    """The `i32` literals that its operators shift up, as in `(1 << n) - 1`. Widening the result would come too late."""
    found, pending = [], [value]
    for part in map(as_written, pending):
        is_operation = isinstance(part.syntax, nodes.Binary | nodes.Prefix)
        if not (is_operation and isinstance(part, typed.Call) and part.receiver):
            continue
        left = part.receiver
        if part.signature.name == "@shl" and isinstance(left, typed.Literal) and left.resolved_type is I32:
            found.append(left)
        pending += [left] if part.signature.name in SHIFTS else [left, *part.arguments]
    return found


def _may_give_length(candidate: Signature) -> bool:
    """Whether it is named like a built-in length. Only a specialisation can tell which method is called."""
    namesakes = methods_named(candidate.function.module.universe.prelude, STRING, candidate.name)
    return any(method.function.native_facts.gives_length for method in namesakes)
