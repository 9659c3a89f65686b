"""Zeroing, copying, releasing, printing and comparing a value of any type.

What takes more than a few instructions is a function, written once for each type. `types/` supplies its body.
"""

from __future__ import annotations

from collections.abc import Callable

from xero_core.codegen import conventions, debug_form
from xero_core.codegen.data import scalar_constant
from xero_core.codegen.function_builder import Address, FunctionBuilder, register_type
from xero_core.codegen.ir import TRUE, Value
from xero_core.codegen.types import numbers
from xero_core.mir.instructions import Function
from xero_core.mir.operands import Pointer, Slot
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model.types import FixedArrayType, Type, is_range
from xero_core.sema.resolve.members import has_payloads
from xero_core.sema.resolve.self_holding import NOTHING_BUILDING, Building

Operand = Value | Address


def zero(code: FunctionBuilder, target: Address, building: Building = NOTHING_BUILDING) -> None:
    type = target.type
    if not code.output.program.types.zero_has_steps(type):
        clear(code, target)
    elif isinstance(type, FixedArrayType):
        with code.counting(code.length_of(target)) as position:
            zero(code, code.element(target.pointer, type.element, position), building)
    elif has_payloads(type):
        code.output.kind_of(type).zero(code, target, building)
    else:
        for index in range(len(code.layout(type).parts)):
            zero(code, code.part(target, index), building)
        if is_range(type):
            code.set(target, layout.STEP, scalar_constant(type.parts[0], 1))


def clear(code: FunctionBuilder, target: Address) -> None:
    """Make every byte zero. Any value can be released in that state."""
    size, _, parts = code.layout(target.type)
    if layout.is_scalar(target.type):
        code.store(target, Value(register_type(target.type), "zeroinitializer"))
    elif code.is_handled_by_parts(target.type):
        for index in range(len(parts)):
            clear(code, code.part(target, index))
    else:
        code.do(f"call void @llvm.memset.p0.i64({target.pointer}, i8 0, i64 {size}, i1 false)")


def copy(code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool = False) -> None:
    """Make a deep copy in `target`. A snapshot runs no `@copy`."""
    facts = code.facts(source.type)
    is_snapshot = is_snapshot and facts.has_lifecycle
    if facts.is_plain:
        code.move(target, source)
    elif not is_snapshot and (method := special_method(code, Special.COPY, source.type)):
        conventions.call(code, method, target, [source])
    else:
        kind = code.output.kind_of(source.type)
        outlined(
            code,
            "snapshot" if is_snapshot else "copy",
            [target, source],
            lambda code, to, original: kind.copy(code, to, original, is_snapshot),
        )


def release(code: FunctionBuilder, value: Address, is_snapshot: bool = False) -> None:
    """Free all that the value owns. Releasing a snapshot runs no `@release`."""
    facts = code.facts(value.type)
    is_snapshot = is_snapshot and facts.has_lifecycle
    if not facts.is_plain:
        kind = code.output.kind_of(value.type)
        name = "discard" if is_snapshot else "release"
        outlined(code, name, [value], lambda code, inner: kind.release(code, inner, is_snapshot))


def print_value(code: FunctionBuilder, type: Type, value: Operand) -> None:
    kind = code.output.kind_of(type)
    if method := special_method(code, Special.PRINT, type):
        conventions.call(code, method, None, [value])
    elif code.prints_debug_form and debug_form.differs_for(type):
        debug_form.write(code, type, value)
    elif layout.is_scalar(type):
        kind.print_scalar(code, type, code.load(value) if isinstance(value, Address) else value)
    elif code.prints_debug_form:
        outlined(code, "debug form", [value], _print_parts_in_debug_form)
    else:
        outlined(code, "print", [value], kind.print)


def _print_parts_in_debug_form(code: FunctionBuilder, value: Address) -> None:
    code.prints_debug_form = True
    code.output.kind_of(value.type).print(code, value)


def equal(code: FunctionBuilder, left: Address, right: Address) -> Value:
    if method := special_method(code, Special.EQUALS, left.type):
        return call_comparison(code, method, left, right)
    if layout.is_scalar(left.type):
        return numbers.compare("@eq", code, left.type, code.load(left), code.load(right))
    return outlined(code, "equal", [left, right], code.output.kind_of(left.type).equal, "i1")


def unequal(code: FunctionBuilder, left: Address, right: Address) -> Value:
    return code.binary("xor", equal(code, left, right), TRUE)


def special_method(code: FunctionBuilder, special: Special, type: Type) -> Function | None:
    if type not in code.facts(type).specials.get(special, ()):
        return None
    return code.output.program.specials[special, type]


def outlined(
    code: FunctionBuilder,
    name: str,
    operands: list[Operand],
    body: Callable[..., Value | None],
    result: str = "void",
    attributes: str = "",
) -> Value:
    """Call a function of the operands, written once for `name` and the type of the first, which is an address."""

    def write_body(code: FunctionBuilder, parameters: list[Value]) -> Value | None:
        pairs = zip(operands, parameters, strict=True)
        return body(code, *[Address(given, old.type) if isinstance(old, Address) else given for old, given in pairs])

    arguments = [conventions.passed(operand) for operand in operands]
    symbol = code.output.helper(name, operands[0].type, result, [a.type for a in arguments], write_body, attributes)
    return code.call(result, symbol, *arguments, code.site)


def call_comparison(code: FunctionBuilder, method: Function, left: Address, right: Address) -> Value:
    parameter = method.parameters[1]
    argument = right
    if not isinstance(parameter, Pointer):
        argument = code.scratch(right.type)
        copy(code, argument, right)
    result = conventions.call(code, method, None, [left, argument])
    if isinstance(parameter, Slot) and parameter.is_lent:
        release(code, argument)
    return result
