"""Lets a program that started unoptimised go on in optimised code, as `backend/tiering.py` supplies it.

Each function and each loop has a *tier record*: the address of its code, an allowance of work, a number, and the record
of the loop or function around it. Unoptimised code counts the allowance down, and reports when it has run out.

A function is called through its record, so that new code takes effect at the next call. A running loop cannot wait
for that: once its record has code, it hands its variables over, and is told by which jump the loop ended.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from xero_core.codegen import definitions
from xero_core.codegen.definitions import Definition, Sharing, digest_of
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import NULL, Value, i64
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand

_RECORD: Final = "{ ptr, i64, i64, ptr }"
_FIRST_ALLOWANCE: Final = 200_000
_HEAVIEST: Final = 500


class Tier(NamedTuple):
    """The note on a tier record: what it stands for."""

    function: mir.Function
    loop: mir.Loop | None = None
    inputs: Sequence[Operand] = ()
    """The registers and places that the loop shares with the rest of its function."""
    exits: Sequence[mir.Label] = ()


def number_of(record: str) -> int:
    return int(digest_of(record, 7), 16)


def record(symbol: str, code: str | None, outer: str | None) -> Definition:
    fields = f"ptr {code or 'null'}, i64 {_FIRST_ALLOWANCE}, i64 {number_of(symbol)}, ptr {outer or 'null'}"
    mentions = filter(None, (code, outer))
    definition = definitions.data(symbol, "global", _RECORD, f"{{ {fields} }}", Sharing.ONCE, mentions)
    definition.state_type = ""
    return definition


def code_in(code: FunctionBuilder, record: str) -> Value:
    return code.value(
        "ptr", f"load {'atomic ' * code.is_optimised}ptr, ptr {record}{' unordered, align 8' * code.is_optimised}"
    )


def count_work(code: FunctionBuilder, record: str, body: list[mir.Instruction]) -> Value:
    """Take one run of `body` off the allowance, and give whether any is left."""
    allowance = f"ptr getelementptr (i8, ptr {record}, i64 8)"
    left = code.binary("sub", code.value("i64", f"load i64, {allowance}"), i64(min(len(body), _HEAVIEST) + 5))
    code.do(f"store {left}, {allowance}")
    return code.compare("sgt", left, i64(0))


def hand_over(code: FunctionBuilder, record: str, arguments: list[Value], exits: list[str]) -> None:
    """If the loop has optimised code by now, have that run its remaining rounds."""
    optimised = code.value("ptr", f"load volatile ptr, ptr {record}")
    with code.when(code.compare("ne", optimised, NULL)):
        for label in code.cases(code.call("i32", optimised.text, *arguments), dict(enumerate(exits))):
            code.jump(label)
        code.end_block("unreachable")
