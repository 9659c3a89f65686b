"""How moving files changes the paths of modules, and the paths that a project file lists."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.model.modules import ModulePath
from xero_core.source import FileId, Span
from xero_core.workspace.files import SOURCE_SUFFIX, locate, real_path
from xero_core.workspace.moves import Moves
from xero_core.workspace.program_finder import ModuleGroup
from xero_core.workspace.project import Project


class Listed(NamedTuple):
    """A string in a project's `modules` or `packages`."""

    span: Span
    written: Path


def listed_in(project: Project, *lists: str) -> Iterator[Listed]:
    # Imported late, so that a loose file starts without the TOML parser.
    from xero_core.workspace.settings import Settings

    settings = Settings(project.source)
    for name in lists:
        for key, written in settings.strings(name):
            if "\0" not in written:
                yield Listed(settings.places.value(key), Path(written))


def relisted(project: Project, written: Path, moves: Moves) -> str | None:
    """What the project has to list instead of `written`. None if that will still do."""
    folder, new_folder = project.file.parent, moves.destination(project.file).parent
    destination = moves.destination(_entry(folder / written))

    def leads_there(path: Path) -> bool:
        is_named = path.name != os.pardir
        reached = moves.resolve(path.parent) / path.name if is_named else moves.resolve(path)
        # On Windows, paths that differ only in case are equal.
        return destination == reached and destination.name == reached.name

    if leads_there(new_folder / written):
        return None
    spelt = moves.spelling(folder, written)
    new = spelt if leads_there(spelt) else destination
    # No relative path leads to another drive.
    return Path(os.path.relpath(new, new_folder) if new.anchor == new_folder.anchor else new).as_posix()


def has_moved_links(group: ModuleGroup, moves: Moves) -> bool:
    """Whether a link on the way to one of its files will be gone, or lead elsewhere."""
    project, packages = group.project, group.universe.layout.packages
    ways = [place.file for place in group.places if isinstance(place.file, Path)]
    ways += {packages[path[0]].joinpath(*path[1:]) for path in _folder_paths(group)}
    if project:
        ways += [project.file.parent / one.written for one in listed_in(project, "modules", "packages")]
    return any(moves.resolve(way) != real_path(way) for way in with_checkpoints(ways))


class MovedPaths:
    """The path that each module of a group will have."""

    def __init__(self, group: ModuleGroup, moves: Moves) -> None:
        self._moves = moves
        self._packages = group.universe.layout.packages
        # A package that is listed by a link is named after the link, not after its folder.
        entries = dict(self._packages)
        if project := group.project:
            listed = (_entry(project.file.parent / one.written) for one in listed_in(project, "packages"))
            entries |= {entry.name: entry for entry in listed if real_path(entry) == entries.get(entry.name)}
        self._names = {name: moves.destination(entry).name for name, entry in entries.items()}
        self._folders: dict[Path, ModulePath] = {
            moves.destination(folder): (self._names[name],) for name, folder in self._packages.items()
        }
        """The module path of each package, and of each folder linked into one, by where that folder will be."""
        for path in with_checkpoints(_folder_paths(group)):
            way = self._packages[path[0]].joinpath(*path[1:])
            folder = real_path(way)
            if not folder.is_relative_to(self._packages[path[0]]) and (new := self._in_own_package(path, "")):
                self._folders.setdefault(moves.destination(folder), new)

    def of(self, path: ModulePath, file: FileId) -> ModulePath:
        """The module's path after the moves. It stays the same if the file will no longer be a source file."""
        if not isinstance(file, Path):
            return path
        suffix = SOURCE_SUFFIX if file.suffix == SOURCE_SUFFIX else ""
        new = self._moves.destination(file)
        if suffix and new.suffix != suffix:
            return path
        is_in_package = path[0] in self._packages and (len(path) > 1 or not suffix)
        if is_in_package and (own := self._in_own_package(path, suffix)):
            return own
        if not self._moves.changes(file) and not is_in_package:
            return path
        stem = new.with_suffix("") if suffix else new
        folder = next((each for each in (new, *new.parents) if each in self._folders), None)
        return (*self._folders[folder], *stem.relative_to(folder).parts) if folder else (stem.name,)

    def _in_own_package(self, path: ModulePath, suffix: str) -> ModulePath | None:
        """The module's new path inside the package that has it now. None if it leaves that package."""
        name, *inner = path
        package = self._packages[name]
        new = self._moves.spelling(package, Path("/".join(inner) + suffix))
        new_package = self._moves.destination(package)
        if not new.is_relative_to(new_package):
            return None
        return (self._names[name], *(new.with_suffix("") if suffix else new).relative_to(new_package).parts)


def _folder_paths(group: ModuleGroup) -> list[ModulePath]:
    """The module paths of the folders that hold modules inside the group's packages."""
    packages = group.universe.layout.packages
    paths = (place.path for place in group.places if place.path[0] in packages)
    return list(dict.fromkeys(path[:length] for path in paths for length in range(2, len(path))))


def _entry(path: Path) -> Path:
    """The file, folder or link that `path` names."""
    return real_path(path) if path.name == os.pardir else locate(path)
