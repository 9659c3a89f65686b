"""Translates a `Step`. Each function has a table with a number for each of its steps, which the loader supplies."""

from __future__ import annotations

from typing import NamedTuple

from xero_core.codegen import definitions
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.mir import instructions as mir


class StepTable(NamedTuple):
    """The note on the symbol of a table."""

    name: str
    function: mir.Function


def count(code: FunctionBuilder, step: mir.Step) -> None:
    """The accesses are volatile, so that a count is right even if the program is killed in a loop."""
    counter = entry_for(code, step)
    code.do(
        f"store volatile {code.binary('add', code.value('i64', f'load volatile i64, {counter}'), i64(1))}, {counter}"
    )


def entry_for(code: FunctionBuilder, step: mir.Step) -> Value:
    output, function = code.output, step.span.anchor.function
    name = f"xero.steps.{output.symbols.number_of(function.span.anchor)}"
    output.add(definitions.line(f"@{name}", f"@{name} = external global [0 x i64]"))
    output.notes.step_tables[f"@{name}"] = StepTable(name, function)
    return Value("ptr", f"getelementptr (i64, ptr @{name}, i64 {step.index})")
