"""Finds the libraries that `--link` and `build.link` name, and reports the C functions that none of them has."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from xero_core.backend.errors import BackendError, CompileErrors
from xero_core.source import Span
from xero_core.target import Target, host_target

CFunctions = Mapping[str, Span]
"""The C functions that a program calls, each with its declaration."""

_SHARED_SUFFIXES = (".so", ".dylib", ".dll")
_STATIC_SUFFIXES = (".a", ".o", ".lib", ".obj")
_C_LIBRARIES = ("c", "m")


class Library(NamedTuple):
    name: str
    """The name as the user wrote it."""
    file: Path | None
    """The library's file. None leaves it to the system to find."""

    @property
    def is_file_name(self) -> bool:
        """Whether the name is like `libz.so.1`, and not like `z`."""
        return not {*Path(self.name.lower()).suffixes}.isdisjoint((*_SHARED_SUFFIXES, *_STATIC_SUFFIXES))

    @property
    def is_static(self) -> bool:
        return self.file is not None and self.file.suffix.lower() in _STATIC_SUFFIXES


def find_libraries(
    named: Iterable[str], of_project: Iterable[str], project_folder: str, target: Target | None = None
) -> tuple[Library, ...]:
    """Those that the command names, from the current folder, and then the project's."""
    listed = [find_library(name, Path(project_folder), target) for name in of_project]
    return (*[find_library(name, Path(), target) for name in named], *listed)


def find_library(name: str, folder: Path, target: Target | None = None) -> Library:
    """Find `name`: a path from `folder`, or the `z` of a `libz.so` or `z.dll` there or on a search path."""
    target = target or host_target()
    if Path(name).name != name:
        if not os.path.isfile(folder / name):
            raise BackendError(f"cannot find the library `{name}`: there is no such file")
        return Library(name, (folder / name).absolute())
    if target.system == "windows" and name in _C_LIBRARIES:
        return Library(target.system_libraries[0], None)
    names = [name] if Library(name, None).is_file_name else [form.format(name) for form in target.library_files]
    # The host's own search paths hold libraries for the host.
    variables = target.library_variables if target.is_host else ("LIBRARY_PATH",)
    listed = [path for variable in variables for path in os.environ.get(variable, "").split(os.pathsep) if path]
    files = [place / file_name for place in (folder, *map(Path, listed)) for file_name in names]
    return Library(name, next((file.absolute() for file in files if os.path.isfile(file)), None))


def not_found(library: Library, target: Target | None = None) -> BackendError:
    target = target or host_target()
    return BackendError(
        f"cannot find the library `{library.name}`{'' if target.is_host else f' for {target.name}'}; "
        f"write `z` for `{target.library_files[0].format('z')}`, or give the path of the library's file"
    )


def undefined_symbols(names: Iterable[str], functions: CFunctions, libraries: Iterable[Library]) -> CompileErrors:
    from xero_core.diagnostics.codes import Code
    from xero_core.diagnostics.record import Diagnostic

    linked = "".join(f", nor in `{library.name}`" for library in libraries)
    help = "check the spelling, or name the function's library with `--link NAME` or `build.link`"
    code = Code.UNDEFINED_SYMBOL
    errors = [
        Diagnostic(
            code,
            code.severity,
            functions[name],
            f"there is no function `{name}` in the C and maths libraries{linked}",
            help=help,
        )
        for name in names
    ]
    return CompileErrors(sorted(errors, key=lambda error: (str(error.span.source.file), error.span.start)))
