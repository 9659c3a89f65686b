"""A program compiled for the debugger, and where its steps and calls stand in the source."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from xero_core.backend.front_end import Runnable, runnable, runnable_tests
from xero_core.backend.image import Image
from xero_core.backend.pipeline import host_options, objects_here
from xero_core.codegen import Debug, Generator
from xero_core.codegen.foreign import calls_c_with_state
from xero_core.codegen.options import Harness
from xero_core.debugger.errors import Refused
from xero_core.mir.instructions import Function, Step, StepKind
from xero_core.mir.operands import Pointer
from xero_core.mir.spans import CodeSpan
from xero_core.mir.steps import Tracing
from xero_core.mir.suite_roots import SuiteRoots
from xero_core.sema.model.modules import Module
from xero_core.sema.program import automatic_main
from xero_core.source import FileId, Source
from xero_core.workspace import Workspace

_ANCHOR_MASK = (1 << 31) - 1


class DebuggedProgram:
    def __init__(self, file: FileId, buffers: Mapping[FileId, str], test: str | None = None) -> None:
        """Raises `CompileErrors`, and `Refused` if there is no such test."""
        self.workspace = Workspace()
        for name, text in buffers.items():
            self.workspace.open(Source(name, text))
        self.runnable = runnable(self.workspace, file) if test is None else _with_test(self.workspace, file, test)
        self.is_test = test is not None
        self.options = replace(
            host_options(False, True, Debug.NONE), harness=Harness.DEBUGGER, tracing=Tracing.DEBUGGER
        )
        roots = SuiteRoots(self.runnable.tests) if self.is_test else None
        self.generated = generated = Generator(self.runnable.entry, self.options, False, roots).update()
        self.mir = generated.program
        files = [(source.file, self.options.file_name(source.file)) for source in generated.sources]
        objects = objects_here(generated.parts())
        self.image = Image(objects, generated.c_functions(), self.runnable.libraries, files=files)
        self.steps: list[Step] = []
        """A step's number is its place here."""
        self.step_numbers: dict[Function, range] = {}
        self.step_tables: dict[str, int] = {}
        """The number of the first step in each table that the loader supplies."""
        for name, function in generated.step_tables():
            self.step_tables[name] = len(self.steps)
            self.step_numbers[function] = range(len(self.steps), len(self.steps) + len(function.steps))
            self.steps += function.steps
        self._anchors = generated.anchors()

    def span_of(self, site: int) -> CodeSpan | None:
        """None for nowhere: the call of `main`, or a clean-up at the program's end."""
        anchor, offset = self._anchors.get(site >> 32 & _ANCHOR_MASK), (site + (1 << 31)) % (1 << 32) - (1 << 31)
        return CodeSpan(anchor, offset, offset) if anchor else None

    def steps_at(self, source: Source, offset: int) -> list[int]:
        """The numbers of a statement's steps: one for each specialisation and, for a loop, one after each round."""
        return self._steps_by_place.get((source, offset), [])

    @cached_property
    def openings(self) -> list[int]:
        """The first step of each function that no statement calls: `main`, or a test and its initializers."""
        main = automatic_main(self.runnable.entry) if self.mir.entry else None
        roots = {function for plan in self.mir.plans for function in plan}
        numbers = self.step_numbers.items()
        return [steps.start for one, steps in numbers if one in roots or (main and one.signature == main)]

    @cached_property
    def modules(self) -> dict[str, Module]:
        """The user's, by the identities of their files."""
        running = [function.span.anchor.module for function in self.step_numbers]
        return {self.workspace.identity_of(one.source.file): one for one in (*self.runnable.own_modules(), *running)}

    @cached_property
    def has_c_with_state(self) -> bool:
        return any(map(calls_c_with_state, self.mir.functions))

    @cached_property
    def may_lose_history(self) -> bool:
        with_references = [one for one in self.mir.functions if Pointer in map(type, one.parameters)]
        return self.mir.reads_raw_memory or any(map(calls_c_with_state, with_references))

    @cached_property
    def _steps_by_place(self) -> dict[tuple[Source, int], list[int]]:
        found: dict[tuple[Source, int], list[int]] = {}
        for number, step in enumerate(self.steps):
            if step.kind is not StepKind.HIDDEN:
                source, start, _ = step.span.now
                found.setdefault((source, start), []).append(number)
        return found


def _with_test(workspace: Workspace, file: FileId, test: str) -> Runnable:
    def is_wanted(module: Module, name: str) -> bool:
        return test in (name, f"{module.full_name}::{name}")

    programs = runnable_tests(workspace, [file], is_wanted)
    tests = [unit for program in programs for unit in program.tests]
    if not tests:
        raise Refused(f"there is no test `{test}`")
    if len(tests) > 1:
        raise Refused(f"several modules have a test `{test}`; write `{tests[0].module.full_name}::{test}`")
    return programs[0]._replace(entry=tests[0].module)
