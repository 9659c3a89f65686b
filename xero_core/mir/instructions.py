"""Instructions and functions. Control goes only forwards, apart from the end of a `Loop`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field
from enum import StrEnum

from xero_core.mir.failures import Failure
from xero_core.mir.operands import Operand, Place, Pointer, Register, Scalar, Slot, Static
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.records import record
from xero_core.sema.model.types import Type
from xero_core.source import Span


class Primitive(StrEnum):
    """The operations of `Compute` and `Change` that are no native function. The others go by their native names."""

    CONVERT = "convert"
    BELOW = "below"
    """`0 <= a < b`, given that `0 <= b`."""
    AT_MOST = "at_most"
    """`0 <= a <= b`, given that `0 <= b`."""
    EXACT_SUM = "exact_sum"
    """A sum that is known not to overflow."""
    SUM_OVERFLOWS = "sum_overflows"
    IS_SET = "is_set"
    ALLOCATE = "allocate"
    """Makes a sequence of the given length, whose elements are still to be initialized."""
    APPEND_MOVED = "append_moved"
    """Leaves its operand empty."""
    APPEND_COPIED = "append_copied"
    REVERSE = "reverse"
    SPLICE = "splice"
    """Given an offset, a count and a sequence, exchanges that many elements for all of that sequence's."""
    IS_WITHIN = "is_within"
    """Given a value, a step, a right bound and whether that is included: whether a range has not ended yet."""
    MAKE_ROOM = "make_room"
    """Raises a sequence's capacity to the given number, if memory allows."""
    PUSH_INTO_ROOM = "push_into_room"
    """A `push_back` that is known to fit."""
    HASH = "hash"
    FIND_ENTRY = "find_entry"
    """Given a map, a key and its hash: the entry's position, or -1."""
    ADD_ENTRY = "add_entry"
    """Given a hash, adds a last entry to a map. Its key and value are still to be initialized."""
    REMOVE_ENTRY = "remove_entry"
    ALLOCATE_CONTENT = "allocate_content"
    """Given a type's number and size, makes a trait value whose content is still to be initialized."""


@record
class Instruction:
    span: Span = field(init=False)


# Scalars and addresses


@record
class Load(Instruction):
    result: Register
    source: Place


@record
class Store(Instruction):
    target: Place
    value: Scalar


@record
class Compute(Instruction):
    """Changes nothing itself. Comparing arrays may run `hooks`, the user's special methods."""

    result: Register
    operation: str
    operands: tuple[Operand, ...]
    hooks: tuple[Function, ...] = ()


@record
class Locate(Instruction):
    """Finds an element, or a map's entry. With a `failure`, it first checks the index against the sequence's length."""

    result: Pointer
    sequence: Place
    index: Scalar
    failure: Failure | None


@record
class Dereference(Instruction):
    """Finds what lies `index` places on from a raw pointer. Nothing is checked."""

    result: Pointer
    pointer: Scalar
    index: Scalar


@record
class Alias(Instruction):
    """Makes `name` stand for a place: a reference is bound, or a copy was skipped."""

    name: Slot | Pointer
    place: Place


@record
class Point(Instruction):
    """Keeps the address of a place, for code that other ways reach too. A `Referent` of `target` is that place."""

    target: Slot
    place: Place


@record
class Check(Instruction):
    """Ends the program unless `condition` holds."""

    condition: Scalar
    failure: Failure
    values: tuple[Operand, ...]


# Ownership


@record
class Zero(Instruction):
    target: Place


@record
class Move(Instruction):
    """Copies the bytes, and with them the duty to release."""

    target: Place
    source: Place


@record
class Copy(Instruction):
    """A deep copy into a place that holds nothing yet."""

    target: Place
    source: Place
    hooks: tuple[Function, ...] = ()


@record
class Snapshot(Instruction):
    """A deep copy that runs no `@copy`, so that `reader` sees the value as it is now."""

    target: Slot
    source: Place
    reader: Instruction | None = None
    """If there is none, the value is needed until it is released."""


