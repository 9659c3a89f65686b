"""The reference interpreter's built-in functions, operators and methods."""

import math

from tests.generated.lifetimes import zero
from tests.generated.memory import (
    Cell,
    Content,
    FaultError,
    Holder,
    Sequence,
    Struct,
    Table,
    Variant,
    borrow,
    exchange,
    give_back,
    sequence_of,
    take,
)
from tests.generated.raw_memory import NULL, layout_of
from xero_core.sema.constants.arithmetic import OPERATIONS, to_number
from xero_core.sema.model import types

INTRINSICS = {"__abs": abs, "__sqrt": math.sqrt, "__floor": math.floor, "__min": min, "__max": max}


class Natives:
    """A part of the `Evaluator`."""

    def call_native(self, call, name, type):
        operands = [*filter(None, [call.receiver]), *call.arguments]
        if name in ("print", "println", "@print"):
            for index, (value, operand) in enumerate([(self.observe(operand), operand) for operand in operands]):
                self.printer.write(" " if index else "")
                self.printer.print(value, operand.resolved_type)
            return self.printer.write("\n" if name == "println" else "")
        if name in ("assert", "panic"):
            values = [self.observe(operand) for operand in operands]
            if values[0] is not True:
                raise FaultError("panic" if name == "panic" else "assertion-failed")
            return None
        if name == "type":
            value = self.observe(operands[0])
            named = value.type if isinstance(value, Content) else operands[0].resolved_type
            return sequence_of(named.full_name if named else "none")
        if name == "sizeof":
            return layout_of(call.signature.type_arguments[0]).size
        if name == "is_null":
            return self.value(call.receiver) == NULL
        if name in INTRINSICS:
            return to_number(INTRINSICS[name](*map(self.value, operands)), type)
        if name == "@copy":
            return self.lifetimes.copy(self.prepare(call.receiver)()[0])
        if name in OPERATIONS:
            return self._operate(name, operands, type)
        if types.is_view(call.receiver.resolved_type):
            return self.consume(call.receiver, (lambda view: view.length) if name == "len" else self.contents)
        lookup, arguments = self.prepare(call.receiver), self.values(call.arguments)
        cell, holders = lookup()
        held = borrow(holders)
        result = self.call_native_method(name, cell, arguments, call.receiver.resolved_type)
        give_back(held)
        return result

    def call_native_method(self, name, cell, arguments, type):
        if name in ("@release", "clear"):
            return self.lifetimes.release(exchange(cell, zero(type)))
        cells = cell.value.cells
        if name == "len":
            return len(cells)
        if name == "is_empty":
            return not cells
        if name in ("unwrap", "expect"):
            if not cells:
                raise FaultError("unwrap-none")
            if types.is_result(type) and cell.value.number:
                raise FaultError("unwrap-error")
            return self.lifetimes.copy(cells[0])
        if isinstance(cell.value, Table):
            return self._call_map_method(name, cell.value, arguments)
        if isinstance(cell.value, Struct):
            return self.contents(cell.value)
        adds = name in ("insert", "push_front", "push_back")
        index = 0 if name.endswith("front") else len(cells) - (not adds) if name.endswith("back") else arguments[0]
        if not 0 <= index < len(cells) + adds:
            raise FaultError("index-out-of-range")
        cell.value.require_unborrowed()
        return cells.insert(index, Cell(arguments[-1])) if adds else self.lifetimes.release(cells.pop(index).value)

    def _call_map_method(self, name, table, arguments):
        if name in ("keys", "to_array"):
            return sequence_of(table.copied_keys())
        if name == "values":
            return Sequence(self.lifetimes.copy(Cell(table)).cells)
        entry = table.find(arguments[0])
        if name == "has":
            return entry is not None
        if name == "add":
            self.insert(table, arguments[0], None)
            return entry is None
        if name == "get":
            return Variant(1, [Cell(self.lifetimes.copy(entry))]) if entry else Variant(0, [])
        return entry and self.lifetimes.release(table.remove(entry))

    def _operate(self, name, operands, type):
        left_type = operands[0].resolved_type
        if type is types.BOOL and (types.is_view(left_type) or isinstance(zero(left_type), Holder)):
            left, right = (Cell(self.observe(operand)) for operand in operands)
            if name in ("@eq", "@neq"):
                return self.lifetimes.equal(left, right) == (name == "@eq")
            if isinstance(left_type, types.TupleType):
                return OPERATIONS[name](self.lifetimes.order(left, right), 0)
            return OPERATIONS[name](*([cell.value for cell in one.value.cells] for one in (left, right)))
        held = [
            self.release_later(Cell(self.consume(one, self.contents))) if one.resolved_type.is_view else self.hold(one)
            for one in operands
        ]
        values = list(map(take, held))
        if isinstance(values[0], Sequence):
            return Sequence(values[0].cells[::-1] if name == "@neg" else values[0].cells + values[1].cells)
        if name in ("@shl", "@shr"):
            values[1] %= type.bits
        result = OPERATIONS[name](*values)
        if result is None:
            raise FaultError("division-by-zero")
        return result if type is types.BOOL else to_number(result, type)
