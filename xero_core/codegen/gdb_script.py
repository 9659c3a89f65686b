"""The script that an executable carries for gdb: `gdb_printers.py`, and the shapes of the program's types."""

from __future__ import annotations

from pathlib import Path
from typing import Final

from xero_core.codegen.gdb_printers import Shape
from xero_core.codegen.ir import quoted
from xero_core.codegen.types.numbers import is_unsigned
from xero_core.mir.type_facts import TypeTable
from xero_core.sema import layout
from xero_core.sema.model import types
from xero_core.sema.model.types import BOOL, CHAR, STRING, Type
from xero_core.sema.resolve import members

_INLINE_PYTHON: Final = b"\4"


def definition(table: TypeTable, names: dict[Type, str]) -> str:
    shapes = _Shapes(table)
    numbers = {name: shapes.number_of(type) for type, name in names.items()}
    printers = Path(__file__).with_name("gdb_printers.py").read_text(encoding="utf-8")
    # All of gdb's scripts share their globals, so the printers get others.
    code = f"{printers}\nimport gdb\nregister(gdb, {shapes.all()!a}, {numbers!a})\n"
    script = _INLINE_PYTHON + f"xero-printers\nexec({code!a}, {{}})\n\0".encode()
    # Every part of the program has it, and the linker keeps one.
    data = f"weak_odr constant [{len(script)} x i8] c{quoted(script)}"
    return f'$xero.gdb_script = comdat any\n@xero.gdb_script = {data}, section ".debug_gdb_scripts", comdat'


class _Shapes:
    def __init__(self, table: TypeTable) -> None:
        self._table = table
        self._numbers: dict[Type, int] = {}
        self._types: list[Type] = []

    def number_of(self, type: Type) -> int:
        if type not in self._numbers:
            self._numbers[type] = len(self._types)
            self._types.append(type)
        return self._numbers[type]

    def all(self) -> list[Shape]:
        """The shapes by number. Their list of types grows as it is read."""
        return [{"size": self._table.layout(type).size, **self._shape(type)} for type in self._types]

    def _shape(self, type: Type) -> Shape:
        parts, number_of = self._table.layout(type).parts, self.number_of
        offsets = {part.name: part.offset for part in parts}
        match type:
            case types.IntegerType():
                return {"kind": "integer", "is_signed": not is_unsigned(type)}
            case types.FloatType():
                return {"kind": "float"}
            case types.FixedArrayType():
                return {"kind": "fixed_array", "element": number_of(type.element), "count": type.length}
            case types.EnumType():
                return {"kind": "enum", "variants": self._variants(type)}
            case types.TraitType():
                census = self._table.census
                contents = {census.number_of(one): number_of(one) for one in census.contents_of(type)}
                return {"kind": "trait", "contents": contents, **offsets}
            case types.StructType() if parts:
                labels = [f"{', ' if n else f'{_bare(type)} {{ '}{part.name} = " for n, part in enumerate(parts)]
                return self._record(labels, parts, " }")
            case types.StructType():
                return {"kind": "label", "text": f"{_bare(type)} {{}}"}
            case types.TupleType() | layout.PayloadsType():
                return self._record(["(", *[", "] * len(parts)], parts, ")")
            case layout.EntryType():
                return self._record(["", ": "], parts[layout.KEY :], "")
            case layout.BoxType():
                return {"kind": "box", "content": number_of(type.parts[0])}
        if type in (BOOL, CHAR, STRING):
            return {"kind": str(type), **offsets}
        if layout.is_scalar(type):
            return {"kind": "pointer"}
        if types.is_array(type):
            return {"kind": "array", "element": number_of(type.parts[0]), **offsets}
        if types.is_range(type):
            return {"kind": "range", "bound": number_of(type.parts[0]), **offsets}
        if types.has_keys(type):
            entry = self._table.entry_of(type)
            link, removed = self._table.layout(entry).parts[layout.NEXT].offset, layout.REMOVED % (1 << 32)
            return {"kind": "map", "entry": number_of(entry), "link": link, "removed": removed, **offsets}
        if type.is_view:
            return {"kind": "view", "viewed": number_of(types.owning_type(type)), **offsets}
        return {"kind": "label", "text": str(type)}

    def _record(self, labels: list[str], parts: tuple[layout.Part, ...], end: str) -> Shape:
        each = [(label, self.number_of(part.type), part.offset) for label, part in zip(labels, parts, strict=False)]
        return {"kind": "record", "parts": each, "end": end}

    def _variants(self, enum: types.EnumType) -> list[tuple[str, int | None, int]]:
        """The name of each variant, and the shape and the offset of its payloads."""
        names = [f"{_bare(enum)}::{variant.name}" for variant in members.variants_of(enum)]
        if layout.is_scalar(enum):
            return [(name, None, 0) for name in names]
        stored = zip(names, self._table.layout(enum).parts[layout.FIRST_PAYLOADS :], strict=False)
        return [(name, self.number_of(one.type) if one.type.parts else None, one.offset) for name, one in stored]


def _bare(type: Type) -> str:
    """A type's name without its arguments."""
    return str(type).partition("[")[0]
