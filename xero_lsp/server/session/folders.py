"""The folders that the client has open, and the names by which it knows folders that links lead to."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lsprotocol import types as lsp

from xero_core.workspace.files import real_path
from xero_lsp.server.convert import uris

FolderNames = Mapping[Path, Path]
"""The client's name for each of some folders, by the folder's real path."""


class WorkspaceFolders:
    """The workspace folders that are on this machine's disk, as the client names them: with links unresolved."""

    def __init__(self) -> None:
        self._folders: list[Path] = []

    def __iter__(self) -> Iterator[Path]:
        return iter(self._folders)

    def start_with(self, params: lsp.InitializeParams) -> None:
        listed = [folder.uri for folder in params.workspace_folders or ()]
        self._folders = _paths(listed or filter(None, [params.root_uri]))

    def change(self, event: lsp.WorkspaceFoldersChangeEvent) -> None:
        removed = _paths(folder.uri for folder in event.removed)
        kept = [folder for folder in self._folders if folder not in removed]
        self._folders = list(dict.fromkeys(kept + _paths(folder.uri for folder in event.added)))

    def holds(self, path: Path) -> bool:
        """Whether `path`, as it is spelt, is one of them or lies in one."""
        return any(map(path.is_relative_to, self._folders))


def names_of(folders: Iterable[Path]) -> dict[Path, Path]:
    """The name of each folder by its real path. Of several names for one folder, the first counts."""
    names: dict[Path, Path] = {}
    for folder in folders:
        names.setdefault(real_path(folder), folder)
    return names


def renamed(path: Path, names: FolderNames) -> Path | None:
    """`path` rewritten with the client's name for its nearest folder in `names`. None if there is no such folder."""
    folder = next((folder for folder in path.parents if folder in names), None)
    return None if folder is None else names[folder] / path.relative_to(folder)


def _paths(folder_uris: Iterable[str]) -> list[Path]:
    return list(dict.fromkeys(file for file in map(uris.file_of, folder_uris) if isinstance(file, Path)))
