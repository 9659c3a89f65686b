"""The function by which the debugger runs an expression. It takes a frame, and the address for the value."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Final

from xero_core.codegen import constants, debugged
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.codegen.output import Output
from xero_core.codegen.types import map
from xero_core.mir.instructions import Variable
from xero_core.sema.model.symbols import Global

ENTRY: Final = "xero.expression"


def write_entry(
    output: Output, variables: Sequence[Variable], used: Container[str], running: Container[str]
) -> Definition:
    def is_new(symbol: str) -> bool:
        return symbol in used and symbol not in running

    code = FunctionBuilder(output)
    code.site = Value("i64", "0")
    for header in constants.maps(output, is_new):
        map.hash_constant(code, header)
    addresses = [code.value("ptr", f"load ptr, {_life_of(code, variable)}") for variable in variables]
    ((root,),) = output.program.plans
    with constants.on_heap(code, constants.changeable(output, is_new)):
        code.call("void", output.name_of(root), Value("ptr", "%result"), *addresses)
    code.end_block("ret i32 0")
    definition = output.define(f"@{ENTRY}", code, f"i32 @{ENTRY}(ptr %frame, ptr %result) #0", Sharing.ONCE)
    definition.is_exported = True
    return definition


def _life_of(code: FunctionBuilder, variable: Variable) -> Value:
    if isinstance(variable.symbol, Global):
        return Value("ptr", debugged.life_symbol(code.output, variable.symbol))
    return code.offset(Value("ptr", "%frame"), 8 * (debugged.FIRST_VARIABLE + variable.number))
