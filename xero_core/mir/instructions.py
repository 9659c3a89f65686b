# Generated from instructions.schema by scripts/generate_trees.py. Read and change that file instead.
"""The instructions and functions of MIR. Every jump goes forwards; only the end of a `Loop` goes back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple, final

from xero_core.mir.failures import Failure
from xero_core.mir.operands import Operand, Place, Pointer, Register, Scalar, Slot, Static
from xero_core.mir.spans import Anchor, CodeSpan
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.sema.model.symbols import Global, Local, Signature
from xero_core.sema.model.types import Type

if TYPE_CHECKING:
    from xero_core.mir.passes.summaries import Summaries


class Primitive(StrEnum):
    """The operations of `Compute` and `Change` that are not native functions, which use their own names."""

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
    """Makes a sequence of the given length, whose elements are still to be initialized.

    A string is also given a character, and starts wide if that needs it."""
    APPEND_MOVED = "append_moved"
    """Moves the elements of its operand to the end of a sequence, and leaves the operand empty."""
    APPEND_COPIED = "append_copied"
    REVERSE = "reverse"
    WIDEN = "widen"
    """Gives each character of a string the room of a `char`, so that a reference can name the given one."""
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
    ALLOCATE_BOX = "allocate_box"
    """Gives a box its block, whose payloads are still to be initialized."""


class StepKind(Enum):
    STATEMENT = auto()
    ROUND = auto()
    """Ends a round of a loop, and stands on the loop's own line."""
    HIDDEN = auto()
    """Only lets the debugger pause code that has no statement."""


class Variable(NamedTuple):
    """One that the debugger shows."""

    symbol: Local | Global
    place: Place
    number: int
    """Among the `variables` of its function."""


class BaseInstruction:
    span: CodeSpan
    __slots__ = ("span",)
    FIELDS: ClassVar[tuple[str, ...]] = ()

    def all_operands(self) -> list[Operand]:
        return []


# Scalars and addresses


@final
class Load(BaseInstruction):
    result: Register
    source: Place
    __slots__ = ("result", "source")
    FIELDS: ClassVar[tuple[str, ...]] = ("result", "source")

    def __init__(self, result: Register, source: Place) -> None:
        self.result = result
        self.source = source

    def all_operands(self) -> list[Operand]:
        return [self.result, self.source]


@final
class Store(BaseInstruction):
    target: Place
    value: Scalar
    takes: Place | None
    """The variable that the next jump is thereby told to move to its result, in place of releasing it."""
    __slots__ = ("takes", "target", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "value", "takes")

    def __init__(self, target: Place, value: Scalar, takes: Place | None = None) -> None:
        self.target = target
        self.value = value
        self.takes = takes

    def all_operands(self) -> list[Operand]:
        return [self.target, self.value, *((self.takes,) if self.takes else ())]


@final
class Compute(BaseInstruction):
    """Works out a scalar, and changes nothing itself. Comparing arrays may run `hooks`, the user's special methods."""

    result: Register
    operation: str
    operands: tuple[Operand, ...]
    hooks: tuple[Function, ...]
    __slots__ = ("hooks", "operands", "operation", "result")
    FIELDS: ClassVar[tuple[str, ...]] = ("result", "operation", "operands", "hooks")

    def __init__(
        self, result: Register, operation: str, operands: tuple[Operand, ...], hooks: tuple[Function, ...] = ()
    ) -> None:
        self.result = result
        self.operation = operation
        self.operands = operands
        self.hooks = hooks

    def all_operands(self) -> list[Operand]:
        return [self.result, *self.operands]


@final
class Locate(BaseInstruction):
    """Finds an element, or a map's entry. With a `failure`, it first checks the index against the sequence's length."""

    result: Pointer
    sequence: Place
    index: Scalar
    failure: Failure | None
    is_widened: bool
    """Whether the sequence is a string that `WIDEN` has changed. In any other, a character has no address."""
    __slots__ = ("failure", "index", "is_widened", "result", "sequence")
    FIELDS: ClassVar[tuple[str, ...]] = ("result", "sequence", "index", "failure", "is_widened")

    def __init__(
        self, result: Pointer, sequence: Place, index: Scalar, failure: Failure | None, is_widened: bool = False
    ) -> None:
        self.result = result
        self.sequence = sequence
        self.index = index
        self.failure = failure
        self.is_widened = is_widened

    def all_operands(self) -> list[Operand]:
        return [self.result, self.sequence, self.index]


