"""The reference interpreter's built-in functions, operators and methods."""

import math

from tests.generated.lifetimes import zero
from tests.generated.memory import (
    Cell,
    Content,
    FaultError,
    Sequence,
    Table,
    Variant,
    borrow,
    exchange,
    give_back,
    sequence_of,
)
from tests.generated.raw_memory import NULL, layout_of
from xero_core.sema.constants.arithmetic import OPERATIONS, to_number
from xero_core.sema.model import types
from xero_core.sema.resolve.members import has_payloads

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
        lookup, arguments = self.prepare(call.receiver), [self.value(argument) for argument in call.arguments]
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
        if name == "unwrap":
            if not cells:
                raise FaultError("unwrap-none")
            return self.lifetimes.copy(cells[0])
        if isinstance(cell.value, Table):
            return self._call_map_method(name, cell.value, arguments)
        adds = name in ("insert", "push_front", "push_back")
        index = 0 if name.endswith("front") else len(cells) - (not adds) if name.endswith("back") else arguments[0]
        if not 0 <= index < len(cells) + adds:
            raise FaultError("index-out-of-range")
        cell.value.require_unborrowed()
        return cells.insert(index, Cell(arguments[-1])) if adds else self.lifetimes.release(cells.pop(index).value)

    def _call_map_method(self, name, table, arguments):
        if name == "keys":
            return sequence_of(table.copied_keys())
        if name == "values":
            return Sequence(self.lifetimes.copy(Cell(table)).cells)
        entry = table.find(arguments[0])
        if name == "has":
            return entry is not None
        if name == "get":
            return Variant(1, [Cell(self.lifetimes.copy(entry))]) if entry else Variant(0, [])
        return entry and self.lifetimes.release(table.remove(entry))

    def _operate(self, name, operands, type):
        left_type = operands[0].resolved_type
        if type is types.BOOL and (types.element_type(left_type) or has_payloads(left_type)):
            left, right = (Cell(self.observe(operand)) for operand in operands)
            if name in ("@eq", "@neq"):
                return self.lifetimes.equal(left, right) == (name == "@eq")
            return OPERATIONS[name](*([cell.value for cell in one.value.cells] for one in (left, right)))
        values = [
            self.consume(one, self.contents) if types.is_view(one.resolved_type) else self.value(one)
            for one in operands
        ]
        if isinstance(values[0], Sequence):
            return Sequence(values[0].cells[::-1] if name == "@neg" else values[0].cells + values[1].cells)
        if name in ("@shl", "@shr"):
            values[1] %= type.maximum.bit_length() + 1
        result = OPERATIONS[name](*values)
        if result is None:
            raise FaultError("division-by-zero")
        return result if type is types.BOOL else to_number(result, type)