@record
class Release(Instruction):
    """That of a snapshot runs no `@release`."""

    place: Place
    hooks: tuple[Function, ...] = ()
    is_snapshot: bool = False


@record
class Borrow(Instruction):
    """Until its `EndBorrow`, `sequence` may not be resized or replaced. It may be any holder: see `type_facts.py`."""

    sequence: Place
    snapshot: Slot | None = None
    """If set, the borrow is needed only when that snapshot is skipped."""


@record
class EndBorrow(Instruction):
    borrow: Borrow


@record
class CheckUnborrowed(Instruction):
    sequence: Place
    failure: Failure


# Built-in records


@record
class Change(Instruction):
    """Changes a sequence, map or trait value. It takes over what it adds; what it removes has been moved out."""

    operation: str
    sequence: Place
    operands: tuple[Operand, ...] = ()


@record
class MakeView(Instruction):
    target: Place
    owner: Place
    offset: Scalar
    length: Scalar


@record
class Window(Instruction):
    """Makes `target` a sequence that owns nothing, and shows the elements of `view` until their owner changes."""

    target: Slot
    view: Place


@record
class NewEnvironment(Instruction):
    """Allocates a block whose captures are still to be initialized."""

    result: Pointer


@record
class MakeFunction(Instruction):
    """A generic inner function has captures but no `code`."""

    target: Place
    code: Function | None
    environment: Pointer | None


@record
class Print(Instruction):
    value: Operand
    hooks: tuple[Function, ...] = ()


@record
class PrintText(Instruction):
    text: str


# Control


@record
class Call(Instruction):
    """Calls `function` or, with a `value`, whichever of the functions that it stands for that place holds."""

    result: Register | Place | None
    function: Function
    arguments: tuple[Operand, ...]
    value: Place | None = None
    is_last: bool = False
    """Whether a function ends with this call of itself, which may then become a jump."""


@record
class CallForeign(Instruction):
    """Calls a C function or, without a `declaration`, one of the run time. It may change each `Pointer` it is given."""

    result: Register | None
    name: str
    arguments: tuple[Operand, ...]
    declaration: Span | None = None
    fixed_count: int | None = None
    """For a variadic C function, how many arguments come before its `...`. The others have been promoted."""


@record
class Label(Instruction):
    """The target of jumps above it."""


@record
class Jump(Instruction):
    label: Label


@record
class JumpUnless(Instruction):
    condition: Scalar
    label: Label
    is_rare: bool = False


@record
class Loop(Instruction):
    """Repeats until a jump leaves it."""

    body: list[Instruction]


@record
class Function:
    """It returns when its body ends, with what `result` then holds."""

    name: str
    full_name: str
    span: Span
    parameters: list[Slot | Pointer]
    """The captures or the receiver come first."""
    result: Slot | None
    is_library: bool = False
    """Whether its faults are placed at its caller."""
    is_exported: bool = False
    body: list[Instruction] = field(default_factory=list)
    scopes: list[Span] = field(default_factory=list)
    """The blocks of its source, each before those inside it."""
    always_returned: Slot | None = None
    """The variable that every `return` gives, if there is one."""
    counts_depth: bool = False
    """Whether it has calls of itself that may become a loop, and counts them to tell when they would fill the stack."""


@record
class Program:
    functions: list[Function]
    entry: Function | None
    """Runs the top-level statements and `main`, and returns the exit status."""
    types: TypeTable
    specials: dict[tuple[Special, Type], Function]
    variables: list[Static]
    reads_raw_memory: bool
    """Whether it indexes a `ptr` anywhere."""


def walk(body: list[Instruction]) -> Iterator[Instruction]:
    """The instructions in the order written, those of loops included."""
    pending = [iter(body)]
    while pending:
        for instruction in pending[-1]:
            yield instruction
            if type(instruction) is Loop:
                pending.append(iter(instruction.body))
                break
        else:
            pending.pop()