@final
class Dereference(BaseInstruction):
    """Finds what lies `index` places on from a raw pointer. Nothing is checked."""

    result: Pointer
    pointer: Scalar
    index: Scalar
    __slots__ = ("index", "pointer", "result")
    FIELDS: ClassVar[tuple[str, ...]] = ("result", "pointer", "index")

    def __init__(self, result: Pointer, pointer: Scalar, index: Scalar) -> None:
        self.result = result
        self.pointer = pointer
        self.index = index

    def all_operands(self) -> list[Operand]:
        return [self.result, self.pointer, self.index]


@final
class Alias(BaseInstruction):
    """Makes `name` stand for a place: a reference is bound, or a copy was skipped."""

    name: Slot | Pointer
    place: Place
    __slots__ = ("name", "place")
    FIELDS: ClassVar[tuple[str, ...]] = ("name", "place")

    def __init__(self, name: Slot | Pointer, place: Place) -> None:
        self.name = name
        self.place = place

    def all_operands(self) -> list[Operand]:
        return [self.name, self.place]


@final
class Point(BaseInstruction):
    """Stores the address of a place, so that each branch can choose another. A `Referent` of `target` is that place."""

    target: Slot
    place: Place
    __slots__ = ("place", "target")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "place")

    def __init__(self, target: Slot, place: Place) -> None:
        self.target = target
        self.place = place

    def all_operands(self) -> list[Operand]:
        return [self.target, self.place]


@final
class Check(BaseInstruction):
    """Ends the program unless `condition` holds."""

    condition: Scalar
    failure: Failure
    values: tuple[Operand, ...]
    __slots__ = ("condition", "failure", "values")
    FIELDS: ClassVar[tuple[str, ...]] = ("condition", "failure", "values")

    def __init__(self, condition: Scalar, failure: Failure, values: tuple[Operand, ...]) -> None:
        self.condition = condition
        self.failure = failure
        self.values = values

    def all_operands(self) -> list[Operand]:
        return [self.condition, *self.values]


# Ownership


@final
class Zero(BaseInstruction):
    target: Place
    is_blank: bool
    """Whether the value will only be released or overwritten. Then its bytes are cleared, and no box is made."""
    __slots__ = ("is_blank", "target")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "is_blank")

    def __init__(self, target: Place, is_blank: bool = False) -> None:
        self.target = target
        self.is_blank = is_blank

    def all_operands(self) -> list[Operand]:
        return [self.target]


@final
class Move(BaseInstruction):
    """Copies the bytes, and with them the duty to release."""

    target: Place
    source: Place
    is_for_jump: bool
    """Whether it stands among the clean-ups that jumps share, and runs only for one that `takes` the source."""
    __slots__ = ("is_for_jump", "source", "target")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "source", "is_for_jump")

    def __init__(self, target: Place, source: Place, is_for_jump: bool = False) -> None:
        self.target = target
        self.source = source
        self.is_for_jump = is_for_jump

    def all_operands(self) -> list[Operand]:
        return [self.target, self.source]


@final
class Copy(BaseInstruction):
    """A deep copy into a place that holds nothing yet."""

    target: Place
    source: Place
    hooks: tuple[Function, ...]
    is_for_jump: bool
    """As for a `Move`, which this copy replaces."""
    leads_to_fault: bool
    """Whether it runs, in place of a move, only if the source is borrowed, so that replacing it will be a fault."""
    __slots__ = ("hooks", "is_for_jump", "leads_to_fault", "source", "target")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "source", "hooks", "is_for_jump", "leads_to_fault")

    def __init__(
        self,
        target: Place,
        source: Place,
        hooks: tuple[Function, ...] = (),
        is_for_jump: bool = False,
        leads_to_fault: bool = False,
    ) -> None:
        self.target = target
        self.source = source
        self.hooks = hooks
        self.is_for_jump = is_for_jump
        self.leads_to_fault = leads_to_fault

    def all_operands(self) -> list[Operand]:
        return [self.target, self.source]


