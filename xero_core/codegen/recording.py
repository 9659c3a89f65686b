"""Has each `print` keep what it last wrote in a slot of memory, from which an editor shows it on its line.

`runtime/recording.ll` fills the slots, and `backend/run_record.py` provides and reads them.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from xero_core.codegen import definitions
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.mir import instructions as mir
from xero_core.mir.lower.formats import Formatting
from xero_core.mir.spans import CodeSpan


class PrintSlot(NamedTuple):
    """The note on the symbol of a slot, whose address the loader supplies."""

    name: str
    span: CodeSpan


def write(code: FunctionBuilder, mark: mir.PrintMark) -> None:
    code.also_needs.append("@xero.record_open_prints")
    if not mark.is_start:
        code.runtime("xero.end_print")
        return
    output = code.output
    name = f"xero.print_slot.{output.site(mark.span).text}.{mark.span.end - mark.span.start}"
    output.add(definitions.line(f"@{name}", f"@{name} = external global [0 x i8]"))
    output.notes.print_slots[f"@{name}"] = PrintSlot(name, mark.span)
    code.runtime("xero.begin_print", Value("ptr", f"@{name}"))


def marked(body: list[mir.Instruction]) -> list[mir.Instruction]:
    """The body with a mark before and after each print. The pieces of one call share one span object.

    No jump leads in or out between them. The calls in a macro's expansion have spans that are equal, but not the same.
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
            marked.append(_mark(span, True))
        marked.append(instruction)
        if last.get(id(span)) is instruction:
            marked.append(_mark(span, False))
    return marked


def _mark(span: CodeSpan, is_start: bool) -> mir.PrintMark:
    mark = mir.PrintMark(is_start)
    mark.span = span
    return mark
