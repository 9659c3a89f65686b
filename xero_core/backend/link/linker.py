"""Turns an object file into an executable."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from xero_core.atomic_writes import replacing
from xero_core.backend.errors import BackendError
from xero_core.backend.libraries import CFunctions, Library, not_found, undefined_symbols
from xero_core.backend.link.link_tools import Linker, LinkerFailed, find_linker
from xero_core.target import Target

__all__ = ["find_linker", "link"]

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

    # The linker sees fixed names and absolute paths only: to it, `-x` would be a flag and `@x` a file of flags.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        program, executable = Path(f"program{target.object_suffix}"), Path("program.exe")
        try:
            (scratch / program).write_bytes(object_code)
        except OSError as error:
            reason = str(error.strerror).lower()
            raise BackendError(f"cannot write in the temporary folder `{scratch.parent}`: {reason}") from error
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


def explained(failure: LinkerFailed, target: Target, functions: CFunctions, libraries: Sequence[Library]) -> Exception:
    """The failure in the program's own terms, if a function or a library is missing."""
    undefined = {"".join(groups) for groups in _UNDEFINED.findall(failure.complaint)}
    if missing := [name for name in functions if target.symbol_prefix + name in undefined]:
        return undefined_symbols(missing, functions, libraries)
    absent = {"".join(groups) for groups in _NO_LIBRARY.findall(failure.complaint)}
    return next((not_found(library, target) for library in libraries if library.name in absent), failure)
