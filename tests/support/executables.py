"""Builds a program in this process, which is far quicker than starting `xero`, and runs the executable."""

from pathlib import Path
from textwrap import dedent

from tests.support.commands import run_command, write_files
from xero_core.backend import front_end, llvm
from xero_core.backend.link import linker
from xero_core.codegen import Debug, Options, generate
from xero_core.target import host_target
from xero_core.workspace import Workspace

HOST = host_target()
VALGRIND = ["valgrind", "--quiet", "--error-exitcode=99", "--leak-check=full", "--errors-for-leak-kinds=all"]


def ir_of(source, folder, optimize=False, debug=Debug.NONE, name="main.xe", target=HOST, whole_program=True):
    write_files(folder, {name: dedent(source).removeprefix("\n")})
    (module,) = front_end.modules_to_list(Workspace(), Path(folder, name).resolve())
    return generate(module, Options(target, optimize, whole_program, debug, lambda file: file.name))


def build(source, folder, optimize=False, **settings):
    executable = Path(folder, "program")
    with llvm.Compilation(ir_of(source, folder, optimize, **settings), llvm.PORTABLE_CPU, optimize) as compilation:
        linker.link(linker.find_linker(), compilation.object_code(), executable)
    return executable


def run(source, folder, optimize=False, **settings):
    return run_command([build(source, folder, optimize, **settings)])
