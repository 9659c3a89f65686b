"""Operators and indexing, each of which is a method."""

from typing import Final

from xero_core.diagnostics.codes import Code, Fault
from xero_core.sema.check.arguments import expected_for, make_call, unresolved_call
from xero_core.sema.check.call_errors import report_ambiguity
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import borrow, check_against, coerce, refit, require_place
from xero_core.sema.check.container_advice import only_for_arrays
from xero_core.sema.check.enum_advice import unwrapping_advice
from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.constants.constant_folding import exact_result, fold, is_scalar
from xero_core.sema.model import typed, types
from xero_core.sema.model.operator_names import (
    BINARY_METHODS,
    COMPARISONS,
    EQUALITIES,
    INDEX_METHOD,
    ORDERINGS,
    PREFIX_METHODS,
    SHIFTS,
)
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    ERROR,
    F32,
    BaseNominalType,
    BasePlaceholder,
    IntegerType,
    Type,
)
from xero_core.sema.resolve.members import (
    is_compared_by_parts,
    is_withheld,
    methods_for,
    methods_named,
    own_methods,
    unordered_part,
)
from xero_core.sema.rules.conversions import (
    as_written,
    common_type,
    implicit_rule,
    literal_fits,
    literal_takes,
    shifted_literals,
)
from xero_core.sema.rules.keys import why_no_equality
from xero_core.sema.rules.overloads import best_overloads, is_wrong
from xero_core.syntax import nodes

_REACHING_THROUGH: Final = frozenset({F32, ERROR, *types.TAKEN_BY_LITERALS})
_FLEXIBLE_LITERALS: Final = (typed.ArrayLiteral, typed.TupleLiteral)


class Operator:
    """An operator as it is written, with the method behind it."""

    def __init__(self, symbol: str, method: str, site: nodes.Node) -> None:
        self.symbol = symbol
        self.method = method
        self.site = site


def check_binary(checker: Checker, node: nodes.Binary, expected: Type | None) -> typed.Expression:
    method = BINARY_METHODS.get(node.operator)
    if method is None:
        left = check_against(checker, node.left, BOOL)
        was_reachable = checker.frame.is_reachable
        right = check_against(checker, node.right, BOOL)
        checker.frame.is_reachable = was_reachable  # The right operand may be skipped.
        return typed.Logical(node, BOOL, node.operator == "&&", left, right)

    hint = None if expected is None or method in COMPARISONS else operand_hint(expected)
    if _is_flexible_literal(node.left) and not _is_flexible_literal(node.right):
        start = len(checker.capture_uses)
        right = checker.argument(node.right, hint)
        middle = len(checker.capture_uses)
        left = checker.value(node.left, _hint_beside(referent_of(right)) or hint)
        checker.move_captures_ahead(start, middle)
    else:
        left = checker.value(node.left, hint)
        right = checker.argument(node.right, right_hint(left, method, hint))
    return apply_binary(checker, node, method, left, right, hint)


def check_prefix(checker: Checker, node: nodes.Prefix, expected: Type | None) -> typed.Expression:
    operand = checker.decided(checker.value(node.operand, operand_hint(expected)))
    if node.operator in PREFIX_METHODS:
        site = checker.site_of(node, node.start, node.start + 1)
        operator = Operator(node.operator, PREFIX_METHODS[node.operator], site)
        return _apply_method(checker, node, operator, operand, [])
    if is_wrong(operand) or not require_place(checker, operand):
        return typed.Unresolved(node, ERROR, (operand,))
    return borrow(checker, operand, node)


