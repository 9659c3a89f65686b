"""The facts of a run, as data: what it printed where, and its fault or its compile errors.

They travel in a file that the program has mapped into memory, so they survive any end, and no output can imitate them.

    with RecordFile() as file:
        await (await workers.start_run(RunRequest(..., record=file.path), on_output)).wait()
        record = file.read()

The file's first chunk holds the offset of the index, and then the fault, as `codegen/runtime/fault_record.ll` lays it
out. Further chunks hold the slots of `codegen/runtime/recording.ll`, and after those any counts of statements.
Last comes the index, a pickled `_Index`.
"""

from __future__ import annotations

import ctypes
import mmap
import os
import pickle
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from xero_core.backend.image import Counters, Image
from xero_core.diagnostics.codes import Code, Fault
from xero_core.diagnostics.rendering import display_name, printable
from xero_core.source import FileId, Span

if TYPE_CHECKING:
    from xero_core.diagnostics.record import Diagnostic

_CHUNK_BYTES = 1 << 16
_INDEX_OFFSET = struct.Struct("=Q")
_CALL = struct.Struct("=Q 1016s")
_FAULT = struct.Struct(f"=5Q 64s {16 * _CALL.size}s 32768s Q")
FAULT_RECORD_BYTES = _FAULT.size
_POSITION_BITS = 25
_EXCERPT_BYTES = 240
_SLOT = struct.Struct(f"=Q Q{_EXCERPT_BYTES}s Q{_EXCERPT_BYTES}s 8x")
_COUNT = struct.Struct("=Q")

LineCounts = dict[FileId, dict[int, int]]
"""For each line on which a statement starts, from 1, how often the first of them ran."""


class Place(NamedTuple):
    file: FileId
    name: str
    """The file as the report on standard error spells it."""
    line: int
    column: int
    """In code points. Lines and columns count from 1."""

    @property
    def shown(self) -> str:
        return f"{self.name}:{self.line}:{self.column}"


class Call(NamedTuple):
    function: str
    place: Place | None
    """Where it was called. None for `main`, which nothing in the program calls."""


class FaultRecord(NamedTuple):
    code: Fault
    message: str
    """Its first 32 KiB."""
    place: Place | None
    """None if that is unknown, as for a stack overflow in optimised code."""
    calls: list[Call]
    """Innermost first. Code compiled with `-O2` has none."""
    omitted_calls: int
    """How many calls of a long list are left out after the tenth."""
    borrow: Place | None = None
    """For a change of something borrowed, where the borrow began."""


class ErrorRecord(NamedTuple):
    """A compile error that kept the program from starting."""

    code: Code
    message: str
    place: Place
    notes: list[tuple[str, Place]]


class Printed(NamedTuple):
    """A `print` that ran."""

    file: FileId
    end: int
    """The offset just after the call."""
    times: int
    text: str
    """What it wrote the last time."""
    is_cut: bool


class RunRecord(NamedTuple):
    prints: list[Printed]
    fault: FaultRecord | None
    errors: list[ErrorRecord]
    line_counts: LineCounts


class _Index(NamedTuple):
    prints: list[tuple[FileId, int]]
    """The file and end of the call that each slot belongs to."""
    files: list[tuple[FileId, str]]
    """The files that sites number, each with its name."""
    errors: list[ErrorRecord]
    counters: Counters
    counts_offset: int


