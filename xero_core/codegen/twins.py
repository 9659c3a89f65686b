"""Halves the calls of a small recursive function that keeps the list of calls, since none of them can become a loop."""

from xero_core.codegen import definitions
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.symbols import suffixed


def with_twin(code: FunctionBuilder, definition: Definition) -> Definition:
    """Have the function call a twin in place of itself. The twin calls the function, and LLVM inlines the twin."""
    output, symbol, body = code.output, definition.symbol, code.body()
    if f"{symbol}(" not in body or output.debug:
        return definition
    twin, head = suffixed(symbol, "twin"), definition.declaration.removeprefix("declare ")
    twins_head = f"{head.replace(symbol, twin)} alwaysinline"
    output.add(definitions.function(twin, twins_head, body, Sharing.COPIED, code.also_needs))
    output.add(definitions.function(symbol, head, body.replace(f"{symbol}(", f"{twin}("), definition.sharing))
    return output.definition(symbol)
