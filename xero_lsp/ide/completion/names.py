"""Candidates for a bare name: locals, the module's names, built-ins, modules, and what a `use` could bring in."""

from collections.abc import Iterator
from itertools import chain

from xero_core.sema.analysis.mentions import Symbol, mentions_of
from xero_core.sema.check import check_unit
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Declared, Local, ModuleValue, TypeAlias, TypeParameter, TypeSymbol
from xero_core.sema.resolve.lookup import meanings_of_name, reachable_modules, reachable_names
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.slots import SlotKind
from xero_lsp.ide.completion.suitability import suitable
from xero_lsp.ide.shared.edit.imports import access_to, importables


def bare_names(request: Request) -> Iterator[Candidate]:
    """Values, functions, types and modules are named separately, so a name hides only those of its own kind."""
    taken = set()
    for candidate in chain(_locals(request), _type_parameters(request), _module_level(request), module_names(request)):
        if _identity(candidate) not in taken:
            taken.add(_identity(candidate))
            yield candidate
    if request.prefix:
        yield from (candidate for candidate in _not_imported(request) if _identity(candidate) not in taken)


def module_names(request: Request) -> Iterator[Candidate]:
    """By name alone: to describe the files beside this one would be to load them all."""
    names = set(reachable_modules(request.module))
    for name in filter(request.matches, names):
        if name.isidentifier():
            yield Candidate(name, Distance.OTHER_MODULE, is_module=True)


def _locals(request: Request) -> Iterator[Candidate]:
    point, slot = request.point, request.slot
    if not slot.around or slot.kind is SlotKind.TYPE:
        return
    lead, owner = point.token(slot.lead), slot.around[-1]
    # A scope reaches just past its last token, so after a statement it is found by the braces around.
    is_entry = isinstance(owner, nodes.Block | nodes.Match)
    scope = check_unit(point.unit).scope.innermost_at(owner.start + 1 if is_entry else lead.end)
    named: dict[str, list[Symbol]] = {}
    for local in scope.visible_locals(point.offset if is_entry else lead.start):
        if request.matches(local.name):
            named.setdefault(local.name, []).append(local.function or local)
    for name, symbols in named.items():
        yield from suitable(request, name, symbols, Distance.LOCAL)


def _type_parameters(request: Request) -> Iterator[Candidate]:
    around = request.slot.around
    if not any(
        isinstance(node, nodes.FunctionDeclaration | nodes.TypeDeclaration | nodes.AliasDeclaration) for node in around
    ):
        return
    for mention in reversed(mentions_of(request.point.unit)):
        symbol = mention.symbol
        if isinstance(symbol, TypeParameter) and symbol.owner.syntax in around and request.matches(symbol.name):
            yield from suitable(request, symbol.name, [symbol], Distance.LOCAL)


def _module_level(request: Request) -> Iterator[Candidate]:
    module = request.module
    # Each intrinsic has two spellings, and one is enough.
    names = {name for name in reachable_names(module) if name[:1] != "@" or request.prefix[:1] == "@"}
    for name in filter(request.matches, names):
        for meaning in meanings_of_name(module, name):
            if symbols := meaning.symbols:
                yield from suitable(request, name, symbols, _distance(name, symbols[0]))


def _not_imported(request: Request) -> Iterator[Candidate]:
    for importable in importables(request.module):
        if request.matches(importable.name):
            found = suitable(request, importable.name, importable.symbols, Distance.NOT_IMPORTED)
            spelling, needs_use = access_to(request.module, importable, request.portable)
            qualifier = spelling.removesuffix(importable.name)
            yield from (candidate._replace(needs_use=needs_use, qualifier=qualifier) for candidate in found)


def _distance(name: str, symbol: Declared | Module) -> Distance:
    if isinstance(symbol, Module) or not symbol.module.declares_builtins:
        return Distance.MODULE
    return Distance.INTRINSIC if name[0] in "_@" else Distance.BUILT_IN


def _identity(candidate: Candidate) -> tuple[str, type]:
    symbol = candidate.symbol
    if isinstance(symbol, TypeSymbol | TypeAlias | TypeParameter):
        return candidate.label, TypeSymbol
    kind = Module if candidate.is_module else ModuleValue if isinstance(symbol, Local | ModuleValue) else type(symbol)
    return candidate.label, kind
