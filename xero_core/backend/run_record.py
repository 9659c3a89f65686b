"""What a run printed where, in a file that the program has mapped into memory, so that it survives any end.

The file is a row of slots, as `codegen/runtime/recording.ll` describes them, and then a pickled `_Index`. The first
slot belongs to no print: once the program is compiled, it holds the offset of the index.
"""

import ctypes
import mmap
import pickle
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from xero_core.source import FileId, Span

_EXCERPT_BYTES = 240
_SLOT = struct.Struct(f"=Q Q{_EXCERPT_BYTES}s Q{_EXCERPT_BYTES}s 8x")
_INDEX_OFFSET = struct.Struct("=Q")
_CHUNK_BYTES = 1 << 16


class Printed(NamedTuple):
    file: FileId
    end: int
    """The offset just after the call."""
    times: int
    text: str
    """What it wrote the last time."""
    is_cut: bool


class RunRecord(NamedTuple):
    prints: list[Printed]
    """Those that ran."""
    files: dict[str, FileId]
    """By the names that a fault's report gives them."""


class _Index(NamedTuple):
    calls: list[tuple[FileId, int]]
    files: dict[str, FileId]


class Recorder:
    """The worker's side. It must be kept for as long as the program runs."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("r+b")
        # The server has it open. Where that is enough, nothing is left behind even if both are killed.
        with suppress(OSError):
            path.unlink()
        self._chunks: list[mmap.mmap] = []
        self._numbers: dict[tuple[FileId, int], int] = {}
        self._files: dict[str, FileId] = {}

    def slot_of(self, call: Span) -> int:
        """The address of a print's slot, which all specialisations of its function share."""
        number = self._numbers.setdefault((call.source.file, call.end), len(self._numbers) + 1)
        chunk, offset = divmod(number * _SLOT.size, _CHUNK_BYTES)
        if chunk == len(self._chunks):
            self._add_chunk()
        return ctypes.addressof(ctypes.c_char.from_buffer(self._chunks[chunk], offset))

    def noting_names(self, name_of: Callable[[FileId], str]) -> Callable[[FileId], str]:
        def noted(file: FileId) -> str:
            self._files[name := name_of(file)] = file
            return name

        return noted

    def write_index(self) -> None:
        offset = self._file.seek(max(len(self._chunks) * _CHUNK_BYTES, _SLOT.size))
        pickle.dump(_Index(list(self._numbers), self._files), self._file)
        self._file.seek(0)
        self._file.write(_INDEX_OFFSET.pack(offset))
        self._file.flush()

    def _add_chunk(self) -> None:
        # Written out, since a full disk would otherwise end the program when it first touches a page.
        offset = self._file.seek(len(self._chunks) * _CHUNK_BYTES)
        self._file.write(bytes(_CHUNK_BYTES))
        self._file.flush()
        self._chunks.append(mmap.mmap(self._file.fileno(), _CHUNK_BYTES, offset=offset))


def read_record(file: BinaryIO) -> RunRecord | None:
    """None if the program never started."""
    data = file.read()
    offset = _INDEX_OFFSET.unpack_from(data)[0] if data else 0
    if not offset:
        return None
    index: _Index = pickle.loads(data[offset:])
    return RunRecord(list(_prints(data, index)), index.files)


def _prints(data: bytes, index: _Index) -> Iterator[Printed]:
    for number, (file, end) in enumerate(index.calls, 1):
        state, *excerpts = _SLOT.unpack_from(data, number * _SLOT.size)
        times, valid = divmod(state, 2)
        length, text = excerpts[2:] if valid else excerpts[:2]
        if times:
            # The cut may fall inside a character.
            yield Printed(file, end, times, text[:length].decode(errors="ignore"), length == _EXCERPT_BYTES)
