"""What a lasting process keeps between runs: the checked modules, and a compiler for each of the latest programs."""

from __future__ import annotations

import gc
import os
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial

from xero_core.backend.front_end import Runnable, home_of, runnable, runnable_tests
from xero_core.backend.image import Image
from xero_core.backend.object_cache import digest
from xero_core.backend.objects import Progress
from xero_core.backend.pipeline import Compiler, Level, level_of
from xero_core.backend.run_record import place_of
from xero_core.backend.testing.verdicts import Case
from xero_core.backend.worker.latest import Latest
from xero_core.backend.worker.protocol import Outdated, Refusal, RunRequest, SuiteRequest
from xero_core.backend.worker.requests import WARM_UP, catch_up, in_folder, refusal
from xero_core.backend.worker.suite_pool import CompiledSuite
from xero_core.interruption import Interrupted, checkpoint, interruptible
from xero_core.sema.model.modules import Module, Unit
from xero_core.syntax import nodes
from xero_core.workspace import DiskSnapshot, Workspace

_MOST_RUNS_UNCOLLECTED = 20
_PAUSES_BEFORE_COLLECTING = 6
_SECONDS_BETWEEN_QUESTIONS = 0.02
"""How often a compilation asks whether it is still wanted, which takes a call to the system."""


@dataclass
class _Turn:
    """One compilation. Hot code for it can be had only until the next."""

    request: RunRequest | SuiteRequest


@dataclass
class Compiled(_Turn):
    """One run's program, or why there is none."""

    request: RunRequest
    outcome: Image | Refusal
    compiler: Compiler | None = None
    was_hot: bool = False