class RecordFile:
    """The side that asks for a run: a temporary file, removed on leaving. Raises `OSError` if none can be made."""

    def __init__(self) -> None:
        # Imported here, since it would add to the start of every process that runs tests.
        from tempfile import NamedTemporaryFile

        self._file = NamedTemporaryFile("rb", buffering=0, prefix="xero-run-")  # noqa: SIM115
        self._index: _Index | None = None
        self.path = Path(self._file.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        # The worker may have unlinked it.
        with suppress(OSError):
            self._file.close()

    def read(self) -> RunRecord | None:
        """What has been recorded so far. None if compiling came to no end."""
        self._file.seek(0)
        data = self._file.read()
        offset = _INDEX_OFFSET.unpack_from(data)[0] if data else 0
        if not offset:
            return None
        index = self._index = self._index or pickle.loads(data[offset:])
        return RunRecord(list(_prints(data, index)), _fault(data, index), index.errors, _line_counts(data, index))

    def read_fault(self) -> FaultRecord | None:
        """The same as the `fault` of `read`, at a cost that does not grow with the program."""
        if self._index is None:
            self.read()
        self._file.seek(0)
        return self._index and _fault(self._file.read(_CHUNK_BYTES), self._index)


class Recorder:
    """The worker's side. It must be kept for as long as the program runs."""

    def __init__(self, path: Path) -> None:
        # The server has the file open too. It goes when both have closed it, even if they are killed.
        if sys.platform == "win32":
            self._file = os.fdopen(os.open(path, os.O_RDWR | os.O_BINARY | os.O_TEMPORARY), "r+b")
        else:
            self._file = path.open("r+b")
            with suppress(OSError):
                path.unlink()
        self._chunks: list[mmap.mmap] = []
        self._slot_numbers: dict[tuple[FileId, int], int] = {}
        self._files: list[tuple[FileId, str]] = []
        self._counters, self._counts_offset = Counters(), 0
        self._size = 0

    def addresses(self, image: Image) -> dict[str, int]:
        """Where the program is to record its fault and each print. A function's specialisations share its slots."""
        self._files = list(image.files)
        slots = {}
        for symbol, file, end in image.print_slots:
            number = self._slot_numbers.setdefault((file, end), len(self._slot_numbers))
            slots[symbol] = self._address(_slot_offset(number))
        return {"xero.fault_record": self._address(_INDEX_OFFSET.size), **slots, **self._count_tables(image.counters)}

    def forget_fault(self) -> None:
        _COUNT.pack_into(self._chunks[0], _INDEX_OFFSET.size, 0)

    def write_index(self, errors: Sequence[ErrorRecord] = ()) -> None:
        """Ends compiling: from now on the record can be read."""
        offset = self._file.seek(max(self._size, _CHUNK_BYTES))
        pickle.dump(
            _Index(list(self._slot_numbers), self._files, list(errors), self._counters, self._counts_offset), self._file
        )
        self._file.seek(0)
        self._file.write(_INDEX_OFFSET.pack(offset))
        self._file.flush()

    def _address(self, offset: int) -> int:
        chunk, within = divmod(offset, _CHUNK_BYTES)
        while chunk >= len(self._chunks):
            self._chunks.append(self._extended(_CHUNK_BYTES))
        return ctypes.addressof(ctypes.c_char.from_buffer(self._chunks[chunk], within))

    def _count_tables(self, counters: Counters) -> dict[str, int]:
        self._counters, self._counts_offset = counters, self._size
        if not counters.lines:
            return {}
        self._counts = self._extended(len(counters.lines) * _COUNT.size)
        address, tables = ctypes.addressof(ctypes.c_char.from_buffer(self._counts)), {}
        for symbol, length in counters.tables:
            tables[symbol], address = address, address + length * _COUNT.size
        return tables

    def _extended(self, size: int) -> mmap.mmap:
        # The zeros are written out, since a full disk would otherwise end the program when it first touches a page.
        offset = self._file.seek(self._size)
        self._size += self._file.write(bytes(size))
        self._file.flush()
        return mmap.mmap(self._file.fileno(), size, offset=offset)


def _slot_offset(number: int) -> int:
    return _CHUNK_BYTES + number * _SLOT.size


def error_record(error: Diagnostic) -> ErrorRecord:
    notes = [(note.message, place_of(note.span)) for note in error.related]
    return ErrorRecord(error.code, error.message, place_of(error.span), notes)


def place_of(span: Span) -> Place:
    line, column = span.source.line_and_column(span.start)
    return Place(span.source.file, printable(display_name(span.source.file)), line + 1, column + 1)


def _prints(data: bytes, index: _Index) -> Iterator[Printed]:
    for number, (file, end) in enumerate(index.prints):
        state, *excerpts = _SLOT.unpack_from(data, _slot_offset(number))
        times, valid = divmod(state, 2)
        length, text = excerpts[2:] if valid else excerpts[:2]
        if times:
            # The cut may fall inside a character.
            yield Printed(file, end, times, text[:length].decode(errors="ignore"), length == _EXCERPT_BYTES)


def _line_counts(data: bytes, index: _Index) -> LineCounts:
    counts = {file: dict.fromkeys(lines, 0) for file, lines in index.counters.all_lines.items()}
    for number, counted in enumerate(index.counters.lines):
        if counted:
            file, line = counted
            counts[file][line] += _COUNT.unpack_from(data, index.counts_offset + number * _COUNT.size)[0]
    return counts


def _fault(data: bytes, index: _Index) -> FaultRecord | None:
    return fault_in(data[_INDEX_OFFSET.size : _CHUNK_BYTES], index.files)


def fault_in(record: bytes, files: Sequence[tuple[FileId, str]]) -> FaultRecord | None:
    def place(position: int) -> Place | None:
        """See `xero.position_of` in `codegen/runtime/sites.ll`."""
        above_column, column = divmod(position, 1 << _POSITION_BITS)
        file, line = divmod(above_column, 1 << _POSITION_BITS)
        return Place(*files[file], line, column) if position else None

    is_whole, site, length, omitted, count, code, calls, message, borrow = _FAULT.unpack_from(record)
    if not is_whole:
        return None
    listed = [Call(_c_string(name), place(site)) for site, name in _CALL.iter_unpack(calls[: count * _CALL.size])]
    text = message[:length].decode(errors="ignore")
    return FaultRecord(Fault(_c_string(code)), text, place(site), listed, omitted, place(borrow))


def _c_string(field: bytes) -> str:
    return field.partition(b"\0")[0].decode(errors="ignore")
