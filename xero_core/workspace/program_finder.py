"""Finding all the programs that a file is in, which a rename, a move or a search for references must look at."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from xero_core.interruption import with_checkpoints
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.reports import with_all_imports
from xero_core.source import FileId
from xero_core.workspace.buffers import Buffers, location_of
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, UnreadableFile, may_mention
from xero_core.workspace.layout import LIBRARY_NAME, Place
from xero_core.workspace.membership import Membership, MembershipIndex
from xero_core.workspace.project_search import ProjectSearch, SearchResult
from xero_core.workspace.watching import FileText, WatchedDisk


class ModuleGroup:
    """The modules that can name each other: a project with its packages, a package on its own, or the loose files
    of a folder. They are loaded only when they are asked for."""

    def __init__(self, membership: Membership, disk: WatchedDisk, is_loose: Callable[[FileId], bool]) -> None:
        self.universe = membership.universe
        self.project = membership.project.project if membership.project else None
        self._disk = disk
        self._is_loose = is_loose

    @cached_property
    def places(self) -> list[Place]:
        """Where each of its modules is, apart from those of the bundled library."""
        loaded = (place for place in self.universe.loaded_modules() if place.has_text and place.path[0] != LIBRARY_NAME)
        return list(dict.fromkeys([*self.universe.layout.own_places(self._disk), *loaded]))

    @cached_property
    def modules(self) -> list[Module]:
        """Its modules, apart from those that cannot be read."""
        return [module for module in self._members if not self.universe.failure_of(module)]

    @property
    def failures(self) -> dict[Module, UnreadableFile]:
        """The modules that cannot be read, and why."""
        return {module: failure for module in self._members if (failure := self.universe.failure_of(module))}

    @property
    def units(self) -> list[Unit]:
        return [unit for module in self.modules for unit in module.units]

    @cached_property
    def _members(self) -> list[Module]:
        """All its modules. In a folder of loose files, a project's module counts only if a loose file imports it."""
        is_folder = self.universe.layout.folder is not None
        roots = [place for place in self.places if not is_folder or self._is_loose(place.file)]
        modules = [self.universe.load(place) for place in with_checkpoints(roots)]
        return with_all_imports(modules, enters_library=False) if len(roots) < len(self.places) else modules


class ProgramFinder:
    """Finds programs for one request. Those of no open file are loaded apart from the workspace and dropped afterwards,
    so they cost later edits nothing, and never change what an open file is checked with."""

    def __init__(
        self, buffers: Buffers, memberships: MembershipIndex, search: ProjectSearch, files: Iterable[FileId]
    ) -> None:
        """`files` are those that the request is about, which need not be open."""
        self.buffers = buffers
        self._search = search
        self._disk = WatchedDisk(buffers)
        self._unopened = MembershipIndex(buffers, self.outside_modules)
        self._identities: dict[FileId, str] = {}
        self._groups: dict[Hashable, ModuleGroup] = {}
        for file in with_checkpoints((*files, *buffers.by_file)):
            if not (isinstance(file, Path) and file.name == PACKAGE_FILE):
                self._add(memberships.of(file))

    @property
    def why_incomplete(self) -> str | None:
        """Why there may be projects under the workspace folders that are not known."""
        return self._found.why_incomplete

    def identity_of(self, file: FileId) -> str:
        """A key that is the same for all names of one file."""
        if file not in self._identities:
            self._identities[file] = self.buffers.identity_at(location_of(file))
        return self._identities[file]

    def group_of(self, module: Module) -> ModuleGroup:
        return next(group for group in self._groups.values() if group.universe is module.universe)

    def groups_with(self, files: Collection[FileId]) -> list[ModuleGroup]:
        """The groups that have one of `files`, under any name."""
        wanted = set(map(self.identity_of, files))
        return [
            group
            for group in self.groups_around([file for file in files if isinstance(file, Path)])
            if any(self.identity_of(place.file) in wanted for place in with_checkpoints(group.places))
        ]

    def outside_modules(self, module: Module) -> list[Module]:
        """The modules with special methods, in the other programs that have the file."""
        others = [group for group in self.groups_with([module.source.file]) if group.universe is not module.universe]
        # Looking for an `@` first saves parsing most programs.
        marked = [
            group
            for group in others
            if any("@" in FileText(self.buffers, place.file).source.text for place in with_checkpoints(group.places))
        ]
        return [one for group in marked for one in group.modules if "@" in one.source.text]

    def groups_around(self, paths: Collection[Path]) -> list[ModuleGroup]:
        """The open groups, those under the workspace folders, and those of the folders that `paths` are in."""
        found = self._found if paths else SearchResult()
        named = dict.fromkeys(name for path in paths for name in (path, Path(self.identity_of(path))))
        starts = [*found.projects, *self._starts_near(named)]
        for folder in with_checkpoints(found.folders_with_links):
            starts += self._disk.sources_in(folder)
        for start in with_checkpoints(dict.fromkeys(starts)):
            self._add(self._unopened.of(start))
        return list(self._groups.values())

    def may_mention(self, unreadable: Module, names: Collection[str]) -> bool:
        file = unreadable.source.file
        is_on_disk = self.identity_of(file) not in self.buffers.by_identity
        return may_mention(file, names) if is_on_disk and isinstance(file, Path) else True

    def hard_links(self, files: Iterable[FileId]) -> Iterator[tuple[Path, Path]]:
        """Each of `files` that a known program also has through a hard link, with that other name.

        The two count as separate files, since an editor that saves by replacing a file parts them.
        """
        paths = [file for file in files if isinstance(file, Path)]
        linked = {inode: path for path in with_checkpoints(paths) if (inode := _shared_inode(path))}
        for group in self.groups_around(list(linked.values())) if linked else ():
            others = [*(place.file for place in group.places), *([group.project.file] if group.project else [])]
            for other in with_checkpoints([file for file in others if isinstance(file, Path)]):
                inode = _shared_inode(other)
                if inode in linked and self.identity_of(other) != self.identity_of(linked[inode]):
                    yield linked[inode], other

    @cached_property
    def _found(self) -> SearchResult:
        return self._search.result()

    def _starts_near(self, paths: Collection[Path]) -> Iterator[Path]:
        """One file of each project, package or folder that lies around one of `paths`."""
        above = dict.fromkeys(folder for path in with_checkpoints(paths) for folder in path.parents)
        folders = [path for path in with_checkpoints(paths) if os.path.isdir(path)]
        yield from (folder / PROJECT_FILE for folder in above if self._disk.is_file(folder / PROJECT_FILE))
        beside = [path.parent for path in paths if path.suffix == SOURCE_SUFFIX]
        for folder in with_checkpoints(dict.fromkeys(folders + beside)):
            yield from self._disk.sources_in(folder)
        packages = (folder for folder in (*folders, *above) if self._disk.is_file(folder / PACKAGE_FILE))
        # A package is found through any file in it, even of one that does not exist.
        yield from (folder / f"any{SOURCE_SUFFIX}" for folder in packages)

    def _add(self, membership: Membership) -> None:
        layout = membership.universe.layout
        key = (
            membership.project.project.file
            if membership.project
            else (*layout.modules.values(), *layout.packages.values())
        )
        if (key, layout.folder) not in self._groups:
            self._groups[key, layout.folder] = ModuleGroup(membership, self._disk, self._is_loose)

    def _is_loose(self, file: FileId) -> bool:
        return self._unopened.of(file).universe.layout.folder is not None


def _shared_inode(path: Path) -> tuple[int, int] | None:
    """A key that is the same for all hard links to one file. None if the file has only one."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_nlink > 1 else None
