"""The state of lowering one function, and short ways to add instructions to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Final, TypeVar

from xero_core.mir import instructions as mir
from xero_core.mir.failures import Failure
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower.catalogue import Catalogue
from xero_core.mir.lower.cleanups import Cleanups
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Referent, Register, Scalar, Slot
from xero_core.mir.spans import Anchor, CodeSpan
from xero_core.mir.steps import Tracing
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.symbols import Global, Local
from xero_core.sema.model.types import BOOL, I64, FixedArrayType, IntegerType, Type, owning_type
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.mir.lower.calls import Argument
    from xero_core.mir.lower.places import Path

_Instruction = TypeVar("_Instruction", bound=mir.Instruction)

FALSE: Final = Constant(BOOL, False)


class Builder:
    def __init__(self, catalogue: Catalogue, function: mir.Function) -> None:
        self.catalogue = catalogue
        self.facts = catalogue.types.facts
        self.function = function
        self.body = function.body
        """Where instructions go now: the function's body, or a loop's."""
        self.span = function.span
        self.cleanups = Cleanups(self)
        self.places: dict[Local | Global, Place] = {}
        self.loans: dict[Place, list[mir.Borrow]] = {}
        """The borrows that keep each temporary view valid, called its loans. The code that uses the view ends them."""
        self.references: dict[Place, Callable[[], None]] = {}
        """What ends each reference binding. Releasing one does that, and leaves the value that it names alone."""
        self.evaluated: dict[typed.Expression, Argument] = {}
        """The right operand of `a op= b`, which is evaluated before the operation is lowered."""
        self.stand_ins: dict[typed.StandIn, Argument] = {}
        self.taken_part: Slot | None = None
        """The value that a `TakenPart` stands for."""
        self.scattered: dict[Place, list[Slot]] = {}
        """The parts of each tuple that is never put together."""
        self.characters: dict[Place, mir.Locate] = {}
        """What found each element of a string."""
        self.assignment_target: Path | None = None
        """The place that a `TargetValue` stands for."""
        self.has_steps = catalogue.tracing is not Tracing.NONE and not function.is_library
        function.is_debugged = self.has_steps and catalogue.tracing is Tracing.DEBUGGER
        self.statement_span: CodeSpan | None = None
        """That of the innermost statement that has a step, and is still being lowered."""
        self.keeps_top_level_variables = False
        """Whether those that it declares outlive the function."""
        self._anchor = function.span.anchor

    def stand_in(self, syntax: nodes.Node, type: Type, argument: Argument) -> typed.StandIn:
        node = typed.StandIn(syntax, type, is_place=not isinstance(argument, Operand))
        self.stand_ins[node] = argument
        return node

    def enter(self, unit: Unit) -> None:
        """Go on to a top-level statement of `unit`."""
        self._anchor = Anchor(unit.module, unit, number=len(self.function.anchors) + 1)
        self._anchor.function = self.function
        self.function.anchors.append(self._anchor)

    def span_of(self, node: typed.Node) -> CodeSpan:
        anchor, syntax = self._anchor, node.syntax
        return CodeSpan(anchor, syntax.start - anchor.offset, syntax.end - anchor.offset)

    def declaration_of(self, variable: Local | Global) -> CodeSpan:
        anchor, name = self._anchor, variable.name_syntax
        return CodeSpan(anchor, name.start - anchor.offset, name.end - anchor.offset)

    def at(self, node: typed.Node) -> None:
        self.span = self.span_of(node)

    def emit(self, instruction: _Instruction) -> _Instruction:
        instruction.span = self.span
        self.body.append(instruction)
        return instruction

    def insert_before(self, later: mir.Instruction, instructions: Sequence[mir.Instruction]) -> None:
        for instruction in instructions:
            instruction.span = later.span
        # It is looked for from the end, which is near it as a rule.
        index = next(at for at in reversed(range(len(self.body))) if self.body[at] is later)
        self.body[index:index] = instructions

    # Places

    def part(self, whole: Place, index: int) -> Place:
        if whole in self.scattered:
            return self.scattered[whole][index]
        return PartOf(self.catalogue.types.layout(whole.type).parts[index].type, whole, index)

    def owner(self, view: Place) -> Place:
        return Referent(owning_type(view.type), view, layout.OWNER)

    def load(self, source: Place) -> Scalar:
        return self.emit(mir.Load(Register(source.type), source)).result

    def length(self, sequence_or_view: Place) -> Scalar:
        if isinstance(sequence_or_view.type, FixedArrayType):
            return Constant(I64, sequence_or_view.type.length)
        return self.load(PartOf(I64, sequence_or_view, layout.LENGTH))

    def put(self, target: Place, value: Operand) -> None:
        """Store a scalar, or move from a place."""
        if isinstance(value, Scalar):
            self.emit(mir.Store(target, value))
        else:
            assert isinstance(value, Place)
            self.emit(mir.Move(target, value))

    def move(self, target: Place, source: Place) -> None:
        """Copy the bytes. A scalar goes through a register, where the passes can follow it."""
        self.put(target, self.load(source) if layout.is_scalar(source.type) else source)

    def zeroed_slot(self, type: Type) -> Slot:
        """A slot that is zero when the function starts."""
        slot = Slot(type)
        zero = mir.Zero(slot)
        zero.span = self.function.span
        self.function.body.insert(0, zero)
        return slot

    # Scalars

    def compute(self, type: Type, operation: str, *operands: Operand) -> Scalar:
        return self.emit(mir.Compute(Register(type), operation, operands)).result

    def compare(self, left: Scalar, method: str, right: Scalar) -> Scalar:
        return self.compute(BOOL, f"number.{method}", left, right)

    def add(self, left: Scalar, right: Scalar) -> Scalar:
        return self.compute(left.type, "number.@plus", left, right)

    def convert(self, value: Scalar, type: Type) -> Scalar:
        if isinstance(value, Constant) and isinstance(value.type, IntegerType) and isinstance(type, IntegerType):
            assert isinstance(value.value, int)
            return Constant(type, type.wrap(value.value))
        return value if value.type is type else self.compute(type, Primitive.CONVERT, value)

    def negate(self, condition: Scalar) -> Scalar:
        return self.compute(BOOL, "bool.@not", condition)

    def both(self, left: Scalar, right: Scalar) -> Scalar:
        return self.compute(BOOL, "bool.@and", left, right)

    def either(self, left: Scalar, right: Scalar) -> Scalar:
        return self.compute(BOOL, "bool.@or", left, right)

    def check(self, condition: Scalar, failure: Failure, *values: Operand) -> None:
        self.emit(mir.Check(condition, failure, values))

    # Ownership

    def release(self, place: Place, is_snapshot: bool = False) -> None:
        facts = self.facts(place.type)
        if place in self.references:
            self.references[place]()
        elif is_snapshot or not facts.is_plain:
            # Even a snapshot may turn out to hold the last copy of a function value.
            hooks = self.catalogue.hooks(place.type, Special.RELEASE) if facts.has_function or not is_snapshot else ()
            self.emit(mir.Release(place, hooks, is_snapshot))

    def borrow(self, sequences: Iterable[Place], snapshot: Slot | None = None) -> list[mir.Borrow]:
        """A fixed array is passed over: its elements never move, so only what holds it is borrowed."""
        holders = [one for one in sequences if not isinstance(one.type, FixedArrayType)]
        return [self.emit(mir.Borrow(holder, snapshot)) for holder in holders]

    def end_borrows(self, borrows: list[mir.Borrow]) -> None:
        for borrow in reversed(borrows):
            self.emit(mir.EndBorrow(borrow))
