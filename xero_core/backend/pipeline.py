"""A checked program in; an image to run, or an object file to link, out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from xero_core.backend import llvm
from xero_core.backend.front_end import Runnable
from xero_core.backend.image import Counters, Image, Line
from xero_core.backend.libraries import CFunctions
from xero_core.backend.objects import Machine, Progress, objects_for
from xero_core.codegen import Debug, Generated, Generator, Options
from xero_core.codegen.ir import encoded
from xero_core.codegen.options import Harness
from xero_core.codegen.parts import Part
from xero_core.diagnostics.rendering import display_name
from xero_core.mir.steps import Tracing, counted_lines
from xero_core.mir.suite_roots import SuiteRoots
from xero_core.sema.model.modules import Module
from xero_core.source import FileId
from xero_core.target import Target, host_target


class Level(Enum):
    O0 = auto()
    TIERED = auto()
    """Starts at once, unoptimised. What turns out to be hot is optimised while the program runs."""
    OPTIMISED = auto()
    """As `O2`, but a fault still lists the calls that led to it."""
    O2 = auto()


class Build(NamedTuple):
    objects: list[bytes]
    ir: Callable[[], str]
    c_functions: CFunctions


def level_of(program: Runnable, optimize: bool | None, default: Level) -> Level:
    """The level that the command asks for, or else the project's profile."""
    if optimize is None and program.project:
        optimize = program.project.optimize
    return default if optimize is None else Level.O2 if optimize else Level.O0


class Compiler:
    """Compiles one program at one level for this very CPU. After an edit it redoes only what that has changed."""

    def __init__(
        self,
        entry: Module,
        level: Level,
        is_recorded: bool = False,
        follows_edits: bool = False,
        counts_lines: bool = False,
        is_for_tests: bool = False,
    ) -> None:
        """For tests, any of their modules will do as the `entry`."""
        self.entry = entry
        self.objects: dict[str, bytes] = {}
        """Those of the last image, by their keys in the cache."""
        self._options = replace(
            _options(host_target(), level, Debug.NONE),
            is_recorded=is_recorded,
            harness=Harness.TESTS if is_for_tests else Harness.NONE,
            tracing=Tracing.COUNTS if counts_lines else Tracing.NONE,
        )
        self._roots = SuiteRoots()
        self._generator = Generator(entry, self._options, follows_edits, self._roots if is_for_tests else None)
        self._generated: Generated | None = None

    def image(self, program: Runnable, on_progress: Progress = lambda *_: None, cores: int | None = None) -> Image:
        self._generated, self._roots.tests = None, program.tests
        generated = self._generator.update()
        self.objects = objects_for(
            generated.parts(), _this_machine(self._options.optimize), self.objects, on_progress, cores
        )
        self._generated = generated
        return Image(
            list(self.objects.values()),
            generated.c_functions(),
            program.libraries,
            self._options.is_tiered,
            [(symbol, span.source.file, span.end) for symbol, span in generated.print_slots().items()],
            [(source.file, _file_name(source.file)) for source in generated.sources],
            counters=_counters(generated, program) if self._options.tracing is Tracing.COUNTS else Counters(),
            plans=generated.plans(),
        )

    def hot_code(self, number: int) -> bytes | None:
        """The `HotCode` for the last image."""
        part = self._generated.hot_part(number) if self._generated else None
        return next(iter(objects_for([part], _this_machine(True), {}).values())) if part else None

    def close(self) -> None:
        self._generator.close()


def build(
    program: Runnable, optimize: bool | None, debug_info: bool, target: Target, on_progress: Progress = lambda *_: None
) -> Build:
    """Compile for any CPU of the target. By default that is optimised, unless it is for a debugger."""
    level = level_of(program, optimize, Level.O0 if debug_info else Level.OPTIMISED)
    options = _options(target, level, Debug.FULL if debug_info else Debug.NONE)
    generated = Generator(program.entry, options, follows_edits=False).update()
    if level is Level.OPTIMISED:
        objects = objects_for(generated.parts(), Machine(target, llvm.PORTABLE_CPU, True), {}, on_progress)
        return Build(list(objects.values()), partial(_as_written, generated, target), generated.c_functions())
    with llvm.Compilation(generated.whole().text(), llvm.PORTABLE_CPU, options.optimize, target) as compilation:
        final_ir = compilation.ir()
        return Build([compilation.object_code()], lambda: final_ir, generated.c_functions())


def objects_here(parts: Sequence[Part]) -> list[bytes]:
    """Unoptimised, for this very CPU."""
    return list(objects_for(parts, _this_machine(False), {}).values())


def host_options(optimize: bool, whole_program: bool, debug: Debug) -> Options:
    return Options(host_target(), optimize, whole_program, debug, _file_name)


def _counters(generated: Generated, program: Runnable) -> Counters:
    counted = {module: counted_lines(module) for module in program.own_modules()}
    tables, lines = generated.step_tables(), list[Line | None]()
    for step in [step for table in tables for step in table.function.steps]:
        module = step.span.anchor.module
        line = counted.get(module, {}).get(step.span.now.start)
        lines.append((module.source.file, line) if line else None)
    all_lines = {module.source.file: list(first.values()) for module, first in counted.items()}
    return Counters([(table.name, len(table.function.steps)) for table in tables], lines, all_lines)


def _as_written(generated: Generated, target: Target) -> str:
    with llvm.Compilation(generated.whole().text(), llvm.PORTABLE_CPU, False, target) as compilation:
        return compilation.ir()


def _this_machine(optimize: bool) -> Machine:
    return Machine(host_target(), llvm.host_cpu(), optimize)


def _options(target: Target, level: Level, debug: Debug) -> Options:
    optimize = level in (Level.OPTIMISED, Level.O2)
    lists_calls, is_tiered = level is not Level.O2, level is Level.TIERED
    return Options(target, optimize, True, debug, _file_name, always_lists_calls=lists_calls, is_tiered=is_tiered)


def _file_name(file: FileId) -> str:
    """The file's name as valid UTF-8. Under another locale it may hold surrogates, which LLVM cannot take."""
    return encoded(display_name(file)).decode(errors="replace")