def check_index(checker: Checker, node: nodes.Index, expected: Type | None) -> typed.Expression:
    base = checker.decided(checker.value(node.base))
    type = base.resolved_type
    index = checker.argument(node.index, _index_hint(type))
    if isinstance(index, typed.RangeLiteral) and types.element_type(type):
        index = _widened(checker, index)
    if index.resolved_type in (types.I32, types.I64) and types.is_array(base.resolved_type):
        # The most common call of all needs no ranking: an integer can only mean the first overload.
        signature = methods_named(checker.prelude, base.resolved_type, INDEX_METHOD)[0]
        return typed.Element(node, signature.result, base, coerce(checker, index, types.I64), signature)
    operator = Operator("[]", INDEX_METHOD, checker.site_of(node, node.bracket_start, node.end))
    if not isinstance(node.index, nodes.OpenRange):
        return _apply_method(checker, node, operator, base, [index])
    if isinstance(type, BaseNominalType):
        message = f"only a string, an array or a view has slices that leave a bound out, and this is `{type}`"
        checker.report(Code.INVALID_OPERANDS, operator.site, message, help="write both bounds")
        return typed.Unresolved(node, ERROR, (base, index))
    picked = _apply_method(checker, node, operator, base, [index])
    if isinstance(picked, typed.Slice):
        picked.runs_to_end = node.index.right is None
    return picked


def check_open_range(checker: Checker, node: nodes.OpenRange, expected: Type | None) -> typed.Expression:
    """A range with 0 for each bound that is left out. Without a right one, `check_index` slices to the end."""
    left, right = [_slice_bound(checker, bound, node) for bound in (node.left, node.right)]
    if left.resolved_type is types.I64 and right.resolved_type is types.I64:
        return typed.RangeLiteral(node, types.range_of(types.I64), left, None, right, node.is_closed)
    return typed.Unresolved(node, types.unknown_like(left.resolved_type, right.resolved_type), (left, right))


def _slice_bound(checker: Checker, bound: nodes.Expression | None, whole: nodes.OpenRange) -> typed.Expression:
    if bound is None:
        return typed.Literal(nodes.TextRange(whole.start, whole.start), types.I64, 0)
    checker.expect(bound, types.I64)
    value = checker.decided(checker.value(bound))
    if isinstance(value.resolved_type, types.BasePlaceholder):
        return value
    if isinstance(value.resolved_type, types.IntegerType) and implicit_rule(value, types.I64):
        return coerce(checker, value, types.I64)
    advice = "convert it with `i64(...)`" if value.resolved_type in types.NUMERIC_TYPES else ""
    message = f"a slice's bound is an integer that fits `i64`, not `{value.resolved_type}`"
    checker.report(Code.INVALID_OPERANDS, bound, message, help=advice)
    return typed.Unresolved(bound, ERROR, (value,))


def operand_hint(expected: Type | None) -> Type | None:
    """The part of an expected type that reaches through arithmetic: it never widens that of integers."""
    return expected if expected in _REACHING_THROUGH or (expected and types.is_array(expected)) else None


def right_hint(left: typed.Expression, method: str, hint: Type | None) -> Type | None:
    if left.resolved_type in types.NUMERIC_TYPES:
        return None if method in SHIFTS else hint
    if isinstance(left.resolved_type, BaseNominalType) and _compares_by_parts(left.resolved_type, method):
        return left.resolved_type
    if isinstance(left.resolved_type, BaseNominalType):
        return _only_parameter(left.resolved_type, method)
    return hint if isinstance(left, _FLEXIBLE_LITERALS) else _hint_beside(left) or hint


