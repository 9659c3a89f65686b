"""Candidates that belong to a type: what follows `.`, and the fields of a struct literal or pattern."""

from collections.abc import Iterator

from xero_core.sema import typed
from xero_core.sema.check import check_specialisation, check_unit
from xero_core.sema.findings import Findings
from xero_core.sema.lookup import declaration_behind
from xero_core.sema.members import all_methods, field_type, fields_of, has_equality
from xero_core.sema.symbols import LocalKind, Macro, Signature
from xero_core.sema.types import BindingType, NominalType, Placeholder, StructType, Type, value_type
from xero_core.sema.written_types import TypeReader, bound_of
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.occurrences import occurrences_of
from xero_lsp.ide.specialisations import specialisations_for
from xero_lsp.ide.syntax_walk import syntax_covering
from xero_lsp.ide.written import checked_as


def members(request: Request) -> Iterator[Candidate]:
    member = request.slot.around[-1]
    assert isinstance(member, nodes.Member)
    offered: dict[tuple[str, bool], Candidate] = {}
    for type in _receiver_types(request, member.base):
        for candidate in (*_fields(request, type), *_methods(request, type)):
            offered.setdefault((candidate.label, bool(candidate.overloads)), candidate)
    return iter(offered.values())


def missing_fields(request: Request) -> Iterator[Candidate]:
    owner = request.slot.around[-1]
    path, given = _struct_in(request)
    named = TypeReader(request.module, Findings()).symbol(path) if path else None
    if symbol := named and declaration_behind(named):
        others = {name.text for name in given if name.start != request.point.word.start}
        known = request.point.type_of(owner) if isinstance(owner, nodes.StructLiteral) else None
        type = known if isinstance(known, NominalType) and not known.is_vague else symbol.type
        yield from (field for field in _fields(request, type) if field.label not in others)


def _receiver_types(request: Request, base: nodes.Expression) -> list[Type]:
    """Where it depends on a `T` without a bound, or on a macro's argument, those that the module's own uses give it."""
    unit, checked = request.point.unit, request.point.checked(base)
    if not isinstance(checked, typed.Expression):
        return []
    type = value_type(checked.resolved_type)
    if not isinstance(type, Placeholder):
        return [type]
    if isinstance(type, BindingType) and type.declaration and (bound := bound_of(type.declaration)):
        return [bound]
    if isinstance(unit.symbol, Macro):
        uses = _arguments_for(unit.symbol, checked)
    else:
        signatures = [one for one in specialisations_for(request.module.units) if one.function.unit is unit]
        uses = [checked_as(check_specialisation(signature), base) for signature in signatures]
    found = [value_type(use.resolved_type) for use in uses if isinstance(use, typed.Expression)]
    return [one for one in dict.fromkeys(found) if not isinstance(one, Placeholder)]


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


def _fields(request: Request, type: Type) -> Iterator[Candidate]:
    for field in fields_of(type) if isinstance(type, NominalType) else ():
        if request.matches(field.name):
            yield Candidate(field.name, Distance.LOCAL, field, field_type(field, type), owner=type)


def _methods(request: Request, type: Type) -> Iterator[Candidate]:
    overloads: dict[str, list[Signature]] = {}
    for method in all_methods(request.module.universe.prelude, type):
        if request.matches(method.name) and _is_offered(request, type, method.name):
            overloads.setdefault(method.name, []).append(method)
    for name, methods in overloads.items():
        yield Candidate(name, Distance.MODULE, methods[0].function, overloads=tuple(methods))


def _is_offered(request: Request, type: Type, method: str) -> bool:
    """Special methods are seldom called by name, and would outnumber the others."""
    if method in ("@eq", "@neq") and not isinstance(type, StructType) and not has_equality(type):
        return False
    return not method.startswith("@") or request.prefix.startswith("@")


def _struct_in(request: Request) -> tuple[nodes.Name | nodes.Path | None, list[nodes.Name]]:
    """The struct's name, and the fields that are written."""
    owner = request.slot.around[-1]
    if isinstance(owner, nodes.StructLiteral | nodes.StructPattern):
        return owner.path, [field.name for field in owner.fields]
    before_brace = request.point.nodes_around(request.slot.lead - 1)
    return next((node for node in before_brace if isinstance(node, nodes.Name | nodes.Path)), None), []
