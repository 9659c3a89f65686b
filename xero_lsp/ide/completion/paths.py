"""Candidates that are paths: what follows `::`, and the variants of an enum that is expected."""

from collections.abc import Iterator

from xero_core.sema.findings import Findings
from xero_core.sema.lookup import containers_named, declaration_behind, is_private, meanings_of
from xero_core.sema.members import variants_of
from xero_core.sema.mentions import Symbol
from xero_core.sema.modules import Module
from xero_core.sema.symbols import Function, TypeAlias, TypeSymbol
from xero_core.sema.types import EnumType
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.slots import SlotKind
from xero_lsp.ide.completion.suitability import suitable
from xero_lsp.ide.imports import importables
from xero_lsp.ide.type_spelling import shortest_path


def qualified_names(request: Request) -> Iterator[Candidate]:
    module, qualifier = request.module, request.slot.qualifier
    first, last = qualifier[0], qualifier[-1]
    if first is last:
        meanings = tuple(containers_named(module, first.text))
    else:
        meanings = meanings_of(module, nodes.Path(first.start, last.end, qualifier), Findings())
    # A type and a module may share a name, and a path may go on through either.
    yield from _members_of(request, next((meaning.type for meaning in meanings if meaning.type), None))
    yield from _members_of(request, next((meaning.module for meaning in meanings if meaning.module), None))
    if meanings or request.slot.kind is SlotKind.USE:
        return
    for importable in importables(module, first.text):
        for symbol in importable.symbols:
            yield from (member._replace(needs_use=importable.path) for member in _members_of(request, symbol))


def expected_variants(request: Request) -> Iterator[Candidate]:
    for type in request.expectation.types:
        if not isinstance(type, EnumType):
            continue
        owner = shortest_path(request.module, type.symbol)
        for variant in variants_of(type):
            if request.matches(label := f"{owner}::{variant.name}"):
                yield Candidate(label, Distance.LOCAL, variant, type, owner=type)


def _members_of(request: Request, container: Symbol | None) -> Iterator[Candidate]:
    if isinstance(container, TypeSymbol | TypeAlias) and (declaration := declaration_behind(container)):
        statics = [one for one in declaration.member_list.get() if isinstance(one, Function) and one.is_static]
        for variant in variants_of(declaration.type):
            if request.matches(variant.name):
                yield from suitable(request, variant.name, [variant], Distance.LOCAL)
        for name in filter(request.matches, dict.fromkeys(method.name for method in statics)):
            yield from suitable(request, name, [one for one in statics if one.name == name], Distance.MODULE)
    if not isinstance(container, Module):
        return
    for name in filter(request.matches, {symbol.name for symbol in container.names}):
        if not is_private(container, name):
            yield from suitable(request, name, container.names.find(name), Distance.MODULE)
    for name in filter(request.matches, container.universe.child_names(container.path)):
        if name.isidentifier() and (child := container.universe.find_module((*container.path, name))):
            yield from suitable(request, name, [child], Distance.MODULE)
