"""`xero new`: make a project that runs, and has a test."""

import re
import shlex
import sys
from argparse import ArgumentParser
from pathlib import Path

from xero_core.cli.arguments import absolute
from xero_core.cli.console import CommandError, Status, show, writing
from xero_core.workspace.files import PROJECT_FILE, real_path

_FILES = {
    PROJECT_FILE: """\
# The project is named after this folder, and its modules are the `.xe` files beside this one.
profile = "debug"  # "release" optimises ahead, and lists no calls at a fault
""",
    "main.xe": """\
fn greeting(name: string) -> string {
    return "Hello, " + name + "!";
}

fn main() {
    println(greeting("world"));
}

test "greets by name" {
    assert(greeting("Xero") == "Hello, Xero!");
}
""",
    ".gitignore": "/build/\n",
}


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("name", metavar="NAME", help="the folder to make")
    name = parser.parse_args(arguments).name
    if not name:
        parser.error("NAME is empty")
    # Resolved first, since `absent/..` does not exist until `absent` is made, and is then the current folder.
    folder = real_path(absolute(name))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CommandError(f"`{name}` already exists, and is not an empty folder")
    with writing(Path(name)):
        folder.mkdir(parents=True, exist_ok=True)
        _fill(folder)
    path = f"./{name}" if name.startswith("-") else name
    show(f"Made the project `{name}`. Run it with: xero run {_quoted(path)}")
    return Status.SUCCESS


def _quoted(path: str) -> str:
    """The path quoted for a shell. cmd.exe knows only double quotes, in which PowerShell reads `$` and backticks."""
    if sys.platform != "win32":
        return shlex.quote(path)
    if "$" in path or "`" in path:
        return "'" + path.replace("'", "''") + "'"
    return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def _fill(folder: Path) -> None:
    made = []
    try:
        for name, text in _FILES.items():
            with (folder / name).open("x", encoding="utf-8", newline="\n") as stream:
                made.append(folder / name)
                stream.write(text)
    except BaseException:
        # Half a project would be in the way of a second try.
        for file in made:
            file.unlink(missing_ok=True)
        raise
