"""One run of a program under the debugger. It takes over the process: its standard streams and its crashes.

session = Session(DebuggedProgram(file, buffers), ["main.xe"], on_output)
session.set_breakpoints(file, [Wish(line)])
for is_waiting_for_input in (motion := session.move(session.motions.start(stops_on_entry=False))):
    ...  # Serve requests. Closing `motion` pauses the program.
session.locals(next(session.stack()))
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from xero_core.debugger import children
from xero_core.debugger.breakpoints import Breakpoint, Breakpoints, Wish
from xero_core.debugger.changes import Changes
from xero_core.debugger.debug_form import debug_form
from xero_core.debugger.endings import Ending, ending_of
from xero_core.debugger.errors import Refused
from xero_core.debugger.evaluator import Evaluator
from xero_core.debugger.expressions import Expression, Expressions, Request
from xero_core.debugger.frames import Frame, Frames, Life
from xero_core.debugger.machine import Machine, Reason
from xero_core.debugger.memory import Unreadable, word_at
from xero_core.debugger.motions import Motion, Motions, Stop
from xero_core.debugger.program import DebuggedProgram
from xero_core.debugger.streams import Input, Output, OutputHandler
from xero_core.debugger.travel import Travel
from xero_core.debugger.values import Reader, Value
from xero_core.debugger.watchpoints import Path, Watchpoint, Watchpoints
from xero_core.mir.passes.regions import WITHIN, Region
from xero_core.mir.passes.summaries import Write
from xero_core.sema.model.symbols import Global, Local, LocalKind
from xero_core.sema.model.types import Type, is_map
from xero_core.source import FileId

_PATH_STEP = re.compile(r"""\.\s*(\w+)\s*|\[\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^][]+?)\s*\]\s*""")
_FIRST_NAME = re.compile(r"\s*(\w+)\s*")


class Item(NamedTuple):
    """A variable, a part of one, or the value of an expression. It holds until the program moves or is changed."""

    name: str
    value: Value
    type: Type
    expression: str | None = None
    """How to write it, if the language has a way."""
    path: Path | None = None
    """None for what an expression has made."""
    is_fixed: bool = False


class Session:
    def __init__(
        self, program: DebuggedProgram, argv: Sequence[str], on_output: OutputHandler, is_debugging: bool = True
    ) -> None:
        """Without `is_debugging`, no history is kept, and a fault ends the program. Raises `CompileErrors`."""
        self.program = program
        machine = self._machine = Machine(program)
        self.reader = Reader(machine)
        self.input, self._output = Input(machine), Output(machine, on_output)
        self._on_output = on_output
        frames = self._frames = Frames(machine)
        self._expressions = Expressions(machine, frames)
        self._breakpoints = Breakpoints(machine, self._expressions)
        self._watchpoints = Watchpoints(machine, frames, self.reader)
        stops = self._breakpoints, self._watchpoints
        travel = self._travel = Travel(machine, frames, *stops, (self.input, self._output), self._remark)
        travel.keeps_history = is_debugging
        self._evaluator = Evaluator(machine, frames, travel.history, self._output, self.input, travel.ticker)
        self._changes = Changes(program.mir, frames)
        self.motions = Motions(machine, travel, frames, stops, self._evaluator, self._remark)
        machine.start(argv)
        travel.settle()

    # Moving

    def move(self, motion: Motion) -> Motion:
        """Make one of the `motions`. When it ends or is closed, all output has been shown."""
        self._travel.begin()
        try:
            end = yield from motion
        except GeneratorExit:
            self._travel.settle()
            raise
        if isinstance(end, Stop):
            self._travel.settle()
            if end.complaint:
                self._remark(f"The breakpoint's condition failed: {end.complaint}")
        else:
            self._output.show_pending()
        return end

    def interrupt(self) -> None:
        """Have a motion yield soon. Any thread may call this."""
        self._machine.interrupt()

    @property
    def ending(self) -> Ending | None:
        return ending_of(self._machine)

    # Breakpoints

    def set_breakpoints(self, file: FileId, wishes: Sequence[Wish]) -> list[Breakpoint]:
        identity = self.program.workspace.identity_of(file)
        return self._breakpoints.replace(identity, self.program.modules.get(identity), wishes)

    def set_function_breakpoints(self, wishes: Sequence[Wish]) -> list[Breakpoint]:
        return self._breakpoints.replace(None, None, wishes)

    def watchpoint(self, item: Item, sees_creation: bool = False) -> Watchpoint:
        if item.path is None:
            raise Refused("only a variable, or a part of one, can be watched")
        if not self._machine.holds(item.value.address) and self.program.mir.reads_raw_memory:
            raise Refused("a constant, or memory behind a `ptr`, cannot be watched")
        self._watchpoints.require_small(item.path)
        return Watchpoint(item.path, sees_creation)

    def set_watchpoints(self, watchpoints: Sequence[Watchpoint]) -> None:
        self._watchpoints.all = watchpoints
        self._watchpoints.look()

    # Looking

    def stack(self) -> Iterator[Frame]:
        """Innermost first. Each has a span."""
        return (frame for frame in self._frames if frame.span)

    def locals(self, frame: Frame) -> list[Item]:
        return list(map(self._item, self._frames.locals(frame)))

    def globals(self) -> list[Item]:
        return list(map(self._item, self._frames.globals()))

    def children(self, item: Item, first: int = 0) -> Iterator[Item]:
        with suppress(Unreadable):
            for child in children.children(self.reader, item.value, first):
                yield _part_of(item, child)

    def child(self, item: Item, name: str) -> Item | None:
        with suppress(Unreadable):
            if child := children.child_named(self.reader, item.value, name):
                return _part_of(item, child)
        return None

    def found_again(self, item: Item) -> Item | None:
        """The item as it is after a change."""
        if item.path is None:
            return item
        found: Item | None = self._item(item.path.life)
        for name in item.path.names:
            found = found and self.child(found, name)
        return found

    def at_path(self, frame: Frame, text: str) -> Item | None:
        """The variable or part that a text such as `rows[i].name` stands for, if it is that simple."""
        first = _FIRST_NAME.match(text)
        item, rest = (self._variable_named(frame, first[1]), text[first.end() :]) if first else (None, "")
        while item and rest:
            step = _PATH_STEP.match(rest)
            item, rest = (self._part_written(frame, item, step), rest[step.end() :]) if step else (None, "")
        return item

    # Evaluating and changing

    def evaluate(self, frame: Frame, text: str, lasts: bool) -> Item | None:
        """None if it has no value. If it `lasts`, it may be statements, and what it prints is shown."""
        if item := self.at_path(frame, text):
            return item._replace(name=text)
        assert frame.span
        expression = self._expressions.compile(frame.span, Request(text, takes_statements=lasts))
        if lasts and expression.changes_something:
            value, printed = self._change(expression, frame)
        else:
            value, printed = self._evaluator.run(expression, frame)
        if lasts and printed:
            self._on_output("console", printed)
        return Item(text, value, expression.type, f"({text})") if value else None

    def assign(self, frame: Frame, item: Item, text: str) -> None:
        if item.path is None or item.is_fixed or not self._machine.holds(item.value.address):
            raise Refused(f"`{item.name}` cannot be changed, since it is {_why_fixed(item)}")
        variable, owner, _ = item.path.life
        facts = self.program.mir.types.facts(item.type)
        region = Region(variable.place, (WITHIN,) if item.path.names else (), item.type)
        self._changes.require_harmless(variable, owner, Write(region, facts.has_sequence or facts.has_payloads))
        assert frame.span
        expression = self._expressions.compile(frame.span, Request(text, target=item.type))
        if item.path.names and any(write.resizes for _, write in expression.writes):
            raise Refused(f"working out this value might move `{item.name}`; write the assignment in the console")
        self._change(expression, frame, item.value.address)

    def _change(self, expression: Expression, frame: Frame, target: int = 0) -> tuple[Value | None, str]:
        """Run an expression whose changes last. The future that is known is dropped."""
        machine, history = self._machine, self._travel.history
        if machine.host.reason != Reason.STEP:
            raise Refused("nothing can be changed in the middle of a statement; step back to its start first")
        if not expression.is_self_contained:
            raise Refused("this makes a kind of trait value or function value that the program was not compiled for")
        for variable, write in expression.writes:
            if variable and not machine.holds(word_at(self._frames.life_of(variable, frame).holder)):
                raise Refused(f"`{variable.symbol.name}` cannot be changed, since it shows a constant or a literal")
            self._changes.require_harmless(variable, frame, write)
        outcome = self._evaluator.run(expression, frame, lasts=True, target=target)
        edit = history.copy()
        edit.is_edit = True
        self.motions.count_hits_again(edit.clock)
        edit.restore(machine)
        history.forget_future(edit.clock)
        self._travel.note_loss(history.keep(edit))
        self._output.forget_future()
        self._travel.settle()
        return outcome

    def _item(self, life: Life) -> Item:
        symbol, place, _ = life.variable
        value = Value(place.type, word_at(life.holder), self.program.mir.types)
        is_fixed = isinstance(symbol, Local) and symbol.kind in (LocalKind.CONSTANT, LocalKind.CAPTURE)
        return Item(symbol.name, value, place.type, symbol.name, Path(life), is_fixed)

    def _variable_named(self, frame: Frame, name: str) -> Item | None:
        assert frame.span
        position = self._expressions.position_of(frame.span)
        meant = [symbols[0] for symbols in position.meanings(name) if isinstance(symbols[0], Local | Global)]
        lives = [*self._frames.locals(frame), *self._frames.globals()] if meant else []
        life = next((one for one in lives if one.variable.symbol.name_syntax is meant[0].name_syntax), None)
        return self._item(life) if life else None

    def _part_written(self, frame: Frame, whole: Item, step: re.Match[str]) -> Item | None:
        """Only a part that the language itself would reach in that way."""
        field, index = step.groups()
        if index and index.isidentifier() and (variable := self._variable_named(frame, index)):
            index = debug_form(self.reader, variable.value, children.LONGEST_KEY)
        suffix = f".{field}" if field else f"[{index}]"
        part = self.child(whole, field or (index if is_map(whole.value.type) else suffix))
        return part if part and part.expression == f"{whole.expression}{suffix}" else None

    def _remark(self, text: str) -> None:
        self._output.show_pending()
        self._on_output("console", f"{text}\n")


def _part_of(whole: Item, child: children.Child) -> Item:
    expression = whole.expression + child.suffix if whole.expression and child.suffix else None
    path = whole.path._replace(names=(*whole.path.names, child.name)) if whole.path else None
    return Item(child.name, child.value, child.value.type, expression, path, whole.is_fixed or child.is_fixed)


def _why_fixed(item: Item) -> str:
    if item.path is None:
        return "a part of what an expression has made"
    return "a constant, a capture, an element of a set, or a literal that the program only reads"
