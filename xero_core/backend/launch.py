"""Loads a file's program: from the cache if nothing that it was read from has changed, or else by compiling.

A run from the cache imports neither the front end nor the code generator, so this file imports them only to compile.
"""

from __future__ import annotations

import marshal
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from xero_core import disk
from xero_core.backend import object_cache
from xero_core.backend.errors import CompileErrors
from xero_core.backend.image import Image
from xero_core.backend.libraries import find_libraries
from xero_core.source import Source, Span
from xero_core.target import host_target

if TYPE_CHECKING:
    from xero_core.backend.jit import LoadedProgram
    from xero_core.backend.objects import Progress
    from xero_core.backend.pipeline import Compiler


def load_file(
    file: Path, optimize: bool | None, link: Sequence[str] = (), on_progress: Progress = lambda *_: None
) -> LoadedProgram:
    """Raises `CompileErrors`."""
    launch = _Launch(file, optimize, link, on_progress)
    return launch.from_cache() or launch.compiled()


class _Entry(NamedTuple):
    """What the cache keeps of a program. It is found by the compiler, the file, the level and the current folder."""

    answers: list[disk.Answer]
    machine: str
    objects: list[str]
    """Their keys in the cache."""
    c_functions: list[str]
    project_libraries: tuple[str, ...]
    project_folder: str
    is_tiered: bool


class _Launch:
    def __init__(self, file: Path, optimize: bool | None, link: Sequence[str], on_progress: Progress) -> None:
        self._on_progress = on_progress
        self._file = file
        self._optimize = optimize
        self._link = link
        self._key = object_cache.digest(object_cache.compiler_stamp(), sys.version, file, optimize, _current_folder())

    def from_cache(self) -> LoadedProgram | None:
        if not (stored := object_cache.read(self._key)):
            return None
        entry = _Entry(*marshal.loads(stored))
        if not disk.are_still_true(entry.answers) or entry.machine != _machine():
            return None
        objects = [code for key in entry.objects if (code := object_cache.read(key))]
        if len(objects) < len(entry.objects):
            return None
        c_functions = dict.fromkeys(entry.c_functions, Span(Source(self._file, ""), 0, 0))
        libraries = find_libraries(self._link, entry.project_libraries, entry.project_folder)
        try:
            return self._load(Image(objects, c_functions, libraries, entry.is_tiered), entry)
        except CompileErrors:
            # A C function has gone. Only compiling tells where it is declared.
            return None

    def compiled(self) -> LoadedProgram:
        _, image, entry = self._compilation
        loaded = self._load(image, entry)
        # A pipe can be read only once, so it cannot be compared with an entry.
        if disk.is_file(self._file):
            object_cache.write(self._key, marshal.dumps(tuple(entry)))
        return loaded

    @cached_property
    def _compilation(self) -> tuple[Compiler, Image, _Entry]:
        from xero_core.backend.front_end import libraries_of, runnable
        from xero_core.workspace import Workspace

        with disk.noting_answers() as answers:
            disk.is_file(self._file)  # Asked first, so that a pipe in its place is never read twice.
            program = runnable(Workspace(), self._file, self._link)

            from xero_core.backend.pipeline import Compiler, Level, level_of

            compiler = Compiler(program.entry, level_of(program, self._optimize, Level.TIERED))
            image = compiler.image(program, self._on_progress)
        libraries = libraries_of(program.project)
        objects, c_functions = list(compiler.objects), list(image.c_functions)
        return compiler, image, _Entry(list(answers), _machine(), objects, c_functions, *libraries, image.is_tiered)

    def _load(self, image: Image, entry: _Entry) -> LoadedProgram:
        from xero_core.backend.jit import LoadedProgram

        return LoadedProgram(image, lambda number: self._hot_code(entry, number))

    def _hot_code(self, running: _Entry, number: int) -> bytes | None:
        """What an earlier run found hot needs no compiler. For anything else the files must still be what they were."""
        key = object_cache.digest(self._key, running.objects, number)
        if code := object_cache.read(key):
            return code
        compiler, _, entry = self._compilation
        if entry.objects == running.objects and (code := compiler.hot_code(number)):
            object_cache.write(key, code)
        return code


def _machine() -> str:
    from xero_core.backend import llvm_library

    return object_cache.digest(llvm_library.VERSION, host_target().name, llvm_library.host_cpu())


def _current_folder() -> Path | None:
    """A fault's report names a file as seen from there."""
    try:
        return Path.cwd()
    except OSError:
        return None
