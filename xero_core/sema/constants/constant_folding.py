"""The values of expressions that are known at compile time."""

from typing import Any, Final, assert_never

from xero_core.sema.constants.arithmetic import OPERATIONS, to_number
from xero_core.sema.model import typed, types
from xero_core.sema.model.operator_names import ORDERINGS, SHIFTS
from xero_core.sema.model.typed import ConversionKind
from xero_core.sema.model.types import NUMERIC_TYPES, Basic, Constructor, StructType, Type
from xero_core.sema.model.values import RangeValue, Value, VariantValue
from xero_core.sema.resolve.members import (
    compared_types,
    field_type,
    fields_of,
    has_payloads,
    innermost_types,
    ordering_methods,
    payload_types,
    variants_of,
)
from xero_core.sema.resolve.self_holding import NOTHING_BUILDING, Boxing, Building, inline_types
from xero_core.sema.resolve.sizes import has_usable_size
from xero_core.syntax.code_points import character_numbered

LARGEST_CONSTANT: Final = 1 << 24
"""The most characters or elements in a constant. There is a limit because each line could double a string."""

_PLAIN_FORMS: Final = (
    typed.Literal,
    typed.ConstantUse,
    typed.VariantUse,
    typed.ArrayLiteral,
    typed.MapLiteral,
    typed.MapPair,
    typed.Entry,
    typed.RangeLiteral,
    typed.StructLiteral,
    typed.TupleLiteral,
    typed.FieldValue,
    typed.FieldAccess,
    typed.Element,
    typed.Slice,
    typed.Logical,
    typed.Conditional,
    typed.ValueBranch,
)
_AT_RUN_TIME: Final = (ConversionKind.USER, ConversionKind.TO_TRAIT, ConversionKind.POINTER)
_SCALARS: Final = NUMERIC_TYPES | {types.BOOL, types.CHAR}


def fold(expression: typed.Expression) -> "Value | None":
    """The expression's value, or None if it is not constant, is wrong, or would fault."""
    # Every operator asks about its operands, so the common kinds come first, and without the slower `match`.
    if type(expression) is typed.LocalUse:
        return expression.local.value
    if type(expression) is typed.Literal:
        return expression.value
    if type(expression) is typed.Call:
        receiver = expression.receiver
        if receiver is None or is_scalar(receiver.resolved_type):
            return expression.folded
        return _sequence_operation(expression) if expression.signature.name in OPERATIONS else None
    match expression:
        case typed.Conversion():
            return _conversion(expression)
        case typed.TargetValue():
            return None
        case typed.ConstantUse():
            return expression.value
        case typed.Element() | typed.Slice():
            return _pick(expression)
        case typed.FieldAccess():
            whole, field = fold(expression.base), expression.field
            if not isinstance(whole, tuple):
                return None
            return whole[field if isinstance(field, int) else fields_of(field.owner.type).index(field)]
        case typed.VariantUse():
            if not has_payloads(expression.resolved_type):
                return expression.number
            payloads = _all([fold(payload) for payload in expression.payloads])
            return None if payloads is None else VariantValue(expression.number, payloads)
        case typed.Conditional():
            return _chosen(expression)
        case typed.BlockValue() | typed.MatchValue() | typed.LoopValue():
            return None
        case typed.Logical():
            left = fold(expression.left)
            return fold(expression.right) if left is expression.is_and else left
        case typed.ArrayLiteral() | typed.TupleLiteral():
            elements = _all([fold(element) for element in expression.elements])
            return tuple(dict.fromkeys(elements)) if elements and types.is_set(expression.resolved_type) else elements
        case typed.MapLiteral():
            pairs: Any = _all([_all([fold(pair.key), fold(pair.value)]) for pair in expression.pairs])
            return None if pairs is None else tuple(dict(pairs).items())
        case typed.Entry():
            return _look_up(expression)
        case typed.RangeLiteral():
            return _range(expression)
        case typed.StructLiteral(resolved_type=struct):
            if not isinstance(struct, StructType) or not has_usable_size(struct):
                return None
            written = {value.field: fold(value.value) for value in expression.fields}
            fields = fields_of(struct)
            return _all([written[one] if one in written else _zero(field_type(one, struct)) for one in fields])
        case typed.Borrow() | typed.GlobalUse() | typed.FunctionUse() | typed.FunctionLiteral():
            return None
        case typed.Pointee() | typed.ValueCall() | typed.Is() | typed.FormatString():
            return None
        case typed.StandIn() | typed.TakenPart() | typed.Unresolved() | typed.UnresolvedCall() | typed.Try():
            return None
        case _:
            assert_never(expression)


