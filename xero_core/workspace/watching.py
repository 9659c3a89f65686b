"""Reading files and folders in a way that can later tell whether the same reads would give something else.

`is_outdated` and `update` take the buffer that was opened, changed or closed; or None, to look at the disk again.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from pathlib import Path

from xero_core import disk
from xero_core.source import FileId, Source
from xero_core.workspace.buffers import Buffer, Buffers
from xero_core.workspace.files import SOURCE_SUFFIX, UnreadableFile, read_source, require_size_within_limit

_CLOCK_STEP_NS = 2_000_000_000
"""The coarsest clock among file systems. Within one step, a file can change and keep its times."""


class WatchedDisk:
    """Answers which files exist, and remembers its answers so that `is_outdated` can tell when one has changed."""

    def __init__(self, buffers: Buffers) -> None:
        self._buffers = buffers
        self._files: dict[Path, bool] = {}
        self._folders: dict[Path, bool] = {}
        self._listings: dict[Path, list[str]] = {}
        self._spellings: dict[tuple[Path, str], bool] = {}
        self._entry_names: dict[Path, set[str]] = {}

    def is_file(self, path: Path) -> bool:
        found = self._files[path] = self._is_file(path)
        return found

    def is_folder(self, path: Path) -> bool:
        found = self._folders[path] = disk.is_folder(path)
        return found

    def has_case_of(self, path: Path) -> bool:
        """Whether what is found at `path` has that very name. Windows and macOS would find `util.xe` as `Util.xe`."""
        other_case = path.with_name(path.name.swapcase())
        if not disk.has_entry(other_case) and not self._buffers.has(other_case):
            return True
        if path.name not in self._entry_names.get(path.parent, ()):
            self._entry_names.pop(path.parent, None)
        found = self._spellings[path.parent, path.name] = self._is_listed(path.parent, path.name)
        return found

    def sources_in(self, folder: Path) -> list[Path]:
        """The `.xe` files directly in `folder`, in order, apart from hidden ones."""
        names = self._listings[folder] = self._source_names(folder)
        return [folder / name for name in names]

    def files_found(self) -> set[Path]:
        return {path for path, found in self._files.items() if found}

    def copy(self) -> WatchedDisk:
        twin = WatchedDisk(self._buffers)
        twin._files, twin._folders = self._files.copy(), self._folders.copy()
        twin._listings, twin._spellings = self._listings.copy(), self._spellings.copy()
        return twin

    def is_outdated(self, buffer: Buffer | None) -> bool:
        if buffer is None:
            self._entry_names.clear()
            return (
                any(self._is_file(path) != found for path, found in self._files.items())
                or any(self._is_listed(*entry) != found for entry, found in self._spellings.items())
                or any(disk.is_folder(path) != found for path, found in self._folders.items())
                or any(self._source_names(folder) != names for folder, names in self._listings.items())
            )
        path = buffer.location
        if isinstance(path, str):
            return False
        entry = (path.parent, path.name)
        if entry in self._spellings and self._is_listed(*entry) != self._spellings[entry]:
            return True
        if path in self._files:
            return self._is_file(path) != self._files[path]
        names = self._listings.get(path.parent)
        return names is not None and _is_source_name(path.name) and self._is_file(path) != (path.name in names)

    def _is_file(self, path: Path) -> bool:
        return disk.is_file(path) or self._buffers.has(path)

    def _is_listed(self, folder: Path, name: str) -> bool:
        if folder not in self._entry_names:
            self._entry_names[folder] = set(disk.possible_modules(folder))
        return name in self._entry_names[folder] or name in self._buffers.names_in(folder)

    def _source_names(self, folder: Path) -> list[str]:
        saved = [name for name in filter(_is_source_name, disk.possible_modules(folder)) if disk.is_file(folder / name)]
        return sorted({*saved, *filter(_is_source_name, self._buffers.names_in(folder))})


class FileText:
    """The text of one file, from its buffer or else from the disk. With a `failure`, it is what could be made out."""

    def __init__(self, buffers: Buffers, location: FileId) -> None:
        self.location = location
        self.failure: UnreadableFile | None = None
        self._buffers = buffers
        self._stamp: tuple[int, ...] | None = None
        self._is_settled = False
        self.source = self._read()

    def update(self, buffer: Buffer | None) -> bool:
        """Read the file again if it may have changed, and tell whether it has."""
        if buffer is not None:
            if buffer.identity != self._identity:
                return False
            self.source = self._read_buffer_or_disk()
            return True
        if self._identity in self._buffers.by_identity:
            if self._identity == self._buffers.identity_at(self.location):
                return False
        elif self._is_settled and self._stamp == self._stat():
            return False
        before = (self.source.text, str(self.failure))
        source = self._read()
        if (source.text, str(self.failure)) == before:
            return False
        self.source = source
        return True

    def copy(self) -> FileText:
        twin = object.__new__(FileText)
        vars(twin).update(vars(self))
        return twin

    def _read(self) -> Source:
        self._identity = self._buffers.identity_at(self.location)
        return self._read_buffer_or_disk()

    def _read_buffer_or_disk(self) -> Source:
        self.failure = None
        try:
            buffer = self._buffers.by_identity.get(self._identity)
            if buffer is None:
                return self._read_disk()
            source = buffer.source if buffer.location == self.location else Source(self.location, buffer.source.text)
            require_size_within_limit(source)
        except UnreadableFile as failure:
            self.failure = failure
            return failure.diagnostic.span.source
        return source

    def _read_disk(self) -> Source:
        if isinstance(self.location, str):
            raise UnreadableFile(self.location, "it is not open")
        self._stamp = self._stat()
        self._is_settled = self._stamp is None or is_settled(self._stamp[0])
        return read_source(self.location)

    def _stat(self) -> tuple[int, ...] | None:
        try:
            status = os.stat(self.location)
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class DiskSnapshot:
    """A copy of what was read from the disk. It tells of changes without touching the workspace, which may be busy."""

    def __init__(self, reads: Iterable[WatchedDisk | FileText]) -> None:
        self._disks: list[WatchedDisk] = []
        self._texts: list[FileText] = []
        for read in reads:
            if isinstance(read, WatchedDisk):
                self._disks.append(read.copy())
            else:
                self._texts.append(read.copy())
        self._with_content = [text for text in self._texts if text.source.text]
        self._has_new_text = False

    @classmethod
    def of_files(cls, files: Iterable[Path]) -> DiskSnapshot:
        return cls([FileText(Buffers(), file) for file in files])

    def folders(self) -> set[Path]:
        """Those in which its files lie."""
        return {text.location.parent for text in self._texts if isinstance(text.location, Path)}

    def is_outdated(self) -> bool:
        self._has_new_text |= self._read_again()
        return self._has_new_text or any(one.is_outdated(None) for one in self._disks)

    def is_being_saved(self) -> bool:
        """Whether a file has changed again since the last look, or is now empty or unreadable."""
        return self._read_again() or not all(text.source.text for text in self._with_content)

    def _read_again(self) -> bool:
        return any([text.update(None) for text in self._texts])  # noqa: C419


def is_settled(modified_ns: int) -> bool:
    """Whether a further change would give the file or folder another time."""
    return abs(time.time_ns() - modified_ns) > _CLOCK_STEP_NS


def _is_source_name(name: str) -> bool:
    return name.endswith(SOURCE_SUFFIX) and not name.startswith(".")
