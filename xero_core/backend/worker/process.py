"""The process that compiles and runs for the server. `client.py` starts it.

Its arguments are the server's process id and, on Windows, the name of a `StopEvent`.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from xero_core.backend import pipeline
from xero_core.backend.errors import CompileErrors, describe_failure
from xero_core.backend.front_end import modules_to_list, runnable
from xero_core.backend.jit import LoadedProgram
from xero_core.backend.launch import compiler_stamp, load_file
from xero_core.backend.listing import listings
from xero_core.backend.listing.notes import optimizer_notes
from xero_core.backend.run_record import Recorder
from xero_core.backend.worker.protocol import (
    HEADER,
    Answer,
    CopiesRequest,
    EmitRequest,
    Question,
    Refusal,
    RunRequest,
    encode,
)
from xero_core.diagnostics.rendering import display_name, render
from xero_core.mir.costly_copies import costly_copies
from xero_core.process_watch import watch_process
from xero_core.source import Source
from xero_core.workspace import Workspace

_WARM_UP = Source("warm-up", 'fn main() { words: array[=string=] = ["a"]; for (w in words) { println(w, 1 + 1); } }')


def main() -> None:
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.SIG_DFL)
    watch_process(int(sys.argv[1]), lambda: os._exit(1), is_parent=True)
    sys.stderr.reconfigure(newline="\n")  # type: ignore[union-attr]
    # A failure here has nobody to be reported to. The first request meets it again, and reports it.
    with suppress(Exception):
        warm_up()
    gc.freeze()

    workspace = Workspace()
    while (request := _receive()) is not None:
        if isinstance(request, RunRequest):
            _run(workspace, request)
        answer = _answer(workspace, request)
        # On Windows, a folder cannot be renamed or deleted while a process is in it.
        os.chdir(sys.prefix)
        sys.stdout.buffer.write(encode(answer))
        sys.stdout.buffer.flush()


def warm_up() -> list[LoadedProgram]:
    """Load the prelude, and page in the parts of LLVM that a request will need."""
    compiler_stamp()
    workspace = Workspace()
    workspace.open(_WARM_UP)
    return [pipeline.load(runnable(workspace, _WARM_UP.file), optimize) for optimize in (False, None)]


def _run(workspace: Workspace, request: RunRequest) -> NoReturn:
    gc.disable()
    recorder = None
    try:
        _catch_up(workspace, request)
        recorder = Recorder(request.record) if request.record else None
        program = load_file(workspace, request.file, request.optimize, recorder=recorder)
        if recorder:
            recorder.write_index()
    except Exception as error:
        print(_describe(error), file=sys.stderr, flush=True)
        if recorder and isinstance(error, CompileErrors):
            with suppress(OSError):
                recorder.write_index(error.errors)
        os._exit(1)
    _stop_on_request(program)
    program.run_and_exit([display_name(request.file), *request.arguments])


def _stop_on_request(program: LoadedProgram) -> None:
    """On Windows, have the stop event interrupt the program. Other systems send it SIGTERM, which it handles itself."""
    if sys.platform == "win32":
        from xero_core.backend.worker.stop_event import StopEvent

        def watch() -> None:
            StopEvent(sys.argv[2]).wait()
            program.interrupt()

        threading.Thread(target=watch, daemon=True).start()


def _answer(workspace: Workspace, request: Question) -> Answer | Refusal:
    try:
        _catch_up(workspace, request)
        modules = modules_to_list(workspace, request.file)
        if isinstance(request, EmitRequest):
            return listings.listing(modules, request.file, request.optimize, request.assembly)
        entry = workspace.program(request.file).entry
        if isinstance(request, CopiesRequest):
            return costly_copies(modules[0], entry)
        return optimizer_notes(modules[0], entry)
    except Exception as error:
        return Refusal(_describe(error))


def _catch_up(workspace: Workspace, request: RunRequest | Question) -> None:
    """Go to the file's folder, and bring `workspace` level with the editor and the disk."""
    if isinstance(request.file, Path):
        # A buffer may be newer than its folder, or outlive it.
        with suppress(OSError):
            os.chdir(request.file.parent)
    known = {source.file: source.text for source in workspace.open_sources()}
    for file in known.keys() - request.buffers.keys():
        workspace.close(file)
    for file, text in request.buffers.items():
        if known.get(file) != text:
            workspace.open(Source(file, text))
    workspace.refresh()


def _describe(error: Exception) -> str:
    if isinstance(error, CompileErrors):
        return "\n\n".join(render(found, colour=False) for found in error.errors)
    return f"error: {describe_failure(error)}"


def _receive() -> RunRequest | Question | None:
    try:
        (size,) = HEADER.unpack(_read_exactly(HEADER.size))
        request: RunRequest | Question = pickle.loads(_read_exactly(size))
    except EOFError:
        return None
    return request


def _read_exactly(size: int) -> bytearray:
    """Reads standard input with no buffer, since one would swallow the start of the program's input."""
    data = bytearray()
    while len(data) < size:
        chunk = os.read(sys.stdin.fileno(), size - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return data
