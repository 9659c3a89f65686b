"""How a construct can fail by itself, apart from its parts and the bodies that it calls.

A test holds this to the checks that lowering emits. Running out of memory counts only where the text asks for it.
"""

from collections.abc import Iterator

from xero_core.diagnostics.codes import Fault
from xero_core.sema.constants.constant_folding import fold, is_scalar
from xero_core.sema.model import typed, types
from xero_core.sema.model.native_effects import fault_of_native, is_changing_native
from xero_core.sema.model.operator_names import DIVISIONS
from xero_core.sema.model.typed import ConversionKind, Store
from xero_lsp.ide.effects import Hang

_WIDEST_HARMLESS_HOLE = 1 << 20


def faults_of(node: typed.Node) -> Iterator[Fault | Hang]:
    match node:
        case typed.Element() | typed.Entry():
            yield from _of_indexing(node.base, node.index)
        case typed.Slice():
            yield from _of_indexing(node.base, node.range)
        case typed.Call() if node.signature.function.is_native:
            yield from _of_native(node)
        case typed.Conversion(kind=ConversionKind.LENGTH):
            yield Fault.LENGTH_OVERFLOW
        case typed.Conversion(kind=ConversionKind.INTEGER_TO_CHAR):
            yield Fault.INVALID_CHAR
        case typed.Conversion(kind=ConversionKind.VIEW_TO_OWNED | ConversionKind.PRINTED):
            yield from faults_of_reading(node.operand)
        case typed.FormatHole(specifier=specifier):
            yield from faults_of_reading(node.value)
            if specifier and max(specifier.width or 0, specifier.precision or 0) > _WIDEST_HARMLESS_HOLE:
                yield Fault.OUT_OF_MEMORY
        case typed.FunctionLiteral(body=body) | typed.FunctionDeclaration(body=body):
            closure = body.signature.function.closure
            if closure and any(types.is_view(local.type) for local in closure.copies):
                yield Fault.STALE_VIEW
        case typed.Is() | typed.Match():
            yield from faults_of_reading(node.subject)
        case typed.Assignment(store=store) if store is not Store.USER:
            yield from faults_of_reading(node.target)
            if store is Store.INSERT or not is_scalar(node.target.resolved_type):
                yield Fault.CHANGED_WHILE_BORROWED
        case typed.While():
            yield Hang.ENDLESS_LOOP
        case typed.For(subject=typed.RangeLiteral(step=step)):
            yield from [Fault.ZERO_STEP] if step and not fold(step) else []
        case typed.For(subject=subject):
            yield Fault.ZERO_STEP if types.is_range(subject.resolved_type) else Fault.INDEX_OUT_OF_RANGE
            yield from faults_of_reading(subject)


def faults_of_reading(value: typed.Expression) -> Iterator[Fault]:
    """A view is checked when its elements are used, not when it is made or passed on."""
    if types.is_view(value.resolved_type):
        yield Fault.STALE_VIEW


def _of_indexing(base: typed.Expression, index: typed.Expression) -> Iterator[Fault]:
    if types.is_map(base.resolved_type):
        yield Fault.MISSING_KEY
        return
    yield Fault.INDEX_OUT_OF_RANGE
    if not types.is_range(index.resolved_type):
        yield from faults_of_reading(base)
    elif not isinstance(index, typed.RangeLiteral) or (index.step and fold(index.step) != 1):
        yield Fault.SLICE_STEP


def _of_native(call: typed.Call) -> Iterator[Fault]:
    name, receiver = call.signature.name, call.receiver
    if fault := fault_of_native(call.signature.function):
        yield fault
    if name in DIVISIONS and isinstance(call.resolved_type, types.IntegerType) and not fold(call.arguments[0]):
        yield Fault.DIVISION_BY_ZERO
    if is_changing_native(call.signature):
        yield Fault.CHANGED_WHILE_BORROWED
    if name != "len":
        for operand in filter(None, (receiver, *call.arguments)):
            yield from faults_of_reading(operand)
