"""A checked program in; a loaded program or an object file out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from xero_core.backend import llvm
from xero_core.backend.front_end import Runnable
from xero_core.backend.jit import LoadedProgram
from xero_core.backend.libraries import CFunctions
from xero_core.backend.repetition import may_repeat
from xero_core.codegen import Debug, Options, generate
from xero_core.diagnostics.rendering import display_name
from xero_core.mir import lower_program
from xero_core.mir.instructions import Program, walk
from xero_core.source import FileId, Span
from xero_core.target import Target, host_target

if TYPE_CHECKING:
    from xero_core.backend.run_record import Recorder

_MOST_INSTRUCTIONS_TO_OPTIMIZE = 4_000
"""The most MIR instructions that are optimised by default. The optimiser takes about two seconds for this many."""


class Build(NamedTuple):
    object_code: bytes
    ir: str
    c_functions: CFunctions


def load(program: Runnable, optimize: bool | None, recorder: Recorder | None = None) -> LoadedProgram:
    return LoadedProgram(*compile_to_run(program, optimize, recorder), program.libraries)


def compile_to_run(program: Runnable, optimize: bool | None, recorder: Recorder | None) -> tuple[bytes, CFunctions]:
    """Compile for this very CPU. With `optimize` None, a project's profile decides, or else what ends soonest."""
    optimize, lowered = _level(program, optimize, lambda mir: _is_quick_to_optimize(mir) and may_repeat(mir))
    c_functions: dict[str, Span] = {}
    options = replace(host_options(optimize, True, Debug.NONE), note_c_function=c_functions.setdefault)
    if recorder:
        options = replace(options, print_slot=recorder.slot_of, fault_address=recorder.fault_address)
    with llvm.Compilation(generate(program.entry, options, lowered), llvm.host_cpu(), optimize) as compilation:
        return compilation.object_code(), c_functions


def build(program: Runnable, optimize: bool | None, debug_info: bool, target: Target) -> Build:
    """Compile for any CPU of the target. With `optimize` None, a project's profile decides, or else size."""
    optimize, lowered = _level(program, optimize, _is_quick_to_optimize)
    c_functions: dict[str, Span] = {}
    options = Options(target, optimize, True, Debug.FULL if debug_info else Debug.NONE, _file_name)
    ir = generate(program.entry, replace(options, note_c_function=c_functions.setdefault), lowered)
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize, target) as compilation:
        final_ir = compilation.ir()
        return Build(compilation.object_code(), final_ir, c_functions)


def host_options(optimize: bool, whole_program: bool, debug: Debug) -> Options:
    return Options(host_target(), optimize, whole_program, debug, _file_name)


def _level(program: Runnable, asked: bool | None, pays: Callable[[Program], bool]) -> tuple[bool, Program | None]:
    """Whether to optimise, and the MIR if it was lowered in order to decide and can be used again."""
    if asked is not None:
        return asked, None
    if program.project is not None:
        return program.project.optimize, None
    lowered = lower_program(program.entry)
    return (True, None) if pays(lowered) else (False, lowered)


def _is_quick_to_optimize(program: Program) -> bool:
    return sum(1 for function in program.functions for _ in walk(function.body)) <= _MOST_INSTRUCTIONS_TO_OPTIMIZE


def _file_name(file: FileId) -> str:
    """The file's name as valid UTF-8. Under another locale it may hold surrogates, which LLVM cannot take."""
    return display_name(file).encode(errors="surrogateescape").decode(errors="replace")
