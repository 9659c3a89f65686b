"""Whether an expression can move, or become a copy. A `path` leads from its statement down to it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from xero_core.sema.effects import Effects
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.faults import faults_of_reading
from xero_core.sema.effects.order import Flow, evaluated_before, flow_of, is_used_as_place, operands_in_order
from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import subject_lent_by
from xero_core.sema.model.outcomes import WithOutcomes
from xero_core.sema.model.places import PARTS, is_place, referent_of
from xero_core.sema.model.walk import descendants
from xero_core.syntax import nodes


class Timing(NamedTuple):
    earlier: Effects
    """The effects of all that may run between the start of the statement and an evaluation of the expression."""
    is_certain: bool
    is_repeated: bool

    def allows_moving(self, effects: Effects) -> bool:
        """Whether an expression does the same here as just before the statement."""
        if effects.jumps and (self.is_repeated or not self.earlier.is_unnoticed):
            return False
        if effects.conflicts_with(self.earlier) or (self.is_repeated and not effects.is_pure):
            return False
        return self.is_certain or effects.is_unnoticed


def timing_of(analysis: EffectAnalysis, path: Sequence[typed.Node]) -> Timing:
    earlier, is_certain, is_repeated = Effects(), True, False
    for parent, child in pairwise(path):
        before = evaluated_before(parent, child)
        for sibling in before:
            if isinstance(sibling, typed.BaseExpression) and _is_looked_up_last(parent, sibling):
                earlier.add(analysis.effects_of_finding(sibling))
            else:
                earlier.add(analysis.effects(sibling))
                # A built-in reads each operand's elements before it evaluates the next.
                earlier.faults.update(faults_of_reading(sibling) if isinstance(sibling, typed.BaseExpression) else ())
        is_certain &= not (before and flow_of(parent) in (Flow.CHOICE, Flow.ALTERNATIVE, Flow.LOOP))
        if flow_of(parent) is Flow.LOOP and not (isinstance(parent, typed.For) and child is parent.subject):
            # Later rounds come after the first evaluation, so only what they change matters.
            is_repeated = True
            earlier.writes |= analysis.effects(parent).writes
    return Timing(earlier, is_certain and not earlier.jumps, is_repeated)


def copy_can_stand_in(analysis: EffectAnalysis, path: Sequence[typed.Node], place: typed.Expression) -> bool:
    """Whether it makes no difference if `place` itself stands at the end of `path`, or a copy of it."""
    if not is_place(place):
        return True
    whole, user = _whole_place(analysis, path)
    statement = path[statement_index(path)]
    if (user is not None and is_lent_on(statement)) or whole in map(subject_lent_by, path):
        return False
    if types.is_view(whole.resolved_type):
        meanwhile = analysis.effects(statement)
    else:
        meanwhile = analysis.effects(user) if user else analysis.effects_of_finding(whole)
    return not meanwhile.changes(analysis.locations(place)) and can_be_checked_late(analysis, path, place)


def can_be_checked_late(analysis: EffectAnalysis, path: Sequence[typed.Node], place: typed.Expression) -> bool:
    """Whether no program can tell if `place`, at the end of `path`, is checked only after the other operands run."""
    whole, user = _whole_place(analysis, path)
    meanwhile = Effects() if whole is path[-1] else analysis.effects_of_finding(whole)
    for operand in operands_in_order(user) if user else ():
        if isinstance(operand, typed.BaseExpression) and operand not in path:
            meanwhile.add(analysis.effects(operand))
    return not Effects(faults=analysis.effects(place).faults).conflicts_with(meanwhile)


def is_lent_on(statement: typed.Node) -> bool:
    """Whether the statement declares or returns a reference or view, which outlasts it."""
    if isinstance(statement, typed.Return):
        return statement.value is not None and types.is_reference_or_view(statement.value.resolved_type)
    return isinstance(statement, typed.Declaration) and types.is_reference_or_view(statement.type)


def may_be_retyped(path: Sequence[typed.Node], value: typed.Expression) -> bool:
    """Whether a specialisation may expect a type of `value` that changes it; a generic body does not show that."""
    type = value.resolved_type
    is_fixed = is_place(value) or isinstance(value.syntax, nodes.Call)
    is_flexible = isinstance(value, typed.VariantUse | WithOutcomes | typed.StructLiteral) and bool(type.parts)
    is_flexible |= isinstance(value, typed.TupleLiteral)
    is_flexible |= isinstance(value, typed.Literal) and isinstance(type, types.IntegerType)
    if not is_flexible and (is_fixed or not isinstance(type, types.FloatType | types.ParametricType)):
        return False
    statement = path[statement_index(path)]
    own = [child for child in statement.children() if isinstance(child, typed.BaseExpression)] + list(path[-2:])
    return any(isinstance(node, typed.BaseExpression) and node.resolved_type.is_vague for node in descendants(own))


def statement_index(path: Sequence[typed.Node]) -> int:
    """The index of the innermost statement in `path`. A step of a destructuring has no text of its own."""
    index = max(index for index, node in enumerate(path) if isinstance(node, typed.BaseStatement))
    return index - 1 if index and isinstance(path[index - 1], typed.Destructuring) else index


def _whole_place(analysis: EffectAnalysis, path: Sequence[typed.Node]) -> tuple[typed.Expression, typed.Node | None]:
    """The largest place around the end of `path` (`a[i].x` for `a`), and the node that uses it in place, if any."""
    index = len(path) - 1
    while isinstance(path[index - 1], (*PARTS, typed.Borrow)) and is_used_as_place(path[index - 1], path[index]):
        index -= 1
    parent, whole = path[index - 1], path[index]
    assert isinstance(whole, typed.BaseExpression)
    # A `@print` is run on the place itself, and an unresolved call may turn out to take a reference.
    is_printed = _is_print(parent) and bool(analysis.hooks.methods_within(whole.resolved_type))
    may_see_place = is_printed or isinstance(parent, typed.For | typed.Unresolved | typed.UnresolvedCall)
    if isinstance(parent, typed.Match | typed.MatchValue):
        may_see_place |= any(arm.guard for arm in parent.arms)
    works_in_place = may_see_place or types.is_reference_or_view(whole.resolved_type) or is_used_as_place(parent, whole)
    return whole, parent if works_in_place else None


def _is_looked_up_last(parent: typed.Node, operand: typed.Expression) -> bool:
    """Whether it is checked only after the other operands. A slice is not: it is checked once its range is known."""
    is_lent = isinstance(operand, typed.Borrow) or is_used_as_place(parent, operand)
    return is_lent and not isinstance(referent_of(operand), typed.Slice)


def _is_print(node: typed.Node) -> bool:
    match node:
        case typed.Call():
            return node.signature.function.native_facts.prints
        case typed.Conversion():
            return node.kind is typed.ConversionKind.PRINTED
    return isinstance(node, typed.FormatHole)
