"""How a node can fail by itself, apart from its operands and the bodies that it calls.

A test holds this to the checks that lowering emits. Running out of memory counts only where the code asks for a size.
"""

from collections.abc import Iterator
from typing import Final, assert_never

from xero_core.diagnostics.codes import Fault
from xero_core.sema.constants.constant_folding import fold, is_scalar
from xero_core.sema.effects import Hang
from xero_core.sema.effects.order import Alternative, Choice, ConstantPattern, Jump, Plain
from xero_core.sema.model import typed, types
from xero_core.sema.model.typed import ConversionKind, Store

_Faultless = Plain | ConstantPattern | Choice | Alternative | Jump | typed.Body
_WIDEST_HARMLESS_HOLE: Final = 1 << 20


def faults_of(node: typed.Node) -> Iterator[Fault | Hang]:
    match node:
        case typed.Element() | typed.Entry():
            yield from node.signature.function.native_facts.faults
            yield from faults_of_reading(node.base)
        case typed.Slice(range=span):
            has_unit_step = isinstance(span, typed.RangeLiteral) and (not span.step or fold(span.step) == 1)
            yield from node.signature.function.native_facts.faults - {Fault.SLICE_STEP if has_unit_step else None}
        case typed.Call():
            yield from _of_call(node)
        case typed.ValueCall():
            yield Fault.UNSET_FUNCTION
        case typed.Unresolved() | typed.UnresolvedCall():
            yield from Fault
        case typed.Conversion():
            yield from _of_conversion(node)
        case typed.FormatHole(specifier=specifier):
            yield from faults_of_reading(node.value)
            if specifier and max(specifier.width or 0, specifier.precision or 0) > _WIDEST_HARMLESS_HOLE:
                yield Fault.OUT_OF_MEMORY
        case typed.FunctionLiteral() | typed.FunctionDeclaration():
            closure = node.body.signature.function.closure
            if closure and any(types.is_view(local.type) for local in closure.copies):
                yield Fault.STALE_VIEW
        case typed.Is():
            yield from faults_of_reading(node.subject)
        case typed.Match() | typed.MatchValue():
            yield from faults_of_reading(node.subject)
            if any(arm.guard for arm in node.arms):
                yield Fault.CHANGED_WHILE_BORROWED
        case typed.Assignment():
            if node.store is not Store.USER:
                yield from faults_of_reading(node.target)
                if node.store is Store.INSERT or not is_scalar(node.target.resolved_type):
                    yield Fault.CHANGED_WHILE_BORROWED
        case typed.Try():
            if node.returned is None:
                yield Fault.UNHANDLED_ERROR
        case typed.While() | typed.Loop() | typed.LoopValue():
            yield Hang.ENDLESS_LOOP
        case typed.For(subject=subject):
            if not types.is_range(subject.resolved_type):
                yield from (Fault.INDEX_OUT_OF_RANGE, *faults_of_reading(subject))
            elif not isinstance(subject, typed.RangeLiteral) or (subject.step and not fold(subject.step)):
                yield Fault.ZERO_STEP
        case _:
            if not isinstance(node, _Faultless):
                assert_never(node)


def faults_of_reading(value: typed.Expression) -> Iterator[Fault]:
    """The faults of using the elements of `value`. A view is checked then, not when it is made or passed on."""
    if types.is_view(value.resolved_type):
        yield Fault.STALE_VIEW


def _of_call(call: typed.Call) -> Iterator[Fault]:
    function = call.signature.function
    facts = function.native_facts
    for fault in facts.faults:
        if fault is not Fault.DIVISION_BY_ZERO or _may_divide_by_zero(call):
            yield fault
    if function.is_native and not facts.gives_length:
        for operand in filter(None, (call.receiver, *call.arguments)):
            yield from faults_of_reading(operand)
    if function.name == "@release" and call.receiver is not None:
        yield Fault.CHANGED_WHILE_BORROWED


def _may_divide_by_zero(call: typed.Call) -> bool:
    return isinstance(call.resolved_type, types.IntegerType) and not fold(call.arguments[0])


def _of_conversion(conversion: typed.Conversion) -> Iterator[Fault]:
    match conversion.kind:
        case ConversionKind.LENGTH:
            yield Fault.LENGTH_OVERFLOW
        case ConversionKind.INTEGER_TO_CHAR:
            yield Fault.INVALID_CHAR
        case ConversionKind.VIEW_TO_OWNED | ConversionKind.PRINTED:
            yield from faults_of_reading(conversion.operand)
        case ConversionKind.NUMERIC | ConversionKind.CHAR_TO_STRING | ConversionKind.CHAR_TO_INTEGER:
            pass
        case ConversionKind.ENUM_TO_INTEGER | ConversionKind.TO_TRAIT | ConversionKind.POINTER:
            pass
        case ConversionKind.USER | ConversionKind.IDENTITY:
            pass
        case _:
            assert_never(conversion.kind)