def apply_binary(
    checker: Checker,
    node: nodes.Binary | nodes.Assignment,
    method: str,
    left: typed.Expression,
    right: typed.Expression,
    hint: Type | None,
) -> typed.Expression:
    """Calls the operator's method of the operands' common type, or if they have none, of the left operand."""
    type = left.resolved_type
    if type is right.resolved_type and type in types.NUMERIC_TYPES and method not in SHIFTS:
        # Most operators are of this kind, and have nothing to convert.
        if methods := methods_named(checker.prelude, type, method):
            call = typed.Call(node, methods[0].result, methods[0], left, (right,), methods)
            if fold(right) is not None:
                _fold_operation(checker, call)
            return call
    elif isinstance(left, _FLEXIBLE_LITERALS) and isinstance(right, _FLEXIBLE_LITERALS):
        left, right = _agree(checker, left, right)
    elif isinstance(left, _FLEXIBLE_LITERALS) and (beside := _hint_beside(right)) and literal_fits(left, beside):
        left = refit(checker, left, beside)  # Out of a macro, it could not be told beforehand.
    elif isinstance(left, typed.VariantUse) and method in EQUALITIES:
        left = _variant_beside(checker, left, referent_of(right).resolved_type)
    lends_type = not types.TAKEN_BY_LITERALS.isdisjoint((type, referent_of(right).resolved_type))
    if lends_type and method not in SHIFTS:
        left, right = _beside(left, right), _beside(right, left)
    value = referent_of(right)
    common = _operand_type(method, left.resolved_type, value.resolved_type, hint)
    if isinstance(common, BaseNominalType) and types.is_undecided(left.resolved_type):
        left = coerce(checker, left, common)
    if common and not isinstance(common, (BaseNominalType, BasePlaceholder)) and not types.is_undecided(common):
        methods = operator_methods(checker, common, method)[0]
        if methods:
            operands = coerce(checker, left, common), coerce(checker, value, common)
            call = typed.Call(node, methods[0].result, methods[0], operands[0], operands[1:], methods)
            return finish_method_call(checker, call)
    site = checker.site_of(node, node.operator_start, node.operator_start + len(node.operator))
    operator = Operator(node.operator, method, site)
    has_own_methods = isinstance(left.resolved_type, BaseNominalType) and not types.is_undecided(left.resolved_type)
    if isinstance(value.resolved_type, BasePlaceholder) and not has_own_methods:
        return _unknown_result(node, operator, [left, right])
    if types.is_view(left.resolved_type) and common is None:
        left = coerce(checker, left, types.owning_type(left.resolved_type))
    return _apply_method(checker, node, operator, checker.decided(left), [right])


def operator_methods(checker: Checker, type: Type, name: str) -> tuple[tuple[Signature, ...], bool]:
    """The overloads, and whether the result is to be negated."""
    if isinstance(type, BasePlaceholder) or is_withheld(type, name):
        return (), False
    methods = methods_for(checker.prelude, type, name)
    return methods, bool(methods) and methods[0].name != name


def negated(checker: Checker, comparison: typed.Call) -> typed.Expression:
    methods = methods_named(checker.prelude, BOOL, PREFIX_METHODS["!"])
    return typed.Call(comparison.syntax, BOOL, methods[0], comparison, (), methods)


def finish_method_call(checker: Checker, call: typed.Call) -> typed.Expression:
    """A built-in index becomes a place or a view; a built-in operator on constants is worked out."""
    signature, receiver = call.signature, call.receiver
    if receiver is None or not signature.function.is_native:
        return call
    if signature.name == INDEX_METHOD:
        kind = _kind_of_index(receiver.resolved_type, signature.parameters[0])
        return kind(call.syntax, call.resolved_type, receiver, call.arguments[0], signature)
    if is_scalar(receiver.resolved_type):
        _fold_operation(checker, call)
    else:
        checker.note_comparison(receiver.resolved_type, signature.name, call.syntax)
    return call


def _widened(checker: Checker, literal: typed.RangeLiteral) -> typed.RangeLiteral:
    """The range with its bounds widened to `i32` or `i64`, so that they can slice as they can index."""
    bounds = literal.resolved_type.parts[0]
    if bounds not in types.SMALL_INTEGERS and bounds is not types.U32:
        return literal
    wide = types.I64 if bounds is types.U32 else types.I32
    left, right = [coerce(checker, as_written(bound), wide) for bound in (literal.left, literal.right)]
    step = literal.step and coerce(checker, as_written(literal.step), wide)
    return typed.RangeLiteral(literal.syntax, types.range_of(wide), left, step, right, literal.is_closed)


def _kind_of_index(base: Type, index: Type) -> type[typed.Element | typed.Entry | typed.Slice | typed.Pointee]:
    if types.is_map(base):
        return typed.Entry
    return typed.Pointee if types.is_pointer(base) else typed.Slice if types.is_range(index) else typed.Element


def _beside(operand: typed.Expression, other: typed.Expression) -> typed.Expression:
    """An integer literal takes the type of a small or unsigned integer, if it fits."""
    if type(operand) is not typed.Literal:
        return operand
    taken = referent_of(other).resolved_type
    return typed.Literal(operand.syntax, taken, operand.value) if literal_takes(operand, taken) else operand


