"""Why a module was not found though its file exists: the project does not list it, or it lies in a subfolder."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from xero_core import disk
from xero_core.diagnostics.record import Diagnostic, Fact, facts_of
from xero_core.sema.model.problem_facts import UnknownModule
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, locate
from xero_core.workspace.project import Project

_MOST_FOLDERS = 100
"""The search runs after each key while a module is unknown, and a loose file may lie in a home folder."""


@dataclass(frozen=True, slots=True)
class Unlisted(Fact):
    """What would let the path be found."""

    project: Project
    list_key: str
    """`modules` or `packages`."""
    entry: str
    """What that list lacks; empty if nothing."""
    folder_count: int = 0
    """How many folders the path starts with. They have to go, since a project's module is named by its file alone."""


class UnlistedFiles:
    """Explains the diagnostics of one check. `project` is that of the checked file, or else the nearest above it."""

    def __init__(self, file: Path, project: Project | None, is_in_project: bool) -> None:
        self._file = file
        self._project = project
        self._is_in_project = is_in_project
        self._top = project.file.parent if project and is_in_project else file.parent

    def explained(self, diagnostic: Diagnostic) -> Diagnostic:
        for unknown in facts_of(diagnostic.facts, UnknownModule):
            if cause := self._cause(unknown.path):
                help, fact = cause
                return replace(diagnostic, help=help, facts=(*diagnostic.facts, fact) if fact else diagnostic.facts)
        return diagnostic

    def _cause(self, path: tuple[str, ...]) -> tuple[str, Unlisted | None] | None:
        project = self._project
        if project and not self._is_in_project and (path[0] in project.modules or path[0] in project.packages):
            entry = self._file.relative_to(project.file.parent).as_posix()
            help = f"`{path[0]}` is in the project `{project.name}`, but this file is not; {_advice(entry, 'modules')}"
            return help, Unlisted(project, "modules", entry)
        found, folder_count = next(self._candidates(path), (None, 0))
        if found is None:
            return None
        entry = found.relative_to(self._top).as_posix()
        key = "modules" if found.suffix == SOURCE_SUFFIX else "packages"
        if project is None or not self._is_in_project:
            rule = "a file in no project reaches only the files beside it"
            return f"`{entry}` is out of reach: {rule}; list it under `{key}` in a `{PROJECT_FILE}`", None
        is_listed = locate(found) in project.modules.values()
        steps = (
            [] if is_listed else [f"`{entry}` exists, but is not among the project's `{key}`; {_advice(entry, key)}"]
        )
        steps += [f"a module is named without its folder: write `{found.stem}`"] if folder_count else []
        return ("; ".join(steps), Unlisted(project, key, "" if is_listed else entry, folder_count)) if steps else None

    def _candidates(self, path: tuple[str, ...]) -> Iterator[tuple[Path, int]]:
        """Each file or package that the path may mean, the nearest first, with the folders that the path spells out."""
        for folder, names in self._folders:
            if path[0] + SOURCE_SUFFIX in names and disk.is_file(folder / (path[0] + SOURCE_SUFFIX)):
                yield folder / (path[0] + SOURCE_SUFFIX), 0
            if path[0] not in names:
                continue
            if disk.is_file(folder / path[0] / PACKAGE_FILE):
                yield folder / path[0], 0
            for count in range(1, len(path)):
                if disk.is_file(file := folder.joinpath(*path[:count], path[count] + SOURCE_SUFFIX)):
                    yield file, count

    @cached_property
    def _folders(self) -> list[tuple[Path, tuple[str, ...]]]:
        return list(folders_under(self._top))


def _advice(entry: str, key: str) -> str:
    return f'add `"{entry}"` to `{key}` in `{PROJECT_FILE}`'


def folders_under(top: Path) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each folder with its names, level by level, without hidden ones, packages and other projects."""
    pending = [top]
    for folder in pending:
        if folder is top or not any(disk.is_file(folder / name) for name in (PROJECT_FILE, PACKAGE_FILE)):
            names = disk.possible_modules(folder)
            yield folder, names
            plain = (folder / name for name in names if "." not in name)
            pending += islice(filter(disk.is_folder, plain), max(_MOST_FOLDERS - len(pending), 0))
