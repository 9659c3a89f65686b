"""The files as they will be once some of them, or their folders, have been renamed or moved."""

import os
from collections.abc import Mapping
from pathlib import Path

from xero_core.workspace.buffers import Buffers
from xero_core.workspace.files import SOURCE_SUFFIX, locate
from xero_core.workspace.watching import Survey


class Moves:
    def __init__(self, renamed: Mapping[Path, Path]) -> None:
        self.renamed = {locate(old): locate(new) for old, new in renamed.items()}
        """The new path of each file or folder."""
        self._undone = {new: old for old, new in self.renamed.items()}

    def destination(self, path: Path) -> Path:
        return _carried(locate(path), self.renamed)

    def origin(self, path: Path) -> Path | None:
        """Where what will be at `path` is now. None if all that is there now will leave."""
        origin = _carried(locate(path), self._undone)
        return origin if self.destination(origin) == locate(path) else None


class MovedSurvey(Survey):
    """Answers which files will exist."""

    def __init__(self, buffers: Buffers, moves: Moves) -> None:
        super().__init__(buffers)
        self._moves = moves
        self._present = Survey(buffers)

    def is_file(self, path: Path) -> bool:
        origin = self._moves.origin(path)
        if origin is None or not self._present.is_file(origin):
            return False
        if not os.path.islink(origin):
            return True
        target = self._moves.origin(path.parent / os.readlink(origin))
        return target is not None and self._present.is_file(target)

    def is_folder(self, path: Path) -> bool:
        origin = self._moves.origin(path)
        is_made = any(locate(path) in new.parents for new in self._moves.renamed.values())
        return is_made or (origin is not None and self._present.is_folder(origin))

    def sources_in(self, folder: Path) -> list[Path]:
        origin = self._moves.origin(folder)
        names = {file.name for file in self._present.sources_in(origin)} if origin else set()
        arrivals = (new for new in self._moves.renamed.values() if new.parent == folder)
        names.update(new.name for new in arrivals if new.suffix == SOURCE_SUFFIX and not new.name.startswith("."))
        return [folder / name for name in sorted(names) if self.is_file(folder / name)]


def _carried(path: Path, renamed: Mapping[Path, Path]) -> Path:
    moved = next((each for each in (path, *path.parents) if each in renamed), None)
    return path if moved is None else renamed[moved] / path.relative_to(moved)
