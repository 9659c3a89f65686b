"""The C `main` of a whole program."""

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.output import Output
from xero_core.codegen.types import hashing, map


def write(output: Output) -> None:
    assert output.program.entry
    code = FunctionBuilder(output)
    code.site = i64(0)
    if output.runtime.is_used("xero.arguments"):
        code.do("store i32 %count, ptr @xero.argument_count")
        code.do("store ptr %arguments, ptr @xero.arguments")
    if output.runtime.is_used(hashing.SEED) or output.data.maps:
        code.runtime("xero.seed_hashes")
    for type, header in output.data.maps:
        map.hash_constant(code, Address(header, type))
    if output.runtime.is_used("xero.io.read_input"):
        code.runtime("xero.prepare_input")
    status = code.runtime("xero.run", Value("ptr", output.name_of(output.program.entry)))
    # The JIT does not leave through `exit`, which would hand what Xero or C has read ahead to the next command.
    if output.runtime.is_used("xero.io.read_input") or output.runtime.is_used("xero.os.flush_c_output"):
        code.runtime("xero.os.give_back_input")
    code.end_block(f"ret {status}")
    output.define(code, "i32 @main(i32 %count, ptr %arguments) #0")
