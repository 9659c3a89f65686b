"""A slow, literal interpreter of the typed tree: the judge of what a generated program must print.

It shares Sema with the compiler and nothing after it. It makes every copy and takes every borrow.
"""

import math
from itertools import count
from typing import NamedTuple

from tests.generated.evaluator import Evaluator
from tests.generated.lifetimes import zero
from tests.generated.memory import (
    Cell,
    Content,
    EndlessLoopError,
    EndlessRecursionError,
    FaultError,
    JumpError,
    Sequence,
    StopError,
    UnjudgedError,
    View,
    borrow,
    exchange,
    give_back,
)
from tests.generated.raw_memory import RawCell
from xero_core.bulk_work import bulk_work
from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Global, LocalKind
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
        declarations = [one for _, one in statements if isinstance(one, typed.Declaration)]
        self.globals = {one.variable: Cell(zero(one.type)) for one in declarations}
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
                self._run_while(statement)
            case typed.For():
                for _, item in zip(self._rounds(), self._items(statement.subject), strict=False):
                    if not self._goes_on(self._run_round, statement, item):
                        break
            case typed.Match():
                subject = self.observe(statement.subject)
                self.execute(next(arm.body for arm in statement.arms if self.binds(arm.pattern, subject, None)))
            case typed.Return(value=typed.LocalUse(local=local)) if _is_moved_out(local):
                raise JumpError(statement, self._moved_out(local))
            case typed.Return(
                value=typed.Conversion(kind=typed.ConversionKind.TO_TRAIT, operand=typed.LocalUse(local=local))
            ) if _is_moved_out(local):
                value = self._moved_out(local)
                raise JumpError(statement, value if isinstance(value, Content) else Content(local.type, Cell(value)))
            case typed.Return(value=typed.BaseExpression()):
                raise JumpError(statement, self.value(statement.value))
            case _:
                raise JumpError(statement)

    def _moved_out(self, local):
        cell = self.locals[local]
        value, cell.value = cell.value, None
        return value

    def _declare(self, statement):
        if isinstance(statement, typed.FunctionDeclaration):
            self.locals[statement.local] = self.release_later(Cell(self.close_over(statement.body)))
            return
        variable, initializer = statement.variable, statement.initializer
        home = self.globals if isinstance(variable, Global) else self.locals
        if isinstance(initializer, typed.Borrow):
            home[variable] = self._borrowed_place(initializer.place)
        elif types.is_view(statement.type):
            home[variable] = self.release_later(Cell(self.value(initializer)))
        else:
            with self.scope():
                value = self.value(initializer) if initializer else zero(statement.type)
                if home is self.globals:
                    exchange(home[variable], value)
                else:
                    home[variable] = Cell(value)
            self.release_later(home[variable], zero(statement.type) if home is self.globals else None)

    def _borrowed_place(self, expression):
        cell, holders = self.prepare(expression)()
        held = borrow(holders)
        self.cleanups[-1].append(lambda: give_back(held))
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

    def _run_while(self, loop):
        states = set()
        for number in self._rounds():
            if not self._goes_on(self._run_if, loop):
                return
            if number in _WATCHED:
                if (state := self._state()) in states:
                    raise EndlessLoopError
                states.add(state)

    def _run_round(self, loop, item):
        with self.scope():
            self.locals[loop.item.local] = self.release_later(Cell(item))
            self.execute(loop.body)
            return True

    def _goes_on(self, run_round, *arguments):
        try:
            return run_round(*arguments)
        except JumpError as jump:
            if isinstance(jump.statement, typed.Return):
                raise
            return isinstance(jump.statement, typed.Continue)

    def _items(self, subject):
        if types.is_range(subject.resolved_type):
            return _counted(self.value(subject), subject.resolved_type.element)
        if types.is_view(subject.resolved_type):
            view = self.release_later(Cell(self.value(subject))).value
            return (self.lifetimes.copy(view.cell(index)) for index in range(view.length))
        cell = self._borrowed_place(subject)
        return (self.lifetimes.copy(self.element(cell.value, index)[0]) for index in range(len(cell.value.cells)))

    def _assign(self, statement):
        if statement.operation:
            operand = statement.operation.arguments[0]
            self.evaluate_ahead(operand)
            target = self.prepare(statement.target)
            self.target = target
            value = self.value(statement.value)
        elif statement.store is typed.Store.INSERT:
            self._insert(statement.target, self.value(statement.value))
            return
        elif statement.store is typed.Store.USER:
            self.call_with(statement.signature, statement.target, [statement.value], receiver_last=True)
            return
        else:
            value = (self.observe if statement.store is typed.Store.FILL else self.value)(statement.value)
            target = self.prepare(statement.target)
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

    def _insert(self, target, value):
        lookup, key = self.prepare(target.base), self.value(target.index)
        table = lookup()[0].value
        if entry := table.find(key):
            self.lifetimes.release(exchange(entry, value))
        else:
            table.add(key, value)


def _is_moved_out(local):
    is_owned = not isinstance(local.type, types.ReferenceType) and not types.is_view(local.type)
    return is_owned and local.kind not in (LocalKind.CAPTURE, LocalKind.FUNCTION)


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
