"""The tables by which a harness calls a program's functions, and saves and restores its state."""

from __future__ import annotations

from collections.abc import Mapping

from xero_core.codegen import definitions
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.output import Output
from xero_core.mir.instructions import Function, Program

ROOTS, STATE = "@xero.roots", "@xero.state"
_KEPT_BETWEEN_TESTS = ("@xero.heap", "@xero.heat_log")
"""What a failed test leaves on the heap only takes up room, and hot code stays hot."""


def roots_of(program: Program) -> list[Function]:
    """The functions in `ROOTS`, in its order."""
    return list(dict.fromkeys([function for plan in program.plans for function in plan]))


def write_tables(output: Output, reached: Mapping[str, Definition]) -> None:
    """A row of `STATE` has the address and the size of some memory that may change. Zeros end it."""
    roots = list(map(output.name_of, roots_of(output.program)))
    _add_table(output, ROOTS, "ptr", roots, roots)
    state = {one.symbol: one.state_type for one in reached.values() if one.symbol not in _KEPT_BETWEEN_TESTS}
    state = {symbol: type for symbol, type in state.items() if type}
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
