"""Candidates that are paths: what follows `::`, and the variants of an enum that is expected."""

from collections.abc import Iterator

from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import TypeAlias, TypeSymbol
from xero_core.sema.model.types import BaseNominalType, EnumType, NominalType, has_error
from xero_core.sema.semantics import (
    containers_at_path,
    declaration_behind,
    is_private,
    nearest,
    static_methods,
    type_named,
    variants_of,
)
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.slots import SlotKind
from xero_lsp.ide.completion.suitability import suitable
from xero_lsp.ide.shared.edit.imports import importables
from xero_lsp.ide.shared.show.type_text import shortest_path


def qualified_names(request: Request) -> Iterator[Candidate]:
    module, qualifier = request.module, request.slot.qualifier
    meanings = containers_at_path(module, qualifier)
    # A type and a module may share a name, and a path may go on through either.
    yield from _members_of(request, nearest(meanings, "type").type)
    yield from _members_of(request, nearest(meanings, "module").module)
    if meanings or request.slot.kind is SlotKind.USE:
        return
    for importable in importables(module, qualifier[0].text):
        for symbol in importable.symbols:
            yield from (member._replace(needs_use=importable.path) for member in _members_of(request, symbol))


def expected_variants(request: Request) -> Iterator[Candidate]:
    for type in request.expectation.types:
        if not isinstance(type, EnumType):
            continue
        owner = shortest_path(request.module, type.symbol, request.portable)
        for variant in variants_of(type):
            if request.matches(label := f"{owner}::{variant.name}"):
                yield Candidate(label, Distance.LOCAL, variant, type, owner=type)


def _members_of(request: Request, container: Symbol | None) -> Iterator[Candidate]:
    if isinstance(container, TypeSymbol | TypeAlias) and (declaration := declaration_behind(container)):
        yield from _members_of_type(request, _specialised(request, container, declaration))
    if not isinstance(container, Module):
        return
    for name in filter(request.matches, {symbol.name for symbol in container.names}):
        if not is_private(container, name):
            yield from suitable(request, name, container.names.find(name), Distance.MODULE)
    for name in filter(request.matches, container.universe.child_names(container.path)):
        if name.isidentifier() and (child := container.universe.find_module((*container.path, name))):
            yield from suitable(request, name, [child], Distance.MODULE)


def _members_of_type(request: Request, type: NominalType) -> Iterator[Candidate]:
    for variant in variants_of(type):
        if request.matches(variant.name):
            yield from (one._replace(owner=type) for one in suitable(request, variant.name, [variant], Distance.LOCAL))
    for name in filter(request.matches, dict.fromkeys(member.name for member in type.symbol.member_list.get())):
        if overloads := static_methods(type, name):
            offers = suitable(request, name, [overload.function for overload in overloads], Distance.MODULE)
            yield from (offer._replace(overloads=overloads) for offer in offers)


def _specialised(request: Request, named: TypeSymbol | TypeAlias, declaration: TypeSymbol) -> NominalType:
    """The type before the `::`, with the arguments written there, or else those of an alias or the expected type."""
    around = request.point.nodes_around(request.point.before)
    written = [request.position.type_written(one) for one in around[-1:] if isinstance(one, nodes.Specialised)]
    aliased = [type_named(named)] if isinstance(named, TypeAlias) else []
    known = (type for type in (*written, *aliased, *request.expectation.types) if isinstance(type, BaseNominalType))
    return next((type for type in known if type.symbol is declaration and not has_error(type)), declaration.type)
