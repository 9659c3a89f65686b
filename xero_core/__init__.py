"""The Xero compiler.

`check_file` and `check_text` are its public interface, described in docs/python-api.md; every submodule is internal.
They import what they need when called, since each start of the `xero` command passes through this file.
"""

import os

__all__ = ["check_file", "check_text"]


def check_file(path: str | os.PathLike[str], *, portable: bool = False) -> list[dict[str, str | int]]:
    """The diagnostics of a `.xe` file or a project file, and of the files that go with it.

    Each is a dictionary like those of `xero check --format json`. Raises `OSError` if the file cannot be opened.
    """
    from pathlib import Path

    from xero_core.cli.reporting import as_records
    from xero_core.workspace import UnreadableFile, Workspace

    try:
        reports = Workspace().check(Path(path).absolute(), portable)
    except UnreadableFile as error:
        raise error.__cause__ or OSError(str(error)) from None
    return as_records(found for report in reports.values() for found in report)


def check_text(text: str, *, portable: bool = False) -> list[dict[str, str | int]]:
    """The diagnostics of a program that is in no file, and so can name no module outside the package `xero`."""
    from xero_core.cli.reporting import as_records
    from xero_core.source import Source
    from xero_core.workspace import Workspace

    source = Source("main.xe", text.removeprefix("\ufeff"))
    workspace = Workspace()
    workspace.open(source)
    return as_records(found for report in workspace.check(source.file, portable).values() for found in report)
