"""Arrays. Indices have been checked, and an element that is removed has been moved out, before these run."""

from collections.abc import Callable
from typing import Final

from xero_core.codegen import borrows, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import sequence
from xero_core.mir.type_facts import Special
from xero_core.sema.layout import CAPACITY, DATA, FRONT, LENGTH


class Array(sequence.Sequence):
    def print(self, code: FunctionBuilder, value: Address) -> None:
        with borrows.during(code, Special.PRINT, value):
            print_elements(code, value)


def print_elements(code: FunctionBuilder, array: Address) -> None:
    code.write_text("[")
    with sequence.elements(code, array) as (index, element):
        with code.when(code.compare("ne", index, i64(0))):
            code.write_text(", ")
        values.print_value(code, element.type, element)
    code.write_text("]")


def _lengthen(code: FunctionBuilder, array: Address) -> Value:
    return sequence.lengthen(code, array, i64(1))


def _push_back(code: FunctionBuilder, array: Address, value: Value | Address) -> None:
    code.move(sequence.at(code, array, _lengthen(code, array)), value)


def _insert(code: FunctionBuilder, array: Address, index: Value, value: Value | Address) -> None:
    sequence.shift(code, array, index, code.binary("add", index, i64(1)), _lengthen(code, array))
    code.move(sequence.at(code, array, index), value)


def _push_front(code: FunctionBuilder, array: Address, value: Value | Address) -> None:
    with code.when(code.unlikely(code.compare("eq", code.get(array, FRONT), i64(0)))):
        sequence.relocate(code, array, "xero.try_grow_front")
    _move_start(code, array, -1)
    code.move(sequence.at(code, array, i64(0)), value)


def _remove(code: FunctionBuilder, array: Address, index: Value) -> None:
    sequence.shift(code, array, code.binary("add", index, i64(1)), index, code.get(array, LENGTH))
    _pop_back(code, array)


def _pop_back(code: FunctionBuilder, array: Address) -> None:
    code.increase(code.part(array, LENGTH), -1)


def _move_start(code: FunctionBuilder, array: Address, step: int) -> None:
    code.set(array, DATA, sequence.at(code, array, i64(step)).pointer)
    for index, change in ((LENGTH, -step), (CAPACITY, -step), (FRONT, step)):
        code.increase(code.part(array, index), change)


OPERATIONS: Final[dict[str, Callable[..., Value | None]]] = {
    "array.clear": sequence.clear,
    "array.insert": sequence.changing("insert", _insert),
    "array.remove": sequence.changing("remove", _remove),
    "array.push_front": sequence.changing("push_front", _push_front, "inlinehint"),
    "array.push_back": sequence.changing("push_back", _push_back, "inlinehint"),
    "array.pop_front": lambda code, array: _move_start(code, array, 1),
    "array.pop_back": _pop_back,
    "array.@eq": lambda code, left, right: values.equal(code, left, right),
    "array.@neq": lambda code, left, right: values.unequal(code, left, right),
}
