"""A checked program in; a loaded program, an object file or a listing out."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from xero_core.backend import llvm
from xero_core.backend.assembly_lines import assembly_listing
from xero_core.backend.front_end import Runnable
from xero_core.backend.ir_lines import FileTest, ir_listing
from xero_core.backend.jit import LoadedProgram
from xero_core.backend.libraries import CFunctions
from xero_core.backend.repetition import may_repeat
from xero_core.backend.worker_protocol import Listing
from xero_core.codegen import Debug, Options, generate
from xero_core.diagnostics.rendering import display_name
from xero_core.mir import lower_program
from xero_core.sema.modules import Module
from xero_core.source import FileId, Span

if TYPE_CHECKING:
    from xero_core.backend.run_record import Recorder

_MOST_LINES_TO_OPTIMIZE = 15_000
"""The optimiser takes about a second and a half for this much IR."""


class Build(NamedTuple):
    object_code: bytes
    ir: str
    c_functions: CFunctions


def load(program: Runnable, optimize: bool | None, recorder: Recorder | None = None) -> LoadedProgram:
    return LoadedProgram(*compile_to_run(program, optimize, recorder), program.libraries)


def compile_to_run(program: Runnable, optimize: bool | None, recorder: Recorder | None) -> tuple[bytes, CFunctions]:
    """For this very CPU. With `optimize` None, a project's profile decides, or else what ends soonest."""
    c_functions: dict[str, Span] = {}
    ir, optimize = _generate_program(program, optimize, Debug.NONE, c_functions, recorder)
    if optimize is None:
        optimize = _is_quick_to_optimize(ir) and may_repeat(lower_program(program.entry))
    with llvm.Compilation(ir, llvm.host_cpu(), optimize) as compilation:
        return compilation.object_code(), c_functions


def build(program: Runnable, optimize: bool | None, debug_info: bool) -> Build:
    """Compile for any CPU of this architecture. With `optimize` None, a project's profile decides, or else size."""
    c_functions: dict[str, Span] = {}
    ir, optimize = _generate_program(program, optimize, Debug.FULL if debug_info else Debug.NONE, c_functions)
    if optimize is None:
        optimize = _is_quick_to_optimize(ir)
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize) as compilation:
        final_ir = compilation.ir()
        return Build(compilation.object_code(), final_ir, c_functions)


def listing(modules: list[Module], shown: FileId, optimize: bool, assembly: bool) -> Listing:
    """The code of each module in turn, with a line map into the file `shown`."""
    shown_path = os.path.realpath(shown)

    def is_shown_file(directory: str, name: str) -> bool:
        return os.path.realpath(os.path.join(directory, name)) == shown_path

    parts = [_listing_of(module, is_shown_file, optimize, assembly) for module in modules]
    return Listing("\n".join(part.text for part in parts), [line for part in parts for line in part.lines] or [None])


def ir_with_lines(module: Module, whole_program: bool) -> str:
    """For the optimiser, whose remarks then have positions."""
    return _generate(module, True, whole_program, Debug.LINES)


def _listing_of(module: Module, is_shown_file: FileTest, optimize: bool, assembly: bool) -> Listing:
    ir = _generate(module, optimize, whole_program=False, debug=Debug.LINES)
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize) as compilation:
        if assembly:
            return assembly_listing(compilation.assembly(), is_shown_file)
        return ir_listing(compilation.ir(), is_shown_file)


def _generate_program(
    program: Runnable,
    optimize: bool | None,
    debug: Debug,
    c_functions: dict[str, Span],
    recorder: Recorder | None = None,
) -> tuple[str, bool | None]:
    """The IR, and the level if the caller or the profile has chosen one. If not, the IR suits the optimiser."""
    if optimize is None and program.project is not None:
        optimize = program.project.optimize
    return _generate(program.entry, optimize is not False, True, debug, recorder, c_functions.setdefault), optimize


def _is_quick_to_optimize(ir: str) -> bool:
    return ir.count("\n") <= _MOST_LINES_TO_OPTIMIZE


def _generate(
    module: Module,
    optimize: bool,
    whole_program: bool,
    debug: Debug,
    recorder: Recorder | None = None,
    note_c_function: Callable[[str, Span], object] | None = None,
) -> str:
    options = Options(
        triple=llvm.TRIPLE,
        data_layout=llvm.data_layout(),
        optimize=optimize,
        whole_program=whole_program,
        debug=debug,
        file_name=recorder.noting_names(_file_name) if recorder else _file_name,
        print_slot=recorder.slot_of if recorder else None,
        note_c_function=note_c_function,
    )
    return generate(module, options)


def _file_name(file: FileId) -> str:
    """Under a locale that is not UTF-8, Python holds a name's other bytes as surrogates, which LLVM cannot take."""
    return display_name(file).encode(errors="surrogateescape").decode(errors="replace")
