"""Where a build writes, and what it may write over."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from xero_core.cli.console import CommandError, Status, writing
from xero_core.diagnostics.rendering import display_name, printable
from xero_core.source import FileId
from xero_core.target import Target
from xero_core.workspace import Project
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, real_path

_OUTPUT_STARTS = (b"\x7fELF", b"MZ", b"\x64\x86", b"\x64\xaa", b"\xcf\xfa\xed\xfe", b"!<arch>", b"; ModuleID = '")
"""How an output starts: as ELF, a Windows executable, COFF for x86-64 or arm64, Mach-O, an archive, or LLVM IR."""
_RUN_TIME_TEXTS = (b"XERO_LINE_BUFFERED", b"error: cannot write to standard output")
"""Texts of the run-time support that every program keeps, at every level, even if it is stripped."""

_ESCAPE_ON_WINDOWS = re.compile(r":|^\\|(^|\\)[. ]+($|\\)")
"""In a folder's name, what Windows takes for a drive, a root or `..`."""
_VERSION_CONTROL = (".git", ".hg", ".svn")
"""A new executable in one of these folders could be run as a hook."""


class Outputs(NamedTuple):
    executable: Path
    object_file: Path | None = None
    ir_file: Path | None = None


def choose_outputs(
    file: Path, project: Project | None, named: Path | None, inputs: Sequence[FileId], target: Target, debug_info: bool
) -> Outputs:
    """The paths that a build writes, with `named` from `-o`. Raises `CommandError` if that could lose a file."""
    executable = named and _with_executable_suffix(named, target)
    if project is None:
        executable = executable or Path(file.stem + target.executable_suffix)
        keeps_object = debug_info and target.debug_info_stays_in_object and not _is_device_or_folder(executable)
        outputs = Outputs(executable, Path(f"{executable}{target.object_suffix}") if keeps_object else None)
    else:
        outputs = Outputs(
            executable or _in_project(project, project.name + target.executable_suffix),
            _in_project(project, f"obj/{project.name}{target.object_suffix}"),
            _in_project(project, f"ir/{project.name}.ll") if project.emit_ir else None,
        )
    if any(outputs.executable == other.parent for other in filter(None, outputs[1:])):
        name = outputs.executable.name
        raise CommandError(f"the executable would be named like the build's folder `{name}`; set another `name`")
    for path in filter(None, outputs):
        advice = "move it away" + (", or name the executable with `-o`" if path is outputs.executable else "")
        with writing(path):
            if path.is_dir():
                raise CommandError(f"cannot write `{_shown(path)}`: it is a folder; {advice}")
            if _is_input(path, inputs):
                raise CommandError(f"will not write over the source file `{_shown(path)}`; {advice}", Status.WRONG_CALL)
            if path is not named and os.path.lexists(path) and not _is_earlier_output(path):
                raise CommandError(f"will not write over `{_shown(path)}`, which no build made; {advice}")
    if named is not None and not named.parent.is_dir():
        raise CommandError(f"cannot write `{named}`: there is no folder `{named.parent}`")
    return outputs


def _with_executable_suffix(named: Path, target: Target) -> Path:
    """The path with `.exe` added on Windows, which starts no file without it."""
    if target.is_host and not named.name.lower().endswith(target.executable_suffix) and not _is_device_or_folder(named):
        return Path(f"{named}{target.executable_suffix}")
    return named


def _is_device_or_folder(path: Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


def _in_project(project: Project, name: str) -> Path:
    """The place of the output `name`, with the links among its folders resolved."""
    written = project.output_folder / name
    top, folder = real_path(project.file.parent), real_path(written.parent)
    # Once it has met a loop of links, `real_path` leaves the later links as they are.
    if not folder.is_relative_to(top) or real_path(folder) != folder:
        fault = "is outside the project's folder"
    elif any(_ESCAPE_ON_WINDOWS.search(part) for part in folder.relative_to(top).parts):
        fault = "would be outside the project's folder on Windows"
    elif any(part.lower().rstrip(". ") in _VERSION_CONTROL for part in folder.relative_to(top).parts):
        fault = "belongs to version control"
    else:
        return folder / written.name
    raise CommandError(
        f"will not build into `{_shown(folder)}`, which {fault}\n"
        f"  In `{_shown(project.file)}`, set `build.path` to a folder of the project that no link leads out of.\n"
        "  `-o` can then put the executable anywhere."
    )


def _is_input(path: Path, inputs: Sequence[FileId]) -> bool:
    """Whether the build reads this file, or it is named like one that another build might."""
    names = (path.name.lower(), real_path(path).name.lower())
    if any(name.endswith(SOURCE_SUFFIX) or name in (PROJECT_FILE, PACKAGE_FILE) for name in names):
        return True
    return path.exists() and any(os.path.exists(one) and path.samefile(one) for one in inputs)


def _is_earlier_output(path: Path) -> bool:
    """Whether a build made the file. Only its content counts, so the answer holds wherever it has been moved."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as stream:
        if not stream.peek().startswith(_OUTPUT_STARTS):
            return False
        content = stream.read()
    return all(text in content for text in _RUN_TIME_TEXTS)


def _shown(path: Path) -> str:
    return printable(display_name(path))
