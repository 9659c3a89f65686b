"""Calls of C functions, and of the functions that the run time has for the package `xero`."""

from __future__ import annotations

from typing import Final

from xero_core.codegen import conventions, replay
from xero_core.codegen.function_builder import Address, FunctionBuilder, register_type
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.options import Harness
from xero_core.codegen.types import numbers
from xero_core.mir.instructions import CallForeign, Function
from xero_core.mir.operands import Pointer, Slot
from xero_core.sema.model.types import BOOL, NONE, Type

_WIDENED: Final = ("i1", "i8", "i16", "i32")
"""C has the caller widen an argument of these types."""
_MATHS: Final = """
    acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 fabs fdim floor fma fmax
    fmin fmod frexp hypot ldexp llround log log10 log1p log2 lround modf nextafter pow remainder round sin sinh sqrt tan
    tanh tgamma trunc
"""
_OTHER_STATELESS: Final = """
    abs labs llabs atoi atol atoll isalnum isalpha isdigit islower isspace isupper isxdigit tolower toupper exit
    atof memchr memcmp strchr strcmp strcspn strlen strncmp strnlen strpbrk strrchr strspn strstr
"""
_STATELESS: Final = {*_MATHS.split(), *[f"{name}f" for name in _MATHS.split()], *_OTHER_STATELESS.split()}
_HARMLESS_TO_TESTS: Final = {*_STATELESS, "printf", "puts", "putchar", "getenv", "getpid", "time", "rand", "srand"}
"""No later test can tell that these were called: C's output is flushed after each call, and `runtime/tests.ll` seeds
`rand` anew. A function that allocates or fills a buffer is not among them, since a wrong call spoils the heap."""


def is_stateless(c_function: str) -> bool:
    """Whether it is one of C's own that leaves nothing behind, and gives the same for the same arguments."""
    return c_function in _STATELESS


def calls_c_with_state(function: Function) -> bool:
    """Whether it is the body of such an `extern fn`."""
    calls = [one for one in function.body if type(one) is CallForeign] if function.is_library else []
    return any(call.declaration and not is_stateless(call.name) for call in calls)


def call(code: FunctionBuilder, call: CallForeign, operands: list[Value | Address]) -> Value:
    arguments = [conventions.passed(operand) for operand in operands]
    if call.declaration is None:
        return code.runtime(call.name, *arguments, code.site)
    strings = [index for index, argument in enumerate(call.arguments) if isinstance(argument, Slot)]
    for index in strings:
        arguments[index] = code.runtime("xero.to_c_string", arguments[index], code.site)
    symbol = code.output.c_function(call.name, call.declaration)
    returns_bool = call.result is not None and call.result.type is BOOL
    code.runtime("xero.flush_if_needed")
    if code.output.options.harness is Harness.TESTS and call.name not in _HARMLESS_TO_TESTS:
        code.runtime("xero.note_call_of_c")
    result_type = "i8" if returns_bool else register_type(call.result.type if call.result else NONE)

    def call_c() -> Value:
        result = _call_c(code, symbol, result_type, call, arguments)
        code.runtime("xero.os.flush_c_output")
        return result

    def log_references(_: Value) -> None:
        for argument, address in zip(call.arguments, arguments, strict=True):
            if isinstance(argument, Pointer):
                code.runtime("xero.log.bytes", address, i64(code.layout(argument.type).size))

    is_logged = code.output.options.harness is Harness.DEBUGGER and not is_stateless(call.name)
    result = replay.logged(code, result_type, call_c, log_references) if is_logged else call_c()
    for index in strings:
        code.runtime("free", arguments[index])
    return code.compare("ne", result, Value("i8", "0")) if returns_bool else result


def _call_c(code: FunctionBuilder, symbol: str, result: str, call: CallForeign, arguments: list[Value]) -> Value:
    fixed_count = call.fixed_count
    fixed = [argument.type for argument in arguments[:fixed_count]]
    is_variadic = fixed_count is not None or code.output.options.target.calls_all_c_as_variadic
    types = ", ".join([*fixed, "..."] if is_variadic else fixed)
    listed = ", ".join(map(_as_argument, [operand.type for operand in call.arguments], arguments))
    instruction = f"call {result} ({types}) {symbol}({listed})"
    if result != "void":
        return code.value(result, instruction)
    code.do(instruction)
    return Value(result, "")


def _as_argument(type: Type, value: Value) -> str:
    if value.type not in _WIDENED:
        return str(value)
    return f"{value.type} {'zeroext' if numbers.widens_with_zeros(type) else 'signext'} {value.text}"
