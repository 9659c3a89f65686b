"""A slow, literal interpreter of the typed tree: the judge of what a generated program must print.

It shares Sema with the compiler and nothing after it. It makes every copy and takes every borrow.
"""

import math
from itertools import count
from typing import NamedTuple

from tests.generated.evaluator import PLACES, Evaluator, unconverted
from tests.generated.lifetimes import zero
from tests.generated.memory import (
    Cell,
    EndlessLoopError,
    EndlessRecursionError,
    FaultError,
    JumpError,
    Sequence,
    StopError,
    Table,
    UnjudgedError,
    View,
    exchange,
    take,
)
from tests.generated.raw_memory import RawCell
from xero_core.bulk_work import bulk_work
from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Global
from xero_core.sema.model.values import RangeValue
from xero_core.sema.program import automatic_main, body_of, top_level_statements

_WATCHED = range(16, 48)
"""The rounds of a loop, and the depths of a recursion, among which a repeated state is looked for."""


class Outcome(NamedTuple):
    stdout: str
    status: int | None
    """None if the program never ends. Then `stdout` has only the lines that it finished."""
    fault: tuple | None = None
    """Its line, from 1, and its code. A stack overflow has no line."""


def interpret(module, budget=2_000_000):
    return Interpreter(budget).outcome(module)


