"""The operations that make a format string. `runtime/formats.ll` does the work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.mir.lower.formats import Formatting


def _begin_capture(code: FunctionBuilder, text: Address, interrupted: Address) -> None:
    code.store(interrupted, _capture_into(code, text))


def _end_capture(code: FunctionBuilder, text: Address, interrupted: Address) -> None:
    code.runtime("xero.end_capture", code.load(interrupted))


def _capture_into(code: FunctionBuilder, text: Address) -> Value:
    code.also_needs.append("@xero.keep_captured")
    return code.runtime("xero.begin_capture", text.pointer, code.site)


def _append_number(printer: str, code: FunctionBuilder, text: Address, number: Value, count: Value) -> None:
    interrupted = _capture_into(code, text)
    code.runtime(printer, number, count)
    code.runtime("xero.end_capture", interrupted)


def _change(function: str, code: FunctionBuilder, text: Address, *operands: Value) -> None:
    code.runtime(function, text.pointer, *operands, code.site)


OPERATIONS: Final[dict[str, Callable[..., None]]] = {
    Formatting.BEGIN_CAPTURE: _begin_capture,
    Formatting.END_CAPTURE: _end_capture,
    Formatting.INTEGER: partial(_change, "xero.append_integer"),
    Formatting.IN_BASE: partial(_append_number, "xero.print_in_base"),
    Formatting.UNSIGNED_IN_BASE: partial(_append_number, "xero.print_unsigned_in_base"),
    Formatting.DECIMALS: partial(_append_number, "xero.print_decimals"),
    Formatting.EXPONENT: partial(_append_number, "xero.print_with_exponent"),
    Formatting.PAD: partial(_change, "xero.pad"),
}