class Runs:
    """Any thread may call this. One compilation goes on at a time, and all other work gives way to a run's."""

    def __init__(self, moves_to_folders: bool = True, colour: bool = False, follows_edits: bool = True) -> None:
        """A process that is in the right folder already need not move. `colour` is for the errors of a `Refusal`."""
        self._follows_edits = follows_edits
        self._moves_to_folders = moves_to_folders
        self._colour = colour
        self._workspace = Workspace()
        self._compilers = Latest[Compiler]()
        self._optimised: dict[Hashable, Image] = {}
        """What idle time has made of a program that was hot."""
        self._lock = threading.Lock()
        self._waiting: list[RunRequest | SuiteRequest] = []
        self._latest: _Turn | None = None
        """The run whose text the workspace and the compilers hold."""
        self._checked: RunRequest | SuiteRequest | None = None
        """A request for which `check` has read the disk. Reading it again could find a text that its caller missed."""
        self._uncollected = 0

    def warm_up(self) -> Compiled:
        """Load the prelude, and page in the parts of LLVM that a run will need."""
        return self.compile(RunRequest(WARM_UP.file, {WARM_UP.file: WARM_UP.text}))

    def check(self, request: RunRequest | SuiteRequest) -> DiskSnapshot:
        """Do the first half of `compile`, which reports any failure, and give the files that it has read."""
        with self._turn_of_run(request):
            with suppress(Exception):
                catch_up(self._workspace, request)
                self._checked = request
                if isinstance(request, SuiteRequest):
                    self._workspace.suites(request.files)
                else:
                    self._workspace.program(request.file)
            return self._workspace.disk_snapshot()

    def compile(
        self,
        request: RunRequest,
        is_abandoned: Callable[[], bool] = lambda: False,
        on_progress: Progress = lambda *_: None,
    ) -> Compiled:
        """If the run is abandoned meanwhile, the outcome is a `Refusal` without a message."""
        with self._turn_of_run(request):
            try:
                with interruptible(_seldom(is_abandoned)):
                    compiled = self._compile(request, on_progress)
            except Interrupted:
                compiled = Compiled(request, Refusal(""))
            except Exception as error:
                compiled = Compiled(request, refusal(error, self._colour))
            self._latest = compiled
            return compiled

    def hot_code(self, compiled: Compiled, number: int) -> bytes | Outdated | None:
        compiled.was_hot = True
        return self._hot_code(compiled, compiled.compiler, number)

    def compile_suites(
        self,
        request: SuiteRequest,
        is_abandoned: Callable[[], bool] = lambda: False,
        on_progress: Progress = lambda *_: None,
    ) -> list[CompiledSuite]:
        """Raises `CompileErrors`, and `Interrupted` if it is abandoned."""
        turn = _Turn(request)
        with self._turn_of_run(request), interruptible(_seldom(is_abandoned)):
            self._catch_up(request)
            programs = runnable_tests(self._workspace, request.files, self._selection(request), request.link)
            suites = [self._compile_suite(turn, program, on_progress) for program in programs]
            self._latest = turn
            return suites

    def _selection(self, request: SuiteRequest) -> Callable[[Module, str], bool]:
        only = {(self._workspace.module(file), name) for file, name in request.only or ()}
        restricted = {module for module, _ in only}

        def is_wanted(module: Module, name: str) -> bool:
            is_named = module not in restricted or (module, name) in only
            return is_named and request.filter in f"{module.full_name}::{name}"

        return is_wanted

    def _compile_suite(self, turn: _Turn, program: Runnable, on_progress: Progress) -> CompiledSuite:
        request = turn.request
        assert isinstance(request, SuiteRequest)
        folder = request.folder or home_of(program)
        if not (program.tests or request.counts_lines):
            return CompiledSuite([], Image([], {}), lambda _: None, folder)
        compiler = self._compiler(request, program, level_of(program, request.optimize, Level.TIERED))

        @cache
        def hot_code(number: int) -> bytes | None:
            code = self._hot_code(turn, compiler, number)
            return None if isinstance(code, Outdated) else code

        return CompiledSuite(list(map(_case_of, program.tests)), compiler.image(program, on_progress), hot_code, folder)

    def _hot_code(self, turn: _Turn, compiler: Compiler | None, number: int) -> bytes | Outdated | None:
        try:
            with self._turn_after(turn):
                return compiler.hot_code(number) if compiler else None
        except Interrupted:
            return Outdated()
        except Exception:
            # Without optimised code the program is only slower.
            return None

    def use_idle_time(self, compiled: Compiled, after_seconds: float) -> None:
        """If no other run comes, optimise all of a program that was hot, for its next run."""
        time.sleep(after_seconds)
        with suppress(Interrupted, Exception), self._turn_after(compiled):
            if compiled.was_hot:
                request = compiled.request
                program = runnable(self._workspace, request.file)
                compiler = self._compiler(request, program, Level.OPTIMISED)
                image = compiler.image(program, cores=max(1, (os.cpu_count() or 1) // 2))
                self._optimised = {_key(request): image._replace(inputs=self._inputs(request))}
        # A collection cannot give way to a run, and takes longer than most compilations. So it waits for a longer lull.
        time.sleep(after_seconds * _PAUSES_BEFORE_COLLECTING)
        with suppress(Interrupted), self._turn_after(compiled):
            self._collect_garbage()

    def _catch_up(self, request: RunRequest | SuiteRequest) -> None:
        # Runs may follow each other with no idle time at all.
        self._uncollected += 1
        if self._uncollected > _MOST_RUNS_UNCOLLECTED:
            self._collect_garbage()
        checked, self._checked = self._checked, None
        if checked is not request:
            catch_up(self._workspace, request)

    def _compile(self, request: RunRequest, on_progress: Progress) -> Compiled:
        self._catch_up(request)
        program = runnable(self._workspace, request.file, request.link)
        level, image = level_of(program, request.optimize, Level.TIERED), self._optimised.get(_key(request))
        if level is Level.TIERED and image and image.inputs == self._inputs(request):
            return Compiled(request, image._replace(libraries=program.libraries))
        compiler = self._compiler(request, program, level)
        return Compiled(request, compiler.image(program, on_progress), compiler)

    def _inputs(self, request: RunRequest) -> str:
        # A fault's report names a file as seen from the folder in which the program runs.
        return digest(self._workspace.inputs(request.file), request.folder)

    def _collect_garbage(self) -> None:
        self._uncollected = 0
        gc.collect()

    @contextmanager
    def _turn_of_run(self, request: RunRequest | SuiteRequest) -> Iterator[None]:
        self._waiting.append(request)
        with self._turn(request):
            self._waiting.remove(request)
            self._latest = None
            yield

    @contextmanager
    def _turn_after(self, compiled: _Turn) -> Iterator[None]:
        """A turn for more work on the latest run's text. It raises `Interrupted` once another run has come."""
        with self._turn(compiled.request), interruptible(lambda: self._latest is not compiled or bool(self._waiting)):
            checkpoint()
            yield

    @contextmanager
    def _turn(self, request: RunRequest | SuiteRequest) -> Iterator[None]:
        with self._lock, in_folder(request) if self._moves_to_folders else nullcontext():
            yield

    def _compiler(self, request: RunRequest | SuiteRequest, program: Runnable, level: Level) -> Compiler:
        is_recorded = isinstance(request, RunRequest) and request.record is not None
        is_for_tests, counts_lines = isinstance(request, SuiteRequest), request.counts_lines
        key = program.entry.source.file, level, is_recorded, counts_lines, is_for_tests
        make = partial(Compiler, program.entry, level, is_recorded, self._follows_edits, counts_lines, is_for_tests)
        if self._compilers.get(key, make).entry is not program.entry:
            # The workspace has a new module for the file.
            self._compilers.drop(key)
        return self._compilers.get(key, make)


def _key(request: RunRequest) -> Hashable:
    return request.file, request.record is not None, request.counts_lines


def _case_of(unit: Unit) -> Case:
    test = unit.item.value.node
    assert isinstance(test, nodes.TestDeclaration)
    return Case(place_of(unit.span_of(test)), unit.module.full_name, test.name.value)


def _seldom(question: Callable[[], bool]) -> Callable[[], bool]:
    """Asks `question` the first time and then now and again. In between, the answer is no."""
    due = 0.0

    def ask() -> bool:
        nonlocal due
        if (now := time.monotonic()) < due:
            return False
        due = now + _SECONDS_BETWEEN_QUESTIONS
        return question()

    return ask