@final
class Snapshot(BaseInstruction):
    """A deep copy that runs no `@copy`, so that `reader` sees the value as it is now."""

    target: Slot
    source: Place
    reader: Instruction | None
    """The one instruction that reads the snapshot. If None, the value is needed until it is released."""
    __slots__ = ("reader", "source", "target")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "source", "reader")

    def __init__(self, target: Slot, source: Place, reader: Instruction | None = None) -> None:
        self.target = target
        self.source = source
        self.reader = reader

    def all_operands(self) -> list[Operand]:
        return [self.target, self.source]


@final
class Release(BaseInstruction):
    """Ends a value's life. Releasing a snapshot runs no `@release`."""

    place: Place
    hooks: tuple[Function, ...]
    is_snapshot: bool
    is_for_jump: bool
    """Whether only a jump out of the scope or expression runs it. The value lives on in the code below."""
    __slots__ = ("hooks", "is_for_jump", "is_snapshot", "place")
    FIELDS: ClassVar[tuple[str, ...]] = ("place", "hooks", "is_snapshot", "is_for_jump")

    def __init__(
        self, place: Place, hooks: tuple[Function, ...] = (), is_snapshot: bool = False, is_for_jump: bool = False
    ) -> None:
        self.place = place
        self.hooks = hooks
        self.is_snapshot = is_snapshot
        self.is_for_jump = is_for_jump

    def all_operands(self) -> list[Operand]:
        return [self.place]


@final
class Borrow(BaseInstruction):
    """Until its `EndBorrow`, `sequence` may not be resized or replaced. It may be any holder: see `type_facts.py`."""

    sequence: Place
    snapshot: Place | None
    """If set, the borrow is needed only when that snapshot is skipped."""
    __slots__ = ("sequence", "snapshot")
    FIELDS: ClassVar[tuple[str, ...]] = ("sequence", "snapshot")

    def __init__(self, sequence: Place, snapshot: Place | None = None) -> None:
        self.sequence = sequence
        self.snapshot = snapshot

    def all_operands(self) -> list[Operand]:
        return [self.sequence, *((self.snapshot,) if self.snapshot else ())]


@final
class EndBorrow(BaseInstruction):
    borrow: Borrow
    is_for_jump: bool
    """Whether only a jump out of the scope or expression runs it. The borrow lasts in the code below."""
    __slots__ = ("borrow", "is_for_jump")
    FIELDS: ClassVar[tuple[str, ...]] = ("borrow", "is_for_jump")

    def __init__(self, borrow: Borrow, is_for_jump: bool = False) -> None:
        self.borrow = borrow
        self.is_for_jump = is_for_jump


@final
class CheckUnborrowed(BaseInstruction):
    sequence: Place
    failure: Failure
    __slots__ = ("failure", "sequence")
    FIELDS: ClassVar[tuple[str, ...]] = ("sequence", "failure")

    def __init__(self, sequence: Place, failure: Failure) -> None:
        self.sequence = sequence
        self.failure = failure

    def all_operands(self) -> list[Operand]:
        return [self.sequence]


# Built-in records


@final
class Change(BaseInstruction):
    """Changes a sequence, map or trait value. It takes over what it adds; what it removes has been moved out."""

    operation: str
    sequence: Place
    operands: tuple[Operand, ...]
    __slots__ = ("operands", "operation", "sequence")
    FIELDS: ClassVar[tuple[str, ...]] = ("operation", "sequence", "operands")

    def __init__(self, operation: str, sequence: Place, operands: tuple[Operand, ...] = ()) -> None:
        self.operation = operation
        self.sequence = sequence
        self.operands = operands

    def all_operands(self) -> list[Operand]:
        return [self.sequence, *self.operands]


