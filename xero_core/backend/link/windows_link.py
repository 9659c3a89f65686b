"""The command that links for Windows: LLD alone, with start-up code of our own and no static C library.

`zig cc` would first compile MinGW's start-up code and libraries, which takes two minutes.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path

from xero_core.backend import llvm
from xero_core.backend.libraries import Library
from xero_core.backend.link.import_libraries import import_library
from xero_core.backend.link.link_tools import Linker

_MACHINES = {"x86_64": "x64", "aarch64": "arm64"}

# LLVM has any code with floats refer to `_fltused`. The program's `main` fetches its arguments itself.
_START_UP = """
@_fltused = global i32 0

declare void @_set_app_type(i32)
declare i32 @_initialize_narrow_environment()
declare i32 @main(i32, ptr)
declare void @exit(i32)

define void @xero.start() uwtable {
  ; _crt_console_app
  call void @_set_app_type(i32 1)
  call i32 @_initialize_narrow_environment()
  %status = call i32 @main(i32 0, ptr null)
  call void @exit(i32 %status)
  unreachable
}
"""


def link_arguments(
    linker: Linker, scratch: Path, program: Path, executable: Path, libraries: Sequence[Library], debug_info: bool
) -> list[str | Path]:
    """The arguments for Zig's linker. It also writes into `scratch` the files that they name."""
    target = linker.target
    start_up = f'target datalayout = "{target.data_layout}"\ntarget triple = "{target.triple}"{_START_UP}'
    with llvm.Compilation(start_up, llvm.PORTABLE_CPU, optimize=False, target=target) as compilation:
        (scratch / "start.obj").write_bytes(compilation.object_code())
    files = []
    # A function is taken from the first library that has it.
    for number, library in enumerate([*libraries, *[Library(name, None) for name in target.system_libraries]]):
        if library.file and library.is_static:
            files.append(f"library{number}{library.file.suffix}")
            shutil.copyfile(library.file, scratch / files[-1])
        else:
            files.append(f"library{number}.lib")
            (scratch / files[-1]).write_bytes(import_library(linker, scratch, library))
    return [
        "lld-link",
        f"/machine:{_MACHINES[target.processor]}",
        "/entry:xero.start",
        "/subsystem:console",
        "/nodefaultlib",
        "/lldignoreenv",
        "/errorlimit:0",
        "/demangle:no",
        *(["/debug:dwarf"] if debug_info else []),
        f"/out:{executable}",
        "start.obj",
        program,
        *files,
    ]
