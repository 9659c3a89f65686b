"""The forms of upstream Xero: `xero FILE.xe` runs the file, and `xero xero.project.toml` builds the project."""

import os
from typing import NoReturn

from xero_core.cli.arguments import absolute
from xero_core.cli.console import CommandError, Status


def run_script(path: str, arguments: list[str], show_tokens: bool, show_tree: bool) -> NoReturn:
    from xero_core.cli.parse import show_syntax
    from xero_core.cli.run import run

    # A link that installs a script as a command stands for that script, whose modules lie beside it.
    file = absolute(path if os.path.normcase(path).endswith(".xe") else os.path.realpath(path))
    if show_tokens or show_tree:
        show_syntax(file, tokens=show_tokens, tree=show_tree)
    run(file, arguments=arguments)


def build_project(path: str, wants_syntax: bool) -> None:
    if wants_syntax:
        message = "`-a` and `-t` are for a `.xe` file; a project sets `diag.print_ast` and `diag.print_tokens`"
        raise CommandError(message, Status.WRONG_CALL)

    from xero_core.cli.build import build

    build(absolute(path))
