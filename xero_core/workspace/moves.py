"""The files as they will be once some of them, or their folders, have been renamed or moved."""

import os
from collections.abc import Mapping
from pathlib import Path

from xero_core.workspace.buffers import Buffers
from xero_core.workspace.files import SOURCE_SUFFIX, locate, real_path
from xero_core.workspace.watching import WatchedDisk

_MOST_LINKS = 40
"""A chain of more links than this is taken for a loop."""


class Moves:
    def __init__(self, renamed: Mapping[Path, Path]) -> None:
        self.renamed = {locate(old): locate(new) for old, new in renamed.items()}
        """The new path of each file or folder."""
        self._undone = {new: old for old, new in self.renamed.items()}
        self._resolved: dict[Path, Path] = {}

    def destination(self, path: Path) -> Path:
        return _after_renaming(locate(path), self.renamed)

    def changes(self, path: Path) -> bool:
        """Whether it gets another path, if only in another case, which `==` overlooks on Windows."""
        return str(self.destination(path)) != str(locate(path))

    def origin(self, path: Path) -> Path | None:
        """Where what will be at `path` is now. None if all that is there now will leave."""
        origin = _after_renaming(locate(path), self._undone)
        return origin if self.destination(origin) == locate(path) else None

    def resolve(self, path: Path) -> Path:
        """What `real_path` will give after the moves. A link keeps its text, so it may lead elsewhere, or nowhere."""
        return self._resolve(path, _MOST_LINKS) if self.renamed else real_path(path)

    def spelling(self, folder: Path, relative: Path) -> Path:
        """The destination of `folder / relative`, spelt through the same links where it is still behind them."""
        real = real_path(folder)
        spelt = self.destination(real)
        passed: dict[Path, Path] = {}
        for part in relative.parts:
            passed[self.destination(real)] = spelt
            entry, real = real / part, real_path(real / part)
            if part == os.pardir:
                spelt = self.destination(real)
            else:
                spelt = _after_renaming(self.renamed[entry], passed) if entry in self.renamed else spelt / part
        return spelt

    def _resolve(self, path: Path, links_left: int) -> Path:
        if path == path.parent:
            return real_path(path)
        if path not in self._resolved:
            folder = self._resolve(path.parent, links_left)
            entry = folder.parent if path.name == os.pardir else folder / path.name
            origin = _after_renaming(entry, self._undone)
            if _after_renaming(origin, self.renamed) != entry or not links_left:
                self._resolved[path] = entry
            elif target := _link_text(origin):
                self._resolved[path] = self._resolve(folder / target, links_left - 1)
            else:
                # On Windows, this gives a name the case that it has on disk.
                self._resolved[path] = real_path(entry) if origin == entry else entry
        return self._resolved[path]


class MovedDisk(WatchedDisk):
    """Answers which files will exist after the moves."""

    def __init__(self, buffers: Buffers, moves: Moves) -> None:
        super().__init__(buffers)
        self._moves = moves
        self._present = WatchedDisk(buffers)

    def is_file(self, path: Path) -> bool:
        origin = self._moves.origin(path)
        if origin is None or not self._present.is_file(origin):
            return False
        if not os.path.islink(origin):
            return True
        target = self._moves.origin(self._moves.resolve(path))
        return target is not None and self._present.is_file(target)

    def is_folder(self, path: Path) -> bool:
        folder = self._moves.resolve(path)
        origin = self._moves.origin(folder)
        is_made = any(folder in new.parents for new in self._moves.renamed.values())
        return is_made or (origin is not None and self._present.is_folder(origin))

    def has_case_of(self, path: Path) -> bool:
        origin = self._moves.origin(path)
        return origin is None or (
            self._moves.destination(origin).name == path.name and self._present.has_case_of(origin)
        )

    def sources_in(self, folder: Path) -> list[Path]:
        origin = self._moves.origin(folder)
        names = {file.name for file in self._present.sources_in(origin)} if origin else set()
        arrivals = (new for new in self._moves.renamed.values() if new.parent == folder)
        names.update(new.name for new in arrivals if new.suffix == SOURCE_SUFFIX and not new.name.startswith("."))
        return [folder / name for name in sorted(names) if self.is_file(folder / name)]


def _link_text(path: Path) -> str | None:
    """The target written in a symbolic link or junction, without Windows' prefix. None for any other file."""
    try:
        return os.readlink(path).replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\")
    except (OSError, ValueError):
        return None


def _after_renaming(path: Path, renamed: Mapping[Path, Path]) -> Path:
    moved = next((each for each in (path, *path.parents) if each in renamed), None)
    return path if moved is None else renamed[moved] / path.relative_to(moved)
