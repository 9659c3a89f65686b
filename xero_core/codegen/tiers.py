"""Lets a program that started unoptimised go on in optimised code, as `backend/tiering.py` supplies it.

Each function and each loop has a *tier record*: the address of its code, an allowance of work, a number, and the record
of the loop or function around it. Unoptimised code counts the allowance down, and reports when it has run out.

A function is called through its record, so that new code takes effect at the next call. A running loop cannot wait
for that: once its record has code, it hands its variables over, and is told by which jump the loop ended.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from xero_core.codegen import definitions
from xero_core.codegen.definitions import Definition, Sharing, digest_of
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import NULL, Value, i64
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, Place, Slot, Static
from xero_core.mir.passes.constant_folding import folded
from xero_core.mir.passes.regions import Regions
from xero_core.sema import layout

_RECORD = "{ ptr, i64, i64, ptr }"
_FIRST_ALLOWANCE = 200_000
_HEAVIEST = 500
_LARGEST_COPIED = 256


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


def private_inputs(tier: Tier, program: mir.Program) -> list[Place]:
    """The small variables among the inputs that nothing else leads to. Optimised code works on copies of these."""
    regions, types = Regions(), program.types
    for instruction in mir.walk(tier.function.body):
        regions.note(instruction)
    reached = Counter([region.root for one in tier.inputs for region in set(regions.of(one))])
    return [
        one
        for one in tier.inputs
        if _is_local(one) and not (isinstance(one, Slot) and (one.is_alias or one.is_lent))
        if [region.root for region in regions.of(one)] == [one] and reached[one] == 1
        if not program.summaries.is_exposed(one) and types.layout(one.type).size <= _LARGEST_COPIED
        if types.census.borrowed_types.isdisjoint(types.facts(one.type).contained)
    ]


def known_values(function: mir.Function) -> dict[Operand, Operand]:
    """The registers and variables that only ever hold one constant, such as a modulus that a loop divides by."""
    instructions = list(mir.walk(function.body))
    stores = Counter([one.target for one in instructions if type(one) is mir.Store])
    passed_on = {
        operand
        for one in instructions
        if type(one) not in (mir.Load, mir.Store) and not (type(one) is mir.Zero and isinstance(one.target, Static))
        for operand in one.all_operands()
    }
    known: dict[Operand, Operand] = {}
    for one in instructions:
        if type(one) is mir.Load and one.source in known:
            known[one.result] = known[one.source]
        elif type(one) is mir.Compute:
            if result := folded(
                one.result.type, one.operation, tuple([known.get(each, each) for each in one.operands])
            ):
                known[one.result] = result
        elif type(one) is mir.Store and stores[one.target] == 1 and one.target not in passed_on:
            target, value = one.target, known.get(one.value, one.value)
            if (
                _is_local(target)
                and layout.is_scalar(target.type)
                and target not in function.parameters
                and target not in function.flags
            ):
                known[target] = value
    return {operand: value for operand, value in known.items() if isinstance(value, Constant)}


def _is_local(operand: Operand) -> TypeGuard[Slot | Static]:
    """Whether it is a variable that no other function names."""
    return isinstance(operand, Slot) or (isinstance(operand, Static) and not operand.is_shared)
