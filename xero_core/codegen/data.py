"""Global data: texts, literals, constants and top-level variables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final

from xero_core.codegen import characters, definitions
from xero_core.codegen.definitions import Definition, Sharing, digest_of
from xero_core.codegen.function_builder import register_type
from xero_core.codegen.ir import NULL, Value, encoded, float_text, i64, quoted
from xero_core.codegen.packing import packed_elements
from xero_core.codegen.symbols import spelt
from xero_core.mir.operands import Static, Storage
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.sema import layout
from xero_core.sema.model import values
from xero_core.sema.model.types import (
    BOOL,
    I32,
    FixedArrayType,
    FloatType,
    IntegerType,
    Type,
    has_keys,
    is_map,
    is_pointer,
    is_range,
)
from xero_core.sema.resolve.members import has_payloads

if TYPE_CHECKING:
    from xero_core.codegen.debug import DebugInfo

_LONGEST_COPIED: Final = 4_000
"""In characters of IR. Longer data is defined in one part of the program alone."""
_MOST_SPELT_OUT: Final = 64
"""The most elements that are written one by one, for a reader of the IR. LLVM reads bytes much faster."""
_LONGEST_READABLE_TEXT: Final = 4_000


def scalar_constant(type: Type, value: values.Value) -> Value:
    if isinstance(value, str):
        return Value("i32", str(ord(value)))
    assert isinstance(value, int | float)
    if is_pointer(type):
        return NULL
    if type is BOOL:
        return Value("i1", "true" if value else "false")
    return Value(register_type(type), float_text(value) if isinstance(type, FloatType) else str(int(value)))


def bytes_constant(data: bytes) -> Value:
    return Value(f"[{len(data)} x i8]", 'c"\\' + data.hex("\\") + '"')


class Data:
    """All but a variable is named by its content, so its name is the same after an edit."""

    def __init__(self, types: TypeTable, add: Callable[[Definition], None]) -> None:
        self.variables: dict[Static, str] = {}
        """The symbol of each top-level variable."""
        self.maps: dict[str, Type] = {}
        """The headers of the maps and sets here. Their keys cannot be hashed until the program has drawn its seed."""
        self.with_blocks: dict[str, Type] = {}
        """The constants that have elements or boxes, and on which a special method may run: see `constants.py`."""
        self._types = types
        self._add = add
        self._known: dict[bytes | Static, Value] = {}
        self._owner = ""
        """The name of the constant that is being written. It shares nothing that may change with any other."""
        self._headers: list[str] = []

    def forget(self) -> None:
        self._known = {}

    def raw(self, data: bytes) -> Value:
        if data not in self._known:
            is_short = len(data) <= _LONGEST_READABLE_TEXT
            contents = Value(f"[{len(data)} x i8]", f"c{quoted(data)}") if is_short else bytes_constant(data)
            self._known[data] = self._define("unnamed_addr constant", contents, 1, Sharing.COPIED, ())
        return self._known[data]

    def c_string(self, text: str) -> Value:
        return self.raw(encoded(text) + b"\0")

    def c_strings(self, texts: list[str]) -> Value:
        return self._unnamed("constant", _array([self.c_string(text) for text in texts]), 8, False)

    def static(self, static: Static) -> Value:
        if static.storage is Storage.VARIABLE:
            return Value("ptr", self.variables[static])
        facts = self._types.facts(static.type)
        if static not in self._known:
            self._owner, self._headers = spelt((static.symbol and static.symbol.full_name, static.type)), []
            may_change = bool(facts.specials) or any(
                self._types.methods_run(inner, Special.LESS) for inner in facts.contained
            )
            contents = self._initializer(static.type, static.value, may_change)
            # Even a literal is writable: with its copy skipped, a borrow may be counted in it.
            sharing = Sharing.ONCE if may_change or len(contents.text) > _LONGEST_COPIED else Sharing.COPIED
            mentions = [*definitions.mentions_in(contents.text), *self._headers]
            self._known[static] = self._define("global", contents, 8, sharing, mentions)
            if may_change and facts.has_sequence and static.storage is Storage.CONSTANT:
                self.with_blocks[self._known[static].text] = static.type
        return self._known[static]

    def define_variable(self, variable: Static, debug: DebugInfo | None) -> None:
        if self._types.zero_may_allocate(variable.type):
            # Its boxes must be on the heap, so it gets its zero when the program starts.
            type, text = _padding(self._types.layout(variable.type).size)[0]
        else:
            type, text = self._initializer(variable.type, variable.value, True)
        # A pass gives a value only to a variable that nothing changes.
        kind, sharing = ("global", Sharing.ONCE) if variable.value is None else ("constant", Sharing.COPIED)
        rest = f"{text}, align 8{debug.attachment(variable) if debug else ''}"
        self._add(definitions.data(self.variables[variable], kind, type, rest, sharing, definitions.mentions_in(text)))

    def _unnamed(self, kind: str, contents: Value, alignment: int, may_change: bool) -> Value:
        sharing = Sharing.ONCE if may_change or len(contents.text) > _LONGEST_COPIED else Sharing.COPIED
        return self._define(
            f"unnamed_addr {kind}", contents, alignment, sharing, definitions.mentions_in(contents.text)
        )

    def _define(
        self, kind: str, contents: Value, alignment: int, sharing: Sharing, mentions: Sequence[str], role: str = ""
    ) -> Value:
        """Equal data of one owner and `role` is defined once."""
        owner = "" if kind.endswith("constant") else self._owner + role
        digest = digest_of(f"{owner} {kind} {contents} {alignment} {sharing.name}", 10)
        symbol = f'@"data {digest}"'
        definition = definitions.data(
            symbol, kind, contents.type, f"{contents.text}, align {alignment}", sharing, mentions
        )
        self._add(definition)
        return Value("ptr", symbol)

    def _initializer(self, type: Type, value: values.Value | None, is_writable: bool) -> Value:
        """The constant that holds `value` in memory, or the type's zero for None."""
        if layout.is_scalar(type):
            return Value("i8", str(int(bool(value)))) if type is BOOL else self._scalar(type, value)
        size, _, parts = self._types.layout(type)
        if is_range(type):
            value = value or values.RangeValue(0, 1, 0, False)
        if not value and not self._types.zero_has_steps(type):
            return Value(f"[{size} x i8]", "zeroinitializer")
        if layout.is_sequence(type):
            assert isinstance(value, str | tuple)
            return self._sequence(layout.element_of(type), value, is_writable)
        if isinstance(type, FixedArrayType):
            assert value is None or isinstance(value, tuple)
            return self._elements(type.element, value or (None,) * type.length, is_writable)
        if isinstance(type, layout.BoxType):
            block = self._initializer(type.parts[0], value, is_writable)
            return self._unnamed("global", block, self._types.layout(type.parts[0]).alignment, is_writable)
        if has_keys(type):
            return self._map(type, value, is_writable)
        if has_payloads(type):
            number, payloads = (value.number, value.payloads) if isinstance(value, values.VariantValue) else (0, ())
            parts, value = (parts[layout.VARIANT], parts[layout.FIRST_PAYLOADS + number]), (number, payloads)
        assert value is None or isinstance(value, tuple)
        pieces, end = [], 0
        for index, part in enumerate(parts):
            pieces += _padding(part.offset - end)
            pieces.append(self._initializer(part.type, value[index] if value else None, is_writable))
            end = part.offset + self._types.layout(part.type).size
        return _packed(pieces + _padding(size - end))

    def _scalar(self, type: Type, value: values.Value | None) -> Value:
        return Value(register_type(type), "zeroinitializer") if value is None else scalar_constant(type, value)

    def _sequence(self, element: Type, items: str | tuple[values.Value, ...], is_writable: bool) -> Value:
        """A constant string or array. Its capacity is zero, which marks its elements as static."""
        shift, alignment = characters.NARROW, self._types.layout(element).alignment
        if not isinstance(items, str):
            contents = self._elements(element, items, is_writable)
        elif items.isascii():
            contents, alignment = bytes_constant(items.encode()), 1
        else:
            contents, shift = bytes_constant(items.encode("utf-32-le", "surrogatepass")), characters.WIDE
        kind = "global" if is_writable or self._types.facts(element).has_sequence else "constant"
        data = self._unnamed(kind, contents, alignment, is_writable)
        return _packed([data, i64(len(items)), i64(0), shift, i64(0)])

    def _elements(self, element: Type, items: Sequence[values.Value | None], is_writable: bool) -> Value:
        if isinstance(element, IntegerType) and not any(items):
            return _padding(len(items) * self._types.layout(element).size)[0]
        facts = self._types.facts(element)
        if len(items) > _MOST_SPELT_OUT and items[0] is not None and not (facts.has_sequence or facts.has_function):
            data = packed_elements(self._types, element, items)
            return bytes_constant(data) if data.strip(b"\0") else _padding(len(data))[0]
        pieces = [self._initializer(element, item, is_writable) for item in items]
        return _array(pieces) if layout.is_scalar(element) else _packed(pieces)

    def _map(self, type: Type, items: Any, is_writable: bool) -> Value:
        """A constant map or set, laid out as `types/map.py` says, but with no hash or link yet."""
        entry, capacity = self._types.entry_of(type), 1 << (len(items) - 1).bit_length()
        rows = items if is_map(type) else [(key,) for key in items]
        entries = self._elements(entry, [(0, 0, *row) for row in rows], is_writable)
        spare = (capacity - len(items)) * self._types.layout(entry).size
        buckets = capacity * layout.BUCKETS_PER_ENTRY * self._types.layout(I32).size
        contents = _packed([entries, *_padding(spare + buckets)])
        # Maps of two types hash the same bytes differently, so they must not share a block.
        mentions = definitions.mentions_in(contents.text)
        block = self._define("unnamed_addr global", contents, 8, Sharing.ONCE, mentions, spelt(type))
        header = _packed([block, *[i64(count) for count in (len(items), capacity, len(items), 0)]])
        self._headers.append(self._unnamed("constant", header, 8, False).text)
        self.maps[self._headers[-1]] = type
        return header


def _padding(size: int) -> list[Value]:
    return [Value(f"[{size} x i8]", "zeroinitializer")] if size else []


def _array(pieces: list[Value]) -> Value:
    return Value(f"[{len(pieces)} x {pieces[0].type}]", f"[{', '.join(map(str, pieces))}]")


def _packed(pieces: list[Value]) -> Value:
    return Value(f"<{{ {', '.join([piece.type for piece in pieces])} }}>", f"<{{ {', '.join(map(str, pieces))} }}>")
