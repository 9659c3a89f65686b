"""The reference interpreter's patterns and conditions."""

from tests.generated.lifetimes import from_constant
from tests.generated.memory import Cell
from xero_core.sema.model import typed
from xero_core.sema.resolve.members import fields_of


class Matching:
    """A part of the `Evaluator`."""

    def holds(self, condition):
        """Its temporaries are released at once, and its bindings with the current scope."""
        owner = self.cleanups[-1]
        with self.scope():
            return self._holds(condition, owner)

    def binds(self, pattern, subject, owner):
        """Whether the value fits. Only if all of it does are the bindings copied, to be released by `owner`."""
        bindings = []
        if not self.fits(pattern, Cell(subject), bindings):
            return False
        for local, cell in bindings:
            self.locals[local] = self.release_later(Cell(self.lifetimes.copy(cell)), owner=owner)
        return True

    def fits(self, pattern, cell, bindings):
        value = cell.value
        match pattern:
            case typed.StructPattern():
                order = fields_of(pattern.resolved_type)
                return all(
                    self.fits(one.pattern, value.cells[order.index(one.field)], bindings) for one in pattern.fields
                )
            case typed.VariantPattern():
                parts = zip(pattern.payloads, value.cells, strict=False)
                return value.number == pattern.number and all(self.fits(*part, bindings) for part in parts)
            case typed.ValuePattern():
                return self.lifetimes.equal(cell, Cell(from_constant(pattern.value, pattern.resolved_type)))
            case typed.RangePattern():
                return pattern.low <= value <= pattern.high
            case typed.AlternativesPattern():
                return any(self.fits(one, cell, bindings) for one in pattern.alternatives)
            case typed.TypePattern():
                bindings += [(pattern.local, value.cell)] if pattern.local else []
                return value.type is pattern.tested
            case typed.BindingPattern():
                bindings.append((pattern.local, cell))
        return True

    def _holds(self, condition, owner):
        if isinstance(condition, typed.Logical) and condition.is_and:
            return self._holds(condition.left, owner) and self._holds(condition.right, owner)
        if isinstance(condition, typed.Is):
            return self.binds(condition.pattern, self.observe(condition.subject), owner)
        return self.value(condition)
