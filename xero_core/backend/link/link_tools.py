"""Finds what links for a target, the system's C compiler or the `ziglang` package, and runs it."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from xero_core.backend import object_cache
from xero_core.backend.errors import BackendError
from xero_core.target import Target, host_target

ZIG_REQUIREMENT = "ziglang~=0.17.1"

_C_COMPILERS = ("cc", "gcc", "clang")
_WAYS_TO_A_C_COMPILER = {
    "linux": "\n  Debian, Ubuntu: apt install gcc\n  Fedora:         dnf install gcc",
    "macos": "\n  xcode-select --install",
}
"""How to install a C compiler where one can link. Windows' compilers disagree on the C library, so none is used."""


class LinkerFailed(BackendError):
    def __init__(self, program: Path, complaint: str) -> None:
        super().__init__(f"linking with `{program}` failed:\n{complaint}")
        self.complaint = complaint


class Linker(NamedTuple):
    target: Target
    program: Path
    is_zig: bool

    def run(self, scratch: Path, *arguments: str | Path) -> bytes:
        """Run the linker's program in `scratch`, and give its standard output. Raises `LinkerFailed`."""
        environment = os.environ | {"LC_ALL": "C"}
        if self.is_zig:
            environment |= dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(_zig_cache(scratch)))
        command = [self.program, *arguments]
        outcome = subprocess.run(command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if outcome.returncode != 0:
            raise LinkerFailed(self.program, outcome.stderr.decode(errors="replace").rstrip())
        return outcome.stdout


def find_linker(target: Target | None = None) -> Linker:
    """The linker for `target`. For the host, its C compiler comes before Zig: it knows the system's libraries."""
    target = target or host_target()
    ways_to_a_c_compiler = _WAYS_TO_A_C_COMPILER.get(target.system) if target.is_host else None
    if ways_to_a_c_compiler and (compiler := _c_compiler()):
        return Linker(target, compiler, is_zig=False)
    if (package := find_spec("ziglang")) and package.origin:
        return Linker(target, Path(package.origin).with_name("zig.exe" if os.name == "nt" else "zig"), is_zig=True)
    raise BackendError(
        f"building for {target.name} needs a linker. Install Xero's extra `link`, which is about 400 MB:\n"
        f'  {_python_command()} -m pip install "{ZIG_REQUIREMENT}"\n'
        + (f"or install a C compiler:{ways_to_a_c_compiler}\n" if ways_to_a_c_compiler else "")
        + "`xero run` works without one."
    )


def _c_compiler() -> Path | None:
    found = next(filter(None, map(shutil.which, _C_COMPILERS)), None)
    # Until Apple's tools are installed, a Mac's `cc` only opens a window that offers them.
    is_apples = sys.platform == "darwin" and found == "/usr/bin/cc"
    if found is None or (is_apples and subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode):
        return None
    return Path(found).absolute()


def _python_command() -> str:
    """The command for this very Python, which need not be on PATH. On Windows it is written for PowerShell."""
    if " " not in sys.executable:
        return sys.executable
    return f'& "{sys.executable}"' if os.name == "nt" else f'"{sys.executable}"'


def _zig_cache(scratch: Path) -> Path:
    """The folder for Zig's cache. Zig needs one, so if the user's cannot be written, it is in `scratch`."""
    folder = object_cache.folder().with_name("zig").absolute()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder if folder.is_dir() and os.access(folder, os.W_OK) else scratch / "cache"
