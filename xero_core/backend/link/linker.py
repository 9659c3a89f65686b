"""Turns an object file into an executable."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from xero_core.atomic_writes import replacing
from xero_core.backend.errors import BackendError
from xero_core.backend.libraries import CFunctions, Library, not_found, undefined_symbols
from xero_core.backend.link.link_tools import Linker, LinkerFailed, find_linker
from xero_core.target import Target

__all__ = ["find_linker", "link", "merged"]

_UNDEFINED = re.compile(r"undefined reference to [`'‘](.+?)['’]|undefined symbol: (\S+)|(\w+)\"?, referenced from")
"""Matches the complaint about an undefined symbol from GNU ld, from LLD and Zig, and from Apple's linkers."""
_NO_LIBRARY = re.compile(r"(?:find|found for)(?: library)? -l:?(.+?)(?::|$)|library ['\"](.+?)['\"]", re.MULTILINE)


def link(
    linker: Linker,
    object_code: bytes,
    output: Path,
    functions: CFunctions | None = None,
    libraries: Sequence[Library] = (),
    *,
    debug_info: bool = False,
    object_file: Path | None = None,
) -> None:
    """Write the executable `output`. If that fails, an older one is left as it was.

    `object_file` is a lasting copy of `object_code`, for an executable that refers to its debug information there.
    """
    target = linker.target
    if target.system == "windows":
        from xero_core.backend.link.windows_link import link_arguments
    else:
        from xero_core.backend.link.posix_link import link_arguments

    with _scratch_with(linker, [object_code]) as (scratch, [program]):
        executable = Path("program.exe")
        if object_file and debug_info and target.debug_info_stays_in_object:
            program = object_file.absolute()
        try:
            linker.run(scratch, *link_arguments(linker, scratch, program, executable, libraries, debug_info))
        except LinkerFailed as failure:
            raise explained(failure, target, functions or {}, libraries) from None
        if output.exists() and not output.is_file():  # A device, such as /dev/null.
            output.write_bytes((scratch / executable).read_bytes())
        else:
            with replacing(output) as draft:
                shutil.copy(scratch / executable, draft)


def merged(linker: Linker, objects: Sequence[bytes]) -> bytes:
    """One object file for them all. Windows' linkers cannot make that, and take an archive in its place."""
    if len(objects) == 1:
        return objects[0]
    with _scratch_with(linker, objects) as (scratch, parts):
        if linker.target.system == "windows":
            linker.run(scratch, "lib", "/out:merged", *parts)
        else:
            own_flags = ["cc", "-target", linker.target.zig_name] if linker.is_zig else []
            linker.run(scratch, *own_flags, "-r", "-nostdlib", *parts, "-o", "merged")
        return (scratch / "merged").read_bytes()


@contextmanager
def _scratch_with(linker: Linker, objects: Sequence[bytes]) -> Iterator[tuple[Path, list[Path]]]:
    """A folder to link in, with a file for each object. They have fixed names: to a linker, `-x` would be a flag."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        files = [Path(f"program{number or ''}{linker.target.object_suffix}") for number in range(len(objects))]
        try:
            for file, code in zip(files, objects, strict=True):
                (scratch / file).write_bytes(code)
        except OSError as error:
            reason = str(error.strerror).lower()
            raise BackendError(f"cannot write in the temporary folder `{scratch.parent}`: {reason}") from error
        yield scratch, files


def explained(failure: LinkerFailed, target: Target, functions: CFunctions, libraries: Sequence[Library]) -> Exception:
    """The failure in the program's own terms, if a function or a library is missing."""
    undefined = {"".join(groups) for groups in _UNDEFINED.findall(failure.complaint)}
    if missing := [name for name in functions if target.symbol_prefix + name in undefined]:
        return undefined_symbols(missing, functions, libraries)
    absent = {"".join(groups) for groups in _NO_LIBRARY.findall(failure.complaint)}
    return next((not_found(library, target) for library in libraries if library.name in absent), failure)