@final
class MakeView(BaseInstruction):
    target: Place
    owner: Place
    offset: Scalar
    length: Scalar
    __slots__ = ("length", "offset", "owner", "target")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "owner", "offset", "length")

    def __init__(self, target: Place, owner: Place, offset: Scalar, length: Scalar) -> None:
        self.target = target
        self.owner = owner
        self.offset = offset
        self.length = length

    def all_operands(self) -> list[Operand]:
        return [self.target, self.owner, self.offset, self.length]


@final
class Window(BaseInstruction):
    """Makes `target` a sequence that owns nothing, and shows the elements of `view` until their owner changes."""

    target: Slot
    view: Place
    __slots__ = ("target", "view")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "view")

    def __init__(self, target: Slot, view: Place) -> None:
        self.target = target
        self.view = view

    def all_operands(self) -> list[Operand]:
        return [self.target, self.view]


@final
class NewEnvironment(BaseInstruction):
    """Allocates a block whose captures are still to be initialized."""

    result: Pointer
    __slots__ = ("result",)
    FIELDS: ClassVar[tuple[str, ...]] = ("result",)

    def __init__(self, result: Pointer) -> None:
        self.result = result

    def all_operands(self) -> list[Operand]:
        return [self.result]


@final
class MakeFunction(BaseInstruction):
    """Makes a function value. That of a generic inner function has captures but no `code`."""

    target: Place
    code: Function | None
    environment: Pointer | None
    __slots__ = ("code", "environment", "target")
    FIELDS: ClassVar[tuple[str, ...]] = ("target", "code", "environment")

    def __init__(self, target: Place, code: Function | None, environment: Pointer | None) -> None:
        self.target = target
        self.code = code
        self.environment = environment

    def all_operands(self) -> list[Operand]:
        return [self.target, *((self.environment,) if self.environment else ())]


