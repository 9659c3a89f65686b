"""Loads a file's program: from the cache, without parsing, if none of its inputs has changed, or else by compiling.

An entry is found by the compiler, the file and the options. It is JSON, and lists the keys of the program's objects.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from xero_core.backend import object_cache
from xero_core.backend.errors import CompileErrors
from xero_core.backend.front_end import libraries_of, runnable
from xero_core.backend.image import Image
from xero_core.diagnostics.rendering import display_name
from xero_core.source import FileId, Source, Span
from xero_core.target import host_target
from xero_core.workspace import Workspace
from xero_core.workspace.inputs import Inputs

if TYPE_CHECKING:
    from xero_core.backend.jit import LoadedProgram
    from xero_core.backend.pipeline import Compiler


def load_file(workspace: Workspace, file: FileId, optimize: bool | None, link: Sequence[str] = ()) -> LoadedProgram:
    """Raises `CompileErrors`."""
    launch = _Launch(workspace, file, optimize, link)
    return launch.from_cache() or launch.compiled()


def digest_of(inputs: Inputs) -> str:
    from xero_core.backend import llvm

    # A fault's report names a file as seen from the current folder.
    names = [display_name(Path(text[1])) for text in inputs.texts if text]
    return object_cache.digest(llvm.VERSION, host_target().name, llvm.host_cpu(), inputs.texts, names)


class _Launch:
    def __init__(self, workspace: Workspace, file: FileId, optimize: bool | None, link: Sequence[str]) -> None:
        self._workspace = workspace
        self._file = file
        self._optimize = optimize
        self._link = link
        self._key = object_cache.digest(object_cache.compiler_stamp(), str(file), optimize)
        self._inputs = ""
        """The digest of the inputs of the program that was loaded."""

    def from_cache(self) -> LoadedProgram | None:
        if not (stored := object_cache.read(self._key)):
            return None
        entry = json.loads(stored)
        inputs = self._workspace.inputs(self._file, list(map(tuple, entry["asked"])))
        self._inputs = digest_of(inputs)
        objects = [
            code for key in entry["objects"] if self._inputs == entry["inputs"] and (code := object_cache.read(key))
        ]
        if len(objects) < len(entry["objects"]):
            return None
        c_functions = dict.fromkeys(entry["c_functions"], Span(Source(self._file, ""), 0, 0))
        try:
            return self._load(Image(objects, c_functions, libraries_of(inputs.project, self._link), entry["is_tiered"]))
        except CompileErrors:
            # A C function has gone. Only compiling tells where it is declared.
            return None

    def compiled(self) -> LoadedProgram:
        compiler, image, inputs = self._compilation
        self._inputs = digest_of(inputs)
        loaded = self._load(image)
        entry = {
            "asked": inputs.asked,
            "inputs": self._inputs,
            "objects": list(compiler.objects),
            "c_functions": list(image.c_functions),
            "is_tiered": image.is_tiered,
        }
        object_cache.write(self._key, json.dumps(entry).encode())
        return loaded

    @cached_property
    def _compilation(self) -> tuple[Compiler, Image, Inputs]:
        program = runnable(self._workspace, self._file, self._link)

        from xero_core.backend.pipeline import Compiler, Level, level_of

        compiler = Compiler(program.entry, level_of(program, self._optimize, Level.TIERED))
        return compiler, compiler.image(program), self._workspace.inputs(self._file)

    def _load(self, image: Image) -> LoadedProgram:
        from xero_core.backend.jit import LoadedProgram

        return LoadedProgram(image, self._hot_code)

    def _hot_code(self, number: int) -> bytes | None:
        """What an earlier run found hot needs no compiler. For anything else the files must still be what they were."""
        key = object_cache.digest(self._key, self._inputs, number)
        if code := object_cache.read(key):
            return code
        compiler, _, inputs = self._compilation
        if digest_of(inputs) == self._inputs and (code := compiler.hot_code(number)):
            object_cache.write(key, code)
        return code