def _variant_beside(checker: Checker, variant: typed.VariantUse, other: Type) -> typed.Expression:
    """Gives a variant on the left the other operand's type arguments, as in `option::none == x`."""
    type = variant.resolved_type
    path = variant.syntax.callee if isinstance(variant.syntax, nodes.Call) else variant.syntax
    if type is other or other.is_vague or isinstance(path, nodes.Specialised):
        return variant
    open_type = type.with_parts((types.UNDECIDED,) * len(type.parts))
    undecided = typed.VariantUse(variant.syntax, open_type, variant.variant, variant.number, variant.payloads)
    return refit(checker, undecided, other) if literal_fits(undecided, other) else variant


def _fold_operation(checker: Checker, call: typed.Call) -> None:
    type = call.resolved_type
    is_division = Fault.DIVISION_BY_ZERO in call.signature.function.native_facts.faults
    if is_division and isinstance(type, IntegerType) and fold(call.arguments[0]) == 0:
        checker.report(Code.DIVISION_BY_ZERO, call.arguments[0].syntax, "this divisor is always zero")
        return
    exact = call.folded = exact_result(call)
    if exact is not None and type in types.NUMERIC_TYPES and isinstance(exact, (int, float)):
        call.folded = to_number(exact, type)
        if isinstance(type, IntegerType) and call.folded != exact:
            advice = "convert an operand with `i64(...)` to compute in 64 bits" if type is types.I32 else ""
            if not type.is_signed and exact < 0:
                advice = f"`{type}` has no negative values: convert the operands to a signed type"
            message = f"the result, {exact}, does not fit `{type}` and wraps to {call.folded}"
            checker.report(Code.CONSTANT_OVERFLOW, call.syntax, message, help=advice)


def _apply_method(
    checker: Checker, node: nodes.Node, operator: Operator, receiver: typed.Expression, others: list[typed.Expression]
) -> typed.Expression:
    type = receiver.resolved_type
    if isinstance(type, BasePlaceholder):
        return _unknown_result(node, operator, [receiver, *others])
    candidates, is_negated = operator_methods(checker, type, operator.method)
    best = best_overloads(candidates, others)
    if len(best) == 1:
        call = make_call(checker, node, operator.site, best[0], receiver, others, candidates)
        return negated(checker, call) if is_negated else finish_method_call(checker, call)
    if best:
        report_ambiguity(checker, operator.site, best, others)
        return unresolved_call(node, tuple(best), receiver, others)
    is_cut_short = isinstance(type, BaseNominalType) and not type.symbol.syntax.complete
    if not is_cut_short and not any(is_wrong(operand) for operand in (receiver, *others)):
        _report_operands(checker, operator, receiver, others)
    return typed.Unresolved(node, ERROR, (receiver, *others))


def _report_operands(
    checker: Checker, operator: Operator, receiver: typed.Expression, others: list[typed.Expression]
) -> None:
    type = receiver.resolved_type
    if operator.method == INDEX_METHOD:
        message = f"cannot index `{type}` with `{others[0].resolved_type}`"
    else:
        operands = " and ".join(f"`{operand.resolved_type}`" for operand in (receiver, *others))
        message = f"cannot apply `{operator.symbol}` to {operands}"
    advice = _unsigned_advice(operator, type, [referent_of(other).resolved_type for other in others])
    if advice and operator.method not in (INDEX_METHOD, "@neg") and any(map(shifted_literals, (receiver, *others))):
        advice = "a literal on the left of `<<` is an `i32`; to shift in 64 bits, write it as in `u64(1) << n`"
    elif isinstance(type, types.FixedArrayType) and others and types.is_range(others[0].resolved_type):
        advice = only_for_arrays("slices")
    elif others and {type, referent_of(others[0]).resolved_type} == {types.U8, CHAR}:
        advice = "a byte is a number, not a character: convert one with `u8(...)` or `char(...)`"
    elif _compares_by_parts(type, operator.method):
        advice = why_no_equality(type)
    elif wrapped := [one.resolved_type for one in (receiver, *others) if types.is_fallible(one.resolved_type)]:
        advice = unwrapping_advice(wrapped[0])
    elif types.is_set(type) and operator.method == INDEX_METHOD:
        advice = "a set has no index; ask it with `has(key)`, or take its keys with `to_array()`"
    elif isinstance(type, types.TupleType):
        advice = _advice_on_tuples(type, operator.method)
    elif isinstance(type, BaseNominalType):
        declared = ", ".join(f"`{method}`" for method in own_methods(type, operator.method))
        advice = f"`{type}` has {declared}" if declared else f"`{type}` has no method `{operator.method}`"
    checker.report(Code.INVALID_OPERANDS, operator.site, message, help=advice)


