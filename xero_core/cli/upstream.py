"""The forms of upstream Xero: `xero FILE.xe` runs the file, and `xero xero.project.toml` builds the project."""

from pathlib import Path

from xero_core.cli.arguments import absolute
from xero_core.cli.console import CommandError, Status
from xero_core.workspace.files import SOURCE_SUFFIX


def run_or_build(path: str, show_tokens: bool, show_tree: bool) -> None:
    file = absolute(path)
    if path.endswith(SOURCE_SUFFIX):
        _run(file, show_tokens, show_tree)
    elif show_tokens or show_tree:
        message = "`-a` and `-t` are for a `.xe` file; a project sets `diag.print_ast` and `diag.print_tokens`"
        raise CommandError(message, Status.WRONG_CALL)
    else:
        from xero_core.cli.build import build

        build(file)


def _run(file: Path, show_tokens: bool, show_tree: bool) -> None:
    from xero_core.cli.parse import show_syntax
    from xero_core.cli.run import run

    if show_tokens or show_tree:
        show_syntax(file, tokens=show_tokens, tree=show_tree)
    run(file)
