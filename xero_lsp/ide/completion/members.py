"""Candidates that belong to a type: what follows `.`, and the fields of a struct literal or pattern."""

from collections.abc import Iterator

from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Field, Function, LocalKind, Macro, Signature
from xero_core.sema.model.types import BaseNominalType, BasePlaceholder, BindingType, TupleType, Type, value_type
from xero_core.sema.semantics import (
    all_after_dot,
    bound_of,
    callable_methods,
    check_specialisation,
    check_unit,
    declaration_behind,
    field_type,
    fields_of,
    is_private,
    type_at_path,
)
from xero_core.syntax import nodes
from xero_core.syntax.walk import syntax_covering
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.shared.find.occurrences import occurrences_of
from xero_lsp.ide.shared.find.specialisations import specialisations_for
from xero_lsp.ide.shared.find.written import checked_as


def members(request: Request) -> Iterator[Candidate]:
    member = request.slot.around[-1]
    assert isinstance(member, nodes.Member)
    offered: dict[tuple[str, bool], Candidate] = {}
    for type in _receiver_types(request, member.base):
        for candidate in (*_fields(request, type), *_parts(request, type), *_methods(request, type)):
            offered.setdefault((candidate.label, bool(candidate.overloads)), candidate)
    return iter(offered.values())


def missing_fields(request: Request) -> Iterator[Candidate]:
    owner = request.slot.around[-1]
    path, given = _struct_in(request)
    named = type_at_path(request.module, path) if path else None
    if symbol := named and declaration_behind(named):
        others = {name.text for name in given if name.start != request.point.word.start}
        known = request.point.type_of(owner) if isinstance(owner, nodes.StructLiteral) else None
        type = known if isinstance(known, BaseNominalType) and not known.is_vague else symbol.type
        yield from (field for field in _fields(request, type) if field.label not in others)


def _fields(request: Request, type: Type) -> Iterator[Candidate]:
    for field in fields_of(type) if isinstance(type, BaseNominalType) else ():
        if request.matches(field.name) and not _is_helper(request, field):
            yield Candidate(field.name, Distance.LOCAL, field, field_type(field, type), owner=type)


def _parts(request: Request, type: Type) -> Iterator[Candidate]:
    for index, part in enumerate(type.parts if isinstance(type, TupleType) else ()):
        if request.matches(str(index)):
            yield Candidate(str(index), Distance.LOCAL, type=part, owner=type, declaration=f"{index}: {part}")


def _methods(request: Request, type: Type) -> Iterator[Candidate]:
    overloads: dict[str, list[Signature]] = {}
    own = callable_methods(request.module.universe.prelude, type)
    taken = {method.name for method in own}
    in_library = [] if request.portable else all_after_dot(request.module.universe, type)
    for method in (*own, *[function for function in in_library if function.name not in taken]):
        if _is_helper(request, method.function):
            continue
        # Special methods are seldom called by name, and would outnumber the others.
        if request.matches(method.name) and (method.name[0] != "@" or request.prefix[:1] == "@"):
            overloads.setdefault(method.name, []).append(method)
    for name, methods in overloads.items():
        function = methods[0].function
        distance = Distance.MODULE if function.owner else Distance.BUILT_IN
        yield Candidate(name, distance, function, overloads=tuple(methods), is_after_dot=function.owner is None)


def _is_helper(request: Request, member: Field | Function) -> bool:
    """Whether it is one of the inner workings of a library type, such as a heap's array."""
    return is_private(member.module, member.name) and member.module is not request.module


def _struct_in(request: Request) -> tuple[nodes.Name | nodes.Path | None, list[nodes.Name]]:
    """The struct's name, and the fields that are written."""
    owner = request.slot.around[-1]
    if isinstance(owner, nodes.StructLiteral | nodes.StructPattern):
        return owner.path, [field.name for field in owner.fields]
    before_brace = request.point.nodes_around(request.slot.lead - 1)
    return next((node for node in before_brace if isinstance(node, nodes.Name | nodes.Path)), None), []


def _receiver_types(request: Request, base: nodes.Expression) -> list[Type]:
    """The types whose members may follow `base.`: usually its own.

    If that depends on a `T` without a bound or on a macro's argument, they are those that the module's uses give it.
    """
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
    """What each call passes for the parameter that `use` names. A half-typed macro has no expansions to ask."""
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
