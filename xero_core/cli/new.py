"""`xero new`: make a project that runs."""

import shlex
from argparse import ArgumentParser
from pathlib import Path

from xero_core.cli.console import CommandError, Status, show, writing
from xero_core.workspace.files import PROJECT_FILE

_FILES = {
    PROJECT_FILE: """\
# The project is named after this folder, and its modules are the `.xe` files beside this one.
profile = "debug"  # "release" optimises
""",
    "main.xe": """\
fn main() {
    println("Hello, world!");
}
""",
    ".gitignore": "/build/\n",
}


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("name", metavar="NAME", help="the folder to make")
    name = parser.parse_args(arguments).name
    if not name:
        parser.error("NAME is empty")
    folder = Path(name)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CommandError(f"`{name}` already exists, and is not an empty folder")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        _fill(folder)
    path = f"./{name}" if name.startswith("-") else name
    show(f"Made the project `{name}`. Run it with: xero run {shlex.quote(path)}")
    return Status.SUCCESS


def _fill(folder: Path) -> None:
    try:
        for file, text in _FILES.items():
            (folder / file).write_text(text, encoding="utf-8")
    except BaseException:
        # Half a project would be in the way of a second try.
        for file in _FILES:
            (folder / file).unlink(missing_ok=True)
        raise
