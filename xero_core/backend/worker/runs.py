"""What a lasting process keeps between runs: the checked modules, and a compiler for each of the latest programs."""

from __future__ import annotations

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass

from xero_core.backend.front_end import Runnable, runnable
from xero_core.backend.image import Image
from xero_core.backend.launch import digest_of
from xero_core.backend.pipeline import Compiler, Level, level_of
from xero_core.backend.worker.protocol import Outdated, Refusal, RunRequest
from xero_core.backend.worker.requests import WARM_UP, catch_up, in_folder, refusal
from xero_core.interruption import Interrupted, checkpoint, interruptible
from xero_core.source import FileId
from xero_core.workspace import Workspace

_MOST_COMPILERS = 6


@dataclass
class Compiled:
    """One run's program, or why there is none."""

    request: RunRequest
    outcome: Image | Refusal
    number: int = 0
    compiler: Compiler | None = None
    was_hot: bool = False


class Runs:
    """Any thread may call this. One compilation goes on at a time, and a run's comes before work in idle time."""

    def __init__(self, moves_to_folders: bool = True) -> None:
        """A process that is running a program must not move. It is in the right folder already."""
        self._moves_to_folders = moves_to_folders
        self._workspace = Workspace()
        self._compilers: dict[tuple[FileId, Level, bool], Compiler] = {}
        self._optimised: dict[tuple[FileId, bool], Image] = {}
        """What idle time has made of a program that was hot."""
        self._lock = threading.Lock()
        self._asked = 0
        """How many runs have asked for a program."""

    def warm_up(self) -> Compiled:
        """Load the prelude, and page in the parts of LLVM that a run will need."""
        return self.compile(RunRequest(WARM_UP.file, {WARM_UP.file: WARM_UP.text}))

    def compile(self, request: RunRequest, is_abandoned: Callable[[], bool] = lambda: False) -> Compiled:
        self._asked = number = self._asked + 1
        with self._turn(request):
            try:
                catch_up(self._workspace, request)
                program = runnable(self._workspace, request.file)
                level = level_of(program, request.optimize, Level.TIERED)
                inputs, image = digest_of(self._workspace.inputs(request.file)), self._optimised.get(_key(request))
                if level is Level.TIERED and image and image.inputs == inputs:
                    return Compiled(request, image._replace(libraries=program.libraries), number)
                compiler = self._compiler(request, program, level)
                image = compiler.image(program, lambda *_: _stop_if(is_abandoned))
                return Compiled(request, image._replace(inputs=inputs), number, compiler)
            except Interrupted:
                return Compiled(request, Refusal(""))
            except Exception as error:
                return Compiled(request, refusal(error))

    def hot_code(self, compiled: Compiled, number: int) -> bytes | Outdated | None:
        compiled.was_hot = True
        with self._lock:
            if compiled.number != self._asked or compiled.compiler is None:
                return Outdated()
            # Without optimised code the program is only slower.
            with suppress(Exception):
                return compiled.compiler.hot_code(number)
        return None

    def use_idle_time(self, compiled: Compiled, after_seconds: float) -> None:
        """If no other run comes, optimise all of a program that was hot, for its next run."""

        def has_run_come() -> bool:
            return compiled.number != self._asked

        time.sleep(after_seconds)
        with self._turn(compiled.request), suppress(Interrupted, Exception), interruptible(has_run_come):
            checkpoint()
            gc.collect()
            if compiled.was_hot:
                request = compiled.request
                catch_up(self._workspace, request)
                program = runnable(self._workspace, request.file)
                compiler = self._compiler(request, program, Level.OPTIMISED)
                image = compiler.image(program, lambda *_: _stop_if(has_run_come), max(1, (os.cpu_count() or 1) // 2))
                self._optimised = {
                    _key(request): image._replace(inputs=digest_of(self._workspace.inputs(request.file)))
                }

    @contextmanager
    def _turn(self, request: RunRequest) -> Iterator[None]:
        with self._lock, in_folder(request) if self._moves_to_folders else nullcontext():
            yield

    def _compiler(self, request: RunRequest, program: Runnable, level: Level) -> Compiler:
        key = program.entry.source.file, level, request.record is not None
        compiler = self._compilers.pop(key, None)
        if compiler is None or compiler.entry is not program.entry:
            if compiler:
                compiler.close()
            compiler = Compiler(program.entry, level, request.record is not None, follows_edits=True)
        self._compilers[key] = compiler
        if len(self._compilers) > _MOST_COMPILERS:
            self._compilers.pop(next(iter(self._compilers))).close()
        return compiler


def _key(request: RunRequest) -> tuple[FileId, bool]:
    return request.file, request.record is not None


def _stop_if(should_stop: Callable[[], bool]) -> None:
    if should_stop():
        raise Interrupted
