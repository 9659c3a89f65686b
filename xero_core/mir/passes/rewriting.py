"""What the passes share for changing code: replacing instructions, copying them, and renaming what they mention."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any, Final, TypeVar, assert_never

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, Pointer, Register, Slot, Static

_Record = TypeVar("_Record", bound=mir.Instruction | Operand)
_Instruction = TypeVar("_Instruction", bound=mir.Instruction)

Renames = dict[Any, Any]
"""For an operand or an instruction, what to mention in its place."""

_ATOMS: Final = (Constant, Register, Slot, Pointer, Static)
"""Every other operand is a way from one of these to a place."""


def rewrite(
    body: list[mir.Instruction], replacement: Callable[[mir.Instruction], mir.Instruction | None]
) -> list[mir.Instruction]:
    """The body with its `replacement` in place of each instruction; None removes it."""
    kept = []
    for instruction in body:
        new = (
            mir.Loop(rewrite(instruction.body, replacement))
            if type(instruction) is mir.Loop
            else replacement(instruction)
        )
        if new:
            new.span = instruction.span
            kept.append(new)
    return kept


def altered(instruction: _Instruction, **fields: object) -> _Instruction:
    """A copy with other values in these fields."""
    copy = _shallow_copy(instruction)
    copy.span = instruction.span
    for name, value in fields.items():
        setattr(copy, name, value)
    return copy


def duplicate(
    body: list[mir.Instruction], renames: Renames, is_own: Callable[[Operand], bool]
) -> list[mir.Instruction]:
    """A copy of code without loops, with a new register, slot or pointer for each that `is_own`."""
    copies = [altered(instruction) for instruction in body]
    renames = {**renames, **dict(zip(body, copies, strict=True))}
    for copy in copies:
        for operand in mentioned(copy):
            if operand not in renames and isinstance(operand, Register | Slot | Pointer) and is_own(operand):
                renames[operand] = type(operand)(operand.type)
        rename(copy, renames)
    return copies


def rename(record: mir.Instruction | Operand, renames: Renames) -> None:
    for name in record.FIELDS:
        setattr(record, name, _renamed(getattr(record, name), renames))


def mentioned(value: mir.Instruction | Operand) -> Iterator[Operand]:
    """The constants, registers, slots, pointers and statics in an instruction or an operand."""
    if isinstance(value, _ATOMS):
        yield value
    else:
        for operand in value.all_operands():
            yield from mentioned(operand)


def output_of(instruction: mir.Instruction) -> Operand | None:
    """The register, name or place that an instruction gives a value. One that changes a value in place has none."""
    match instruction:
        case mir.Load() | mir.Compute() | mir.Locate() | mir.Call():
            return instruction.result
        case mir.Store() | mir.Zero() | mir.Move() | mir.Copy() | mir.Snapshot():
            return instruction.target
        case mir.Label() | mir.Jump() | mir.JumpUnless() | mir.Loop() | mir.Check() | mir.CheckUnborrowed():
            return None
        case mir.Dereference() | mir.NewEnvironment() | mir.CallForeign():
            return instruction.result
        case mir.Point() | mir.MakeView() | mir.Window() | mir.MakeFunction():
            return instruction.target
        case mir.Alias():
            return instruction.name
        case mir.Change() | mir.Release() | mir.Borrow() | mir.EndBorrow() | mir.BeginLife() | mir.EndLife():
            return None
        case mir.Print() | mir.PrintText() | mir.PrintMark() | mir.Step():
            return None
        case _:
            assert_never(instruction)


def hooks_of(instruction: mir.Instruction) -> tuple[mir.Function, ...]:
    """The user's special methods that it may run."""
    match instruction:
        case mir.Compute() | mir.Copy() | mir.Release() | mir.Print():
            return instruction.hooks
        case mir.Load() | mir.Store() | mir.Label() | mir.Jump() | mir.JumpUnless() | mir.Loop() | mir.Check():
            return ()
        case mir.Locate() | mir.Call() | mir.Zero() | mir.Move() | mir.Snapshot() | mir.Alias() | mir.Change():
            return ()
        case mir.Borrow() | mir.EndBorrow() | mir.CheckUnborrowed() | mir.PrintText() | mir.PrintMark():
            return ()
        case mir.Dereference() | mir.Point() | mir.MakeView() | mir.Window() | mir.BeginLife() | mir.EndLife():
            return ()
        case mir.MakeFunction() | mir.NewEnvironment() | mir.CallForeign() | mir.Step():
            return ()
        case _:
            assert_never(instruction)


def defined_by(instruction: mir.Instruction) -> Operand | None:
    """The register, or the name for a place, that has no meaning before this instruction."""
    output = output_of(instruction)
    names_a_place = isinstance(instruction, (mir.Alias, mir.Locate, mir.Dereference, mir.NewEnvironment))
    return output if names_a_place or isinstance(output, Register) else None


def identity(value: object) -> Hashable:
    """Equal for two operands that are spelt alike."""
    if isinstance(value, Constant):
        # The text tells 0.0 from -0.0.
        return value.type, repr(value.value)
    if isinstance(value, Operand) and not isinstance(value, _ATOMS):
        return type(value).__name__, *[identity(getattr(value, name)) for name in value.FIELDS]
    return value


def _renamed(value: Any, renames: Renames) -> Any:
    if isinstance(value, (*_ATOMS, mir.BaseInstruction)):
        return renames.get(value, value)
    if isinstance(value, Operand):
        place = _shallow_copy(value)
        rename(place, renames)
        return place
    return tuple([_renamed(each, renames) for each in value]) if type(value) is tuple else value


def _shallow_copy(record: _Record) -> _Record:
    make: Callable[..., _Record] = type(record)
    return make(*[getattr(record, name) for name in record.FIELDS])
