"""Candidates for a bare name: what is visible, modules, what a `use` could bring in, and the names of arguments."""

from collections.abc import Iterator

from xero_core.sema.analysis.mentions import Symbol, mentions_of
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import TypeParameter
from xero_core.sema.semantics import reachable_modules
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.suitability import suitable
from xero_lsp.ide.shared.edit.imports import access_to, importables
from xero_lsp.ide.shared.find.occurrences import is_inner
from xero_lsp.ide.shared.find.while_typing.open_calls import OverloadedCall, open_call
from xero_lsp.ide.shared.show.headings import function_heading


def bare_names(request: Request) -> Iterator[Candidate]:
    visible = _visible(request)
    modules = {candidate.label for candidate in visible if candidate.is_module}
    visible += [candidate for candidate in module_names(request) if candidate.label not in modules]
    yield from visible
    if request.prefix:
        yield from _not_imported(request, {(candidate.label, candidate.is_module) for candidate in visible})


def module_names(request: Request) -> Iterator[Candidate]:
    """The modules that a path can start with. They get no description, as that would load every file nearby."""
    names = set(reachable_modules(request.module))
    for name in filter(request.matches, names):
        if name.isidentifier():
            yield Candidate(name, Distance.OTHER_MODULE, is_module=True)


def argument_names(request: Request) -> Iterator[Candidate]:
    """The `day = ` of `date(2020, day = 9)`."""
    call = _call_around(request)
    if call is None:
        return
    parameters = {
        overload.parameter_names[index]: function_heading(overload).parameters[index]
        for overload in call.likely_overloads()
        for index in call.parameters_left(overload)
    }
    for name in filter(request.matches, parameters):
        yield Candidate(name, Distance.ARGUMENT_NAME, declaration=parameters[name])


def needs_argument_name(request: Request) -> bool:
    """Whether only an argument's name can stand here: after a named argument, or before a `=`."""
    call = _call_around(request)
    return call is not None and (call.follows_name(call.position) or request.point.following.kind == "=")


def _call_around(request: Request) -> OverloadedCall | None:
    """The call in which an argument starts at the cursor."""
    slot = request.slot
    if not slot.around or not isinstance(syntax := slot.around[-1], nodes.Call):
        return None
    call = open_call(request.point, syntax, slot.lead)
    return call if isinstance(call, OverloadedCall) else None


def _visible(request: Request) -> list[Candidate]:
    def is_wanted(name: str) -> bool:
        # Each intrinsic has two spellings, and one is enough.
        return request.matches(name) and (name[0] != "@" or request.prefix[:1] == "@")

    found = list(request.position.visible_names(is_wanted))
    if request.position.type_scope:
        # Type parameters follow the locals, and the one that was mentioned last comes first.
        last: dict[Symbol, int] = {
            one.symbol: one.end for one in mentions_of(request.point.unit) if isinstance(one.symbol, TypeParameter)
        }
        found.sort(key=lambda entry: (entry[1][0] in last, -last.get(entry[1][0], 0)))
    return [one for name, symbols in found for one in suitable(request, name, symbols, _distance(name, symbols[0]))]


def _not_imported(request: Request, offered: set[tuple[str, bool]]) -> Iterator[Candidate]:
    """`offered` has the label of each candidate so far, and whether it is a module."""
    for importable in importables(request.module):
        name = importable.name
        if request.matches(name):
            spelling, needs_use = access_to(request.module, importable, request.portable)
            for one in suitable(request, name, importable.symbols, Distance.NOT_IMPORTED):
                is_namesake = (name, one.is_module) in offered
                if not (is_namesake and (one.is_module or (one.symbol and request.position.hides(name, one.symbol)))):
                    yield one._replace(needs_use=needs_use, qualifier=spelling.removesuffix(name))


def _distance(name: str, symbol: Symbol) -> Distance:
    if is_inner(symbol) or isinstance(symbol, TypeParameter):
        return Distance.LOCAL
    if isinstance(symbol, Module) or not symbol.unit.module.declares_builtins:
        return Distance.MODULE
    return Distance.INTRINSIC if name[0] in "_@" else Distance.BUILT_IN
