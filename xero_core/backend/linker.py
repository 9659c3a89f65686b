"""Turns an object file into an executable, with the system's C compiler."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from xero_core.atomic_writes import replacing
from xero_core.backend.errors import BackendError
from xero_core.backend.libraries import CFunctions, Library, not_found, undefined_symbols

_LINKERS = ("cc", "gcc", "clang")
_UNDEFINED = re.compile(r"undefined reference to [`'‘](.+?)['’]|undefined symbol: (\S+)|\"_(\S+)\", referenced from")
"""As GNU ld, LLD and Apple's linker put it."""

_NO_LINKER = """\
building needs a C compiler to link with, and there is no `cc` on PATH
  Debian, Ubuntu: apt install gcc
  Fedora:         dnf install gcc
  macOS:          xcode-select --install
`xero run` works without one."""


def find_linker() -> str:
    for name in _LINKERS:
        if linker := shutil.which(name):
            return linker
    raise BackendError(_NO_LINKER)


def link(
    linker: str,
    object_code: bytes,
    output: Path,
    functions: CFunctions | None = None,
    libraries: Sequence[Library] = (),
) -> None:
    """Write the executable `output`. If that fails, an older one is left as it was."""
    # The linker sees fixed names only: to it, `-x` would be a flag and `@x` a file of flags.
    with tempfile.TemporaryDirectory() as scratch:
        try:
            Path(scratch, "program.o").write_bytes(object_code)
        except OSError as error:
            reason = str(error.strerror).lower()
            raise BackendError(f"cannot write in the temporary folder `{Path(scratch).parent}`: {reason}") from error
        command = [
            linker,
            "program.o",
            "-o",
            "program.exe",
            *[flag for one in libraries for flag in _flags(one)],
            "-lm",
        ]
        environment = os.environ | {"LC_ALL": "C"}
        outcome = subprocess.run(command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if outcome.returncode != 0:
            raise _failure(linker, outcome.stderr.decode(errors="replace").rstrip(), functions or {}, libraries)
        executable = Path(scratch, "program.exe")
        if output.exists() and not output.is_file():  # A device, such as /dev/null.
            output.write_bytes(executable.read_bytes())
        else:
            with replacing(output) as draft:
                shutil.copy(executable, draft)


def _flags(library: Library) -> list[str]:
    if library.file is not None:
        # The executable finds a shared library where it was found now.
        search_path = [] if library.is_static else ["-Xlinker", "-rpath", "-Xlinker", str(library.file.parent)]
        return [str(library.file), *search_path]
    if library.is_file_name:
        return [f"-l:{library.name}"]

    from ctypes.util import find_library

    # The very file that `xero run` loads. A plain `-lz` would also need the package that has `libz.so`.
    loaded = find_library(library.name) if sys.platform == "linux" else None
    return [f"-l:{loaded}" if loaded else f"-l{library.name}"]


def _failure(linker: str, complaint: str, functions: CFunctions, libraries: Sequence[Library]) -> Exception:
    undefined = {"".join(groups) for groups in _UNDEFINED.findall(complaint)}
    if missing := [name for name in functions if name in undefined]:
        return undefined_symbols(missing, functions, libraries)
    for library in libraries:
        if re.search(rf"(find|found for)( library)? -l:?{re.escape(library.name)}(:|$)", complaint, re.MULTILINE):
            return not_found(library)
    return BackendError(f"linking with `{linker}` failed:\n{complaint}")
