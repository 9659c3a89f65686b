"""The edits that keep a program whole when files or folders are renamed or moved: paths, and the project's lists."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.model.modules import Module, ModulePath
from xero_core.sema.program import has_entry_point
from xero_core.source import Source, Span
from xero_core.workspace import Project, Workspace
from xero_core.workspace.files import SOURCE_SUFFIX
from xero_core.workspace.moved_paths import MovedPaths, has_moved_links, listed_in, relisted
from xero_core.workspace.moves import Moves
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_core.workspace.toml_places import quoted
from xero_core.workspace.trial import Trial
from xero_lsp.ide.rename.differences import Change
from xero_lsp.ide.rename.module_paths import Clashes, Manner, NewPath, edits_of_paths
from xero_lsp.ide.rename.names import name_fault
from xero_lsp.ide.rename.proof import Proof
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.refusals import hard_link_risks
from xero_lsp.ide.shared.show.place_names import place_of

_Edits = dict[Source, list[Edit]]

_WAYS = [(Clashes.KEEP_NAMES, False), (Clashes.IGNORE, True), (Clashes.KEEP_NAMES, True)]
"""The ways to spell a file's paths, in the order tried: what to do about clashes, and whether to write in full."""
_PORTABLE_WAYS = [(Clashes.IGNORE, True), (Clashes.DROP_USES, False), (Clashes.DROP_USES, True), *_WAYS[::2]]
"""The order for portable code. Upstream has no `use ... as`, so the ways that keep names come last."""


class FollowedMoves(NamedTuple):
    edits: _Edits
    warnings: list[str]
    """What the edits cannot keep as it was. An editor moves the files all the same."""


def follow_moves(workspace: Workspace, renamed: Mapping[Path, Path], portable: bool = False) -> FollowedMoves:
    """The edits to make before files or folders move. `renamed` gives the new path of each.

    `portable` is the editor's `lint.portable`; a project's own counts too.
    """
    moves, finder = Moves(renamed), workspace.program_finder()
    near = finder.groups_around([*moves.renamed, *moves.renamed.values()])
    touched = [group for group in with_checkpoints(near) if _is_touched(finder, group, moves)]
    projects = [group.project for group in touched if group.project]
    lists = {project.source: own for project in projects if (own := list(_edits_of_lists(project, moves)))}
    trial = Proof(finder, touched, lists, moves).trial
    groups = [group for group in touched if _is_rearranged(group, trial)]
    edits, warnings = _Respelling(finder, touched, groups, trial, lists, portable).best()
    warnings += [reason for group in groups for reason in _changes_of_project(group, trial)]
    warnings[:0] = [reason for group in groups for reason in _unreadable_modules(finder, group, trial)]
    warnings += hard_link_risks(finder, edits)
    if groups and finder.why_incomplete:
        warnings.append(f"not every project that may use these files could be found: {finder.why_incomplete}")
    return FollowedMoves(edits, list(dict.fromkeys(warnings)))


