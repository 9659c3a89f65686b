"""Turns an object file into an executable, with the system's C compiler."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from xero_core.backend.errors import BackendError

_LINKERS = ("cc", "gcc", "clang")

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


def link(linker: str, object_code: bytes, output: Path) -> None:
    """Write the executable `output`. If linking fails, an older one is left as it was."""
    # The linker sees fixed names only: to it, `-x` would be a flag and `@x` a file of flags.
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "program.o").write_bytes(object_code)
        command = [linker, "program.o", "-o", "program.exe", "-lm"]
        outcome = subprocess.run(command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True)
        if outcome.returncode != 0:
            raise BackendError(f"linking with `{linker}` failed:\n{outcome.stderr.decode(errors='replace').rstrip()}")
        # An executable that is running cannot be written to, but it can be replaced.
        if output.is_file():
            output.unlink()
        shutil.copyfile(Path(scratch, "program.exe"), output)
        if output.is_file():  # It may be a device, such as /dev/null.
            shutil.copymode(Path(scratch, "program.exe"), output)
