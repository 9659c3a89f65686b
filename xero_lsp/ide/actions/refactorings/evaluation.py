"""When and how an expression is evaluated within its statement. A `path` leads from the statement down to it."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from xero_core.sema.model import typed, types
from xero_core.sema.model.places import PARTS, is_place, referent_of
from xero_core.sema.model.walk import descendants
from xero_core.syntax import nodes
from xero_lsp.ide.effects import Effects
from xero_lsp.ide.effects.analysis import EffectAnalysis
from xero_lsp.ide.effects.faults import faults_of_reading

_CHOICES = (
    typed.If,
    typed.Branch,
    typed.Match,
    typed.While,
    typed.For,
    typed.Logical,
    typed.Conditional,
    typed.ValueBranch,
)
"""Each is sure to run only its first part."""
_METHODS_ON_PLACES = ("@copy", "@release")
"""The other built-in special methods are operators, which take their receiver's value."""


class Timing(NamedTuple):
    earlier: Effects
    """Of all that may run between the start of the statement and an evaluation of the expression."""
    is_certain: bool
    is_repeated: bool

    def allows_moving(self, effects: Effects) -> bool:
        """Whether an expression does the same here as just before the statement."""
        if effects.conflicts_with(self.earlier) or (self.is_repeated and not effects.is_pure):
            return False
        return self.is_certain or effects.is_unnoticed


def timing_of(analysis: EffectAnalysis, path: Sequence[typed.Node]) -> Timing:
    earlier, is_certain, is_repeated = Effects(), True, False
    for parent, child in pairwise(path):
        before = _evaluated_before(parent, child)
        for sibling in before:
            if isinstance(sibling, typed.BaseExpression) and _is_looked_up_last(parent, sibling):
                earlier.add(analysis.effects_of_finding(sibling))
            else:
                earlier.add(analysis.effects(sibling))
                # A built-in reads each operand's elements before it evaluates the next.
                earlier.faults.update(faults_of_reading(sibling) if isinstance(sibling, typed.BaseExpression) else ())
        is_certain &= not (before and isinstance(parent, _CHOICES))
        if isinstance(parent, typed.While) or (isinstance(parent, typed.For) and child is parent.body):
            # Later rounds come after the first evaluation, so only what they change matters.
            is_repeated = True
            earlier.writes |= analysis.effects(parent).writes
    return Timing(earlier, is_certain and not earlier.jumps, is_repeated)


def is_used_as_place(parent: typed.Node, child: typed.Node) -> bool:
    """Whether `parent` works on the thing itself, and looks it up last, rather than taking its value."""
    match parent:
        case typed.Borrow() | typed.Conversion(kind=typed.ConversionKind.USER):
            return True
        case typed.FieldAccess() | typed.Element() | typed.Entry() | typed.Slice():
            return child is parent.base
        case typed.Assignment():
            return child is parent.target
        case typed.Call(signature=signature):
            is_operator = signature.name.startswith("@") and signature.name not in _METHODS_ON_PLACES
            return child is parent.receiver and not (signature.function.is_native and is_operator)
    return False


def copy_can_stand_in(analysis: EffectAnalysis, path: Sequence[typed.Node], place: typed.Expression) -> bool:
    """Whether it makes no difference if `place` itself stands at the end of `path`, or a copy of it."""
    if not is_place(place):
        return True
    whole, user = _whole_place(analysis, path)
    statement = path[statement_index(path)]
    if user is not None and is_lent_on(statement):
        return False
    if types.is_view(whole.resolved_type):
        meanwhile = analysis.effects(statement)
    else:
        meanwhile = analysis.effects(user) if user else analysis.effects_of_finding(whole)
    return not meanwhile.changes(analysis.locations(place)) and can_be_checked_late(analysis, path, place)


def can_be_checked_late(analysis: EffectAnalysis, path: Sequence[typed.Node], place: typed.Expression) -> bool:
    """At the end of `path`, a place's indices may be checked only after other operands have been evaluated."""
    whole, user = _whole_place(analysis, path)
    meanwhile = Effects() if whole is path[-1] else analysis.effects_of_finding(whole)
    for operand in user.children() if user else ():
        if isinstance(operand, typed.BaseExpression) and operand not in path:
            meanwhile.add(analysis.effects(operand))
    return not Effects(faults=analysis.effects(place).faults).conflicts_with(meanwhile)