def exact_result(call: typed.Call) -> "Value | None":
    """What a built-in operator gives for constant operands, before it is wrapped or rounded."""
    assert call.receiver is not None
    left = fold(call.receiver)
    if left is None or not _is_built_in_operation(call):
        return None
    operands = _all([left, *[fold(argument) for argument in call.arguments]])
    if operands is None:
        return None
    type = call.resolved_type
    if call.signature.name in SHIFTS and isinstance(type, types.IntegerType) and isinstance(operands[1], int):
        shifted: Any = OPERATIONS[call.signature.name](left, operands[1] % type.bits)
        return type.wrap(shifted)  # Losing bits is what a shift is for.
    if call.signature.name == "@bitnot" and isinstance(type, types.IntegerType) and isinstance(left, int):
        return type.wrap(~left)  # Inverting the bits of an unsigned value is no overflow.
    return OPERATIONS[call.signature.name](*operands)


def first_non_constant(expression: typed.Expression) -> typed.Node | None:
    """The first part that a module-level constant may not have."""
    pending: list[typed.Node] = [expression]
    while pending:
        node = pending.pop()
        if isinstance(node, typed.Call):
            if not _is_built_in_operation(node):
                return node
        elif isinstance(node, typed.Conversion):
            if _is_at_run_time(node):
                return node
        elif not isinstance(node, _PLAIN_FORMS):
            return node
        pending += reversed(node.children())
    return None


def is_scalar(type: Type) -> bool:
    return type in _SCALARS or (isinstance(type, types.EnumType) and not has_payloads(type))


def _is_built_in_operation(call: typed.Call) -> bool:
    signature = call.signature
    if not signature.function.is_native or signature.name not in OPERATIONS:
        return False
    if signature.name in ORDERINGS:
        return not ordering_methods(signature.parameters[0])
    # Comparing may come down to a struct's own `@eq`, which is the user's code.
    is_comparison = signature.result is types.BOOL and signature.receiver is not None
    return not (is_comparison and _holds_struct(signature.receiver or types.NONE))


def _holds_struct(type: Type) -> bool:
    return not is_scalar(type) and any(isinstance(one, StructType) for one in compared_types(type))


def _sequence_operation(call: typed.Call) -> "Value | None":
    result = exact_result(call)
    return None if isinstance(result, (str, tuple)) and len(result) > LARGEST_CONSTANT else result


def _is_at_run_time(conversion: typed.Conversion) -> bool:
    if conversion.kind is ConversionKind.PRINTED:
        return conversion.operand.resolved_type not in _SCALARS
    return conversion.kind in _AT_RUN_TIME


def _conversion(conversion: typed.Conversion) -> "Value | None":
    value = fold(conversion.operand)
    if value is None or _is_at_run_time(conversion):
        return None
    if conversion.kind is ConversionKind.PRINTED:
        return f"{value:.6f}" if isinstance(value, float) else str(value).lower()
    if conversion.kind is ConversionKind.CHAR_TO_INTEGER and isinstance(value, str):
        value = ord(value)
    if conversion.kind is ConversionKind.INTEGER_TO_CHAR and isinstance(value, int):
        return character_numbered(value)
    if isinstance(value, (int, float)) and conversion.resolved_type in NUMERIC_TYPES:
        return to_number(value, conversion.resolved_type)
    return value


def _chosen(conditional: typed.Conditional) -> "Value | None":
    for branch in conditional.branches:
        if (holds := fold(branch.condition)) is not False:
            return fold(branch.value) if holds else None
    return fold(conditional.otherwise)


