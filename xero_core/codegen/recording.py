"""Has each `print` keep what it last wrote in a slot of memory, from which an editor shows it on its line.

`runtime/recording.ll` fills the slots, and `backend/run_record.py` provides and reads them.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.mir import instructions as mir
from xero_core.mir.lower.formats import Formatting
from xero_core.source import Span


def mark_prints(program: mir.Program, slot_of: Callable[[Span], int]) -> None:
    for function in program.functions:
        if not function.is_library:
            loops = [instruction for instruction in mir.walk(function.body) if type(instruction) is mir.Loop]
            for body in (function.body, *[loop.body for loop in loops]):
                body[:] = _marked(body, slot_of)


def write(code: FunctionBuilder, mark: mir.PrintMark) -> None:
    code.output.runtime.use("xero.record_open_prints")
    if mark.slot is None:
        code.runtime("xero.end_print")
    else:
        code.runtime("xero.begin_print", Value("ptr", f"inttoptr (i64 {mark.slot} to ptr)"))


def _marked(body: list[mir.Instruction], slot_of: Callable[[Span], int]) -> list[mir.Instruction]:
    """The pieces of one call share one span object, and no jump leads in or out between them.

    The calls in a macro's expansion have spans that are equal, but not the same.
    """
    pieces = [
        instruction
        for previous, instruction in pairwise([None, *body])
        if isinstance(instruction, mir.Print | mir.PrintText)
        and not (isinstance(previous, mir.Change) and previous.operation == Formatting.BEGIN_CAPTURE)
    ]
    first = {id(piece.span): piece for piece in reversed(pieces)}
    last = {id(piece.span): piece for piece in pieces}
    marked: list[mir.Instruction] = []
    for instruction in body:
        span = instruction.span
        if first.get(id(span)) is instruction:
            marked.append(_mark(span, slot_of(span)))
        marked.append(instruction)
        if last.get(id(span)) is instruction:
            marked.append(_mark(span, None))
    return marked


def _mark(span: Span, slot: int | None) -> mir.PrintMark:
    mark = mir.PrintMark(slot)
    mark.span = span
    return mark
