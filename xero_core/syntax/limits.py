"""What both parsers refuse."""

from collections.abc import Iterable
from itertools import accumulate, compress, count, repeat
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.syntax.tokens import CLOSERS, OPENERS

MEBIBYTE: Final = 2**20
MAX_FILE_BYTES: Final = 16 * MEBIBYTE
MAX_NESTING: Final = 256

_MAX_UTF8_BYTES: Final = 4
_DEPTH_STEPS: Final = dict.fromkeys(OPENERS, 1) | dict.fromkeys(CLOSERS, -1)


def size_problem(text: str, max_bytes: int) -> Problem | None:
    if len(text) * _MAX_UTF8_BYTES <= max_bytes:
        return None
    if len(text) <= max_bytes and (text.isascii() or len(text.encode(errors="surrogatepass")) <= max_bytes):
        return None
    message = f"this file is larger than {max_bytes // MEBIBYTE} MiB"
    return Problem(Code.LIMIT_EXCEEDED, 0, 0, message, help="split it into several modules")


def first_deeper(kinds: Iterable[str], limit: int) -> int | None:
    """The index of the first bracket that nests more than `limit` deep."""
    depths = accumulate(map(_DEPTH_STEPS.get, kinds, repeat(0)))
    return next(compress(count(), map(limit.__lt__, depths)), None)


def nesting_problem(start: int, end: int) -> Problem:
    message = f"brackets, blocks and types nest more than {MAX_NESTING} deep here"
    return Problem(Code.LIMIT_EXCEEDED, start, end, message, help="move the inner part into a variable or a function")


def range_problem(start: int, end: int) -> Problem:
    label = f"expected {-(2**63)} to {2**64 - 1}"
    advice = "add `.0` to make it an `f64`"
    return Problem(Code.LITERAL_OUT_OF_RANGE, start, end, "this integer fits neither `i64` nor `u64`", label, advice)
