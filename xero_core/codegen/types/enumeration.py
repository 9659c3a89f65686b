"""Enums: the variant's number in 32 bits and, if any variant has payloads, room for the largest of them.

A boxed variant has the address of its payloads there. That is null only in a value whose bytes have been cleared.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from xero_core.codegen import borrows, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, NULL, TRUE, Value, i64
from xero_core.codegen.types import Kind, numbers
from xero_core.mir.instructions import Primitive
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model.types import I32, EnumType, Type
from xero_core.sema.resolve import members
from xero_core.sema.resolve.self_holding import Building


class Enumeration(Kind):
    def zero(self, code: FunctionBuilder, target: Address, building: Building) -> None:
        variant, building = code.output.program.types.zero_variant(target.type, building)

        def write(code: FunctionBuilder, parameters: list[Value]) -> None:
            value = Address(parameters[0], target.type)
            values.clear(code, value)
            code.set(value, layout.VARIANT, Value("i32", str(variant)))
            if box := _box(code, value, variant):
                _allocate(code, box)
            for payload in payloads_of(code, value, variant):
                values.zero(code, payload, building)

        helper = code.output.helper("zero", (target.type, building), "void", ["ptr"], write)
        code.call("void", helper, target.pointer, code.site)

    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        code.move(target, source)
        values.zero(code, borrows.counter(code, target))
        with borrows.during(code, Special.COPY, source):
            for variant in each_variant(code, source, skips_plain=True):
                if box := _box(code, target, variant):
                    _allocate(code, box)
                for to, original in zip(
                    payloads_of(code, target, variant), payloads_of(code, source, variant), strict=True
                ):
                    if box or not code.facts(to.type).is_plain:
                        values.copy(code, to, original, is_snapshot)

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        for variant in each_variant(code, value, skips_plain=True):
            box = _box(code, value, variant)
            block = box and code.get(box, layout.BLOCK)
            if block and variant == 0:
                with code.when(code.compare("eq", block, NULL)):
                    code.end_block("ret void")
            for payload in reversed(payloads_of(code, value, variant)):
                values.release(code, payload, is_snapshot)
            if block:
                code.runtime("xero.heap.free_inline", block)

    def equal(self, code: FunctionBuilder, left: Address, right: Address) -> Value:
        with code.when(code.compare("ne", code.get(left, layout.VARIANT), code.get(right, layout.VARIANT))):
            code.end_block(f"ret {FALSE}")
        result, decided = code.alloca("i1"), code.fresh("decided")
        code.do(f"store {FALSE}, {result}")
        with borrows.during(code, Special.EQUALS, left), borrows.during(code, Special.EQUALS, right):
            for variant in each_variant(code, left):
                for one, other in zip(payloads_of(code, left, variant), payloads_of(code, right, variant), strict=True):
                    code.jump_unless(values.equal(code, one, other), decided)
            code.do(f"store {TRUE}, {result}")
            code.place(decided)
        return code.value("i1", f"load i1, {result}")

    def print(self, code: FunctionBuilder, value: Address) -> None:
        _write_name(code, value.type, code.get(value, layout.VARIANT))
        with borrows.during(code, Special.PRINT, value):
            for variant in each_variant(code, value):
                for index, payload in enumerate(payloads_of(code, value, variant)):
                    code.write_text(", " if index else "(")
                    values.print_value(code, payload.type, payload)
                code.write_text(")")

    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        helper = code.output.helper(
            "print", type, "void", [value.type], lambda code, parameters: _write_name(code, type, parameters[0])
        )
        code.call("void", helper, value, code.site)


def _write_name(code: FunctionBuilder, type: Type, number: Value) -> None:
    assert isinstance(type, EnumType)
    code.layout(type)  # So that this is written again if an edit changes the variants.
    names = code.output.data.c_strings([variant.full_name for variant in members.variants_of(type)])
    entry = code.value("ptr", f"getelementptr inbounds ptr, {names}, {number}")
    code.runtime("xero.write_c_string", code.value("ptr", f"load ptr, {entry}"))


def each_variant(code: FunctionBuilder, value: Address, skips_plain: bool = False) -> Iterator[int]:
    """A case for each variant that has payloads."""
    wanted = {
        number: number
        for number, (_, type, _) in enumerate(code.layout(value.type).parts[layout.FIRST_PAYLOADS :])
        if type.parts and not (skips_plain and code.facts(type).is_plain)
    }
    return code.cases(code.get(value, layout.VARIANT), wanted)


def payloads_of(code: FunctionBuilder, value: Address, variant: int) -> list[Address]:
    record = code.part(value, layout.FIRST_PAYLOADS + variant)
    if isinstance(record.type, layout.BoxType):
        record = Address(code.get(record, layout.BLOCK), record.type.parts[0])
    return [code.part(record, index) for index in range(len(record.type.parts))]


def _box(code: FunctionBuilder, value: Address, variant: int) -> Address | None:
    is_boxed = isinstance(code.layout(value.type).parts[layout.FIRST_PAYLOADS + variant].type, layout.BoxType)
    return code.part(value, layout.FIRST_PAYLOADS + variant) if is_boxed else None


def _allocate(code: FunctionBuilder, box: Address) -> None:
    size = i64(code.layout(box.type.parts[0]).size)
    code.set(box, layout.BLOCK, code.runtime("xero.heap.allocate_inline", size, code.site))


def _compare(method: str, code: FunctionBuilder, left: Value | Address, right: Value | Address) -> Value:
    if isinstance(left, Value) and isinstance(right, Value):
        return numbers.compare(method, code, I32, left, right)
    assert isinstance(left, Address) and isinstance(right, Address)
    return values.equal(code, left, right) if method == "@eq" else values.unequal(code, left, right)


OPERATIONS: Final[dict[str, Callable[..., Value | None]]] = {
    Primitive.ALLOCATE_BOX: _allocate,
    **{f"enumeration.{method}": partial(_compare, method) for method in ("@eq", "@neq")},
}
