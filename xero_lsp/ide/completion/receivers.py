"""The types whose members may follow a `.`."""

from xero_core.sema.check import check_specialisation, check_unit
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import LocalKind, Macro
from xero_core.sema.model.types import BasePlaceholder, BindingType, Type, value_type
from xero_core.sema.resolve.written_types import bound_of
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Request
from xero_lsp.ide.shared.find.occurrences import occurrences_of
from xero_lsp.ide.shared.find.specialisations import specialisations_for
from xero_lsp.ide.shared.find.syntax_walk import syntax_covering
from xero_lsp.ide.shared.find.written import checked_as


def receiver_types(request: Request, base: nodes.Expression) -> list[Type]:
    """Where it depends on a `T` without a bound, or on a macro's argument, those that the module's own uses give it."""
    unit, checked = request.point.unit, request.point.checked(base)
    if not isinstance(checked, typed.BaseExpression):
        return []
    type = value_type(checked.resolved_type)
    if not isinstance(type, BasePlaceholder):
        return [type]
    if isinstance(type, BindingType) and type.declaration and (bound := bound_of(type.declaration)):
        return [bound]
    if isinstance(unit.symbol, Macro):
        uses = _arguments_for(unit.symbol, checked)
    else:
        signatures = [one for one in specialisations_for(request.module.units) if one.function.unit is unit]
        uses = [checked_as(check_specialisation(signature), base) for signature in signatures]
    found = [value_type(use.resolved_type) for use in uses if isinstance(use, typed.BaseExpression)]
    return [one for one in dict.fromkeys(found) if not isinstance(one, BasePlaceholder)]


def _arguments_for(macro: Macro, use: typed.Expression) -> list[typed.Node | None]:
    """Taken from the calls as written, since a macro is not expanded while its body is half typed."""
    if not isinstance(use, typed.LocalUse) or use.local.kind is not LocalKind.MACRO_PARAMETER:
        return []
    position = macro.syntax.parameters.index(use.local.name_syntax)
    return [
        checked_as(check_unit(unit), argument)
        for unit, _, mention in occurrences_of([macro], macro.module.units)
        for call in syntax_covering(unit.item.value, mention.start, mention.end)[-3:]
        if isinstance(call, nodes.MacroCall) and call.path.end == mention.end
        for argument in call.arguments[position : position + 1]
    ]
