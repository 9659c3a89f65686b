"""The reference interpreter's expressions."""

from tests.generated.c_library import call_c
from tests.generated.lifetimes import Lifetimes, from_constant, zero
from tests.generated.matching import Matching
from tests.generated.memory import (
    Cell,
    Content,
    FaultError,
    FunctionValue,
    JumpError,
    Sequence,
    Struct,
    Table,
    Variant,
    View,
    borrow,
    exchange,
    give_back,
    sequence_of,
    snapshot,
    take,
)
from tests.generated.natives import Natives
from tests.generated.printing import Printer
from tests.generated.raw_memory import pointee
from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import LocalKind
from xero_core.sema.model.typed import ConversionKind
from xero_core.sema.model.values import RangeValue
from xero_core.sema.resolve.members import fields_of, has_payloads, variants_of
from xero_core.sema.rules.traits import implementation

PLACES = (
    typed.LocalUse,
    typed.GlobalUse,
    typed.ConstantUse,
    typed.FieldAccess,
    typed.Element,
    typed.Entry,
    typed.TargetValue,
    typed.Pointee,
)


class _Scope(list):
    """The clean-ups that run when it is left. A fault leaves it without them."""

    def __init__(self, scopes):
        self.scopes = scopes
        self.cells = set()
        """Those that it releases."""

    def __enter__(self):
        self.scopes.append(self)
        return self

    def __exit__(self, error_type, *_):
        if error_type is None or error_type is JumpError:
            for action in reversed(self.scopes.pop()):
                action()


