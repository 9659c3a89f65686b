"""The reference interpreter's expressions."""

import math

from tests.generated.lifetimes import Lifetimes, from_constant, zero
from tests.generated.memory import (
    Cell,
    FaultError,
    FunctionValue,
    Sequence,
    View,
    borrow,
    exchange,
    give_back,
    sequence_of,
    snapshot,
)
from xero_core.sema import typed, types
from xero_core.sema.arithmetic import OPERATIONS, to_number
from xero_core.sema.members import fields_of
from xero_core.sema.typed import ConversionKind
from xero_core.sema.values import RangeValue

PLACES = (typed.LocalUse, typed.GlobalUse, typed.ConstantUse, typed.FieldAccess, typed.Element, typed.TargetValue)
INTRINSICS = {"__abs": abs, "__sqrt": math.sqrt, "__floor": math.floor, "__min": min, "__max": max}


class Evaluator:
    def __init__(self, budget):
        self.budget = budget
        self.output = []
        self.lifetimes = Lifetimes(self.call, lambda text: self.output.append(text.replace("\0", "")))
        self.globals, self.locals, self.ahead = {}, {}, {}
        self.cleanups = []
        self.unit = self.target = None

    def spend(self, steps):
        self.budget -= steps
        if self.budget < 0:
            raise TimeoutError

    def release_later(self, cell, leaving=None):
        def release():
            value, cell.value = cell.value, leaving
            self.lifetimes.release(value)

        self.cleanups[-1].append(release)
        return cell

    def evaluate_ahead(self, operand):
        self.ahead[operand] = self.value(operand)

    def prepare(self, expression):
        """Evaluates a place's indices now. Gives the lookup, which yields its cell and the sequences around that."""
        match expression:
            case typed.TargetValue():
                return self.target
            case typed.LocalUse():
                cell = self.locals[expression.local]
            case typed.GlobalUse():
                cell = self.globals[expression.variable]
            case typed.ConstantUse():
                cell = Cell(from_constant(expression.value, expression.resolved_type))
            case typed.FieldAccess():
                base, number = (
                    self.prepare(expression.base),
                    fields_of(expression.base.resolved_type).index(expression.field),
                )
                return lambda: ((found := base())[0].value.cells[number], found[1])
            case typed.Element():
                base, index = self.prepare(expression.base), self.value(expression.index)
                return lambda: self._look_up_element(base, index)
            case _:
                cell = self.release_later(Cell(self.value(expression)))
        return lambda: (cell, [])

    def element(self, container, index):
        if not 0 <= index < (container.length if isinstance(container, View) else len(container.cells)):
            raise FaultError("index-out-of-range")
        if isinstance(container, View):
            return container.cell(index), container.owner.value
        return container.cells[index], container

    def observe(self, expression):
        """The value as it is now, for something that only looks at it."""
        while isinstance(expression, typed.Conversion) and expression.kind is ConversionKind.VIEW_TO_OWNED:
            expression = expression.operand
        if types.is_view(expression.resolved_type):
            return self._consume(expression, snapshot)
        return snapshot(self.prepare(expression)()[0].value)

    def value(self, expression):
        """A value that the caller now owns."""
        if expression in self.ahead:
            return self.ahead.pop(expression)
        if isinstance(expression, PLACES):
            value = self.lifetimes.copy(self.prepare(expression)()[0])
        else:
            value = self._compute(expression, expression.resolved_type)
        self.spend(1 + len(value.cells) if isinstance(value, Sequence) else 1)
        return value

    def close_over(self, body):
        captures = {}
        for capture in body.signature.function.closure.captures:
            cell = self.locals[capture.captured]
            if isinstance(cell.value, View):
                captures[capture] = Cell(View(Cell(self._contents(cell.value)), 0, cell.value.length))
            else:
                captures[capture] = Cell(self.lifetimes.copy(cell))
        return FunctionValue(body.signature, captures)

    def call_with(self, signature, receiver, arguments, function_value=None, receiver_last=False):
        lookup = None if receiver_last or not receiver else self.prepare(receiver)
        passed = [
            self.prepare(one.place) if isinstance(one, typed.Borrow) else Cell(self.value(one)) for one in arguments
        ]
        lookup = self.prepare(receiver) if receiver_last else lookup
        if function_value and (signature := signature or function_value.signature) is None:
            raise FaultError("unset-function")
        found = [one() if callable(one) else (one, []) for one in (lookup, *passed)]
        held = borrow([sequence for _, holders in found for sequence in holders])
        for one in passed:
            if isinstance(one, Cell) and isinstance(one.value, View):
                held, one.value.held = held + one.value.held, []
        closure = function_value if signature.function.closure else None
        result = self.call(signature, found[0][0], [cell for cell, _ in found[1:]], closure)
        if isinstance(result, View):
            result.held += held
        else:
            give_back(held)
        return result

    def _look_up_element(self, base, index):
        cell, holders = base()
        element, sequence = self.element(cell.value, index)
        return element, [*holders, *getattr(cell.value, "held", ()), sequence]

    def _consume(self, expression, read):
        view = self.value(expression)
        result = read(view)
        give_back(view.held)
        return result

    def _contents(self, view):
        return sequence_of([self.lifetimes.copy(cell) for cell in view.cells])

    def _compute(self, expression, type):
        match expression:
            case typed.Literal():
                return from_constant(expression.value, type)
            case typed.VariantUse():
                return expression.number
            case typed.FunctionUse():
                return FunctionValue(expression.signature, {})
            case typed.FunctionLiteral():
                return self.close_over(expression.body)
            case typed.Logical():
                left = self.value(expression.left)
                return self.value(expression.right) if left == expression.is_and else left
            case typed.ArrayLiteral():
                return sequence_of([self.value(element) for element in expression.elements])
            case typed.RangeLiteral():
                left = self.value(expression.left)
                step = self.value(expression.step) if expression.step else to_number(1, type.element)
                return RangeValue(left, step, self.value(expression.right), expression.is_closed)
            case typed.StructLiteral():
                struct = zero(type)
                for field in expression.fields:
                    struct.cells[fields_of(type).index(field.field)].value = self.value(field.value)
                return struct
            case typed.Slice():
                return self._slice(expression)
            case typed.Conversion():
                return self._convert(expression, type)
            case typed.ValueCall():
                return self._call_value(None, expression.callee, expression.arguments)
            case typed.Call(signature=signature) if signature.function.is_native or signature.name == "@release":
                return self._call_native(expression, signature.name, type)
            case typed.Call(signature=signature) if signature.function.closure:
                return self._call_value(signature, expression.receiver, expression.arguments)
        return self.call_with(expression.signature, expression.receiver, expression.arguments)

    def _call_value(self, signature, callee, arguments):
        if not isinstance(callee, PLACES):
            return self.call_with(signature, None, arguments, self.prepare(callee)()[0].value)
        function_value = self.value(callee)
        result = self.call_with(signature, None, arguments, function_value)
        self.lifetimes.release(function_value)
        return result

    def _slice(self, expression):
        is_of_view = types.is_view(expression.base.resolved_type)
        base = self.value(expression.base) if is_of_view else self.prepare(expression.base)
        span = self.value(expression.range)
        if not is_of_view:
            cell, holders = base()
            base = View(cell, 0, len(cell.value.cells), borrow(holders))
        end = span.right + span.is_closed
        if span.step != 1:
            raise FaultError("slice-step")
        if not 0 <= span.left <= end <= base.length:
            raise FaultError("index-out-of-range")
        return View(base.owner, base.offset + span.left, end - span.left, base.held)

    def _convert(self, conversion, type):
        if conversion.kind is ConversionKind.USER:
            return self.call_with(conversion.signature, conversion.operand, [])
        if conversion.kind is ConversionKind.VIEW_TO_OWNED:
            return self._consume(conversion.operand, self._contents)
        value = self.value(conversion.operand)
        if conversion.kind is ConversionKind.LENGTH and type.wrap(value) != value:
            raise FaultError("length-overflow")
        if conversion.kind is ConversionKind.CHAR_TO_STRING:
            return sequence_of(value)
        return to_number(value, type) if type in types.NUMERIC_TYPES else value

    def _call_native(self, call, name, type):
        operands = [*filter(None, [call.receiver]), *call.arguments]
        if name in ("print", "println", "@print"):
            for index, (value, operand) in enumerate([(self.observe(operand), operand) for operand in operands]):
                self.output.append(" " if index else "")
                self.lifetimes.print(value, operand.resolved_type)
            return self.output.append("\n" if name == "println" else "")
        if name == "type":
            self.observe(operands[0])
            return sequence_of(operands[0].resolved_type.full_name)
        if name in INTRINSICS:
            return to_number(INTRINSICS[name](*map(self.value, operands)), type)
        if name == "@copy":
            return self.lifetimes.copy(self.prepare(call.receiver)()[0])
        if name in OPERATIONS:
            return self._operate(name, operands, type)
        if types.is_view(call.receiver.resolved_type):
            return self._consume(call.receiver, (lambda view: view.length) if name == "len" else self._contents)
        lookup, arguments = self.prepare(call.receiver), [self.value(argument) for argument in call.arguments]
        return self._call_method(name, lookup()[0], arguments, call.receiver.resolved_type)

    def _operate(self, name, operands, type):
        if type is types.BOOL and types.element_type(operands[0].resolved_type):
            left, right = (Cell(self.observe(operand)) for operand in operands)
            if name in ("@eq", "@neq"):
                return self.lifetimes.equal(left, right) == (name == "@eq")
            return OPERATIONS[name](*([cell.value for cell in one.value.cells] for one in (left, right)))
        values = [
            self._consume(one, self._contents) if types.is_view(one.resolved_type) else self.value(one)
            for one in operands
        ]
        if isinstance(values[0], Sequence):
            return Sequence(values[0].cells[::-1] if name == "@neg" else values[0].cells + values[1].cells)
        result = OPERATIONS[name](*values)
        if result is None:
            raise FaultError("division-by-zero")
        return result if type is types.BOOL else to_number(result, type)

    def _call_method(self, name, cell, arguments, type):
        if name in ("@release", "clear"):
            return self.lifetimes.release(exchange(cell, zero(type)))
        cells = cell.value.cells
        if name == "len":
            return len(cells)
        adds = name in ("insert", "push_front", "push_back")
        index = 0 if name.endswith("front") else len(cells) - (not adds) if name.endswith("back") else arguments[0]
        if not 0 <= index < len(cells) + adds:
            raise FaultError("index-out-of-range")
        cell.value.require_unborrowed()
        return cells.insert(index, Cell(arguments[-1])) if adds else self.lifetimes.release(cells.pop(index).value)
