"""`swap(a, b)` becomes `swap(&a, &b)`, and `wait(1.5)` becomes `wait(i32(1.5))`.

Only a call's first wrong argument is reported, so a fix mends all of them.
"""

from collections.abc import Iterator, Sequence

from xero_core.sema.model import typed
from xero_core.sema.model.places import is_place, is_reference
from xero_core.sema.model.types import FunctionType, ReferenceType, Type
from xero_core.sema.semantics import parameter_at, positions_for, rank_for
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.fixes.add_cast import cast_of
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit


def fit_arguments(site: Site) -> Iterator[Fix]:
    for call in reversed(site.path):
        if not isinstance(call, typed.UnresolvedCall | typed.ValueCall) or not isinstance(call.syntax, nodes.Call):
            continue
        if not site.is_written(call):
            continue
        if site.start < call.syntax.callee.end or any(site.is_exactly(one.syntax) for one in call.arguments):
            for parameters in _parameter_lists(call, call.syntax):
                yield from _fitted(site, call.arguments, parameters)


def _parameter_lists(call: typed.UnresolvedCall | typed.ValueCall, syntax: nodes.Call) -> list[tuple[Type, ...]]:
    """For each overload that could be meant, the type of each argument's parameter."""
    if isinstance(call, typed.UnresolvedCall):
        names = tuple([one.name.text for one in syntax.arguments if isinstance(one, nodes.NamedArgument)])
        return [
            tuple([parameter_at(candidate, position) for position in positions])
            for candidate in call.candidates
            if (positions := positions_for(candidate, len(call.arguments), names))
        ]
    type = call.callee.resolved_type
    return [type.parameters] if isinstance(type, FunctionType) else []


def _fitted(site: Site, arguments: Sequence[typed.Expression], parameters: Sequence[Type]) -> Iterator[Fix]:
    """One fix for all the arguments that do not fit. Its title names each step."""
    titles: list[str] = []
    edits: list[Edit] = []
    for argument, parameter in zip(arguments, parameters, strict=False):
        if not isinstance(parameter, ReferenceType):
            for cast in [] if rank_for(parameter, argument) else cast_of(site, argument, parameter):
                titles.append(f"convert with `{parameter}(...)`" if titles else cast.title)
                edits += cast.edits
        elif is_place(argument) and not is_reference(argument):
            written = site.text_of(argument.syntax)
            titles.append(f"pass `&{written}`" if titles else f"Pass `&{written}`")
            edits.append(site.inserting(argument.syntax.start, "&"))
    if edits:
        yield Fix(", ".join(titles), edits)
