"""What is written last, since it depends on the whole program: the C `main`, and the tables that explain a site."""

from __future__ import annotations

from array import array
from collections.abc import Container
from typing import Final

from xero_core.codegen import constants, definitions, harness
from xero_core.codegen.data import bytes_constant
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value, encoded, i64
from xero_core.codegen.options import Harness
from xero_core.codegen.output import Output
from xero_core.codegen.types import hashing, map
from xero_core.source import Source

_TABLES: Final = ("@xero.anchors", "@xero.line_starts", "@xero.names")
_ALWAYS: Final = ("@main", "@xero.before_flush", "@xero.c_functions", *_TABLES)
_WITH_CONSTANTS: Final = "@xero.run_with_constants"
SYMBOLS: Final = (*_ALWAYS, _WITH_CONSTANTS, harness.ROOTS, harness.STATE)
_BEFORE_FLUSH: Final = ("xero.keep_captured", "xero.record_open_prints", "xero.record_fault.copy_message")
"""Those of these that a program uses are called, in this order, before the output buffer is emptied."""
_BEYOND_EVERY_LINE: Final = (1 << 31) - 1


def declare(output: Output) -> None:
    """Stand in for what the run time mentions of these, until the rest of the program is known."""
    output.add(definitions.line("@xero.before_flush", "declare void @xero.before_flush()"))
    for symbol in _TABLES:
        output.add(definitions.line(symbol, f"{symbol} = external constant [0 x i8]"))


def write(output: Output, reached: dict[str, Definition], source: Source) -> list[Source]:
    """Add these to `reached`, which has the rest of the program. Gives the files, in the order that numbers them."""
    if output.options.harness is Harness.DEBUGGER:
        output.reach(
            [*harness.FOR_DEBUGGER, *["@xero.arguments"] * (output.options.target.system != "windows")], reached
        )
    _write_main(output, reached)
    output.reach(["@main"], reached)
    code = FunctionBuilder(output)
    for name in _BEFORE_FLUSH:
        if f"@{name}" in reached:
            code.runtime(name)
    code.end_block("ret void")
    output.define("@xero.before_flush", code, "void @xero.before_flush() #0 noinline", Sharing.ONCE)
    # The table makes a missing C function an error at every level, even if the optimiser removes its calls.
    symbols = [symbol for symbol in reached if symbol in output.notes.c_functions]
    listed = f"[{', '.join([f'ptr {symbol}' for symbol in symbols])}]"
    table = definitions.data("@xero.c_functions", "constant", f"[{len(symbols)} x ptr]", listed, Sharing.ONCE, symbols)
    table.is_exported = True
    output.add(table)
    sources = _write_tables(output, source)
    reached |= {symbol: output.definition(symbol) for symbol in _ALWAYS}
    if output.options.harness is not Harness.NONE:
        harness.write_tables(output, reached)
        output.reach([harness.ROOTS, harness.STATE], reached)
    return sources


def _write_main(output: Output, used: Container[str]) -> None:
    code = FunctionBuilder(output)
    code.site = i64(0)
    if "@xero.arguments" in used:
        code.do("store i32 %count, ptr @xero.argument_count")
        code.do("store ptr %arguments, ptr @xero.arguments")
    maps = constants.maps(output, lambda name: name in used)
    if f"@{hashing.SEED}" in used or maps:
        code.runtime("xero.seed_hashes")
    for header in maps:
        map.hash_constant(code, header)
    if "@xero.io.read_input" in used:
        code.runtime("xero.prepare_input")
    if output.options.is_tiered:
        code.also_needs.append("@xero.note_heat")
        if output.options.target.family == "posix":
            code.also_needs.append("@xero.stop_optimiser")
    status = code.runtime("xero.run", Value("ptr", _program(output, used)))
    # The JIT does not leave through `exit`, which would hand what Xero or C has read ahead to the next command.
    if "@xero.io.read_input" in used or "@xero.os.flush_c_output" in used:
        code.runtime("xero.os.give_back_input")
    code.end_block(f"ret {status}")
    output.define("@main", code, "i32 @main(i32 %count, ptr %arguments) #0", Sharing.ONCE).is_exported = True


def _program(output: Output, used: Container[str]) -> str:
    """The symbol of the function that runs on the program's stack, and gives the exit status."""
    entry = output.program.entry
    symbol = output.name_of(entry) if entry else "@xero.run_test"
    changeable = constants.changeable(output, lambda name: name in used)
    if not changeable:
        return symbol
    code = FunctionBuilder(output)
    code.site = i64(0)
    with constants.on_heap(code, changeable):
        status = code.call("i32", symbol)
    code.end_block(f"ret {status}")
    return output.define(_WITH_CONSTANTS, code, f"i32 {_WITH_CONSTANTS}() #0", Sharing.ONCE).symbol


def _write_tables(output: Output, source: Source) -> list[Source]:
    """The tables of `runtime/sites.ll`."""
    rows, lines, names = array("i"), array("i"), bytearray()
    files: dict[Source, tuple[int, int, int]] = {}

    def name_at(name: str) -> int:
        start = len(names)
        names.extend(encoded(name) + b"\0")
        return start

    def file_of(source: Source) -> tuple[int, int, int]:
        if source not in files:
            files[source] = len(files), name_at(output.options.file_name(source.file)), len(lines)
            lines.extend([*source.line_starts(), _BEYOND_EVERY_LINE])
        return files[source]

    nowhere = (0, 0, name_at(""), *file_of(source))
    for function in output.program.functions:
        if not function.is_library:
            name = name_at(function.name)
            for anchor in (function.span.anchor, *function.anchors):
                rows.extend((output.symbols.number_of(anchor), anchor.start, name, *file_of(anchor.module.source)))
    rows.extend(nowhere)
    for symbol, table in zip(_TABLES, (rows.tobytes(), lines.tobytes(), bytes(names)), strict=True):
        type, text = bytes_constant(table)
        output.add(definition := definitions.data(symbol, "constant", type, f"{text}, align 4", Sharing.ONCE, ()))
        definition.declaration = f"{symbol} = external constant [0 x i8]"
    return list(files)
