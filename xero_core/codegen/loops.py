"""Translates a loop that optimised code can take over while it runs, and that optimised code: see `tiers.py`."""

from __future__ import annotations

from itertools import count, islice
from typing import NamedTuple

from xero_core.codegen import conventions, tiers
from xero_core.codegen.data import scalar_constant
from xero_core.codegen.frame import Frame
from xero_core.codegen.function_builder import Address, FunctionBuilder, register_type
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.symbols import suffixed
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand, Place, Scalar, Static
from xero_core.mir.passes.hot_loops import known_values, private_inputs
from xero_core.sema import layout


class _Counted(NamedTuple):
    loop: mir.Loop
    record: str
    spent: str
    """The block that runs when the allowance has run out."""
    head: str
    uses: slice
    """The stretch of the frame's `uses` that the loop made."""
    defined: set[Operand]
    """The registers and places that it was the first to mention."""


class CountedLoops:
    """The loops of one unoptimised function."""

    def __init__(self, code: FunctionBuilder, frame: Frame, function: mir.Function, record: str) -> None:
        self._code = code
        self._frame = frame
        self._function = function
        self._records = [record]
        self._numbers = count(1)
        self._open: list[tuple[str, int, int, int]] = []
        self._finished: list[_Counted] = []

    def begin(self, loop: mir.Loop) -> None:
        code, frame = self._code, self._frame
        record = suffixed(self._records[0], str(next(self._numbers)))
        code.output.add(tiers.record(record, None, self._records[-1]))
        code.output.notes.tiers.pop(record, None)
        self._records.append(record)
        spent = code.fresh("spent")
        code.jump_unless(tiers.count_work(code, record, loop.body), spent)
        self._open.append((spent, len(frame.uses), len(frame.registers), len(frame.addresses)))

    def end(self, loop: mir.Loop, head: str) -> None:
        frame = self._frame
        spent, uses, registers, addresses = self._open.pop()
        defined: set[Operand] = {*islice(frame.registers, registers, None), *islice(frame.addresses, addresses, None)}
        finished = _Counted(loop, self._records.pop(), spent, head, slice(uses, len(frame.uses)), defined)
        self._finished.append(finished)

    def finish(self, labels: dict[mir.Label, str]) -> None:
        """Write what each loop does when its allowance has run out. Only now is it known what the loops share."""
        code, frame, uses = self._code, self._frame, self._frame.uses
        last = dict(zip(uses, range(len(uses)), strict=True)) if self._finished else {}
        for loop, record, spent, head, inside, defined in self._finished:
            code.place(spent)
            shared = [one for one in dict.fromkeys(uses[inside]) if one not in defined or last[one] >= inside.stop]
            inputs = [one for one in shared if not (isinstance(one, Static) and one.is_shared)]
            if defined.intersection(inputs) <= frame.stored and (exits := _exits(loop)) is not None:
                exits = [label for label in exits if code.is_target(labels.get(label, ""))]
                code.output.notes.tiers[record] = tiers.Tier(self._function, loop, inputs, exits)
                arguments = [conventions.passed(frame.operand(one)) for one in inputs]
                arguments += [code.site] if self._function.is_library else []
                tiers.hand_over(code, record, arguments, [labels[label] for label in exits])
            code.runtime("xero.note_heat", Value("ptr", record))
            code.jump(head)


def _exits(loop: mir.Loop) -> list[mir.Label] | None:
    """The labels outside the loop that it jumps to. None if it puts part of its frame on the list of borrows."""
    targets: dict[mir.Label, None] = {}
    for instruction in mir.walk(loop.body):
        if type(instruction) is mir.Jump or type(instruction) is mir.JumpUnless:
            targets[instruction.label] = None
        elif type(instruction) is mir.Label:
            targets.pop(instruction, None)
        elif type(instruction) is mir.Borrow and layout.is_struct_or_tuple(instruction.sequence.type):
            return None
    return list(targets)


class TakenOver:
    """The start and the ends of the optimised code that takes a loop over."""

    def __init__(self, code: FunctionBuilder, frame: Frame, tier: tiers.Tier) -> None:
        self.parameters: list[str] = []
        self._code = code
        self._copies: list[tuple[Address, Address]] = []
        private, known = private_inputs(tier.function, tier.inputs, code.output.program), known_values(tier.function)
        for operand in tier.inputs:
            given = Value(register_type(operand.type) if isinstance(operand, Scalar) else "ptr", code.fresh("input"))
            constant = known.get(operand)
            value = scalar_constant(constant.type, constant.value) if constant else None
            if isinstance(operand, Scalar):
                self.parameters.append(str(given))
                frame.registers[operand] = value or given
                continue
            assert isinstance(operand, Place)
            self.parameters.append(f"{conventions.input_type(code, operand, operand in private)} {given.text}")
            original = frame.addresses[operand] = Address(given, operand.type)
            if operand in private:
                copy = frame.addresses[operand] = code.scratch(operand.type)
                self._copy(copy, original)
                self._copies.append((original, copy))
                if value:
                    code.store(copy, value)
        self.parameters += [str(code.site)] if tier.function.is_library else []

    def leave(self, exits: list[str | None]) -> None:
        """Give back the variables, and the number of the exit."""
        code = self._code
        number, end = code.alloca("i32"), code.fresh("leave")
        for index, label in enumerate(exits):
            if label and code.is_target(label):
                code.place(label)
                code.do(f"store i32 {index}, {number}")
                code.jump(end)
        code.place(end)
        if code.is_reachable:
            for original, copy in self._copies:
                self._copy(original, copy)
            code.end_block(f"ret {code.value('i32', f'load i32, {number}')}")

    def _copy(self, target: Address, source: Address) -> None:
        # As bytes, since a variable may have no value yet.
        self._code.copy_bytes(target.pointer, source.pointer, i64(self._code.layout(target.type).size))
