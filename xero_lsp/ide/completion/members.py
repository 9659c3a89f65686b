"""Candidates that belong to a type: what follows `.`, and the fields of a struct literal or pattern."""

from collections.abc import Iterator

from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import BaseNominalType, StructType, Type
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.lookup import declaration_behind
from xero_core.sema.resolve.members import all_methods, field_type, fields_of, has_equality
from xero_core.sema.resolve.written_types import TypeReader
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.receivers import receiver_types


def members(request: Request) -> Iterator[Candidate]:
    member = request.slot.around[-1]
    assert isinstance(member, nodes.Member)
    offered: dict[tuple[str, bool], Candidate] = {}
    for type in receiver_types(request, member.base):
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
        type = known if isinstance(known, BaseNominalType) and not known.is_vague else symbol.type
        yield from (field for field in _fields(request, type) if field.label not in others)


def _fields(request: Request, type: Type) -> Iterator[Candidate]:
    for field in fields_of(type) if isinstance(type, BaseNominalType) else ():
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
