"""Making, copying, releasing, comparing and printing values, with the user's special methods."""

from tests.generated.memory import Cell, FunctionValue, Sequence, Struct, View, borrow, give_back, sequence_of
from xero_core.sema import types
from xero_core.sema.members import field_type, fields_of, special_methods, variants_of
from xero_core.sema.values import RangeValue


def zero(type):
    if isinstance(type, types.StructType):
        return Struct(type, [Cell(zero(field_type(field))) for field in fields_of(type)])
    if type is types.STRING or types.is_array(type):
        return Sequence([])
    if types.is_range(type):
        return RangeValue(zero(type.element), zero(type.element) + 1, zero(type.element), False)
    if isinstance(type, types.FunctionType):
        return FunctionValue(None, {})
    return {types.BOOL: False, types.CHAR: "\0", types.F32: 0.0, types.F64: 0.0}.get(type, 0)


def from_constant(value, type):
    if isinstance(type, types.StructType):
        fields = zip(value, map(field_type, fields_of(type)), strict=True)
        return Struct(type, [Cell(from_constant(*field)) for field in fields])
    if type is types.STRING or types.is_array(type):
        return sequence_of([from_constant(element, types.element_type(type)) for element in value])
    return value


class Lifetimes:
    def __init__(self, call, write):
        self.call = call
        self.write = write

    def copy(self, cell):
        value = cell.value
        if isinstance(value, Struct):
            if method := special_methods(value.type).copy:
                return self.call(method, cell, [])
            return Struct(value.type, [Cell(self.copy(one)) for one in value.cells])
        if isinstance(value, Sequence):
            held = borrow([value])
            copied = sequence_of([self.copy(one) for one in value.cells])
            give_back(held)
            return copied
        if isinstance(value, View):
            return View(value.owner, value.offset, value.length)
        if isinstance(value, FunctionValue):
            value.owners += 1
        return value

    def release(self, value):
        if isinstance(value, Struct):
            if method := special_methods(value.type).release:
                self.call(method, Cell(value), [])
            self.release_all(reversed(value.cells))
        elif isinstance(value, Sequence):
            value.require_unborrowed()
            self.release_all(value.cells)
        elif isinstance(value, View):
            give_back(value.held)
        elif isinstance(value, FunctionValue):
            value.owners -= 1
            if not value.owners:
                captures = [cell.value for cell in reversed(value.captures.values())]
                self.release_all([one.owner if isinstance(one, View) else Cell(one) for one in captures])

    def release_all(self, cells):
        for cell in cells:
            self.release(cell.value)

    def equal(self, left, right):
        if isinstance(left.value, Struct):
            method = special_methods(left.value.type).equals
            by_reference = isinstance(method.parameters[0], types.ReferenceType)
            return self.call(method, left, [right if by_reference else Cell(self.copy(right))])
        if isinstance(left.value, Sequence):
            ours, theirs = left.value.cells, right.value.cells
            return len(ours) == len(theirs) and all(map(self.equal, ours, theirs))
        return left.value == right.value

    def print(self, value, type):
        if method := special_methods(type).print:
            self.call(method, Cell(value), [])
        elif isinstance(value, Struct):
            labelled = [(f"{field.name} = ", field_type(field)) for field in fields_of(type)]
            self._print_list(
                f"{type} {{ " if labelled else f"{type} {{", value.cells, labelled, " }" if labelled else "}"
            )
        elif types.owning_type(type) is types.STRING:
            self.write("".join(cell.value for cell in value.cells))
        elif isinstance(value, Sequence):
            self._print_list("[", value.cells, [("", type.element)] * len(value.cells), "]")
        else:
            self.write(_plain_text(value, type))

    def _print_list(self, opening, cells, labelled, closing):
        self.write(opening)
        for index, (cell, (label, type)) in enumerate(zip(cells, labelled, strict=True)):
            self.write(", " + label if index else label)
            self.print(cell.value, type)
        self.write(closing)


def _plain_text(value, type):
    if isinstance(type, types.EnumType):
        return variants_of(type)[value].full_name
    if isinstance(type, types.FunctionType):
        return type.full_name.removeprefix("fn")
    if isinstance(value, RangeValue):
        return (
            f"[{' : '.join(_plain_text(bound, type.element) for bound in value[:3])}{']' if value.is_closed else ')'}"
        )
    return f"{value:.6f}" if isinstance(value, float) else str(value).lower() if type is types.BOOL else str(value)
