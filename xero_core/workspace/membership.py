"""Which project, package or folder a file belongs to."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from xero_core.source import FileId
from xero_core.workspace.buffers import Buffer, Buffers, location_of
from xero_core.workspace.files import BUILTINS_PATH, PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, locate, real_path
from xero_core.workspace.layout import Layout, Place, place_in_package
from xero_core.workspace.related import FindOutside
from xero_core.workspace.universe import FileUniverse
from xero_core.workspace.watching import FileText, WatchedDisk


class LoadedProject:
    """A project and its modules, kept in step with its file."""

    def __init__(self, buffers: Buffers, file: Path, find_outside: FindOutside) -> None:
        self.file_text = FileText(buffers, file)
        self.universe = FileUniverse(buffers, Layout(), find_outside)
        self._buffers = buffers
        self._file = file
        self._read()

    def place_of(self, file: Path) -> Place | None:
        """The module that `file` is, if the project lists it or has its package."""
        return self.universe.layout.place_of(file)

    def written_folders(self) -> list[Path]:
        """The folders of its modules and packages as the project file writes them, with links unresolved."""
        from xero_core.workspace.settings import Settings

        settings, folder = Settings(self.project.source), self._file.parent
        modules = [(folder / written).parent for _, written in settings.strings("modules")]
        packages = [folder / written for _, written in settings.strings("packages")]
        return [path for path in dict.fromkeys(modules + packages) if os.path.isdir(path)]

    def reads(self) -> list[WatchedDisk | FileText]:
        return [self._disk, self.file_text, *self._package_texts, *self.universe.reads()]

    def update(self, buffer: Buffer | None) -> bool:
        texts = [self.file_text, *self._package_texts]
        is_outdated = any(file_text.update(buffer) for file_text in texts) or self._disk.is_outdated(buffer)
        if is_outdated:
            self._read()
        return is_outdated

    def _read(self) -> None:
        # Imported late, so that a loose file starts without the TOML parser.
        from xero_core.workspace.project_file import package_diagnostics, read_project

        self._disk = WatchedDisk(self._buffers)
        self.project = read_project(self._file, self.file_text.source, self._disk)
        if self.file_text.failure:
            self.project = replace(self.project, diagnostics=(self.file_text.failure.diagnostic,))
        files = [folder / PACKAGE_FILE for folder in self.project.packages.values()]
        texts = {file: FileText(self._buffers, file) for file in files if self._disk.is_file(file)}
        self._package_texts: list[FileText] = list(texts.values())
        found = {file: package_diagnostics(file_text) for file, file_text in texts.items()}
        self.project = replace(self.project, package_diagnostics=found)
        self.universe.rearrange(Layout(self.project.modules, self.project.packages))


class Membership(NamedTuple):
    """What a file belongs to."""

    universe: FileUniverse
    place: Place | None
    """Which module the file is. None for a project file."""
    project: LoadedProject | None = None


class MembershipIndex:
    """Finds the universe, module and project that each file belongs to, and keeps those universes loaded."""

    def __init__(self, buffers: Buffers, find_outside: FindOutside = lambda _: []) -> None:
        self._buffers = buffers
        self._find_outside = find_outside
        self._disk = WatchedDisk(buffers)
        self._memberships: dict[FileId, Membership] = {}
        self._projects: dict[Path, LoadedProject] = {}
        self._universes: dict[FileId, FileUniverse] = {}
        """The universes of no project, by the folder, the package file or the buffer that each stands for."""

    def of(self, file: FileId) -> Membership:
        membership = self._memberships.get(file)
        if membership is None:
            membership = self._find(location_of(file))
            self._memberships[file] = membership
        return membership

    def projects_above(self, file: Path) -> Iterator[LoadedProject]:
        """The projects in the file's folder and above it, the nearest first, whether they list it or not."""
        files = (folder / PROJECT_FILE for folder in file.parents)
        return (self._project(each) for each in files if self._disk.is_file(each))

    def update(self, buffer: Buffer | None) -> bool:
        """Catch up with `buffer`, or else with the disk, and tell whether anything had changed."""
        has_moved = any([self._disk.is_outdated(buffer), *(each.update(buffer) for each in self._projects.values())])
        if has_moved:
            self._forget_memberships()
        universes = [*self._universes.values(), *(project.universe for project in self._projects.values())]
        return any([has_moved, *(universe.update(buffer) for universe in universes)])

    def reads(self) -> list[WatchedDisk | FileText]:
        readers: list[LoadedProject | FileUniverse] = [*self._projects.values(), *self._universes.values()]
        return [self._disk, *[read for reader in readers for read in reader.reads()]]

    def linked_folders(self) -> list[Path]:
        projects = self._projects.values()
        universes = [*self._universes.values(), *(project.universe for project in projects)]
        written = [folder for project in projects for folder in project.written_folders()]
        written += [folder for universe in universes for folder in universe.package_folders()]
        steps = dict.fromkeys(step for folder in written for step in (*reversed(folder.parents), folder))
        entries = dict.fromkeys(locate(step) for step in steps if step.name != os.pardir)
        return [entry for entry in entries if real_path(entry) != entry]

    def release(self, file: FileId) -> None:
        """Unload a file that was closed, and every universe and project that no open buffer needs."""
        closed = self._memberships.get(file)
        self._forget_memberships()
        memberships = [self.of(other) for other in self._buffers.by_file]
        if closed is not None and closed.place is not None and closed not in memberships:
            closed.universe.release(closed.place)
        needed = {membership.universe for membership in memberships}
        self._universes = {key: universe for key, universe in self._universes.items() if universe in needed}
        # A project above an open file stays even if it does not list the file, since an edit may add it.
        above = self._disk.files_found()
        self._projects = {key: each for key, each in self._projects.items() if each.universe in needed or key in above}

    def _forget_memberships(self) -> None:
        self._memberships = {}
        self._disk = WatchedDisk(self._buffers)

    def _find(self, file: FileId) -> Membership:
        if isinstance(file, str):
            name = _buffer_name(file)
            return Membership(self._universe(file, Layout({name: file})), Place((name,), file))
        if file.name == PROJECT_FILE:
            project = self._project(file)
            return Membership(project.universe, None, project)
        if file == BUILTINS_PATH:
            return Membership(self._universe(file, Layout()), Place((file.stem,), file, is_library=True))
        spellings = dict.fromkeys((file, real_path(file))) if file.suffix == SOURCE_SUFFIX else {}
        for find in (self._in_project_above, self._in_package):
            for spelling in spellings:
                if membership := find(spelling):
                    return membership
        return Membership(self._universe(file.parent, Layout(folder=file.parent)), Place((file.stem,), file))

    def _in_project_above(self, file: Path) -> Membership | None:
        for project in self.projects_above(file):
            if place := project.place_of(file):
                return Membership(project.universe, place, project)
        return None

    def _in_package(self, file: Path) -> Membership | None:
        package = next((folder for folder in file.parents if self._disk.is_file(folder / PACKAGE_FILE)), None)
        if package is None:
            return None
        # A package may name others, which only a project that uses it knows of.
        for project in self._projects.values():
            if package in project.project.packages.values() and not project.file_text.failure:
                return Membership(project.universe, project.place_of(file), project)
        universe = self._universe(package / PACKAGE_FILE, Layout(packages={package.name: package}))
        return Membership(universe, place_in_package(package.name, package, file))

    def _project(self, file: Path) -> LoadedProject:
        if file not in self._projects:
            self._projects[file] = LoadedProject(self._buffers, file, self._find_outside)
            self._memberships = {}
        return self._projects[file]

    def _universe(self, key: FileId, layout: Layout) -> FileUniverse:
        if key not in self._universes:
            self._universes[key] = FileUniverse(self._buffers, layout, self._find_outside)
        return self._universes[key]


def _buffer_name(uri: str) -> str:
    """The module name of a buffer that has no file."""
    path = PurePosixPath(unquote(uri.partition("?")[0].rpartition(":")[2]))
    return path.stem if path.suffix == SOURCE_SUFFIX else "main"
