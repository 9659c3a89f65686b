"""The command that links for Linux or macOS. Zig takes it as a C compiler does."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from xero_core.backend.libraries import Library
from xero_core.backend.link.link_tools import Linker
from xero_core.target import Target

_OLDEST_GLIBC = "2.28"
"""The first version of glibc that has `statx`, which the run time calls."""


def link_arguments(
    linker: Linker, scratch: Path, program: Path, executable: Path, libraries: Sequence[Library], debug_info: bool
) -> list[str | Path]:
    own_flags = _zig_flags(linker.target, libraries) if linker.is_zig else []
    library_flags = [flag for library in libraries for flag in _library_flags(linker, scratch, library)]
    return [*own_flags, program, "-o", executable, *library_flags, "-lm"]


def _zig_flags(target: Target, libraries: Sequence[Library]) -> list[str]:
    if target.system == "linux":
        # Zig's glibc is a list of names, and a real library may use private or newer ones, or another library's.
        lenient = "-Wl,--allow-shlib-undefined,--no-as-needed"
        flags = ["-target", f"{target.zig_name}.{_glibc_version(target)}", "-pie", lenient]
    else:
        flags = ["-target", target.zig_name]
    # Zig would take half a minute to compile its own support libraries. Only code from a C compiler may need one.
    support = [] if any(library.is_static for library in libraries) else ["-rtlib=none"]
    folders = [f"-L{folder}" for folder in target.library_folders if target.is_host and os.path.isdir(folder)]
    return ["cc", *flags, "-fno-sanitize=undefined", *support, *folders]


def _glibc_version(target: Target) -> str:
    """The version of glibc to link against. For the host it is its own, so `build` finds what `run` does."""
    from platform import libc_ver

    name, version = libc_ver() if target.is_host else ("", "")
    return version if name == "glibc" else _OLDEST_GLIBC


def _library_flags(linker: Linker, scratch: Path, library: Library) -> list[str | Path]:
    target = linker.target
    if library.file is None:
        return [_system_library_flag(target, library)]
    if library.is_static:
        return [library.file]
    # The executable finds a shared library where it was found now.
    search_path = _search_path(str(library.file.parent))
    if not target.is_host:
        search_path = [*_search_path(target.executables_own_folder), *search_path]
    if target.is_host or target.system != "linux":
        return [library.file, *search_path]
    # A library without a name of its own is recorded as it is given, and this path means nothing on another machine.
    shutil.copyfile(library.file, scratch / library.file.name)
    return ["-L.", f"-l:{library.file.name}", *search_path]


def _search_path(folder: str) -> list[str]:
    return ["-Xlinker", "-rpath", "-Xlinker", folder]


def _system_library_flag(target: Target, library: Library) -> str:
    if library.is_file_name:
        return f"-l:{library.name}"

    from ctypes.util import find_library

    # The very file that `xero run` loads. A plain `-lz` would also need the package that has `libz.so`.
    loaded = find_library(library.name) if target.is_host and target.system == "linux" else None
    return f"-l:{loaded}" if loaded else f"-l{library.name}"
