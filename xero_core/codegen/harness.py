"""The tables by which a harness calls a program's functions, and saves and restores its state."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from xero_core import exports
from xero_core.codegen import definitions
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.options import Harness
from xero_core.codegen.output import Output
from xero_core.mir.instructions import Function, Program
from xero_core.sema.layout import EnvironmentType

ROOTS: Final = f"@{exports.ROOTS}"
STATE: Final = f"@{exports.STATE}"
_KEPT_BETWEEN_TESTS: Final = ("@xero.heap", "@xero.heat_log")
"""What a failed test leaves on the heap only takes up room, and hot code stays hot."""
_NOT_IN_CHECKPOINTS: Final = ("@xero.input_buffer",)
FOR_DEBUGGER: Final = (
    "@xero.resume", "@xero.begin", "@xero.prepare_debugging", "@xero.count_hit", "@xero.next_input_of_c", "@xero.calls",
    "@xero.keep_captured", "@xero.hash_seed", "@xero.heap", "@xero.arena.freed", "@xero.borrowed", "@xero.end_fault",
    "@xero.input_lines",
)  # fmt: skip
"""What the debugger calls, and the state that its expressions may need although the program does not."""


def roots_of(program: Program) -> list[Function]:
    """The functions in `ROOTS`, in its order."""
    return list(dict.fromkeys([function for plan in program.plans for function in plan]))


def closures_of(program: Program) -> list[Function]:
    """The code of the function values that have captures. For the debugger these follow the roots."""
    return [one for one in program.functions if one.signature and one.is_library and _has_captures(one)]


def _has_captures(function: Function) -> bool:
    return any(isinstance(one.type, EnvironmentType) and one.type.parts for one in function.parameters[:1])


def write_tables(output: Output, reached: Mapping[str, Definition]) -> None:
    """A row of `STATE` has the address and the size of some memory that may change. Zeros end it."""
    is_debugged = output.options.harness is Harness.DEBUGGER
    roots = list(
        map(output.name_of, [*roots_of(output.program), *(closures_of(output.program) if is_debugged else ())])
    )
    _add_table(output, ROOTS, "ptr", roots, roots)
    left_out = _NOT_IN_CHECKPOINTS if is_debugged else _KEPT_BETWEEN_TESTS
    state = {one.symbol: one.state_type for one in reached.values() if one.state_type and one.symbol not in left_out}
    rows = [
        f"{{ ptr {symbol}, i64 ptrtoint (ptr getelementptr ({type}, ptr null, i32 1) to i64) }}"
        for symbol, type in state.items()
    ]
    _add_table(output, STATE, "{ ptr, i64 }", [*rows, "zeroinitializer"], list(state))


def _add_table(output: Output, symbol: str, type: str, rows: list[str], mentions: list[str]) -> None:
    listed = f"[{', '.join([f'{type} {row}' for row in rows])}]"
    table = definitions.data(symbol, "constant", f"[{len(rows)} x {type}]", listed, Sharing.ONCE, mentions)
    table.is_exported = True
    output.add(table)
