"""The process that answers the server's questions about generated code: listings, copies and the optimiser's notes."""

from __future__ import annotations

import sys
from functools import partial

from xero_core.backend.front_end import is_project_file, modules_to_list
from xero_core.backend.listing.listings import Lister, in_turn
from xero_core.backend.listing.notes import optimizer_notes
from xero_core.backend.listing.results import Listing
from xero_core.backend.worker.latest import Latest
from xero_core.backend.worker.protocol import Answer, CopiesRequest, EmitRequest, Question, Refusal, encode, receive
from xero_core.backend.worker.requests import catch_up, in_folder, refusal
from xero_core.mir.costly_copies import CopySurvey
from xero_core.sema.model.modules import Module
from xero_core.workspace import Workspace


def serve() -> None:
    answerer = Answerer()
    while isinstance(request := receive(), Question):
        with in_folder(request):
            answer = answerer.answer(request)
        sys.stdout.buffer.write(encode(answer))
        sys.stdout.buffer.flush()


class Answerer:
    def __init__(self) -> None:
        self._workspace = Workspace()
        self._listers = Latest[Lister]()
        self._surveys = Latest[CopySurvey]()

    def answer(self, request: Question) -> Answer | Refusal:
        try:
            catch_up(self._workspace, request)
            modules = modules_to_list(self._workspace, request.file)
            if isinstance(request, EmitRequest):
                return self._listing(modules, request)
            module, entry = modules[0], self._workspace.program(request.file).entry
            if isinstance(request, CopiesRequest):
                return self._surveys.get((module, entry), partial(CopySurvey, module, entry)).copies()
            return optimizer_notes(module, entry)
        except Exception as error:
            return refusal(error)

    def _listing(self, modules: list[Module], request: EmitRequest) -> Listing:
        keys = [(module, request.optimize) for module in modules]
        listing = in_turn([self._listers.get(key, partial(Lister, *key)).listing(request.assembly) for key in keys])
        # No code comes from a line of a project file.
        return listing._replace(lines=[None] * len(listing.lines)) if is_project_file(request.file) else listing
