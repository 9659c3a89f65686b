"""A struct's layout in words, from the layout that code generation uses."""

from xero_core.sema.layout import Layouts
from xero_core.sema.model.symbols import Field
from xero_core.sema.model.types import NONE, BaseNominalType, NominalType, ReferenceType, StructType, Type
from xero_core.sema.semantics import fields_of, has_usable_size, held_types


class StructLayout:
    def __init__(self, type: StructType) -> None:
        layouts = Layouts()
        self._layout = layouts.of(type)
        parts = self._layout.parts
        self._sizes = [layouts.of(part.type).size for part in parts]
        self._ends = [part.offset for part in parts[1:]] + [self._layout.size]
        self._indices = {field: index for index, field in enumerate(fields_of(type))}

    def summary(self) -> str:
        size, alignment, _ = self._layout
        padding = size - sum(self._sizes)
        return f"Size {_bytes(size)}, alignment {alignment}, padding {padding}."

    def place_of(self, field: Field) -> str:
        """The field's offset, size and padding. Empty for a repeated field, which is no part of the struct."""
        index = self._indices.get(field)
        if index is None:
            return ""
        offset, size = self._layout.parts[index].offset, self._sizes[index]
        padding = self._ends[index] - offset - size
        return f"offset {offset}, size {size}" + (f", then padding {padding}" if padding else "")


def layout_of(type: NominalType) -> StructLayout | None:
    """The layout of a struct of the user's. None for any other type, and if it is generic or has an error."""
    if not isinstance(type, StructType) or type.symbol.module.declares_builtins or not has_usable_size(type):
        return None
    held: list[Type] = [type]
    for whole in held:
        if whole.is_vague or whole is NONE or isinstance(whole, ReferenceType):
            return None
        if isinstance(whole, BaseNominalType):
            held += [part for part in dict.fromkeys(held_types(whole)) if part not in held]
    return StructLayout(type)


def _bytes(count: int) -> str:
    return "1 byte" if count == 1 else f"{count} bytes"
