"""Which tests a command's argument asks for."""

from pathlib import Path
from typing import NamedTuple

from xero_core.source import FileId
from xero_core.workspace.buffers import Buffers
from xero_core.workspace.files import PACKAGE_FILE
from xero_core.workspace.layout import Layout
from xero_core.workspace.membership import MembershipIndex
from xero_core.workspace.watching import WatchedDisk
from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.session.documents import Documents


class Selection(NamedTuple):
    files: tuple[FileId, ...]
    """A project file stands for its modules."""
    only: frozenset[tuple[FileId, str]]
    """The names of the tests to run, for each file that is not to be tested whole."""


def selection_of(arguments: Arguments, documents: Documents, memberships: MembershipIndex) -> Selection:
    scope = arguments.text("scope")
    if scope not in (None, "project"):
        arguments.refuse("scope", '"project"')
    listed = arguments.objects("tests")
    names: dict[FileId, set[str | None]] = {}
    for one in [arguments] if listed is None else listed:
        file = documents.use(one.required_text("uri"))
        name = None if scope else one.text("name")
        files = _files_for(file, memberships, is_whole=scope is not None)
        if name is not None:
            files = [module for each in files for module in modules_of(each, memberships)]
        for each in files:
            names.setdefault(each, set()).add(name)
    only = [(file, name) for file, asked in names.items() if None not in asked for name in asked if name is not None]
    return Selection(tuple(names), frozenset(only))


def modules_of(file: FileId, memberships: MembershipIndex) -> list[FileId]:
    """The files that one of a selection's stands for."""
    _, place, loaded = memberships.of(file)
    return list(loaded.project.modules.values()) if loaded and place is None else [file]


def _files_for(file: FileId, memberships: MembershipIndex, is_whole: bool) -> list[FileId]:
    if isinstance(file, Path) and file.name == PACKAGE_FILE:
        return _package_files(file.parent)
    if not is_whole:
        return [file]
    universe, place, loaded = memberships.of(file)
    if place is not None and len(place.path) > 1:
        return _package_files(universe.layout.packages[place.path[0]])
    return [loaded.project.file if loaded else file]


def _package_files(folder: Path) -> list[FileId]:
    places = Layout(packages={folder.name: folder}).own_places(WatchedDisk(Buffers()))
    return sorted((place.file for place in places), key=Path)
