"""The process that answers the server's questions about generated code: listings, copies and the optimiser's notes."""

from __future__ import annotations

import sys

from xero_core.backend.front_end import modules_to_list
from xero_core.backend.listing import listings
from xero_core.backend.listing.notes import optimizer_notes
from xero_core.backend.worker.protocol import Answer, CopiesRequest, EmitRequest, Question, Refusal, encode, receive
from xero_core.backend.worker.requests import catch_up, in_folder, refusal
from xero_core.mir.costly_copies import costly_copies
from xero_core.workspace import Workspace


def serve() -> None:
    workspace = Workspace()
    while isinstance(request := receive(), Question):
        with in_folder(request):
            answer = _answer(workspace, request)
        sys.stdout.buffer.write(encode(answer))
        sys.stdout.buffer.flush()


def _answer(workspace: Workspace, request: Question) -> Answer | Refusal:
    try:
        catch_up(workspace, request)
        modules = modules_to_list(workspace, request.file)
        if isinstance(request, EmitRequest):
            return listings.listing(modules, request.file, request.optimize, request.assembly)
        entry = workspace.program(request.file).entry
        if isinstance(request, CopiesRequest):
            return costly_copies(modules[0], entry)
        return optimizer_notes(modules[0], entry)
    except Exception as error:
        return refusal(error)
