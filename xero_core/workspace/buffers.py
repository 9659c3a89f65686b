"""The texts that an editor holds, which override the disk."""

from pathlib import Path
from typing import NamedTuple

from xero_core.source import FileId, Source
from xero_core.workspace.files import locate, real_path


class Buffer(NamedTuple):
    source: Source
    location: FileId
    """The path with the links among its folders resolved."""
    identity: str
    """The file's real path, which is the same through every link to it."""


def identity_of(file: FileId) -> str:
    return str(real_path(file)) if isinstance(file, Path) else file


def location_of(file: FileId) -> FileId:
    return locate(file) if isinstance(file, Path) else file


class Buffers:
    """The open buffers. Where one file is open under two spellings, the one that was put last counts."""

    def __init__(self) -> None:
        self.by_file: dict[FileId, Buffer] = {}
        self.by_identity: dict[str, Buffer] = {}
        self._identities: dict[FileId, str] = {}
        """The identity of each open file, by its location."""

    def put(self, source: Source) -> Buffer:
        known = self.by_file.get(source.file) or self._new(source)
        buffer = self.by_file[source.file] = self.by_identity[known.identity] = known._replace(source=source)
        self._identities[buffer.location] = buffer.identity
        return buffer

    def remove(self, file: FileId) -> Buffer | None:
        removed = self.by_file.pop(file, None)
        self._identities = {buffer.location: buffer.identity for buffer in self.by_file.values()}
        if removed is not None and self.by_identity[removed.identity] is removed:
            del self.by_identity[removed.identity]
            self.by_identity.update(
                (other.identity, other) for other in self.by_file.values() if other.identity == removed.identity
            )
        return removed

    def identity_at(self, location: FileId) -> str:
        """The identity of the file there. An open one keeps its first, whatever becomes of its link."""
        return self._identities.get(location) or identity_of(location)

    def has(self, location: Path) -> bool:
        return location in self._identities

    def names_in(self, folder: Path) -> list[str]:
        locations = (buffer.location for buffer in self.by_file.values())
        return [location.name for location in locations if isinstance(location, Path) and location.parent == folder]

    def _new(self, source: Source) -> Buffer:
        location = location_of(source.file)
        return Buffer(source, location, self.identity_at(location))