def _pick(expression: typed.Element | typed.Slice) -> "Value | None":
    sequence = fold(expression.base)
    if not isinstance(sequence, (str, tuple)):
        return None
    index = fold(expression.index if isinstance(expression, typed.Element) else expression.range)
    if not isinstance(index, RangeValue):
        return sequence[index] if isinstance(index, int) and 0 <= index < len(sequence) else None
    left, end = int(index.left), int(index.right) + index.is_closed
    if isinstance(expression, typed.Slice) and expression.runs_to_end:
        end = len(sequence)
    return sequence[left:end] if index.step == 1 and 0 <= left <= end <= len(sequence) else None


def _look_up(entry: typed.Entry) -> "Value | None":
    pairs: Any = fold(entry.base)
    wanted = None if pairs is None else fold(entry.index)
    return None if wanted is None else next((value for key, value in pairs if key == wanted), None)


def _range(literal: typed.RangeLiteral) -> RangeValue | None:
    if (right := fold(literal.right)) is None:
        return None
    step = fold(literal.step) if literal.step else to_number(1, literal.resolved_type.parts[0])
    bounds: Any = _all([fold(literal.left), step, right])
    return RangeValue(bounds[0], bounds[1], bounds[2], literal.is_closed) if bounds else None


def _zero(type: Type, building: Building = NOTHING_BUILDING) -> "Value | None":
    if type.is_vague or not has_usable_size(type):
        return None
    match type:
        case types.IntegerType() | types.FloatType():
            return to_number(0, type)
        case types.BasicType():
            return _basic_zero(type.name)
        case types.ParametricType():
            return _parametric_zero(type)
        case types.FixedArrayType():
            element = _zero(type.element, building) if zeros_in(type) <= LARGEST_CONSTANT else None
            return None if element is None else (element,) * type.length
        case StructType():
            return _all([_zero(field_type(field, type), building) for field in fields_of(type)])
        case types.TupleType():
            return _all([_zero(part, building) for part in type.parts])
        case types.EnumType() if has_payloads(type):
            number, building = Boxing().zero_variant(type, building)
            payloads = _all([_zero(payload, building) for payload in payload_types(variants_of(type)[number], type)])
            return None if payloads is None else VariantValue(number, payloads)
        case types.EnumType() | types.FunctionType() | types.TraitType():
            return 0
        case types.ReferenceType() | types.BasePlaceholder() | types.InternalType():
            return None
        case _:
            assert_never(type)


def zeros_in(type: Type) -> int:
    """How many elements the fixed arrays in the type's zero may have, which a few characters of source can ask for."""
    if isinstance(type, types.FixedArrayType):
        return type.length * max(1, zeros_in(type.element))
    found = innermost_types(
        type, lambda inner: not isinstance(inner, types.FixedArrayType) and bool(inline_types(inner))
    )
    return sum(
        [inner.length * _nested_length(inner.element) for inner, _ in found if isinstance(inner, types.FixedArrayType)]
    )


def _nested_length(type: Type) -> int:
    return type.length * _nested_length(type.element) if isinstance(type, types.FixedArrayType) else 1


def _basic_zero(name: Basic) -> "Value | None":
    match name:
        case Basic.BOOL:
            return False
        case Basic.CHAR:
            return "\0"
        case Basic.STRING | Basic.STRINGVIEW:
            return ""
        case Basic.NONE:
            return None
        case _:
            assert_never(name)


def _parametric_zero(type: types.ParametricType) -> Value:
    match type.constructor:
        case Constructor.ARRAY | Constructor.ARRAYVIEW:
            return ()
        case Constructor.RANGE:
            zero, one = to_number(0, type.element), to_number(1, type.element)
            return RangeValue(zero, one, zero, False)
        case Constructor.MAP | Constructor.SET:
            return ()
        case Constructor.POINTER | Constructor.FUNCTION:
            return 0
        case _:
            assert_never(type.constructor)


def _all(values: "list[Value | None]") -> "tuple[Value, ...] | None":
    known = tuple(value for value in values if value is not None)
    return known if len(known) == len(values) else None
