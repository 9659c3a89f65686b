"""The arguments that several subcommands share."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from xero_core.cli.console import CommandError, Status
from xero_core.disk import PACKAGE_FILE, PROJECT_FILE, resolved
from xero_core.target import TARGETS, Target, UnknownTarget, target_named

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from xero_core.workspace import UnreadableFile


def add_path(parser: ArgumentParser, kinds: str = "a .xe file, a project file or a project's folder") -> None:
    help_text = f"{kinds}; by default the current folder"
    parser.add_argument("path", metavar="PATH", nargs="?", default=os.curdir, help=help_text)


def add_optimization(parser: ArgumentParser) -> None:
    """Add `-O0` and `-O2`, which set `optimize`. It is None if neither is given."""
    parser.add_argument("-O0", dest="optimize", action="store_const", const=False, help="do not optimise")
    parser.add_argument("-O2", dest="optimize", action="store_const", const=True, help="optimise all, ahead")


def add_link(parser: ArgumentParser) -> None:
    help_text = "a library with C functions: `z` for libz, or the path of its file; may be repeated"
    parser.add_argument("--link", metavar="NAME", type=_library_name, action="append", default=[], help=help_text)


def _library_name(name: str) -> str:
    from argparse import ArgumentTypeError

    if not name or name.startswith("-"):
        raise ArgumentTypeError(f"`{name}` names no library; write `z` for `-lz`")
    return name


def add_target(parser: ArgumentParser) -> None:
    """Add `--target`, which sets `target`. It is None for this machine."""
    help_text = f"the system to build for, if not this one: {', '.join(TARGETS)}"
    parser.add_argument("--target", metavar="NAME", type=_target, help=help_text)


def _target(name: str) -> Target:
    from argparse import ArgumentTypeError

    try:
        return target_named(name)
    except UnknownTarget as error:
        raise ArgumentTypeError(str(error)) from None


def split_at_dashes(arguments: list[str]) -> tuple[list[str], list[str]]:
    """What stands before the first `--`, and what after."""
    split = arguments.index("--") if "--" in arguments else len(arguments)
    return arguments[:split], arguments[split + 1 :]


def parse_with_paths(parser: ArgumentParser, arguments: list[str], kinds: str) -> Namespace:
    """Parse for a command that takes any number of `paths`, among its flags or after `--`."""
    parser.add_argument("paths", metavar="PATH", nargs="*", help=f"{kinds}; by default the current folder")
    mixed, only_paths = split_at_dashes(arguments)
    options = parser.parse_intermixed_args(mixed)
    options.paths = [*options.paths, *only_paths] or [os.curdir]
    return options


def with_wildcards_expanded(paths: list[str]) -> list[str]:
    """Expand patterns such as `*.xe` on Windows, whose shells do not. One that matches nothing stays."""
    if os.name != "nt":
        return paths
    from glob import glob

    return [match for path in paths for match in sorted(glob(path.replace("[", "[[]"))) or [path]]


def absolute(path: str) -> Path:
    """The absolute path, with the file's name in the case that it has on disk, since that names its module."""
    try:
        typed = Path(path).absolute()
    except FileNotFoundError:
        raise CommandError("the current folder no longer exists") from None
    name = Path(resolved(typed)).name
    return typed.with_name(name) if name != typed.name and PurePath(name) == PurePath(typed.name) else typed


def program_file(path: str = os.curdir) -> Path:
    """The file that `path` stands for: itself, or a folder's project file."""
    file = absolute(path)
    if file.name == PACKAGE_FILE:
        raise CommandError(f"`{path}` is a package's file; name a `.xe` file or a project", Status.WRONG_CALL)
    if not file.is_dir():
        return file
    if not (file / PROJECT_FILE).exists():
        folder = "the current folder" if Path(path) == Path() else f"`{path}`"
        raise CommandError(f"{folder} has no `{PROJECT_FILE}`; name a `.xe` file, or make a project with `xero new`")
    return file / PROJECT_FILE


def files_under(top: Path, on_error: Callable[[UnreadableFile], None]) -> list[Path]:
    """Every file, in order, apart from hidden ones and those in hidden folders."""
    from xero_core.workspace import UnreadableFile

    def report(error: OSError) -> None:
        on_error(UnreadableFile(Path(error.filename), str(error.strerror).lower()))

    files: list[Path] = []
    for folder, subfolders, names in os.walk(top, onerror=report):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(files)
