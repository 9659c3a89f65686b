"""Calls that reach outside a debugged program. The first time, their results go into a log. A replay reads those."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from xero_core.codegen.definitions import Sharing
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value, i64

if TYPE_CHECKING:
    from xero_core.codegen.output import Output

_Further = Callable[[FunctionBuilder, list[Value], Value], None]


def _bytes_read(code: FunctionBuilder, parameters: list[Value], count: Value) -> None:
    code.runtime("xero.log.bytes", parameters[1], code.call("i64", "@llvm.smax.i64", count, i64(0)))


def _text_filled(code: FunctionBuilder, parameters: list[Value], _: Value) -> None:
    code.runtime("xero.log.text", parameters[1], parameters[2])


RECORDED: Final[dict[str, tuple[str, _Further | None]]] = {
    "@xero.os.open": ("ptr i32", None),
    "@xero.os.read": ("i32 ptr i64", _bytes_read),
    "@xero.os.close": ("i32", None),
    "@xero.failure_unless": ("i1", None),
    "@xero.save": ("ptr ptr i64", None),
    "@xero.append": ("ptr ptr i64", None),
    "@xero.try_on": ("ptr ptr i64", None),
    "@xero.os.rename": ("ptr ptr", None),
    "@xero.os.read_names": ("ptr ptr i64", _text_filled),
    "@xero.os.read_variable": ("ptr ptr i64", _text_filled),
    "@xero.os.monotonic_seconds": ("", None),
}
"""The run time's doors to files, the environment and the clock: their parameters, and what else they give."""


def logged(code: FunctionBuilder, type: str, call: Callable[[], Value], further: Callable[[Value], None]) -> Value:
    """The result of `call`, which only the first time is made. `further` logs what else it gives."""
    slot = code.alloca("i64")
    with code.when(code.runtime("xero.log.begin")):
        result = call()
        if type != "void":
            code.do(f"store {result}, {slot}")
    code.runtime("xero.log.result", slot)
    result = Value(type, "") if type == "void" else code.value(type, f"load {type}, {slot}")
    further(result)
    return result


def write_door(output: Output, symbol: str) -> None:
    """Define one of `RECORDED`, around the run time's own."""
    types, further = RECORDED[symbol]
    code, live = FunctionBuilder(output), f"{symbol}.live"
    parameters = [Value(type, f"%p{index}") for index, type in enumerate(types.split())]
    type = output.runtime.result_of(symbol[1:])
    output.add(output.runtime.renamed(symbol, live))
    # A door that another one uses is a part of that one's work, and the log has only the outer result.
    with code.when(code.runtime("xero.log.is_inside")):
        code.end_block(f"ret {code.call(type, live, *parameters)}")
    result = logged(
        code,
        type,
        lambda: code.call(type, live, *parameters),
        lambda result: further and further(code, parameters, result),
    )
    code.end_block(f"ret {result}")
    output.define(symbol, code, f"{type} {symbol}({', '.join(map(str, parameters))}) #0", Sharing.ONCE)
