"""How functions are called.

A scalar goes in a register, and anything else by address. The address of a result that is no scalar comes first. A
function of the library, or behind a function value, takes last the site at which its faults are placed.

Recursion without end is a stack overflow, even where LLVM has made a loop of it. So a function that ends with a call of
itself takes, after all else, the number of such calls in a row that led to it.
"""

from __future__ import annotations

from typing import Final

from xero_core.codegen import tiers
from xero_core.codegen.function_builder import Address, FunctionBuilder, register_type
from xero_core.codegen.ir import Value
from xero_core.codegen.symbols import suffixed
from xero_core.mir.instructions import Function
from xero_core.mir.operands import Place, Pointer, Slot
from xero_core.sema import layout
from xero_core.sema.rules.type_rules import is_c_data

DEPTH: Final = Value("i32", "%depth")
_MOST_FRAMES: Final = 1 << 26
"""The most calls that could fit the stack if each took a frame."""


def call(
    code: FunctionBuilder,
    function: Function,
    result: Address | None,
    arguments: list[Value | Address],
    is_last: bool = False,
) -> Value:
    pairs = zip((*function.parameters, *function.flags), arguments, strict=True)
    values = [_in_register(code, parameter, argument) for parameter, argument in pairs]
    site = [code.site] if function.is_library else []
    values, kind = [*_first(result), *values, *site], "call"
    if is_last:
        values.append(_one_deeper(code))
    elif function.counts_depth:
        # This call starts the count again, so it must take a frame, also once it is inlined into that function.
        values, kind = [*values, Value("i32", "0")], "notail call"
    return code.call(result_type(function), code_of(code, function).text, *values, kind=kind)


def code_of(code: FunctionBuilder, function: Function) -> Value:
    """In a tiered program a function's code may change, unless it is there to be inlined."""
    output = code.output
    if output.options.is_tiered and not (output.options.optimize and output.sizes.is_inlinable(function)):
        return tiers.code_in(code, suffixed(output.name_of(function), "tier"))
    return Value("ptr", output.name_of(function))


def _one_deeper(code: FunctionBuilder) -> Value:
    with code.unless_as_expected(code.compare("ult", DEPTH, Value("i32", str(_MOST_FRAMES)))):
        code.runtime("xero.stack_overflow")
        code.end_block("unreachable")
    return code.binary("add nuw nsw", DEPTH, Value("i32", "1"))


def call_value(
    code: FunctionBuilder, like: Function, value: Address, result: Address | None, arguments: list[Value | Address]
) -> Value:
    callee, environment = code.get(value, layout.CODE), code.get(value, layout.ENVIRONMENT)
    return code.call(result_type(like), callee.text, *_first(result), environment, *map(passed, arguments), code.site)


def passed(operand: Value | Address) -> Value:
    if isinstance(operand, Value):
        return operand
    assert not operand.position, "a character has no address until its string has lent it"
    return operand.pointer


def result_type(function: Function) -> str:
    result = function.result
    return register_type(result.type) if result and layout.is_scalar(result.type) else "void"


def is_by_address(parameter: Slot | Pointer) -> bool:
    return isinstance(parameter, Pointer) or not layout.is_scalar(parameter.type)


def parameter_type(code: FunctionBuilder, parameter: Slot | Pointer) -> str:
    """The parameter's LLVM type, with the attributes that say what LLVM may assume about it."""
    if not is_by_address(parameter):
        return register_type(parameter.type)
    if not code.is_optimised or isinstance(parameter.type, layout.EnvironmentType):
        return "ptr"
    if isinstance(parameter, Pointer) and code.output.program.reads_raw_memory and is_c_data(parameter.type):
        return "ptr"  # It may be null, or be freed during the call.
    return _pointer_to(code, parameter, isinstance(parameter, Slot) and not parameter.is_lent)


def input_type(code: FunctionBuilder, place: Place, is_private: bool) -> str:
    """The LLVM type by which a loop's optimised code is given a place. An element may be gone before the loop ends."""
    return _pointer_to(code, place, True) if is_private else "ptr"


def _pointer_to(code: FunctionBuilder, place: Place, is_exclusive: bool) -> str:
    size, alignment, _ = code.layout(place.type)
    return f"ptr {'noalias ' * is_exclusive}nonnull align {alignment} dereferenceable({size})"


def _first(result: Address | None) -> list[Value]:
    return [result.pointer] if result else []


def _in_register(code: FunctionBuilder, parameter: Slot | Pointer, argument: Value | Address) -> Value:
    return code.load(argument) if isinstance(argument, Address) and not is_by_address(parameter) else passed(argument)
