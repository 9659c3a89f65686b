"""Making, copying, releasing and comparing values, with the user's special methods."""

from tests.generated.memory import (
    Cell,
    Content,
    FunctionValue,
    Sequence,
    Struct,
    Table,
    Variant,
    View,
    borrow,
    give_back,
    sequence_of,
)
from xero_core.sema.model import types
from xero_core.sema.model.values import RangeValue
from xero_core.sema.resolve.members import (
    field_type,
    fields_of,
    has_payloads,
    payload_types,
    special_methods,
    variants_of,
)


def zero(type):
    if isinstance(type, types.StructType):
        return Struct(type, [Cell(zero(field_type(field, type))) for field in fields_of(type)])
    if has_payloads(type):
        return Variant(0, [Cell(zero(payload)) for payload in payload_types(variants_of(type)[0], type)])
    if isinstance(type, types.TraitType):
        return Content(None, Cell(None))
    if types.is_map(type):
        return Table([], [])
    if type is types.STRING or types.is_array(type):
        return Sequence([])
    if types.is_range(type):
        return RangeValue(zero(type.element), zero(type.element) + 1, zero(type.element), False)
    if isinstance(type, types.FunctionType):
        return FunctionValue(None, {})
    return {types.BOOL: False, types.CHAR: "\0", types.F32: 0.0, types.F64: 0.0}.get(type, 0)


def from_constant(value, type):
    if isinstance(type, types.StructType):
        fields = zip(value, [field_type(field, type) for field in fields_of(type)], strict=True)
        return Struct(type, [Cell(from_constant(*field)) for field in fields])
    if has_payloads(type):
        payloads = zip(value.payloads, payload_types(variants_of(type)[value.number], type), strict=True)
        return Variant(value.number, [Cell(from_constant(*payload)) for payload in payloads])
    if isinstance(type, types.TraitType | types.FunctionType) or types.is_map(type):
        return zero(type)
    if type is types.STRING or types.is_array(type):
        return sequence_of([from_constant(element, types.element_type(type)) for element in value])
    return value


class Lifetimes:
    def __init__(self, call):
        self.call = call

    def copy(self, cell):
        value = cell.value
        if isinstance(value, Struct):
            if method := special_methods(value.type).copy:
                return self.call(method, cell, [])
            return Struct(value.type, [Cell(self.copy(one)) for one in value.cells])
        if isinstance(value, Variant):
            return Variant(value.number, [Cell(self.copy(one)) for one in value.cells])
        if isinstance(value, Content):
            return Content(value.type, Cell(self.copy(value.cell)))
        if isinstance(value, Sequence | Table):
            held = borrow([value])
            cells = [Cell(self.copy(one)) for one in value.cells]
            give_back(held)
            return Table(cells, value.copied_keys()) if isinstance(value, Table) else Sequence(cells)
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
        elif isinstance(value, Variant):
            self.release_all(reversed(value.cells))
        elif isinstance(value, Content):
            value.require_unborrowed()
            self.release(value.cell.value)
        elif isinstance(value, Sequence | Table):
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
        if isinstance(left.value, Variant) and left.value.number != right.value.number:
            return False
        if isinstance(left.value, Sequence | Variant):
            ours, theirs = left.value.cells, right.value.cells
            return len(ours) == len(theirs) and all(map(self.equal, ours, theirs))
        return left.value == right.value
