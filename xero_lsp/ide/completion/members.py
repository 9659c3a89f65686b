"""Candidates that belong to a type: what follows `.`, and the fields of a struct literal or pattern."""

from collections.abc import Iterator

from xero_core.sema import typed
from xero_core.sema.findings import Findings
from xero_core.sema.members import all_methods, field_type, fields_of, has_equality
from xero_core.sema.symbols import Signature
from xero_core.sema.types import NominalType, Placeholder, Type, is_array
from xero_core.sema.written_types import TypeReader
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request


def members(request: Request) -> Iterator[Candidate]:
    member = request.slot.around[-1]
    assert isinstance(member, nodes.Member)
    base = request.point.checked(member.base)
    if isinstance(base, typed.Borrow):
        base = base.place
    if not isinstance(base, typed.Expression) or isinstance(base.resolved_type, Placeholder):
        return
    yield from _fields(request, base.resolved_type)
    overloads: dict[str, list[Signature]] = {}
    for method in all_methods(request.module.universe.prelude, base.resolved_type):
        if request.matches(method.name) and _is_offered(request, base.resolved_type, method.name):
            overloads.setdefault(method.name, []).append(method)
    for name, methods in overloads.items():
        yield Candidate(name, Distance.MODULE, methods[0].function, overloads=tuple(methods))


def missing_fields(request: Request) -> Iterator[Candidate]:
    path, given = _struct_in(request.slot.around[-1])
    symbol = TypeReader(request.module, Findings()).symbol(path) if path else None
    if symbol is not None:
        others = {name.text for name in given if name.start != request.point.word.start}
        yield from (field for field in _fields(request, symbol.type) if field.label not in others)


def _fields(request: Request, type: Type) -> Iterator[Candidate]:
    for field in fields_of(type) if isinstance(type, NominalType) else ():
        if request.matches(field.name):
            yield Candidate(field.name, Distance.LOCAL, field, field_type(field))


def _is_offered(request: Request, type: Type, method: str) -> bool:
    """Special methods are seldom called by name, and would outnumber the others."""
    if method in ("@eq", "@neq") and is_array(type) and not has_equality(type):
        return False
    return not method.startswith("@") or request.prefix.startswith("@")


def _struct_in(node: nodes.Node) -> tuple[nodes.Name | nodes.Path | None, list[nodes.Name]]:
    """The struct's name, and the fields that are written."""
    match node:
        case nodes.StructLiteral() | nodes.StructPattern():
            return node.path, [field.name for field in node.fields]
        case nodes.Arm(
            pattern=nodes.ValuePattern(value=nodes.ErrorExpression(parts=(nodes.Name() | nodes.Path() as path,)))
        ):
            return path, []
    return None, []