class Interpreter(Evaluator):
    def __init__(self, budget, most_rounds=math.inf):
        super().__init__(budget)
        self.most_rounds = most_rounds
        self.calls = []
        """For each call that is running, the state that it began in, if that is watched."""
        self.loop_depth = None
        """The number of scopes around the innermost `loop` that gives a value."""

    def outcome(self, module):
        """Raises `TimeoutError` once the budget of steps is spent, and `UnjudgedError`."""
        status, fault = 101, None
        try:
            with bulk_work():
                status = self.run(module)
        except FaultError as error:
            fault = error.line, error.code
        except EndlessRecursionError:
            fault = None, "stack-overflow"
        except EndlessLoopError:
            return Outcome("".join("".join(self.printer.output).rpartition("\n")[:2]), None)
        return Outcome("".join(self.printer.output), status, fault)

    def run(self, module):
        statements = top_level_statements(module)
        declarations = [step for _, one in statements for step in getattr(one, "steps", [one])]
        self.globals = {
            one.variable: Cell(zero(one.type)) for one in declarations if isinstance(one, typed.Declaration)
        }
        with self.scope():
            for self.unit, statement in statements:
                self.execute(statement)
            main = automatic_main(module)
            return ((main and self.call(main, None, [])) or 0) % 256

    def call(self, signature, receiver, arguments, function_value=None):
        body = body_of(signature)
        caller = self.locals, self.unit
        self.unit = body.unit
        self.locals = {body.receiver: receiver, **dict(zip(body.parameters, arguments, strict=True))}
        if function_value:
            self.locals |= {signature.function.closure.own_local: Cell(function_value), **function_value.captures}
        state = (signature, self._state()) if len(self.calls) in _WATCHED else None
        if state and state in self.calls:
            raise EndlessRecursionError
        self.calls.append(state)
        result = None
        try:
            with self.scope():
                for parameter, argument in zip(body.parameters, arguments, strict=True):
                    if not isinstance(parameter.type, types.ReferenceType):
                        self.release_later(argument)
                self.execute(body.block)
        except JumpError as jump:
            result = jump.value
        self.calls.pop()
        self.locals, self.unit = caller
        return result

    def _state(self):
        """All that the running function can reach. If it comes to the same point in the same state, it never ends."""
        return repr((list(self.locals.values()), list(self.globals.values()), len(self.printer.output)))

    def line_of(self, statement):
        """None in the library."""
        module = self.unit.module
        return None if module.is_library else module.source.line_of(self.unit.start + statement.syntax.start) + 1

    def execute(self, statement):
        self.spend(1)
        try:
            if isinstance(statement, typed.Declaration | typed.FunctionDeclaration):
                self._declare(statement)
            elif isinstance(statement, typed.Destructuring):
                self._destructure(statement)
            else:
                with self.scope():
                    self._execute(statement)
        except StopError as stop:
            stop.line = stop.line or self.line_of(statement)
            raise

    def _execute(self, statement):
        match statement:
            case typed.Block():
                for one in statement.statements:
                    self.execute(one)
            case typed.ExpressionStatement():
                self.observe(statement.expression)
            case typed.Assignment():
                self._assign(statement)
            case typed.If():
                if not any(self._run_if(branch) for branch in statement.branches) and statement.otherwise:
                    self.execute(statement.otherwise)
            case typed.While():
                self._repeat(statement.condition, statement.body)
            case typed.Loop():
                self._repeat(None, statement.body)
            case typed.For():
                self._run_for(statement)
            case typed.Match():
                self.run_arm(statement, lambda arm: self.execute(arm.body))
            case typed.Return(value=typed.BaseExpression()):
                raise JumpError(statement, self.exit_value(statement.value, 0))
            case typed.Break(value=typed.BaseExpression()):
                raise JumpError(statement, self.exit_value(statement.value, self.loop_depth))
            case typed.Return() | typed.Break() | typed.Continue():
                raise JumpError(statement)
            case _:
                raise NotImplementedError(statement)

    def _destructure(self, statement):
        owner = self.cleanups[-1]
        with self.scope():
            whole = self.prepare(statement.value)()[0]
            for step in statement.steps:
                part, cell = unconverted(step.initializer if isinstance(step, typed.Declaration) else step.value), whole
                for index in part.path:
                    cell = cell.value.cells[index]
                value = self.lifetimes.copy(cell) if isinstance(statement.value, PLACES) else take(cell)
                self.ahead[part] = self.release_later(Cell(value))
            for step in statement.steps:
                self._declare(step, owner) if isinstance(step, typed.Declaration) else self.execute(step)

    def _declare(self, statement, owner=None):
        if isinstance(statement, typed.FunctionDeclaration):
            self.locals[statement.local] = self.release_later(Cell(self.close_over(statement.body)))
            return
        variable, initializer = statement.variable, statement.initializer
        home = self.globals if isinstance(variable, Global) else self.locals
        if isinstance(initializer, typed.Borrow):
            home[variable] = self._borrowed_place(initializer.place)
        elif types.is_view(statement.type):
            home[variable] = self.hold(initializer)
        else:
            with self.scope():
                value = self.value(initializer) if initializer else zero(statement.type)
                if home is self.globals:
                    exchange(home[variable], value)
                else:
                    home[variable] = Cell(value)
            self.release_later(home[variable], zero(statement.type) if home is self.globals else None, owner)

    def _borrowed_place(self, expression):
        cell, holders = self.prepare(expression)()
        self.borrow_for_now(holders)
        return cell

    def _run_if(self, branch):
        with self.scope():
            if is_taken := self.holds(branch.condition):
                self.execute(branch.body)
            return is_taken

    def _rounds(self):
        for number in count():
            if number > self.most_rounds:
                raise UnjudgedError
            yield number

    def loop_value(self, loop):
        outer, self.loop_depth = self.loop_depth, len(self.cleanups)
        try:
            return self._repeat(None, loop.body)
        finally:
            self.loop_depth = outer

    def _repeat(self, condition, body):
        """Gives the value of the `break` that ends it."""
        states = set()
        for number in self._rounds():
            with self.scope():
                if condition and not self.holds(condition):
                    return None
                if jump := self._break_from(body):
                    return jump.value
            if number in _WATCHED:
                if (state := self._state()) in states:
                    raise EndlessLoopError
                states.add(state)
        return None

    def _run_for(self, loop):
        for _, (position, item) in zip(self._rounds(), self._items(loop.subject), strict=False):
            with self.scope():
                if loop.position:
                    self.binds(loop.position, Cell(position), [])
                self.binds(loop.item, *item)
                if self._break_from(loop.body):
                    return

    def _break_from(self, body):
        """Runs a round, and gives the `break` that ended it, if any."""
        try:
            self.execute(body)
        except JumpError as jump:
            if isinstance(jump.statement, typed.Break):
                return jump
            if not isinstance(jump.statement, typed.Continue):
                raise
        return None

    def _items(self, subject):
        """For each round, the index or key, and the element's cell with the holders around it."""
        type = subject.resolved_type
        if types.is_range(type):
            return enumerate((Cell(number), []) for number in _counted(self.value(subject), type.element))
        cell = self.hold(subject) if types.is_view(type) else self._borrowed_place(subject)
        if isinstance(cell.value, Table):
            self.borrow_for_now([cell.value])
            return [(key, self.element(cell.value, key)) for key in cell.value.copied_keys()]
        length = cell.value.length if types.is_view(type) else len(cell.value.cells)
        return enumerate(self.element(cell.value, index) for index in range(length))

    def _assign(self, statement):
        if statement.operation:
            operand = statement.operation.arguments[0]
            # A jump out of the target leaves the operand of an earlier round there.
            self.ahead.pop(operand, None)
            self.ahead[operand] = self.hold(operand)
            target = self.prepare(statement.target)
            self.target = target
            value = self.value(statement.value)
        elif statement.store is typed.Store.INSERT:
            held = self.hold(statement.value)
            lookup, key = self.prepare(statement.target.base), self.value(statement.target.index)
            self.insert(lookup()[0].value, key, take(held))
            return
        elif statement.store is typed.Store.USER:
            self.call_with(statement.signature, statement.target, [statement.value], receiver_last=True)
            return
        else:
            is_fill = statement.store is typed.Store.FILL
            held = Cell(self.observe(statement.value)) if is_fill else self.hold(statement.value)
            target, value = self.prepare(statement.target), take(held)
        cell = target()[0]
        if statement.store is typed.Store.USER:
            self.call(statement.signature, cell, [Cell(value)])
        elif isinstance(cell, RawCell):
            cell.value = value
        elif statement.store is typed.Store.REPLACE:
            self.lifetimes.release(exchange(cell, value))
        elif statement.store is typed.Store.FILL:
            for position in cell.value.cells:
                self.lifetimes.release(exchange(position, self.lifetimes.copy(Cell(value))))
        else:
            self.lifetimes.release(_splice(cell.value, value))


def _counted(span: RangeValue, type):
    if span.step == 0:
        raise FaultError("zero-step")
    value = span.left
    while (value < span.right if span.step > 0 else value > span.right) or (span.is_closed and value == span.right):
        yield value
        if isinstance(type, types.IntegerType) and type.wrap(value + span.step) != value + span.step:
            return
        value = to_number(value + span.step, type)


def _splice(view: View, replacement):
    """Gives the elements that it replaced."""
    old, owner = view.cells, view.owner.value
    if len(old) == len(replacement.cells):
        return Sequence([Cell(exchange(one, new.value)) for one, new in zip(old, replacement.cells, strict=True)])
    if view.offset > len(owner.cells):
        raise FaultError("stale-view")
    owner.require_unborrowed()
    owner.cells[view.offset : view.offset + view.length] = replacement.cells
    return Sequence(old)
