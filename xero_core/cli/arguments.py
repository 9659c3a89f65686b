"""The arguments that several subcommands share."""

from argparse import ArgumentParser
from pathlib import Path

from xero_core.cli.console import CommandError
from xero_core.workspace.files import PROJECT_FILE


def add_path(parser: ArgumentParser) -> None:
    help_text = "a .xe file, a project file or a project's folder; by default the current folder"
    parser.add_argument("path", metavar="PATH", nargs="?", default=".", help=help_text)


def add_optimization(parser: ArgumentParser) -> None:
    """Sets `optimize`, to None if neither flag is given."""
    parser.add_argument("-O0", dest="optimize", action="store_const", const=False, help="do not optimise")
    parser.add_argument("-O2", dest="optimize", action="store_const", const=True, help="optimise")


def program_file(path: str) -> Path:
    """The file that `path` stands for: itself, or a folder's project file."""
    file = Path(path).absolute()
    if not file.is_dir():
        return file
    if not (file / PROJECT_FILE).exists():
        folder = "the current folder" if path == "." else f"`{path}`"
        raise CommandError(f"{folder} has no `{PROJECT_FILE}`; name a `.xe` file, or make a project with `xero new`")
    return file / PROJECT_FILE