class Evaluator(Matching, Natives):
    def __init__(self, budget):
        self.budget = budget
        self.lifetimes, self.printer = Lifetimes(self.call), Printer(self.call)
        self.globals, self.locals, self.ahead = {}, {}, {}
        self.cleanups = []
        self.unit = self.target = None

    def spend(self, steps):
        self.budget -= steps
        if self.budget < 0:
            raise TimeoutError

    def scope(self):
        return _Scope(self.cleanups)

    def release_later(self, cell, leaving=None, owner=None):
        def release():
            value, cell.value = cell.value, leaving
            self.lifetimes.release(value)

        owner = self.cleanups[-1] if owner is None else owner
        owner.append(release)
        owner.cells.add(cell)
        return cell

    def borrow_for_now(self, holders, owner=None):
        held = borrow(list(holders))
        (self.cleanups[-1] if owner is None else owner).append(lambda: give_back(held))

    def hold(self, expression):
        """A cell with its value, which is a temporary until it is taken. So a jump releases it in its turn."""
        return self.release_later(Cell(self.value(expression)))

    def values(self, expressions):
        return [take(cell) for cell in [self.hold(one) for one in expressions]]

    def exit_value(self, expression, depth):
        """The value of an exit that leaves the scopes from `depth` on. One of their variables is moved."""
        is_wrapped = isinstance(expression, typed.Conversion) and expression.kind is ConversionKind.TO_TRAIT
        whole = expression.operand if is_wrapped else expression
        if isinstance(whole, typed.LocalUse) and _can_move(whole.local):
            cell = self.locals[whole.local]
            if any(cell in scope.cells for scope in self.cleanups[depth:]):
                self.ahead[whole] = cell
        with self.scope():
            return self.value(expression)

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
                base, field = self.prepare(expression.base), expression.field
                number = field if isinstance(field, int) else fields_of(expression.base.resolved_type).index(field)
                return lambda: ((found := base())[0].value.cells[number], found[1])
            case typed.Element() | typed.Entry():
                base, index = self.prepare(expression.base), self.value(expression.index)
                return lambda: self._look_up_element(base, index)
            case typed.Pointee():
                return self._prepare_pointee(expression)
            case _:
                cell = self.hold(expression)
        return lambda: (cell, [])

    def _prepare_pointee(self, expression):
        pointer = self.prepare(expression.pointer)
        index = self.value(expression.index)
        return lambda: (pointee(pointer()[0].value, index, expression.resolved_type), [])

    def element(self, container, index):
        """Its cell, and what a reference to it borrows."""
        if isinstance(container, Table):
            if (entry := container.find(index)) is None:
                raise FaultError("missing-key")
            return entry, [container]
        if not 0 <= index < (container.length if isinstance(container, View) else len(container.cells)):
            raise FaultError("index-out-of-range")
        if isinstance(container, View):
            return container.cell(index), [container.owner.value]
        return container.cells[index], [] if isinstance(container, Struct) else [container]

    def observe(self, expression):
        """The value as it is now, for something that only looks at it."""
        while isinstance(expression, typed.Conversion) and expression.kind is ConversionKind.VIEW_TO_OWNED:
            expression = expression.operand
        if types.is_view(expression.resolved_type):
            return self.consume(expression, snapshot)
        return snapshot(self.prepare(expression)()[0].value)

    def value(self, expression):
        """A value that the caller now owns."""
        if expression in self.ahead:
            return take(self.ahead.pop(expression))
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
                captures[capture] = Cell(View(Cell(self.contents(cell.value)), 0, cell.value.length))
            else:
                captures[capture] = Cell(self.lifetimes.copy(cell))
        return FunctionValue(body.signature, captures)

    def call_with(self, signature, receiver, arguments, function_value=None, receiver_last=False, order=None):
        lookup = None if receiver_last or not receiver else self.prepare(receiver)
        passed = [None] * len(arguments)
        for index in order or range(len(arguments)):
            one = arguments[index]
            passed[index] = self.prepare(one.place) if isinstance(one, typed.Borrow) else self.hold(one)
        lookup = self.prepare(receiver) if receiver_last else lookup
        passed = [one if callable(one) else Cell(take(one)) for one in passed]
        if function_value and (signature := signature or function_value.signature) is None:
            raise FaultError("unset-function")
        found = [one() if callable(one) else (one, []) for one in (lookup, *passed)]
        name = signature.name
        if signature.function.is_required:
            content = found[0][0].value
            if content.type is None:
                raise FaultError("unset-function")
            signature, found[0] = implementation(content.type, signature), (content.cell, [*found[0][1], content])
        held = borrow([sequence for _, holders in found for sequence in holders])
        for one in passed:
            if isinstance(one, Cell) and isinstance(one.value, View):
                held, one.value.held = held + one.value.held, []
        closure = function_value if signature.function.closure else None
        cells = [cell for cell, _ in found]
        if signature.function.is_native:
            result = self.call_native_method(
                signature.name, cells[0], [one.value for one in cells[1:]], signature.receiver
            )
        elif signature.function.is_extern:
            result = call_c(signature, cells[1:])
        else:
            result = self.call(signature, cells[0], cells[1:], closure)
        if isinstance(result, View):
            result.held += held
        else:
            give_back(held)
        return result if signature.name == name else not result

    def _look_up_element(self, base, index):
        cell, holders = base()
        element, around = self.element(cell.value, index)
        return element, [*holders, *getattr(cell.value, "held", ()), *around]

    def consume(self, expression, read):
        view = self.value(expression)
        result = read(view)
        give_back(view.held)
        return result

    def contents(self, view):
        return sequence_of([self.lifetimes.copy(cell) for cell in view.cells])

    def _compute(self, expression, type):
        match expression:
            case typed.Literal():
                return from_constant(expression.value, type)
            case typed.VariantUse():
                payloads = list(map(Cell, self.values(expression.payloads)))
                return Variant(expression.number, payloads) if has_payloads(type) else expression.number
            case typed.Conditional():
                return self._choose(expression)
            case typed.BlockValue():
                with self.scope():
                    for statement in expression.statements:
                        self.execute(statement)
                    return self.exit_value(expression.value, -1)
            case typed.MatchValue():
                return self.run_arm(expression, lambda arm: self.exit_value(arm.value, -1))
            case typed.LoopValue():
                return self.loop_value(expression)
            case typed.Try():
                return self._try(expression)
            case typed.Is():
                return self.fits(expression.pattern, Cell(self.observe(expression.subject)), [])
            case typed.FormatString():
                return sequence_of("".join([self._format(part) for part in expression.parts]))
            case typed.FunctionUse():
                return FunctionValue(expression.signature, {})
            case typed.FunctionLiteral():
                return self.close_over(expression.body)
            case typed.Logical():
                left = self.value(expression.left)
                return self.value(expression.right) if left == expression.is_and else left
            case typed.ArrayLiteral() if types.is_set(type):
                return self._table((key, None) for key in expression.elements)
            case typed.MapLiteral():
                return self._table((pair.key, pair.value) for pair in expression.pairs)
            case typed.ArrayLiteral() | typed.TupleLiteral():
                cells = list(map(Cell, self.values(expression.elements)))
                return Sequence(cells) if types.is_array(type) else Struct(type, cells)
            case typed.RangeLiteral():
                left = self.value(expression.left)
                step = self.value(expression.step) if expression.step else to_number(1, type.element)
                return RangeValue(left, step, self.value(expression.right), expression.is_closed)
            case typed.StructLiteral():
                struct, given = zero(type), self.values([field.value for field in expression.fields])
                for field, value in zip(expression.fields, given, strict=True):
                    struct.cells[fields_of(type).index(field.field)].value = value
                return struct
            case typed.Slice():
                return self._slice(expression)
            case typed.Conversion():
                return self._convert(expression, type)
            case typed.ValueCall():
                return self._call_value(None, expression.callee, expression.arguments)
            case typed.Call(signature=signature) if signature.function.is_native or signature.name == "@release":
                return self.call_native(expression, signature.name, type)
            case typed.Call(signature=signature) if signature.function.closure:
                return self._call_value(
                    signature, expression.receiver, expression.arguments, expression.evaluation_order
                )
        return self.call_with(
            expression.signature, expression.receiver, expression.arguments, order=expression.evaluation_order
        )

    def _choose(self, choice):
        statement = self.cleanups[-1]
        for branch in choice.branches:
            with self.scope():
                if self.holds(branch.condition):
                    with self.scope() as temporaries:
                        value = self.value(branch.value)
                        # The value's temporaries belong to the statement, and only the bindings to the branch.
                        statement += temporaries
                        temporaries.clear()
                    return value
        return self.value(choice.otherwise)

    def _try(self, attempt):
        operand = self.value(attempt.operand)
        if variants_of(attempt.operand.resolved_type)[operand.number].name in ("some", "ok"):
            return operand.cells[0].value
        if attempt.returned is None:
            raise FaultError("unhandled-error")
        if attempt.error:
            self.ahead[unconverted(attempt.error)] = operand.cells[0]
            operand = Variant(operand.number, [Cell(self.value(attempt.error))])
        raise JumpError(attempt, operand)

    def _table(self, pairs):
        table = self.release_later(Cell(Table([], [])))
        for key, value in pairs:
            self.insert(table.value, self.value(key), value and self.value(value))
        return take(table)

    def insert(self, table, key, value):
        if entry := table.find(key):
            self.lifetimes.release(exchange(entry, value))
        else:
            table.add(key, value)

    def _format(self, part):
        if isinstance(part, typed.FormatText):
            return part.text
        return self.printer.formatted(self.observe(part.value), part.value.resolved_type, part.specifier)

    def _call_value(self, signature, callee, arguments, order=None):
        if not isinstance(callee, PLACES):
            return self.call_with(signature, None, arguments, self.prepare(callee)()[0].value, order=order)
        held = self.hold(callee)
        result = self.call_with(signature, None, arguments, held.value, order=order)
        self.lifetimes.release(take(held))
        return result

    def _slice(self, expression):
        is_of_view = types.is_view(expression.base.resolved_type)
        base = self.hold(expression.base) if is_of_view else self.prepare(expression.base)
        span = self.value(expression.range)
        if is_of_view:
            base = take(base)
        else:
            cell, holders = base()
            base = View(cell, 0, len(cell.value.cells), borrow(holders))
        end = base.length if expression.runs_to_end else span.right + span.is_closed
        if span.step != 1:
            raise FaultError("slice-step")
        if not 0 <= span.left <= end <= base.length:
            raise FaultError("index-out-of-range")
        return View(base.owner, base.offset + span.left, end - span.left, base.held)

    def _convert(self, conversion, type):
        if conversion.kind is ConversionKind.USER:
            return self.call_with(conversion.signature, conversion.operand, [])
        if conversion.kind is ConversionKind.VIEW_TO_OWNED:
            return self.consume(conversion.operand, self.contents)
        source_type = conversion.operand.resolved_type
        if conversion.kind is ConversionKind.PRINTED:
            return sequence_of(self.printer.text_of(self.observe(conversion.operand), source_type))
        value = self.value(conversion.operand)
        if conversion.kind is ConversionKind.TO_TRAIT:
            return value if isinstance(value, Content) else Content(source_type, Cell(value))
        if conversion.kind is ConversionKind.CHAR_TO_INTEGER:
            value = ord(value)
        if conversion.kind is ConversionKind.INTEGER_TO_CHAR:
            if not 0 <= value <= 0x10FFFF or 0xD800 <= value <= 0xDFFF:
                raise FaultError("invalid-char")
            return chr(value)
        if conversion.kind is ConversionKind.LENGTH and type.wrap(value) != value:
            raise FaultError("length-overflow")
        if conversion.kind is ConversionKind.CHAR_TO_STRING:
            return sequence_of(value)
        return to_number(value, type) if type in types.NUMERIC_TYPES else value


def unconverted(expression):
    while isinstance(expression, typed.Conversion):
        expression = expression.operand
    return expression


def _can_move(local):
    is_owned = not isinstance(local.type, types.ReferenceType) and not types.is_view(local.type)
    return is_owned and local.kind not in (LocalKind.CAPTURE, LocalKind.FUNCTION)