class _Respelling:
    """Looks, file by file, for a way to spell the paths after which the proof finds no change."""

    def __init__(
        self,
        finder: ProgramFinder,
        touched: list[ModuleGroup],
        groups: list[ModuleGroup],
        trial: Trial,
        lists: _Edits,
        portable: bool,
    ) -> None:
        self._finder, self._touched, self._groups, self._lists = finder, touched, groups, lists
        self._moves = trial.moves
        self._modules: defaultdict[str, list[tuple[Module, NewPath]]] = defaultdict(list)
        """The modules that each file is, keyed by the file's identity."""
        self._portable_files: set[str] = set()
        for group in groups:
            new_path = cache(partial(_new_path, trial.paths_in(group)))
            for module in group.modules:
                file = finder.identity_of(module.source.file)
                self._modules[file].append((module, new_path))
                if portable or (group.project and group.project.portable):
                    self._portable_files.add(file)

    def best(self) -> tuple[_Edits, list[str]]:
        """The best edits, and warnings of what they cannot keep. If no way works, a file gets the plainest edits."""
        plain = {file: self._edits(file, Manner()) for file in self._modules}
        first_changes = changes = self._changes(plain)
        chosen = dict(plain)
        manners: dict[str, Manner] = {}
        for way, portable_way in zip_longest(_WAYS, _PORTABLE_WAYS, fillvalue=_WAYS[-1]):
            attempt = dict(chosen)
            for file in changes.keys() & self._modules.keys():
                clashes, is_in_full = portable_way if file in self._portable_files else way
                ends = frozenset(change.span.end for change in first_changes.get(file, ()) if is_in_full)
                manners[file] = Manner(clashes, ends)
                attempt[file] = self._edits(file, manners[file])
            if attempt != chosen:
                chosen, changes = attempt, self._changes(attempt)
        failed = {file: plain[file] for file in changes if file in plain}
        if chosen | failed != chosen:
            chosen |= failed
            changes = self._changes(chosen)
        warnings = [own[0].reason for own in changes.values()]
        for file in sorted((self._portable_files & manners.keys()) - failed.keys()):
            if manners[file].clashes is Clashes.KEEP_NAMES and chosen[file]:
                place = place_of(Span(self._modules[file][0][0].source, *chosen[file][0][:2]))
                warnings.append(f"the new name needs a `use ... as` at {place}, which upstream Xero refuses")
        return self._by_source(chosen), warnings

    def _edits(self, file: str, manner: Manner) -> list[Edit]:
        """The edits of one file, merged over the programs that share it, since each may resolve other paths."""
        found: list[Edit] = []
        for module, new_path in self._modules[file]:
            taken = {offset for edit in found for offset in range(edit.start, edit.end + 1)}
            own = edits_of_paths(module, new_path, manner)
            found += [edit for edit in own if taken.isdisjoint(range(edit.start, edit.end + 1))]
        return found

    def _changes(self, edits: dict[str, list[Edit]]) -> dict[str, list[Change]]:
        proof = Proof(self._finder, self._touched, self._by_source(edits), self._moves)
        by_file = defaultdict(list)
        for group in self._groups:
            for change in proof.changes_in(group, group.modules):
                by_file[self._finder.identity_of(change.span.source.file)].append(change)
        return dict(by_file)

    def _by_source(self, edits: dict[str, list[Edit]]) -> _Edits:
        return {self._modules[file][0][0].source: own for file, own in edits.items() if own} | self._lists


def _new_path(paths: MovedPaths, module: Module) -> ModulePath:
    """The module's path after the moves, or its old one if the new one would hold an invalid name."""
    path = paths.of(module.path, module.source.file)
    return module.path if any(map(name_fault, path)) else path


def _is_touched(finder: ProgramFinder, group: ModuleGroup, moves: Moves) -> bool:
    """Whether any of the group's files moves, or a file moves into it."""
    files = [place.file for place in group.places if isinstance(place.file, Path)]
    own = [*files, *(Path(finder.identity_of(file)) for file in files), *group.universe.layout.packages.values()]
    own += [group.project.file] if group.project else []
    has_departures = any(map(moves.changes, with_checkpoints(own)))
    return has_departures or _has_arrivals(group, moves) or has_moved_links(group, moves)


def _has_arrivals(group: ModuleGroup, moves: Moves) -> bool:
    layout = group.universe.layout
    folder = group.project.file.parent if group.project else layout.folder
    return any(
        (new.parent == folder and new.suffix == SOURCE_SUFFIX) or any(map(new.is_relative_to, layout.packages.values()))
        for new in moves.renamed.values()
    )


def _is_rearranged(group: ModuleGroup, trial: Trial) -> bool:
    """Whether a module gets another path, or a new one arrives. Moving a whole program does neither."""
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


def _unreadable_modules(finder: ProgramFinder, group: ModuleGroup, trial: Trial) -> Iterator[str]:
    """A warning for each unreadable module that may need edits, since its path or a name in it may change."""
    if not (failures := group.failures):
        return
    paths = trial.paths_in(group)
    names = {path.stem for pair in trial.moves.renamed.items() for path in pair}
    lost = {place.path: place for place in with_checkpoints(group.places) if not trial.keeps_path(group, place)}
    for old, place in lost.items():
        names |= {old[-1], *set(old).symmetric_difference(paths.of(old, place.file))}
    names = {name for name in names if not name_fault(name)}
    for module, failure in failures.items():
        is_displaced = any(module.path[: length + 1] in lost for length in range(len(module.path)))
        if is_displaced or finder.may_mention(module, names):
            yield f"{failure}; the paths in it are not updated"


def _edits_of_lists(project: Project, moves: Moves) -> Iterator[Edit]:
    for span, written in listed_in(project, "modules", "packages"):
        if (new := relisted(project, written, moves)) is not None:
            yield Edit(span.start, span.end, quoted(new))