@final
class Print(BaseInstruction):
    value: Operand
    hooks: tuple[Function, ...]
    is_debug_form: bool
    __slots__ = ("hooks", "is_debug_form", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("value", "hooks", "is_debug_form")

    def __init__(self, value: Operand, hooks: tuple[Function, ...] = (), is_debug_form: bool = False) -> None:
        self.value = value
        self.hooks = hooks
        self.is_debug_form = is_debug_form

    def all_operands(self) -> list[Operand]:
        return [self.value]


@final
class PrintText(BaseInstruction):
    text: str
    __slots__ = ("text",)
    FIELDS: ClassVar[tuple[str, ...]] = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text


@final
class PrintMark(BaseInstruction):
    """Marks the start or the end of a print in a recorded run."""

    is_start: bool
    __slots__ = ("is_start",)
    FIELDS: ClassVar[tuple[str, ...]] = ("is_start",)

    def __init__(self, is_start: bool) -> None:
        self.is_start = is_start


@final
class Step(BaseInstruction):
    """Stands before a statement, to count how often that runs, or for the debugger to stop at."""

    index: int
    """Among the `steps` of the function that it was written in."""
    kind: StepKind
    __slots__ = ("index", "kind")
    FIELDS: ClassVar[tuple[str, ...]] = ("index", "kind")

    def __init__(self, index: int, kind: StepKind) -> None:
        self.index = index
        self.kind = kind


@final
class BeginLife(BaseInstruction):
    """Tells the debugger where a variable is, now that it has a value."""

    variable: Variable
    place: Place
    is_writable: bool
    """Whether the variable must have a value of its own, which the debugger may change."""
    __slots__ = ("is_writable", "place", "variable")
    FIELDS: ClassVar[tuple[str, ...]] = ("variable", "place", "is_writable")

    def __init__(self, variable: Variable, place: Place, is_writable: bool) -> None:
        self.variable = variable
        self.place = place
        self.is_writable = is_writable

    def all_operands(self) -> list[Operand]:
        return [self.place]


@final
class EndLife(BaseInstruction):
    variable: Variable
    __slots__ = ("variable",)
    FIELDS: ClassVar[tuple[str, ...]] = ("variable",)

    def __init__(self, variable: Variable) -> None:
        self.variable = variable


# Control


@final
class Call(BaseInstruction):
    """Calls `function`. With a `value`, it calls that function value, and `function` stands for all of its type."""

    result: Register | Place | None
    function: Function
    arguments: tuple[Operand, ...]
    value: Place | None
    is_last: bool
    """Whether a function ends with this call of itself, which may then become a jump."""
    flags: tuple[Scalar, ...]
    """A value for each of the function's `flags`."""
    __slots__ = ("arguments", "flags", "function", "is_last", "result", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("result", "function", "arguments", "value", "is_last", "flags")

    def __init__(
        self,
        result: Register | Place | None,
        function: Function,
        arguments: tuple[Operand, ...],
        value: Place | None = None,
        is_last: bool = False,
        flags: tuple[Scalar, ...] = (),
    ) -> None:
        self.result = result
        self.function = function
        self.arguments = arguments
        self.value = value
        self.is_last = is_last
        self.flags = flags

    def all_operands(self) -> list[Operand]:
        return [
            *((self.result,) if self.result else ()),
            *self.arguments,
            *((self.value,) if self.value else ()),
            *self.flags,
        ]


@final
class CallForeign(BaseInstruction):
    """Calls a C function or, without a `declaration`, one of the run time. It may change each `Pointer` it is given."""

    result: Register | None
    name: str
    arguments: tuple[Operand, ...]
    declaration: CodeSpan | None
    fixed_count: int | None
    """For a variadic C function, how many arguments come before its `...`. The others have been promoted."""
    __slots__ = ("arguments", "declaration", "fixed_count", "name", "result")
    FIELDS: ClassVar[tuple[str, ...]] = ("result", "name", "arguments", "declaration", "fixed_count")

    def __init__(
        self,
        result: Register | None,
        name: str,
        arguments: tuple[Operand, ...],
        declaration: CodeSpan | None = None,
        fixed_count: int | None = None,
    ) -> None:
        self.result = result
        self.name = name
        self.arguments = arguments
        self.declaration = declaration
        self.fixed_count = fixed_count

    def all_operands(self) -> list[Operand]:
        return [*((self.result,) if self.result else ()), *self.arguments]


@final
class Label(BaseInstruction):
    """The target of jumps above it."""

    __slots__ = ()


@final
class Jump(BaseInstruction):
    label: Label
    __slots__ = ("label",)
    FIELDS: ClassVar[tuple[str, ...]] = ("label",)

    def __init__(self, label: Label) -> None:
        self.label = label


@final
class JumpUnless(BaseInstruction):
    condition: Scalar
    label: Label
    is_rare: bool
    __slots__ = ("condition", "is_rare", "label")
    FIELDS: ClassVar[tuple[str, ...]] = ("condition", "label", "is_rare")

    def __init__(self, condition: Scalar, label: Label, is_rare: bool = False) -> None:
        self.condition = condition
        self.label = label
        self.is_rare = is_rare

    def all_operands(self) -> list[Operand]:
        return [self.condition]


@final
class Loop(BaseInstruction):
    """Repeats until a jump leaves it."""

    body: list[Instruction]
    __slots__ = ("body",)
    FIELDS: ClassVar[tuple[str, ...]] = ("body",)

    def __init__(self, body: list[Instruction]) -> None:
        self.body = body


Instruction = (
    Load
    | Store
    | Compute
    | Locate
    | Dereference
    | Alias
    | Point
    | Check
    | Zero
    | Move
    | Copy
    | Snapshot
    | Release
    | Borrow
    | EndBorrow
    | CheckUnborrowed
    | Change
    | MakeView
    | Window
    | NewEnvironment
    | MakeFunction
    | Print
    | PrintText
    | PrintMark
    | Step
    | BeginLife
    | EndLife
    | Call
    | CallForeign
    | Label
    | Jump
    | JumpUnless
    | Loop
)


@final
class Function:
    """A lowered function. It returns when its body ends, with what `result` then holds."""

    name: str
    full_name: str
    span: CodeSpan
    parameters: list[Slot | Pointer]
    """The captures or the receiver come first."""
    result: Slot | None
    is_library: bool
    """Whether its faults are placed at its caller."""
    is_exported: bool
    body: list[Instruction]
    flags: list[Slot]
    """Further parameters, each of which says whether a lent one is spare: see `passes/moves.py`."""
    anchors: list[Anchor]
    """For the top level, that of each statement."""
    scopes: list[CodeSpan]
    """The blocks of its source, each before those inside it."""
    steps: list[Step]
    is_debugged: bool
    """Whether the debugger may stop in it, and so look at any of its `variables`."""
    variables: list[Variable]
    signature: Signature | None
    """What it was lowered from, unless it is the top level or generated."""
    always_returned: Slot | None
    """The variable that every `return` gives, if there is one."""
    counts_depth: bool
    """Whether it has calls of itself that may become a loop, and counts them to tell when they would fill the stack."""
    __slots__ = (
        "always_returned",
        "anchors",
        "body",
        "counts_depth",
        "flags",
        "full_name",
        "is_debugged",
        "is_exported",
        "is_library",
        "name",
        "parameters",
        "result",
        "scopes",
        "signature",
        "span",
        "steps",
        "variables",
    )

    def __init__(
        self,
        name: str,
        full_name: str,
        span: CodeSpan,
        parameters: list[Slot | Pointer],
        result: Slot | None,
        is_library: bool = False,
        is_exported: bool = False,
        body: list[Instruction] | None = None,
        flags: list[Slot] | None = None,
        anchors: list[Anchor] | None = None,
        scopes: list[CodeSpan] | None = None,
        steps: list[Step] | None = None,
        is_debugged: bool = False,
        variables: list[Variable] | None = None,
        signature: Signature | None = None,
        always_returned: Slot | None = None,
        counts_depth: bool = False,
    ) -> None:
        self.name = name
        self.full_name = full_name
        self.span = span
        self.parameters = parameters
        self.result = result
        self.is_library = is_library
        self.is_exported = is_exported
        self.body = [] if body is None else body
        self.flags = [] if flags is None else flags
        self.anchors = [] if anchors is None else anchors
        self.scopes = [] if scopes is None else scopes
        self.steps = [] if steps is None else steps
        self.is_debugged = is_debugged
        self.variables = [] if variables is None else variables
        self.signature = signature
        self.always_returned = always_returned
        self.counts_depth = counts_depth


@final
class Program:
    functions: list[Function]
    entry: Function | None
    """Runs the top-level statements and `main`, and returns the exit status."""
    types: TypeTable
    specials: dict[tuple[Special, Type], Function]
    variables: list[Static]
    reads_raw_memory: bool
    """Whether it indexes a `ptr` anywhere."""
    changed: set[Function]
    """The functions whose bodies are not those that they had before the last edit."""
    is_changed_type: Callable[[Type], bool] | None
    """If the last edit changed any type, a test for those."""
    summaries: Summaries
    plans: list[list[Function]]
    """In place of an entry: for each test, the functions to call in turn."""
    __slots__ = (
        "changed",
        "entry",
        "functions",
        "is_changed_type",
        "plans",
        "reads_raw_memory",
        "specials",
        "summaries",
        "types",
        "variables",
    )

    def __init__(
        self,
        functions: list[Function],
        entry: Function | None,
        types: TypeTable,
        specials: dict[tuple[Special, Type], Function],
        variables: list[Static],
        reads_raw_memory: bool,
        changed: set[Function],
        is_changed_type: Callable[[Type], bool] | None,
        summaries: Summaries,
        plans: list[list[Function]],
    ) -> None:
        self.functions = functions
        self.entry = entry
        self.types = types
        self.specials = specials
        self.variables = variables
        self.reads_raw_memory = reads_raw_memory
        self.changed = changed
        self.is_changed_type = is_changed_type
        self.summaries = summaries
        self.plans = plans


def size_of(body: list[Instruction]) -> int:
    """How many instructions it has, those of loops included."""
    return len(body) + sum([size_of(instruction.body) for instruction in body if type(instruction) is Loop])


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
