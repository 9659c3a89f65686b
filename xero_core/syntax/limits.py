"""What both parsers refuse."""

from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem

MEBIBYTE: Final = 2**20
MAX_FILE_BYTES: Final = 16 * MEBIBYTE
MAX_NESTING: Final = 256

_MAX_UTF8_BYTES = 4


def size_problem(text: str, max_bytes: int) -> Problem | None:
    if len(text) * _MAX_UTF8_BYTES <= max_bytes:
        return None
    if len(text) <= max_bytes and (text.isascii() or len(text.encode(errors="surrogatepass")) <= max_bytes):
        return None
    message = f"this file is larger than {max_bytes // MEBIBYTE} MiB"
    return Problem(Code.LIMIT_EXCEEDED, 0, 0, message, help="split it into several modules")


def nesting_problem(start: int, end: int) -> Problem:
    message = f"brackets, blocks and types nest more than {MAX_NESTING} deep here"
    return Problem(Code.LIMIT_EXCEEDED, start, end, message, help="move the inner part into a variable or a function")


def range_problem(start: int, end: int) -> Problem:
    label = f"expected {-(2**63)} to {2**63 - 1}"
    advice = "add `.0` to make it an `f64`"
    return Problem(Code.LITERAL_OUT_OF_RANGE, start, end, "this integer does not fit `i64`", label, advice)
