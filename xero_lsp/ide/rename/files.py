"""The edits that keep a program whole when files or folders are renamed or moved: paths, and the project's lists."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.modules import Module, ModulePath
from xero_core.sema.program import has_entry_point
from xero_core.source import Source
from xero_core.workspace import Project, Workspace
from xero_core.workspace.files import PACKAGE_FILE, SOURCE_SUFFIX, locate
from xero_core.workspace.moves import Moves
from xero_core.workspace.reach import ModuleGroup, Reach
from xero_core.workspace.settings import Settings
from xero_core.workspace.trial import Trial
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.rename.differences import Change
from xero_lsp.ide.rename.module_paths import Manner, edits_of_paths
from xero_lsp.ide.rename.names import name_fault
from xero_lsp.ide.rename.proof import Proof

_Edits = dict[Source, list[Edit]]


class FollowedMoves(NamedTuple):
    edits: _Edits
    warnings: list[str]
    """What the edits cannot keep as it was. An editor moves the files all the same."""


def follow_moves(workspace: Workspace, renamed: Mapping[Path, Path]) -> FollowedMoves:
    """`renamed` gives the new path of each file or folder. They have yet to move, and the edits come first."""
    moves, reach = Moves(renamed), workspace.reach()
    near = reach.groups_around([*moves.renamed, *moves.renamed.values()])
    touched = [group for group in with_checkpoints(near) if _is_touched(reach, group, moves)]
    projects = [group.project for group in touched if group.project]
    lists = {project.source: own for project in projects if (own := list(_edits_of_lists(project, moves)))}
    trial = Proof(reach, touched, lists, moves).trial
    groups = [group for group in touched if _is_rearranged(group, trial)]
    edits, changes = _Respelling(reach, touched, groups, moves, lists).best()
    warnings = [change.reason for change in changes]
    warnings += [reason for group in groups for reason in _changes_of_project(group, trial)]
    if groups and reach.shortfall:
        warnings.append(f"not every project that may use these files could be found: {reach.shortfall}")
    return FollowedMoves(edits, list(dict.fromkeys(warnings)))


class _Respelling:
    """Looks, file by file, for a way to spell the paths after which the proof finds no change."""

    def __init__(
        self, reach: Reach, touched: list[ModuleGroup], groups: list[ModuleGroup], moves: Moves, lists: _Edits
    ) -> None:
        self._reach, self._touched, self._groups, self._moves, self._lists = reach, touched, groups, moves, lists
        self._modules: defaultdict[str, list[tuple[Module, _NewPaths]]] = defaultdict(list)
        """By the identity of their file."""
        for group in groups:
            paths = _NewPaths(group, moves)
            for module in group.modules:
                self._modules[reach.identity_of(module.source.file)].append((module, paths))

    def best(self) -> tuple[_Edits, list[Change]]:
        """A file for which no way is found gets the plainest."""
        plain = {file: self._edits(file, Manner()) for file in self._modules}
        first_changes = changes = self._changes(plain)
        chosen = dict(plain)
        for keeps_names, is_in_full in ((True, False), (False, True), (True, True)):
            attempt = dict(chosen)
            for file in changes.keys() & self._modules.keys():
                ends = frozenset(change.span.end for change in first_changes.get(file, ()) if is_in_full)
                attempt[file] = self._edits(file, Manner(keeps_names, ends))
            if attempt != chosen:
                chosen, changes = attempt, self._changes(attempt)
        failed = {file: plain[file] for file in changes if file in plain}
        if chosen | failed != chosen:
            chosen |= failed
            changes = self._changes(chosen)
        return self._by_source(chosen), [own[0] for own in changes.values()]

    def _edits(self, file: str, manner: Manner) -> list[Edit]:
        """Where programs share the file, one may know what a path means that another does not."""
        found: list[Edit] = []
        for module, paths in self._modules[file]:
            taken = {offset for edit in found for offset in range(edit.start, edit.end + 1)}
            own = edits_of_paths(module, paths.of, manner)
            found += [edit for edit in own if taken.isdisjoint(range(edit.start, edit.end + 1))]
        return found

    def _changes(self, edits: dict[str, list[Edit]]) -> dict[str, list[Change]]:
        proof = Proof(self._reach, self._touched, self._by_source(edits), self._moves)
        by_file = defaultdict(list)
        for group in self._groups:
            for change in proof.changes_in(group, group.modules):
                by_file[self._reach.identity_of(change.span.source.file)].append(change)
        return dict(by_file)

    def _by_source(self, edits: dict[str, list[Edit]]) -> _Edits:
        return {self._modules[file][0][0].source: own for file, own in edits.items() if own} | self._lists


class _NewPaths:
    """The path that each module will have."""

    def __init__(self, group: ModuleGroup, moves: Moves) -> None:
        self._moves = moves
        self._packages = {}
        """The name of each package, by the folder that it will be in."""
        for name, folder in group.universe.layout.packages.items():
            destination = moves.destination(folder)
            self._packages[destination] = name if destination.name == folder.name else destination.name

    def of(self, module: Module) -> ModulePath:
        """Unchanged for one that no path will be able to name."""
        file = module.source.file
        if not isinstance(file, Path):
            return module.path
        is_folder = file.suffix != SOURCE_SUFFIX
        old = locate(file.parent if file.name == PACKAGE_FILE else file)
        new = self._moves.destination(old)
        if new == old or not (is_folder or new.suffix == SOURCE_SUFFIX):
            return module.path
        package = next((folder for folder in (new, *new.parents) if folder in self._packages), None)
        stem = new if is_folder else new.with_suffix("")
        path = (self._packages[package], *stem.relative_to(package).parts) if package else (stem.name,)
        return module.path if any(map(name_fault, path)) else path


def _is_touched(reach: Reach, group: ModuleGroup, moves: Moves) -> bool:
    """Whether anything of it moves, or anything moves into it."""
    files = [place.file for place in group.places if isinstance(place.file, Path)]
    own = [*files, *(Path(reach.identity_of(file)) for file in files), *group.universe.layout.packages.values()]
    own += [group.project.file] if group.project else []
    return _has_arrivals(group, moves) or any(moves.destination(path) != path for path in with_checkpoints(own))


def _has_arrivals(group: ModuleGroup, moves: Moves) -> bool:
    layout = group.universe.layout
    folder = group.project.file.parent if group.project else layout.folder
    return any(
        (new.parent == folder and new.suffix == SOURCE_SUFFIX) or any(map(new.is_relative_to, layout.packages.values()))
        for new in moves.renamed.values()
    )


def _is_rearranged(group: ModuleGroup, trial: Trial) -> bool:
    """A program that moves as a whole is not."""
    keeps_paths = all(trial.keeps_path(group, place) for place in with_checkpoints(group.places))
    return not keeps_paths or _has_arrivals(group, trial.moves)


def _changes_of_project(group: ModuleGroup, trial: Trial) -> Iterator[str]:
    before, after = group.project, trial.project_of(group)
    if before is None or after is None:
        return
    errors = [found for found in after.diagnostics if found.is_error]
    if len(errors) > sum(found.is_error for found in before.diagnostics):
        yield f"the project `{before.name}` would have an error: {errors[-1].message}"
    entries = [module for module in group.universe.listed_modules() if has_entry_point(module)]
    new_entries = {module.source.file for module in trial.listed_modules(group) if has_entry_point(module)}
    if len(entries) == 1 and {trial.destination(entries[0].source.file)} != new_entries:
        yield f"the project `{before.name}` would no longer start in `{entries[0].name}` alone"


def _edits_of_lists(project: Project, moves: Moves) -> Iterator[Edit]:
    settings = Settings(project.source)
    folder, new_folder = project.file.parent, moves.destination(project.file).parent
    for key, written in settings.strings("modules") + settings.strings("packages"):
        destination = moves.destination(Path(os.path.normpath(folder / written)))
        if destination != locate(Path(os.path.normpath(new_folder / written))):
            _, start, end = settings.places.value(key)
            relative = Path(os.path.relpath(destination, new_folder)).as_posix()
            # A JSON string is a TOML string too.
            yield Edit(start, end, json.dumps(relative, ensure_ascii=False))
