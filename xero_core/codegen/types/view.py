"""Views: the address of the owner, a length and an offset. Holding no pointer to elements, one survives growth."""

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.sema import layout


def make(code: FunctionBuilder, target: Address, owner: Address, offset: Value, length: Value) -> None:
    code.set(target, layout.OWNER, owner.pointer)
    code.set(target, layout.OFFSET, offset)
    code.set(target, layout.LENGTH, length)


def open_window(code: FunctionBuilder, target: Address, view: Address) -> None:
    data = code.get(Address(code.get(view, layout.OWNER), target.type), layout.DATA)
    skipped = code.size_of(layout.element_of(target.type), code.get(view, layout.OFFSET))
    # Not `inbounds`: an empty view may lie beyond its owner's end.
    code.set(target, layout.DATA, code.value("ptr", f"getelementptr i8, {data}, {skipped}"))
    code.set(target, layout.LENGTH, code.get(view, layout.LENGTH))
    for index in (layout.CAPACITY, layout.FRONT, layout.BORROWS):
        code.set(target, index, i64(0))