def _unsigned_advice(operator: Operator, type: Type, others: list[Type]) -> str:
    if operator.method == INDEX_METHOD:
        is_indexable = types.is_pointer(type) or (types.element_type(type) and not types.is_range(type))
        is_u64 = others[0] in (types.U64, types.range_of(types.U64))
        return "a `u64` may not fit an index: convert it with `i64(...)`" if is_indexable and is_u64 else ""
    if operator.method == PREFIX_METHODS["-"] and type in types.UNSIGNED_INTEGERS:
        return "an unsigned value has no negative: convert it to a signed type first, or write `0 - x`, which wraps"
    operands = (type, *others)
    if types.U64 in operands and all(isinstance(one, IntegerType) for one in operands):
        return "no type holds both a `u64` and a signed value: convert one with `u64(...)` or `i64(...)`"
    return ""


def _compares_by_parts(type: Type, method: str) -> bool:
    return method in EQUALITIES and is_compared_by_parts(type) and not own_methods(type, method)


def _advice_on_tuples(type: types.TupleType, method: str) -> str:
    if method == INDEX_METHOD:
        return "a part of a tuple is named after a dot, as in `pair.0`"
    part = unordered_part(type) if method in ORDERINGS else None
    return f"a tuple is ordered only if all its parts have `<`, and `{part}` has none" if part else ""


def _unknown_result(node: nodes.Node, operator: Operator, operands: list[typed.Expression]) -> typed.Expression:
    unknown = types.unknown_like(*[operand.resolved_type for operand in operands])
    is_comparison = operator.method in COMPARISONS and unknown is not ERROR
    return typed.Unresolved(node, BOOL if is_comparison else unknown, tuple(operands))


def _operand_type(method: str, left: Type, right: Type, hint: Type | None) -> Type | None:
    if method in SHIFTS:
        return None
    if left is CHAR and right is CHAR and method == "@plus":
        return types.STRING
    if hint is F32 and F32 in (left, right) and (isinstance(left, IntegerType) or isinstance(right, IntegerType)):
        return F32
    return common_type(left, right)


def _agree(checker: Checker, left: typed.Expression, right: typed.Expression) -> tuple[typed.Expression, ...]:
    """Of two array or tuple literals, one takes the type of the other, or each completes the other's."""
    if left.resolved_type is not right.resolved_type:
        if not types.is_undecided(left.resolved_type) and literal_fits(right, left.resolved_type):
            return left, refit(checker, right, left.resolved_type)
        if not types.is_undecided(right.resolved_type) and literal_fits(left, right.resolved_type):
            return refit(checker, left, right.resolved_type), right
        if (common := common_type(left.resolved_type, right.resolved_type)) and not common.is_vague:
            return refit(checker, left, common), refit(checker, right, common)
    return checker.decided(left), right


def _is_flexible_literal(node: nodes.Expression) -> bool:
    """Whether it is a literal that takes the type of the operand beside it."""
    while type(node) is nodes.Parenthesized:
        node = node.inner
    return isinstance(node, (nodes.ArrayLiteral, nodes.TupleLiteral))


def _hint_beside(operand: typed.Expression) -> Type | None:
    owner = types.owning_type(operand.resolved_type)
    has_literals = types.is_array(owner) or isinstance(owner, types.FixedArrayType | types.TupleType)
    return owner if isinstance(owner, BasePlaceholder) or (has_literals and not types.is_undecided(owner)) else None


def _index_hint(base: Type) -> Type | None:
    if isinstance(base, BasePlaceholder):
        return types.unknown_like(base)  # It may turn out to be a map, whose key's type reaches into the index.
    return base.parts[0] if types.is_map(base) else _only_parameter(base, INDEX_METHOD)


def _only_parameter(type: Type, method: str) -> Type | None:
    candidates = own_methods(type, method)
    return expected_for(candidates[0], 0) if len(candidates) == 1 else None
