"""Candidates that name an argument: the `day = ` of `date(2020, day = 9)`."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.shared.find.while_typing.open_calls import OverloadedCall, open_call
from xero_lsp.ide.shared.show.headings import function_heading


def argument_names(request: Request) -> Iterator[Candidate]:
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
    """After one named argument, or before a `=`, no value can stand."""
    call = _call_around(request)
    return call is not None and (call.follows_name(call.position) or request.point.following.kind == "=")


def _call_around(request: Request) -> OverloadedCall | None:
    """That of which an argument starts at the cursor."""
    slot = request.slot
    if not slot.around or not isinstance(syntax := slot.around[-1], nodes.Call):
        return None
    call = open_call(request.point, syntax, slot.lead)
    return call if isinstance(call, OverloadedCall) else None
