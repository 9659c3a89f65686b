"""A slow, literal interpreter of the typed tree: the judge of what a generated program must print.

It shares Sema with the compiler and nothing after it. It makes every copy and takes every borrow.
"""

from contextlib import contextmanager
from itertools import count, takewhile
from typing import NamedTuple

from tests.generated.evaluator import Evaluator
from tests.generated.lifetimes import from_constant, zero
from tests.generated.memory import Cell, FaultError, Sequence, View, borrow, exchange, give_back
from xero_core.sema import typed, types
from xero_core.sema.arithmetic import to_number
from xero_core.sema.members import fields_of
from xero_core.sema.program import automatic_main, body_of, top_level_statements
from xero_core.sema.symbols import Global, LocalKind
from xero_core.sema.values import RangeValue


class Outcome(NamedTuple):
    stdout: str
    status: int
    fault: tuple | None = None
    """Its line, from 1, and its code."""


class JumpError(Exception):
    def __init__(self, statement, value=None):
        self.statement = statement
        self.value = value


def interpret(module, budget=2_000_000):
    """Raises `TimeoutError` after `budget` steps."""
    interpreter = Interpreter(budget)
    try:
        return Outcome(status=interpreter.run(module), stdout="".join(interpreter.output))
    except FaultError as fault:
        return Outcome("".join(interpreter.output), 101, (fault.line, fault.code))


class Interpreter(Evaluator):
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
        result = None
        try:
            with self.scope():
                for parameter, argument in zip(body.parameters, arguments, strict=True):
                    if not isinstance(parameter.type, types.ReferenceType):
                        self.release_later(argument)
                self.execute(body.block)
        except JumpError as jump:
            result = jump.value
        self.locals, self.unit = caller
        return result

    @contextmanager
    def scope(self):
        """A fault leaves it without any clean-up."""
        self.cleanups.append([])
        try:
            yield
        except JumpError:
            self._clean_up()
            raise
        self._clean_up()

    def execute(self, statement):
        self.spend(1)
        try:
            if isinstance(statement, typed.Declaration | typed.FunctionDeclaration):
                self._declare(statement)
            else:
                with self.scope():
                    self._execute(statement)
        except FaultError as fault:
            if fault.line is None and not self.unit.module.is_library:
                fault.line = self.unit.module.source.line_of(self.unit.start + statement.syntax.start) + 1
            raise

    def _clean_up(self):
        for action in reversed(self.cleanups.pop()):
            action()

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
                taken = (branch.body for branch in statement.branches if self._holds(branch.condition))
                if body := next(taken, statement.otherwise):
                    self.execute(body)
            case typed.While():
                self._loop(statement.body, takewhile(lambda _: self._holds(statement.condition), count()), None)
            case typed.For():
                self._loop(statement.body, self._items(statement.subject), statement.variable)
            case typed.Match():
                subject = self.observe(statement.subject)
                self.execute(next(arm.body for arm in statement.arms if self._fits(arm.pattern, Cell(subject))))
            case typed.Return(value=typed.LocalUse(local=local)) if _is_moved_out(local):
                cell = self.locals[local]
                value, cell.value = cell.value, None
                raise JumpError(statement, value)
            case typed.Return(value=typed.Expression()):
                raise JumpError(statement, self.value(statement.value))
            case _:
                raise JumpError(statement)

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

    def _holds(self, condition):
        with self.scope():
            return self.value(condition)

    def _loop(self, body, items, variable):
        for item in items:
            try:
                with self.scope():
                    if variable:
                        self.locals[variable] = self.release_later(Cell(item))
                    self.execute(body)
            except JumpError as jump:
                if isinstance(jump.statement, typed.Return):
                    raise
                if isinstance(jump.statement, typed.Break):
                    return

    def _items(self, subject):
        if types.is_range(subject.resolved_type):
            return _counted(self.value(subject), subject.resolved_type.element)
        if types.is_view(subject.resolved_type):
            view = self.release_later(Cell(self.value(subject))).value
            return (self.lifetimes.copy(view.cell(index)) for index in range(view.length))
        cell = self._borrowed_place(subject)
        return (self.lifetimes.copy(self.element(cell.value, index)[0]) for index in range(len(cell.value.cells)))

    def _fits(self, pattern, cell):
        if isinstance(pattern, typed.StructPattern):
            order = fields_of(pattern.resolved_type)
            return all(self._fits(one.pattern, cell.value.cells[order.index(one.field)]) for one in pattern.fields)
        if isinstance(pattern, typed.ValuePattern):
            return self.lifetimes.equal(cell, Cell(from_constant(pattern.value, pattern.resolved_type)))
        return True

    def _assign(self, statement):
        if isinstance(statement, typed.CompoundAssignment):
            operand = statement.operation.arguments[0]
            self.evaluate_ahead(operand)
            target = self.prepare(statement.target)
            self.target = target
            value = self.value(statement.value)
        elif statement.store is typed.Store.USER:
            self.call_with(statement.signature, statement.target, [statement.value], receiver_last=True)
            return
        else:
            value = (self.observe if statement.store is typed.Store.FILL else self.value)(statement.value)
            target = self.prepare(statement.target)
        cell = target()[0]
        if statement.store is typed.Store.USER:
            self.call(statement.signature, cell, [Cell(value)])
        elif statement.store is typed.Store.REPLACE:
            self.lifetimes.release(exchange(cell, value))
        elif statement.store is typed.Store.FILL:
            for position in cell.value.cells:
                self.lifetimes.release(exchange(position, self.lifetimes.copy(Cell(value))))
        else:
            self.lifetimes.release(_splice(cell.value, value))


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
