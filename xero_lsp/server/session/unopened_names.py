"""The name by which the client would know a file that it has not opened.

The workspace resolves the links among a file's folders. An editor that was given such a path would open the file a
second time, outside its folders, so the links are put back.
"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from xero_core.workspace import Workspace
from xero_core.workspace.files import real_path
from xero_lsp.server.session.folders import FolderNames, WorkspaceFolders, names_of, renamed


class UnopenedNames:
    """Names files until links, projects, folders or open documents change. Earlier files of `opened` count more."""

    def __init__(self, workspace: Workspace, folders: WorkspaceFolders, opened: Sequence[Path]) -> None:
        self._workspace = workspace
        self._folders = folders
        self._above_opened = dict.fromkeys(folder for file in opened for folder in file.parents)

    def of(self, file: Path) -> Path:
        return renamed(file, self._inside) or renamed(file, self._outside) or file

    @cached_property
    def _inside(self) -> FolderNames:
        """The workspace folders, and those in them that lead to an open document."""
        return names_of([*filter(self._folders.holds, self._above_opened), *self._folders])

    @cached_property
    def _outside(self) -> FolderNames:
        """The other folders that lead to an open document, and the links through which programs reach their files."""
        names = names_of(self._above_opened)
        for link in self._workspace.linked_folders():
            name = renamed(link, self._inside) or renamed(link, names) or link
            if self._folders.holds(name):
                names[real_path(link)] = name
            else:
                names.setdefault(real_path(link), name)
        return names
