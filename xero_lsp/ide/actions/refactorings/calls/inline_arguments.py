"""What becomes of the receiver and the arguments of an inlined call.

Each is evaluated into a variable, as the call would have passed it: `size: i32 = next();`. Where no program can tell,
it is written in place of its parameter instead.
"""

from collections.abc import Callable
from typing import NamedTuple

from xero_core.sema.effects import Location
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import is_place, is_reference, referent_of
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.walk import AnyLoop, descendants
from xero_core.sema.semantics import as_written
from xero_core.syntax import nodes
from xero_lsp.ide.actions.refactorings.calls.code import Code, Splice, copied, joined
from xero_lsp.ide.actions.refactorings.calls.programs import CallSite
from xero_lsp.ide.actions.variables import uses_of
from xero_lsp.ide.shared.edit.refusals import Refusal


class Passed(NamedTuple):
    parameter: Local
    value: typed.Expression
    code: Code
    """The argument as it is written, without a `&`."""

    @property
    def is_lent(self) -> bool:
        """Whether the parameter is another name for a place. A temporary receiver is not."""
        return isinstance(self.parameter.type, types.ReferenceType) and is_place(referent_of(self.value))

    @property
    def lacks_ampersand(self) -> bool:
        """Whether it needs a `&` to be passed on by reference, as its parameter did not."""
        return self.is_lent and not is_reference(referent_of(self.value))


def passed_by(
    call: CallSite, node: typed.Call, body: typed.Body, done: list[Splice], default: Callable[[nodes.Node], Code]
) -> list[Passed]:
    """In the order of evaluation. `done` are the calls within it that are inlined already."""

    def text(written: nodes.Node) -> Code:
        written = written.value if isinstance(written, nodes.NamedArgument) else written
        while isinstance(written, nodes.Parenthesized):
            written = written.inner
        is_lent = isinstance(written, nodes.Prefix) and written.operator == "&"
        return text(written.children()[0]) if is_lent else copied(call.site.unit, written, done)

    passed = []
    if body.receiver and node.receiver and isinstance(call.syntax.callee, nodes.Member):
        passed.append(Passed(body.receiver, node.receiver, text(call.syntax.callee.base)))
    positions = node.positions or range(len(call.syntax.arguments))
    for index in node.evaluation_order:
        declared = body.signature.function.syntax.header.parameters[index]
        given = [
            text(one)
            for one, at in zip(call.syntax.arguments, positions, strict=True)
            if min(at, len(node.arguments) - 1) == index
        ]
        if declared.is_variadic:
            code = "[" + joined(", ", given) + "]"
        else:
            code = given[0] if given or declared.default is None else default(declared.default)
        passed.append(Passed(body.parameters[index], node.arguments[index], code))
    return passed


def can_substitute(analysis: EffectAnalysis, node: typed.Call, body: typed.Body, passed: Passed) -> bool:
    """Whether the argument may be written at each use of its parameter, or be left out if there is none."""
    parameter, value, code = passed
    inner = [one for one in descendants([body.block]) if isinstance(one, typed.Body)]
    if uses_of(parameter, inner) or len(code.lines()) > 1 or "#" in code.text:
        return False
    if passed.is_lent:
        return _is_named_place(referent_of(value))
    type, effects, hooks = value.resolved_type, analysis.effects(value), analysis.hooks
    if types.is_view(type) or hooks.methods_within(type) or hooks.has_visible_temporaries(value):
        return False
    if not effects.is_unnoticed or analysis.effects(node).changes(effects.reads):
        return False
    if analysis.effects(body.block).changes([Location(parameter)]):
        return False
    plain = as_written(value)
    if plain is not value and not is_numeric_conversion(value):
        return False
    if _is_named_place(plain) or isinstance(plain, typed.Literal):
        return True
    loops = [one for one in descendants([body.block]) if isinstance(one, AnyLoop)]
    return len(uses_of(parameter, [body.block])) <= 1 and not uses_of(parameter, loops)


def in_order_of_binding(analysis: EffectAnalysis, call: CallSite, bound: list[Passed]) -> list[Passed]:
    """The order in which to declare their variables. A call looks up what it lends only after its other arguments."""
    hooks = analysis.hooks
    for one in bound:
        is_moved = not types.is_reference_or_view(one.parameter.type)
        parts = _moved_from(one.value) if is_moved else [referent_of(one.value)]
        if any(hooks.has_visible_temporaries(part) for part in parts):
            raise Refusal(f"a temporary in the call at {call.place} would be released at another time")
    late = [one for one in bound if one.is_lent and not _is_named_place(referent_of(one.value))]
    if all(analysis.effects(later.value).is_unnoticed for one in late for later in bound[bound.index(one) + 1 :]):
        return bound
    for one in late:
        finding = analysis.effects_of_finding(referent_of(one.value))
        others = analysis.effects(*[later.value for later in bound[bound.index(one) + 1 :]])
        is_first = one is late[0] or finding.is_unnoticed
        if (
            finding.conflicts_with(others)
            or not is_first
            or ((finding.jumps or others.jumps) and not finding.is_unnoticed)
        ):
            raise Refusal(f"the arguments of the call at {call.place} would be evaluated in another order")
    return [*[one for one in bound if one not in late], *late]


def is_numeric_conversion(value: typed.Expression) -> bool:
    """Whether it is an implicit conversion that `T(x)` can spell out."""
    return isinstance(value, typed.Conversion) and not value.is_explicit and value.kind is typed.ConversionKind.NUMERIC


def _moved_from(value: typed.Expression) -> list[typed.Expression]:
    """The parts of a value that may be left behind as temporaries, when it is moved into a variable."""
    parts = [one for one in value.children() if isinstance(one, typed.BaseExpression)]
    if isinstance(value, typed.StructLiteral):
        parts = [field.value for field in value.fields]
    elif isinstance(value, typed.Call) and not value.signature.function.is_native:
        return [*filter(None, [value.receiver]), *[part for one in value.arguments for part in _moved_from(one)]]
    elif not isinstance(value, typed.ArrayLiteral | typed.TupleLiteral | typed.VariantUse):
        return parts if len(parts) == len(value.children()) else [value]
    return [part for one in parts for part in _moved_from(one)]


def _is_named_place(value: typed.Expression) -> bool:
    """Whether it is a variable or a constant, or a field of one: it is always the same place, and cannot be missing."""
    while isinstance(value, typed.FieldAccess):
        value = value.base
    return isinstance(value, typed.LocalUse | typed.GlobalUse | typed.ConstantUse) and is_place(value)
