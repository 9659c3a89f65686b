"""The edits that keep a program whole when files or folders are renamed or moved: paths, and the project's lists."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from xero_core.sema.modules import Module, ModulePath
from xero_core.source import Source
from xero_core.workspace import Project, UnreadableFile, Workspace
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, locate
from xero_core.workspace.settings import Settings
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.rename.module_paths import edits_of_paths
from xero_lsp.ide.rename.names import name_fault


def follow_moves(workspace: Workspace, renamed: Mapping[Path, Path]) -> dict[Source, list[Edit]]:
    """`renamed` gives the new path of each file or folder. They have yet to move, and the edits come first."""
    moves = _Moves(renamed)
    edits: dict[Source, list[Edit]] = {}
    seen = set()
    for file in _files_concerned(renamed):
        try:
            modules = workspace.modules_with(file)
        except UnreadableFile:
            continue
        if not modules or modules[0].universe in seen:
            continue
        seen.add(modules[0].universe)
        paths = _NewPaths(modules, moves)
        edits |= {module.source: edits_of_paths(module, paths.of) for module in modules}
        if project := workspace.program(file).project:
            edits[project.source] = list(_edits_of_lists(project, moves))
    return {source: own for source, own in edits.items() if own}


class _Moves:
    def __init__(self, renamed: Mapping[Path, Path]) -> None:
        self._renamed = {locate(old): locate(new) for old, new in renamed.items()}

    def destination(self, path: Path) -> Path:
        path = locate(path)
        moved = next((each for each in (path, *path.parents) if each in self._renamed), None)
        return path if moved is None else self._renamed[moved] / path.relative_to(moved)


class _NewPaths:
    """The path that each module will have."""

    def __init__(self, modules: list[Module], moves: _Moves) -> None:
        self._moves = moves
        packages = {
            locate(module.source.file).parents[len(module.path) - 2]: module.path[0]
            for module in modules
            if len(module.path) > 1 and isinstance(module.source.file, Path)
        }
        self._packages = {}
        """The name of each package, by the folder that it will be in."""
        for folder, name in packages.items():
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


def _files_concerned(renamed: Mapping[Path, Path]) -> Iterator[Path]:
    """A file of each program that may be affected."""
    for old in renamed:
        yield from (folder / PROJECT_FILE for folder in old.parents if os.path.isfile(folder / PROJECT_FILE))
        if old.suffix == SOURCE_SUFFIX:
            yield old
        elif inside := next(old.glob(f"*{SOURCE_SUFFIX}"), None):
            yield inside


def _edits_of_lists(project: Project, moves: _Moves) -> Iterator[Edit]:
    settings = Settings(project.source)
    folder, new_folder = project.file.parent, moves.destination(project.file).parent
    for key, written in settings.strings("modules") + settings.strings("packages"):
        destination = moves.destination(Path(os.path.normpath(folder / written)))
        if destination != locate(Path(os.path.normpath(new_folder / written))):
            _, start, end = settings.places.value(key)
            relative = Path(os.path.relpath(destination, new_folder)).as_posix()
            # A JSON string is a TOML string too.
            yield Edit(start, end, json.dumps(relative, ensure_ascii=False))
