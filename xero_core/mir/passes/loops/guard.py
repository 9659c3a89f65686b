"""The code that runs before a fast loop. It computes nothing twice, and nothing that is known while compiling."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TypeVar

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Pointer, Register, Scalar, Slot
from xero_core.mir.passes.constant_folding import PLUS, folded, i64
from xero_core.mir.passes.rewriting import identity
from xero_core.mir.spans import CodeSpan
from xero_core.sema import layout
from xero_core.sema.model.types import BOOL, I64, STRING, Type

_Instruction = TypeVar("_Instruction", bound=mir.Instruction)


class Guard:
    def __init__(self, span: CodeSpan, preceding: Iterable[mir.Instruction]) -> None:
        """`preceding` is what runs before the loop, the latest first."""
        self.span = span
        self.body: list[mir.Instruction] = []
        self.failed = self.placed(mir.Label())
        self.pays = False
        """Whether the fast loop is spared something that LLVM would have left in it."""
        self.always_fails = False
        self.headers: dict[Place, Place] = {}
        """The sequence that each result of `header` stands for."""
        self._scalars: dict[Hashable, Scalar] = {}
        self._elements: dict[Hashable, Pointer] = {}
        self._header_slots: dict[Hashable, Slot] = {}
        self._required: set[Scalar] = set()
        for store in preceding:
            if type(store) is not mir.Store or not isinstance(store.target, Slot):
                break
            self._scalars.setdefault(store.target, store.value)

    def placed(self, instruction: _Instruction) -> _Instruction:
        instruction.span = self.span
        return instruction

    def emit(self, instruction: _Instruction) -> _Instruction:
        self.body.append(self.placed(instruction))
        return instruction

    def require(self, condition: Scalar) -> None:
        if isinstance(condition, Constant):
            self.always_fails |= not condition.value
        elif condition not in self._required:
            self._required.add(condition)
            self.emit(mir.JumpUnless(condition, self.failed, is_rare=True))

    def require_below(self, value: Scalar, limit: Scalar) -> None:
        self.require(self.compute(BOOL, Primitive.BELOW, value, limit))

    def require_bits(self, value: Scalar, bits: int) -> None:
        """Require that an `i64` would fit a signed integer of that width."""
        self.require_below(self.compute(I64, PLUS, value, i64(1 << bits - 1)), i64(1 << bits))

    def compute(self, type: Type, operation: str, *operands: Operand) -> Scalar:
        if result := folded(type, operation, operands):
            return result
        key = (type, operation, *map(identity, operands))
        if key not in self._scalars:
            self._scalars[key] = self.emit(mir.Compute(Register(type), operation, operands)).result
        return self._scalars[key]

    def widen(self, integer: Scalar) -> Scalar:
        return integer if integer.type is I64 else self.compute(I64, Primitive.CONVERT, integer)

    def load(self, source: Place) -> Scalar:
        key = identity(source)
        if key not in self._scalars:
            self._scalars[key] = self.emit(mir.Load(Register(source.type), source)).result
        return self._scalars[key]

    def length(self, sequence: Place) -> Scalar:
        return self.load(PartOf(I64, sequence, layout.LENGTH))

    def element(self, sequence: Place, index: Scalar) -> Pointer:
        key = identity(sequence), identity(index)
        if key not in self._elements:
            self.require_below(index, self.length(sequence))
            pointer = Pointer(layout.element_of(sequence.type))
            self._elements[key] = self.emit(mir.Locate(pointer, sequence, index, None)).result
        return self._elements[key]

    def header(self, sequence: Place) -> Place:
        """A slot that shows the same elements, and that LLVM can keep in registers."""
        key = identity(sequence)
        if key not in self._header_slots:
            header = self._header_slots[key] = Slot(sequence.type)
            self.headers[header] = sequence
            parts: list[tuple[Type, int]] = [(layout.POINTER, layout.DATA), (I64, layout.LENGTH)]
            if sequence.type is STRING:
                parts.append((I64, layout.SHIFT))
            for type, part in parts:
                self.emit(mir.Store(PartOf(type, header, part), self.load(PartOf(type, sequence, part))))
        return self._header_slots[key]
