"""What the workers that compile have in common."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from xero_core.backend.errors import CompileErrors, describe_failure
from xero_core.backend.run_record import error_record
from xero_core.backend.worker.protocol import Refusal, Request, RunRequest, SuiteRequest
from xero_core.diagnostics.rendering import render
from xero_core.source import Source

if TYPE_CHECKING:
    from xero_core.workspace import Workspace

WARM_UP = Source("warm-up", 'fn main() { words: array[=string=] = ["a"]; for (w in words) { println(w, 1 + 1); } }')


def enter_folder(request: Request) -> None:
    if folder := folder_for(request):
        # A buffer may be newer than its folder, or outlive it.
        with suppress(OSError):
            os.chdir(folder)


def folder_for(request: Request) -> Path | None:
    folder = request.folder if isinstance(request, RunRequest | SuiteRequest) else None
    return folder or (request.file.parent if isinstance(request.file, Path) else None)


@contextmanager
def in_folder(request: Request) -> Iterator[None]:
    """Work in the file's folder. It is left again, since on Windows nobody could rename or delete it meanwhile."""
    enter_folder(request)
    try:
        yield
    finally:
        os.chdir(sys.prefix)


def catch_up(workspace: Workspace, request: Request) -> None:
    """Bring `workspace` level with the editor and the disk."""
    known = {source.file: source.text for source in workspace.open_sources()}
    for file in known.keys() - request.buffers.keys():
        workspace.close(file)
    for file, text in request.buffers.items():
        if known.get(file) != text:
            workspace.open(Source(file, text))
    workspace.refresh()


def refusal(error: Exception, colour: bool = False) -> Refusal:
    if isinstance(error, CompileErrors):
        rendered = "\n\n".join(render(found, colour) for found in error.errors)
        return Refusal(rendered, list(map(error_record, error.errors)))
    return Refusal(f"error: {describe_failure(error)}")
