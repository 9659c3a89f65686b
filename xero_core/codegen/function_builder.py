"""A function being written, with typed access to memory.

Each access carries a type-based alias tag, with two levels. The first is what is accessed: an `i32`, or the length of
an `array[=i32=]`. The second, if it is known, is its home: a variable, an element, or one field of one struct. So
writing an element never makes LLVM load a length again, or a field.

A `ptr` converts to any type, and a reference can lead behind one. So in a program that reads through one, all values
share a tag, and only the parts of built-in records keep theirs.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final, NamedTuple

from xero_core.codegen import characters
from xero_core.codegen.ir import FALSE, FunctionWriter, Value, encoded, i64
from xero_core.sema import layout
from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    F32,
    F64,
    NONE,
    STRING,
    FixedArrayType,
    IntegerType,
    StructType,
    TupleType,
    Type,
    is_pointer,
)
from xero_core.sema.resolve.members import has_payloads

if TYPE_CHECKING:
    from xero_core.codegen.output import Output

_REGISTER_TYPES: Final[dict[Type, str]] = {BOOL: "i1", F32: "float", F64: "double", layout.POINTER: "ptr"}
_LARGEST_MOVED_BY_PARTS: Final = 128
_LENGTH_RANGE: Final = f", !range !{{i64 0, i64 {1 << 56}}}"

ELEMENT: Final = "element"
CALL_LIST: Final = "call list"


class Address(NamedTuple):
    pointer: Value
    type: Type
    home: str = ""
    record: tuple[Type, int] | None = None
    """Set for a part of a built-in record, which no reference can name."""
    position: Value | None = None
    """Set for a character of the string at `pointer`, which can only be loaded and stored: see `characters.py`."""


def register_type(type: Type) -> str:
    """How a scalar is held, or anything else passed."""
    if type is NONE:
        return "void"
    if isinstance(type, IntegerType):
        return f"i{type.bits}"
    return _REGISTER_TYPES.get(type, "i32") if layout.is_scalar(type) and not is_pointer(type) else "ptr"


class FunctionBuilder(FunctionWriter):
    def __init__(self, output: Output) -> None:
        super().__init__()
        self.output = output
        self.layout = output.program.types.layout
        self.facts = output.program.types.facts
        self.is_optimised = output.options.optimize
        self.site = Value("i64", "%site")
        """Where a fault is to be placed."""
        self.inlined_sites: list[Value] = []
        """In code that a pass has written out in place of calls: the sites of those, outermost first, and its own."""
        self.also_needs: list[str] = []
        """Symbols that the program must have, although this function does not mention them."""
        self.prints_debug_form = False
        """Whether `values.print_value` quotes texts and writes floats in full, at every depth."""

    def runtime(self, name: str, *arguments: Value) -> Value:
        """Call a function of `runtime/`, or one that it declares."""
        return self.call(self.output.runtime.result_of(name), f"@{name}", *arguments)

    def write_text(self, text: str) -> None:
        data = encoded(text.replace("\0", ""))
        if len(data) == 1:
            self.runtime("xero.write_byte", Value("i8", str(data[0])))
        elif data:
            self.runtime("xero.write", self.output.data.raw(data), i64(len(data)))

    def unlikely(self, condition: Value) -> Value:
        return self.call("i1", "@llvm.expect.i1", condition, FALSE) if self.is_optimised else condition

    # Addresses

    def scratch(self, type: Type, hint: str = "") -> Address:
        size, alignment, _ = self.layout(type)
        storage = register_type(type) if layout.is_scalar(type) and type is not BOOL else f"[{size} x i8]"
        return Address(self.alloca(storage, alignment, hint), type, "variable")

    def part(self, whole: Address, index: int) -> Address:
        part = self.layout(whole.type).parts[index]
        pointer = self.offset(whole.pointer, part.offset)
        if isinstance(whole.type, StructType | TupleType | layout.FieldsType):
            return Address(pointer, part.type, f"{whole.type}.{part.name}")
        return Address(pointer, part.type, whole.home, (whole.type, index))

    def element(self, data: Value, type: Type, index: Value) -> Address:
        pointer = self.value("ptr", f"getelementptr inbounds [{self.layout(type).size} x i8], {data}, {index}")
        return self.element_at(pointer, type)

    def element_at(self, pointer: Value, type: Type) -> Address:
        return Address(pointer, type, ELEMENT)

    def character(self, string: Address, index: Value) -> Address:
        return Address(string.pointer, CHAR, string.home, position=index)

    def data_of(self, sequence: Address) -> Value:
        """Where the elements of a sequence, a map or a fixed array begin."""
        return sequence.pointer if isinstance(sequence.type, FixedArrayType) else self.get(sequence, layout.DATA)

    def length_of(self, sequence: Address) -> Value:
        type = sequence.type
        return i64(type.length) if isinstance(type, FixedArrayType) else self.get(sequence, layout.LENGTH)

    def size_of(self, type: Type, count: Value) -> Value:
        return self.binary("mul nuw nsw", count, i64(self.layout(type).size))

    # Access

    def load(self, source: Address) -> Value:
        if source.position:
            return characters.load(self, Address(source.pointer, STRING, source.home), source.position)
        tag = self._tag(source)
        if source.type is BOOL:
            return self.cast("trunc nuw", self.value("i8", f"load i8, {source.pointer}{tag}"), "i1")
        type = register_type(source.type)
        if tag and source.record and source.record[1] == layout.LENGTH and layout.is_sequence(source.record[0]):
            tag += _LENGTH_RANGE
        return self.value(type, f"load {type}, {source.pointer}{tag}")

    def store(self, target: Address, value: Value) -> None:
        if target.position:
            characters.store(self, Address(target.pointer, STRING, target.home), target.position, value)
            return
        if target.type is BOOL:
            value = self.cast("zext", value, "i8")
        self.do(f"store {value}, {target.pointer}{self._tag(target)}")

    def get(self, whole: Address, index: int) -> Value:
        return self.load(self.part(whole, index))

    def set(self, whole: Address, index: int, value: Value) -> None:
        self.store(self.part(whole, index), value)

    def increase(self, counter: Address, amount: int) -> Value:
        total = self.binary("add nsw", self.load(counter), i64(amount))
        self.store(counter, total)
        return total

    def move(self, target: Address, source: Address | Value) -> None:
        """Copy the bytes of a value."""
        if isinstance(source, Value):
            self.store(target, source)
        elif layout.is_scalar(target.type):
            self.store(target, self.load(source))
        elif self.is_handled_by_parts(target.type):
            for index in range(len(self.layout(target.type).parts)):
                self.move(self.part(target, index), self.part(source, index))
        else:
            self.copy_bytes(target.pointer, source.pointer, i64(self.layout(target.type).size))

    def is_handled_by_parts(self, type: Type) -> bool:
        """Whether to move or zero part by part, which gives the optimiser alias tags. An enum's parts overlap."""
        has_parts = not has_payloads(type) and not isinstance(type, FixedArrayType)
        return self.is_optimised and has_parts and self.layout(type).size <= _LARGEST_MOVED_BY_PARTS

    def copy_bytes(self, target: Value, source: Value, size: Value, intrinsic: str = "memcpy") -> None:
        self.do(f"call void @llvm.{intrinsic}.p0.p0.i64({target}, {source}, {size}, i1 false)")

    @contextmanager
    def touching_only(self, scalars: Address) -> Iterator[None]:
        """The instruction written meanwhile reaches no memory of the program's but values like these."""
        usual = self.suffix
        self.suffix += self._tag(scalars) if layout.is_scalar(scalars.type) else ""
        yield
        self.suffix = usual

    def _tag(self, address: Address) -> str:
        return self.output.alias_tag(self._as_tagged(address)) if self.is_optimised else ""

    def _as_tagged(self, address: Address) -> Address:
        is_punnable = self.output.program.reads_raw_memory and address.record is None and address.home != CALL_LIST
        return Address(address.pointer, NONE) if is_punnable else address
