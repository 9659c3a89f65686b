"""Loads a file's program: from the cache, without parsing, if none of its inputs has changed, or else by compiling.

An entry is found by the compiler, the file and the options. It holds a line of JSON, and then the object code.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from xero_core.backend import object_cache
from xero_core.backend.errors import CompileErrors
from xero_core.backend.front_end import libraries_of, runnable
from xero_core.diagnostics.rendering import display_name
from xero_core.source import FileId, Source, Span
from xero_core.target import host_target
from xero_core.version import VERSION
from xero_core.workspace import Workspace
from xero_core.workspace.inputs import Inputs

if TYPE_CHECKING:
    from xero_core.backend.jit import LoadedProgram
    from xero_core.backend.run_record import Recorder


def load_file(
    workspace: Workspace,
    file: FileId,
    optimize: bool | None,
    link: Sequence[str] = (),
    recorder: Recorder | None = None,
) -> LoadedProgram:
    """Raises `CompileErrors`. A recorded run is never cached, since its code holds addresses of this process."""
    key = object_cache.digest(compiler_stamp(), str(file), optimize)
    if recorder is None and (entry := object_cache.read(key)) and (loaded := _load_entry(entry, workspace, file, link)):
        return loaded
    program = runnable(workspace, file, link)

    from xero_core.backend.jit import LoadedProgram
    from xero_core.backend.pipeline import compile_to_run

    object_code, c_functions = compile_to_run(program, optimize, recorder)
    loaded = LoadedProgram(object_code, c_functions, program.libraries)
    if recorder is None:
        inputs = workspace.inputs(file)
        header = {"asked": inputs.asked, "inputs": _digest(inputs), "c_functions": list(c_functions)}
        object_cache.write(key, json.dumps(header).encode() + b"\n" + object_code)
    return loaded


@cache
def compiler_stamp() -> str:
    """A digest of the compiler's files, which tells apart two checkouts, or two states of one, of one version."""
    files = []
    for folder, subfolders, names in os.walk(Path(__file__).parents[1]):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        statuses = [(name, os.stat(os.path.join(folder, name))) for name in sorted(names)]
        files += [(name, status.st_mtime_ns, status.st_size) for name, status in statuses]
    return object_cache.digest(VERSION, files)


def _load_entry(entry: bytes, workspace: Workspace, file: FileId, link: Sequence[str]) -> LoadedProgram | None:
    from xero_core.backend.jit import LoadedProgram

    line, _, object_code = entry.partition(b"\n")
    header = json.loads(line)
    inputs = workspace.inputs(file, list(map(tuple, header["asked"])))
    if _digest(inputs) != header["inputs"]:
        return None
    c_functions = dict.fromkeys(header["c_functions"], Span(Source(file, ""), 0, 0))
    try:
        return LoadedProgram(object_code, c_functions, libraries_of(inputs.project, link))
    except CompileErrors:
        # A C function has gone. Only compiling tells where it is declared.
        return None


def _digest(inputs: Inputs) -> str:
    from xero_core.backend import llvm

    # A fault's report names a file as seen from the current folder.
    names = [display_name(Path(text[1])) for text in inputs.texts if text]
    return object_cache.digest(llvm.VERSION, host_target().name, llvm.host_cpu(), inputs.texts, names)