def is_lent_on(statement: typed.Node) -> bool:
    """Whether it makes a reference or view that outlasts it."""
    if isinstance(statement, typed.Return):
        return statement.value is not None and types.is_reference_or_view(statement.value.resolved_type)
    return isinstance(statement, typed.Declaration) and types.is_reference_or_view(statement.type)


def may_be_retyped(path: Sequence[typed.Node], value: typed.Expression) -> bool:
    """Whether a specialisation may expect a type of `value` that changes it; a generic body does not show that."""
    type = value.resolved_type
    is_fixed = is_place(value) or isinstance(value.syntax, nodes.Call)
    is_flexible = isinstance(value, typed.VariantUse | typed.Conditional | typed.StructLiteral) and bool(type.parts)
    is_flexible |= isinstance(value, typed.Literal) and isinstance(type, types.IntegerType)
    if not is_flexible and (is_fixed or not isinstance(type, types.FloatType | types.ParametricType)):
        return False
    statement = path[statement_index(path)]
    own = [child for child in statement.children() if isinstance(child, typed.BaseExpression)] + list(path[-2:])
    return any(isinstance(node, typed.BaseExpression) and node.resolved_type.is_vague for node in descendants(own))


def statement_index(path: Sequence[typed.Node]) -> int:
    """Where the innermost statement is."""
    return max(index for index, node in enumerate(path) if isinstance(node, typed.BaseStatement))


def _whole_place(analysis: EffectAnalysis, path: Sequence[typed.Node]) -> tuple[typed.Expression, typed.Node | None]:
    """For `a` in `a[i].x`, that field; and what works on it in place, unless only its value is taken."""
    index = len(path) - 1
    while isinstance(path[index - 1], (*PARTS, typed.Borrow)) and is_used_as_place(path[index - 1], path[index]):
        index -= 1
    parent, whole = path[index - 1], path[index]
    assert isinstance(whole, typed.BaseExpression)
    # A `@print` is run on the place itself, and an unresolved call may turn out to take a reference.
    is_printed = _is_print(parent) and bool(analysis.hooks.methods_within(whole.resolved_type))
    may_see_place = is_printed or isinstance(parent, typed.For | typed.Unresolved | typed.UnresolvedCall)
    works_in_place = may_see_place or types.is_reference_or_view(whole.resolved_type) or is_used_as_place(parent, whole)
    return whole, parent if works_in_place else None


def _evaluated_before(parent: typed.Node, child: typed.Node) -> list[typed.Node]:
    match parent:
        case typed.Assignment():
            return [parent.value] if child is parent.target else []
        case typed.Call(positions=tuple()) if child is not parent.receiver:
            ordered = [*filter(None, [parent.receiver]), *[parent.arguments[at] for at in parent.evaluation_order]]
            return list(takewhile(lambda one: one is not child, ordered))
        case typed.If() | typed.Conditional():
            branches: Sequence[typed.Branch | typed.ValueBranch] = parent.branches
            return [branch.condition for branch in takewhile(lambda one: one is not child, branches)]
        case typed.Match():
            return [] if child is parent.subject else [parent.subject]
    return list(takewhile(lambda one: one is not child, parent.children()))


def _is_looked_up_last(parent: typed.Node, operand: typed.Expression) -> bool:
    """Not a slice, which is checked as soon as its range is known."""
    is_lent = isinstance(operand, typed.Borrow) or is_used_as_place(parent, operand)
    return is_lent and not isinstance(referent_of(operand), typed.Slice)


def _is_print(node: typed.Node) -> bool:
    match node:
        case typed.Call(signature=signature):
            return signature.function.is_native and signature.variadic is not None
        case typed.Conversion():
            return node.kind is typed.ConversionKind.PRINTED
    return isinstance(node, typed.FormatHole)
