"""Functions without a body in Xero: `extern fn`, and the native functions of the package `xero`. Also raw pointers.

Each such function is given a body here, as a rule one `CallForeign`. So it is called, lent its arguments and made a
value like any other.
"""

from __future__ import annotations

from typing import Final

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, seq
from xero_core.mir.lower.builder import Builder
from xero_core.mir.operands import Constant, Operand, Place, Register, Scalar, Slot
from xero_core.mir.spans import CodeSpan
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import BOOL, F32, F64, I32, I64, SMALL_INTEGERS

_FIXED_COUNTS: Final = {
    **dict.fromkeys(("printf", "scanf", "wprintf", "wscanf"), 1),
    **dict.fromkeys(("fprintf", "sprintf", "dprintf", "asprintf", "fwprintf", "fscanf", "sscanf"), 2),
    **dict.fromkeys(("fwscanf", "swscanf", "syslog", "execl", "execle", "execlp"), 2),
    **dict.fromkeys(("open", "fcntl", "ioctl", "sem_open", "mq_open"), 2),
    **dict.fromkeys(("snprintf", "swprintf", "strfmon", "openat", "semctl"), 3),
}
"""The variadic functions of ISO C and POSIX, with the number of parameters before each one's `...`."""


def has_made_body(function: Function) -> bool:
    return function.is_extern or (function.is_native and not function.module.declares_builtins)


def runtime_name(function: Function) -> str:
    """`xero::io::_read_line` is `xero.io.read_line` in `codegen/runtime/`."""
    return ".".join([*function.module.path, function.name.removeprefix("_")])


def lower_body(builder: Builder, signature: Signature) -> None:
    symbol = signature.function
    for parameter in builder.function.parameters:
        if isinstance(parameter, Slot):
            builder.cleanups.own(parameter)
    if symbol.is_extern:
        _call(builder, symbol.name, builder.function.span, _fixed_count(symbol))
    elif write_body := seq.BODIES.get(runtime_name(symbol)):
        write_body(builder, *builder.function.parameters)
    else:
        _call(builder, runtime_name(symbol))
    builder.cleanups.close(0)


def pick(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    assert call.receiver
    indexed = typed.Pointee(call.syntax, call.resolved_type, call.receiver, call.arguments[0], call.signature)
    return expressions.lower(builder, indexed, target)


def is_null(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    assert call.receiver
    return builder.negate(builder.compute(BOOL, Primitive.IS_SET, expressions.scalar(builder, call.receiver)))


def size(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    return Constant(I64, builder.catalogue.types.layout(call.signature.type_arguments[0]).size)


def _fixed_count(function: Function) -> int | None:
    """How many parameters precede `...`, or None. A known variadic function is one even if declared without it."""
    declared = len(function.syntax.header.parameters)
    known = _FIXED_COUNTS.get(function.name, declared)
    return min(known, declared) if function.is_c_variadic or known < declared else None


def _promoted(builder: Builder, argument: Operand) -> Operand:
    """The argument, widened as C widens one that is passed for `...`."""
    type = argument.type
    if not isinstance(argument, Register):
        return argument
    if type is F32:
        return builder.convert(argument, F64)
    return builder.convert(argument, I32) if type is BOOL or type in SMALL_INTEGERS else argument


def _call(builder: Builder, name: str, declaration: CodeSpan | None = None, fixed_count: int | None = None) -> None:
    function = builder.function
    arguments: list[Operand] = [
        builder.load(one) if isinstance(one, Slot) and layout.is_scalar(one.type) else one
        for one in function.parameters
    ]
    if fixed_count is not None:
        arguments[fixed_count:] = [_promoted(builder, argument) for argument in arguments[fixed_count:]]
    result = Register(function.result.type) if function.result else None
    builder.emit(mir.CallForeign(result, name, tuple(arguments), declaration, fixed_count))
    if function.result and result:
        builder.put(function.result, result)
