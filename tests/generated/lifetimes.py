"""Making, copying, releasing and comparing values, with the user's special methods."""

from tests.generated.memory import (
    Cell,
    Content,
    FunctionValue,
    Holder,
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
    own_methods,
    payload_types,
    special_methods,
    variants_of,
)

_RECORDS = types.StructType | types.TupleType | types.FixedArrayType


def part_types(type):
    """The types of the parts of a struct, tuple or fixed array."""
    if isinstance(type, types.StructType):
        return [field_type(field, type) for field in fields_of(type)]
    return [type.element] * type.length if isinstance(type, types.FixedArrayType) else type.parts


def zero(type, unfinished=()):
    """None if it needs the zero of one of the `unfinished` enums."""
    if isinstance(type, _RECORDS):
        parts = [zero(part, unfinished) for part in part_types(type)]
        return None if None in parts else Struct(type, list(map(Cell, parts)))
    if has_payloads(type):
        for number, variant in enumerate(() if type in unfinished else variants_of(type)):
            payloads = [zero(payload, (*unfinished, type)) for payload in payload_types(variant, type)]
            if None not in payloads:
                return Variant(number, list(map(Cell, payloads)))
        return None
    if isinstance(type, types.TraitType):
        return Content(None, Cell(None))
    if types.has_keys(type):
        return Table([], [])
    if type is types.STRING or types.is_array(type):
        return Sequence([])
    if types.is_range(type):
        return RangeValue(zero(type.element), zero(type.element) + 1, zero(type.element), False)
    if isinstance(type, types.FunctionType):
        return FunctionValue(None, {})
    return {types.BOOL: False, types.CHAR: "\0", types.F32: 0.0, types.F64: 0.0}.get(type, 0)


def from_constant(value, type):
    if isinstance(type, _RECORDS):
        fields = zip(value, part_types(type), strict=True)
        return Struct(type, [Cell(from_constant(*field)) for field in fields])
    if has_payloads(type):
        payloads = zip(value.payloads, payload_types(variants_of(type)[value.number], type), strict=True)
        return Variant(value.number, [Cell(from_constant(*payload)) for payload in payloads])
    if isinstance(type, types.TraitType | types.FunctionType):
        return zero(type)
    if types.is_set(type):
        return Table([Cell(None) for _ in value], [from_constant(key, type.element) for key in value])
    if types.is_map(type):
        cells = [Cell(from_constant(one, type.element)) for _, one in value]
        return Table(cells, [from_constant(key, type.parts[0]) for key, _ in value])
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
        if isinstance(value, Holder):
            value.require_unborrowed()
        if isinstance(value, Struct):
            if method := special_methods(value.type).release:
                self.call(method, Cell(value), [])
            self.release_all(value.cells if isinstance(value.type, types.FixedArrayType) else reversed(value.cells))
        elif isinstance(value, Variant):
            self.release_all(reversed(value.cells))
        elif isinstance(value, Content):
            self.release(value.cell.value)
        elif isinstance(value, Sequence | Table):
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
        if isinstance(left.value, Struct) and (method := special_methods(left.value.type).equals):
            return self._compare_with(method, left, right)
        if isinstance(left.value, Variant) and left.value.number != right.value.number:
            return False
        if isinstance(left.value, Holder):
            ours, theirs = left.value.cells, right.value.cells
            return len(ours) == len(theirs) and all(map(self.equal, ours, theirs))
        return left.value == right.value

    def order(self, left, right):
        """For two tuples: -1 if the left one is less, 1 if the right one is, and 0 if no part decides."""
        for ours, theirs, type in zip(left.value.cells, right.value.cells, left.value.type.parts, strict=True):
            if isinstance(type, types.TupleType):
                # Its parts count as this tuple's own, so that none is compared a second time.
                if order := self.order(ours, theirs):
                    return order
            elif self._is_less(ours, theirs, type):
                return -1
            elif self._is_less(theirs, ours, type):
                return 1
        return 0

    def _is_less(self, left, right, type):
        if isinstance(type, types.BaseNominalType):
            method = next(one for one in own_methods(type, "@lt") if types.value_type(one.parameters[0]) is type)
            return self._compare_with(method, left, right)
        if type is types.STRING:
            return [cell.value for cell in left.value.cells] < [cell.value for cell in right.value.cells]
        return left.value < right.value

    def _compare_with(self, method, left, right):
        by_reference = isinstance(method.parameters[0], types.ReferenceType)
        return self.call(method, left, [right if by_reference else Cell(self.copy(right))])
