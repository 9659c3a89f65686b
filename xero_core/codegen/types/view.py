"""Views: the address of the owner, a length and an offset. Holding no pointer to elements, one survives growth."""

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import sequence
from xero_core.sema import layout
from xero_core.sema.model.types import STRING


def make(code: FunctionBuilder, target: Address, owner: Address, offset: Value, length: Value) -> None:
    code.set(target, layout.OWNER, owner.pointer)
    code.set(target, layout.OFFSET, offset)
    code.set(target, layout.LENGTH, length)


def open_window(code: FunctionBuilder, target: Address, view: Address) -> None:
    owner = Address(code.get(view, layout.OWNER), target.type)
    data, skipped = code.get(owner, layout.DATA), sequence.size_of(code, owner, code.get(view, layout.OFFSET))
    # Not `inbounds`: an empty view may lie beyond its owner's end.
    code.set(target, layout.DATA, code.value("ptr", f"getelementptr i8, {data}, {skipped}"))
    code.set(target, layout.LENGTH, code.get(view, layout.LENGTH))
    code.set(target, layout.SHIFT, code.get(owner, layout.SHIFT) if target.type is STRING else i64(0))
    for index in (layout.CAPACITY, layout.BORROWS):
        code.set(target, index, i64(0))
