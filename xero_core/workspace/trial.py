"""The modules as they would be after some edits and moves.

They are copies, checked only as far as they are asked about. The workspace's own modules are never touched, so a trial
can be dropped at any point, and the next key costs no more for it.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from xero_core.sema.model.modules import Module, ModulePath
from xero_core.sema.model.queries import Tracker
from xero_core.sema.resolve.prelude import Prelude
from xero_core.source import FileId, Source
from xero_core.syntax.nodes import SyntaxTree
from xero_core.workspace.buffers import location_of
from xero_core.workspace.files import PACKAGE_FILE, SOURCE_SUFFIX
from xero_core.workspace.layout import Layout, Place
from xero_core.workspace.loading import fill_module
from xero_core.workspace.moved_paths import MovedPaths
from xero_core.workspace.moves import MovedDisk, Moves
from xero_core.workspace.natives import new_module
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_core.workspace.project import Project
from xero_core.workspace.related import related_modules
from xero_core.workspace.watching import FileText


class Trial:
    def __init__(
        self, finder: ProgramFinder, groups: list[ModuleGroup], edited: Iterable[Source], moves: Moves
    ) -> None:
        """`edited` holds the new texts, under the names that their files have before the moves."""
        self.moves = moves
        self.disk = MovedDisk(finder.buffers, moves)
        self._finder = finder
        self._texts = {finder.identity_of(source.file): source.text for source in edited}
        self._trees: dict[FileId, SyntaxTree] = {}
        self._universes: dict[object, _TrialUniverse] = {}
        self._projects = {group: self._reread(group.project) for group in groups if group.project}
        self._layouts = {group: self._layout_of(group) for group in groups}
        self._rearranged = {group for group in groups if self._layouts[group] != group.universe.layout}
        self.paths_in = cache(lambda group: MovedPaths(group, moves))

    def project_of(self, group: ModuleGroup) -> Project | None:
        return self._projects.get(group)

    def destination(self, file: FileId) -> FileId:
        return self.moves.destination(file) if isinstance(file, Path) else file

    def find(self, layout: Layout, path: ModulePath) -> Place | None:
        if len(path) < 3 or path[0] not in layout.packages or not self.moves.renamed:
            return layout.find(path, self.disk)
        # A layout would follow the links inside a package as they are now.
        folder = self.moves.resolve(layout.packages[path[0]].joinpath(*path[1:-1]))
        place = Layout(packages={path[0]: folder}).find((path[0], path[-1]), self.disk)
        return place and replace(place, path=path)

    def keeps_path(self, group: ModuleGroup, place: Place) -> bool:
        """Whether the module's present path would still lead to its file, wherever that is moved."""
        found = self.find(self._layouts[group], place.path)
        return found is not None and found.file == self.destination(place.file)

    def listed_modules(self, group: ModuleGroup) -> list[Module]:
        layout = self._layouts[group]
        return [self._universe(group, layout).load(Place((name,), file)) for name, file in layout.modules.items()]

    def counterpart(self, group: ModuleGroup, module: Module) -> Module | None:
        """The module's copy in the trial. None if it would be overwritten, or no longer be a source file."""
        old = location_of(module.source.file)
        new = self.destination(old)
        layout, place = self._layouts[group], Place(module.path, new, is_library=module.is_library)
        is_displaced = new != old or group in self._rearranged or (bool(self.moves.renamed) and len(module.path) > 2)
        if isinstance(new, Path) and is_displaced and not self.keeps_path(group, Place(module.path, old)):
            if new.suffix != SOURCE_SUFFIX:
                return None
            moved = self.find(layout, self.paths_in(group).of(module.path, old))
            if moved is not None and moved.file == new:
                place = moved
            else:
                layouts = [layout, *(self._layouts[other] for other in self._projects), *self._layouts_around(new)]
                layout, place = next((each, found) for each in layouts if (found := each.place_of(new)))
        if isinstance(new, Path) and self.moves.origin(new) != old:
            return None
        return self._universe(group, layout).load(place)

    def fill(self, module: Module, file: FileId) -> None:
        origin = (self.moves.origin(file) if isinstance(file, Path) else None) or file
        tree = self._trees.get(origin)
        text = self._texts.get(self._finder.identity_of(origin))
        if text is None:
            text = (tree.source if tree else FileText(self._finder.buffers, origin).source).text
        fill_module(module, Source(file, text), tree)

    def _universe(self, group: ModuleGroup, layout: Layout) -> _TrialUniverse:
        key = (
            id(layout)
            if layout is self._layouts[group]
            else (layout.folder, *layout.packages.values(), *layout.modules.values())
        )
        if key not in self._universes:
            self._universes[key] = _TrialUniverse(self, layout, group.universe.prelude)
            self._trees.update((place.file, module.tree) for place, module in group.universe.loaded_modules().items())
        return self._universes[key]

    def outside_modules(self, module: Module) -> list[Module]:
        return self._finder.outside_modules(module)

    def _reread(self, project: Project) -> Project:
        if not self.moves.renamed:
            return project
        # Imported late, so that a loose file starts without the TOML parser.
        from xero_core.workspace.project_file import read_project

        file = self.moves.destination(project.file)
        text = self._texts.get(self._finder.identity_of(project.file), project.source.text)
        return read_project(file, Source(file, text), self.disk, self.moves.resolve)

    def _layout_of(self, group: ModuleGroup) -> Layout:
        if project := self._projects.get(group):
            return Layout(project.modules, project.packages)
        layout = group.universe.layout
        packages = [self.moves.destination(folder) for folder in layout.packages.values()]
        folder = layout.folder and self.moves.destination(layout.folder)
        return Layout(layout.modules, {package.name: package for package in packages}, folder)

    def _layouts_around(self, file: Path) -> list[Layout]:
        """The layouts that a file may fall in if no project has it: each package around it, then its folder."""
        packages = [folder for folder in file.parents if self.disk.is_file(folder / PACKAGE_FILE)]
        return [*(Layout(packages={package.name: package}) for package in packages), Layout(folder=file.parent)]


class _TrialUniverse:
    def __init__(self, trial: Trial, layout: Layout, prelude: Prelude) -> None:
        self.tracker = Tracker()
        self.prelude = prelude
        self._trial = trial
        self._layout = layout
        self._answers: dict[ModulePath, Module | None] = {}
        self._modules: dict[Place, Module] = {}

    def find_module(self, path: ModulePath) -> Module | None:
        if path not in self._answers:
            place = self._trial.find(self._layout, path)
            self._answers[path] = None if place is None else self.load(place)
        return self._answers[path]

    def child_names(self, path: ModulePath) -> list[str]:
        return self._layout.child_names(path, self._trial.disk)

    def own_modules(self) -> list[Module]:
        return [self.load(place) for place in self._layout.own_places(self._trial.disk)]

    def related_modules(self, module: Module) -> list[Module]:
        return related_modules(module, self.own_modules, self._trial.outside_modules)

    def load(self, place: Place) -> Module:
        if place not in self._modules:
            module = self._modules[place] = new_module(self, place.path, place.file, place.is_library)
            if place.has_text:
                self._trial.fill(module, place.file)
        return self._modules[place]
