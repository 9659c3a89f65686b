"""`xero check --fix`: which files may be fixed, and writing them. The fixes themselves are the editor's."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from xero_core.bulk_work import bulk_work
from xero_core.cli.arguments import absolute
from xero_core.cli.console import CommandError, complain, tell
from xero_core.cli.rewriting import rewrite
from xero_core.diagnostics.rendering import display_name, printable
from xero_core.sema.model.modules import Module
from xero_core.source import Source
from xero_core.workspace import UnreadableFile, Workspace
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, may_hold_natives, real_path

Fixer = Callable[[Module, bool], str]
"""Gives a module's text with every fix applied that keeps the meaning. The flag asks for portable code."""


def fix_files(fixer: Fixer, files_by_path: Mapping[str, list[Path]], portable: bool) -> int:
    """Fix the files that each written path stands for, and give the number of those that could not be written."""
    workspace = Workspace()
    asked = {
        real_path(file): file for written, files in files_by_path.items() for file in _own(workspace, written, files)
    }
    originals: dict[Path, Source] = {}
    texts: dict[Path, str] = {}
    seen: set[tuple[Path, str]] = set()
    # A fix in one file may bring up one in another. All rounds work on buffers, so that each file is written once.
    count = -1
    while count < len(seen):
        count = len(seen)
        for file in asked.values():
            module = workspace.module(file)
            source = module.source
            with bulk_work():
                text = fixer(module, portable or workspace.asks_for_portable(file))
            if text != source.text:
                originals.setdefault(file, source)
                texts[file] = text
                seen.add((file, text))
                workspace.open(Source(file, text))
    return sum(not _write(file, originals[file], text) for file, text in texts.items())


def _own(workspace: Workspace, written: str, files: list[Path]) -> Iterator[Path]:
    """The readable sources that the path names or that lie under it, apart from the library's."""
    path = absolute(written)
    top = real_path(path.parent if path.name in (PROJECT_FILE, PACKAGE_FILE) else path)
    for file in [file for file in files if file.name != PACKAGE_FILE and os.path.isfile(file)]:
        try:
            modules = workspace.modules_with(file) if file.name == PROJECT_FILE else [workspace.module(file)]
        except UnreadableFile:
            continue  # The check that follows reports it.
        for found in [module.source.file for module in modules if not module.is_library]:
            if (
                isinstance(found, Path)
                and real_path(found).is_relative_to(top)
                and not may_hold_natives(real_path(found))
            ):
                yield found


def _write(file: Path, source: Source, text: str) -> bool:
    try:
        rewrite(file, source, text, "fixed")
    except CommandError as error:
        complain(str(error))
        return False
    tell(f"fixed `{printable(display_name(file))}`")
    return True
