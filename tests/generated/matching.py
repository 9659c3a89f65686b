"""The reference interpreter's patterns and conditions."""

from functools import partial

from tests.generated.lifetimes import from_constant
from tests.generated.memory import Cell, FaultError, Holder, borrow, give_back
from xero_core.sema.model import typed, types
from xero_core.sema.resolve.members import fields_of


class _Bindings:
    """The clean-ups of a condition's bindings. They lie among those of its temporaries until it has a value."""

    def __init__(self, scope):
        self.cells = scope.cells
        self._scope, self._actions = scope, []

    def append(self, action):
        self._actions.append(action)
        self._scope.append(action)

    def hand_over(self, owner):
        for action in self._actions:
            self._scope.remove(action)
            owner.append(action)
        owner.cells |= self.cells


class Matching:
    """A part of the `Evaluator`."""

    def holds(self, condition, borrowed=()):
        """Its temporaries are released at once, and its bindings with the current scope.

        A jump out of it releases both, in the reverse of the order in which they were made.
        """
        owner = self.cleanups[-1]
        with self.scope() as own:
            self.borrow_for_now(borrowed)
            bindings = _Bindings(own)
            holds = self._holds(condition, bindings)
            bindings.hand_over(owner)
            return holds

    def subject(self, expression):
        """The cell that patterns look at, and the holders around it."""
        if types.is_view(expression.resolved_type):
            return Cell(self.observe(expression)), []
        return self.prepare(expression)()

    def run_arm(self, match, run):
        """Calls `run` with the first arm that fits, in the scope of its bindings."""
        cell, holders = self.subject(match.subject)
        is_scalar = not isinstance(cell.value, Holder)
        cell = Cell(cell.value) if is_scalar else cell
        for arm in match.arms:
            with self.scope() as scope:
                if not self.binds(arm.pattern, cell, holders):
                    continue
                first_of_guard = len(scope)
                if arm.guard is None or self.holds(arm.guard, [] if is_scalar else [*holders, cell.value]):
                    return run(arm)
                if not is_scalar:
                    # The subject is borrowed until the guard's bindings are released, and its holders until all are.
                    scope.insert(first_of_guard, partial(give_back, borrow([cell.value])))
                    scope.insert(0, partial(give_back, borrow(list(holders))))
        raise FaultError("changed-while-borrowed")

    def binds(self, pattern, cell, holders, owner=None):
        """Whether the value fits. Only if all of it does are the bindings made, to last as long as `owner`."""
        bindings = []
        if not self.fits(pattern, cell, bindings, holders):
            return False
        for local, part, around in bindings:
            if isinstance(local.type, types.ReferenceType):
                self.borrow_for_now(around, owner)
                self.locals[local] = part
            else:
                self.locals[local] = self.release_later(Cell(self.lifetimes.copy(part)), owner=owner)
        return True

    def fits(self, pattern, cell, bindings, holders=()):
        value = cell.value
        match pattern:
            case typed.StructPattern():
                order = fields_of(pattern.resolved_type)
                parts = [(one.pattern, value.cells[order.index(one.field)]) for one in pattern.fields]
                return all(self.fits(*part, bindings, holders) for part in parts)
            case typed.TuplePattern():
                return all(self.fits(*part, bindings, holders) for part in zip(pattern.parts, value.cells, strict=True))
            case typed.VariantPattern():
                parts, inside = zip(pattern.payloads, value.cells, strict=False), [*holders, value]
                return value.number == pattern.number and all(self.fits(*part, bindings, inside) for part in parts)
            case typed.ValuePattern():
                return self.lifetimes.equal(cell, Cell(from_constant(pattern.value, pattern.resolved_type)))
            case typed.RangePattern():
                return pattern.low <= value <= pattern.high
            case typed.AlternativesPattern():
                return any(self.fits(one, cell, bindings) for one in pattern.alternatives)
            case typed.TypePattern():
                bindings += [(pattern.local, value.cell, [*holders, value])] if pattern.local else []
                return value.type is pattern.tested
            case typed.BindingPattern():
                bindings.append((pattern.local, cell, holders))
        return True

    def _holds(self, condition, owner):
        if isinstance(condition, typed.Logical) and condition.is_and:
            return self._holds(condition.left, owner) and self._holds(condition.right, owner)
        if isinstance(condition, typed.Is):
            return self.binds(condition.pattern, *self.subject(condition.subject), owner)
        return self.value(condition)
