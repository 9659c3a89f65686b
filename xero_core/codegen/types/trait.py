"""Trait values: the address of the content on the heap, and the number of its type. Both are zero in an empty one."""

from collections.abc import Callable, Iterator
from typing import Final

from xero_core.codegen import borrows, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import Kind
from xero_core.mir.census import EMPTY
from xero_core.mir.instructions import Primitive
from xero_core.mir.type_facts import Special
from xero_core.sema.layout import CONTENT, CONTENT_NUMBER


class Trait(Kind):
    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        values.zero(code, target)
        with borrows.during(code, Special.COPY, source):
            for content in _contents(code, source):
                _allocate(code, target, code.get(source, CONTENT_NUMBER), i64(code.layout(content.type).size))
                values.copy(code, Address(code.get(target, CONTENT), content.type), content, is_snapshot)

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        for content in _contents(code, value, skips_plain=True):
            values.release(code, content, is_snapshot)
        code.runtime("xero.heap.free_inline", code.get(value, CONTENT))

    def print(self, code: FunctionBuilder, value: Address) -> None:
        with code.when(code.compare("eq", code.get(value, CONTENT_NUMBER), i64(EMPTY))):
            code.write_text("none")
        with borrows.during(code, Special.PRINT, value):
            for content in _contents(code, value):
                values.print_value(code, content.type, content)


def _contents(code: FunctionBuilder, value: Address, skips_plain: bool = False) -> Iterator[Address]:
    """A case for each type that it may hold."""
    census = code.output.program.types.census
    pointer = code.get(value, CONTENT)
    wanted = {
        census.number_of(type): Address(pointer, type)
        for type in census.contents_of(value.type)
        if not (skips_plain and code.facts(type).is_plain)
    }
    return code.cases(code.get(value, CONTENT_NUMBER), wanted)


def _allocate(code: FunctionBuilder, target: Address, number: Value, size: Value) -> None:
    code.set(target, CONTENT, code.runtime("xero.heap.allocate_inline", size, code.site))
    code.set(target, CONTENT_NUMBER, number)
    values.zero(code, borrows.counter(code, target))


OPERATIONS: Final[dict[str, Callable[..., None]]] = {Primitive.ALLOCATE_CONTENT: _allocate}
