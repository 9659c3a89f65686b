"""What the server and its workers say to each other.

A message on a standard stream is a length and a pickle. A runner and the compiler talk over a connection: the runner
sends its `RunRequest` and gets an `Image` or a `Refusal`. Then it sends the number of each function or loop that is
hot, and gets its code.
"""

from __future__ import annotations

import os
import pickle
import struct
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from xero_core.source import FileId

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase

    from xero_core.backend.image import Image
    from xero_core.backend.listing.results import Listing, Note
    from xero_core.backend.run_record import ErrorRecord
    from xero_core.backend.testing.verdicts import Case, Report, Verdict
    from xero_core.mir.costly_copies import CostlyCopy

HEADER = struct.Struct("<Q")
ADDRESS_VARIABLE = "XERO_COMPILER_ADDRESS"


class RunRequest(NamedTuple):
    file: FileId
    buffers: Mapping[FileId, str]
    """The text of every open document, which overrides the disk."""
    arguments: tuple[str, ...] = ()
    optimize: bool | None = None
    """None leaves it to the project's profile, or else optimises what turns out to be hot."""
    record: Path | None = None
    """The path of a `RecordFile`, which is to receive what each `print` wrote, and the fault or the compile errors."""
    link: tuple[str, ...] = ()
    folder: Path | None = None
    """The program's current folder, if that is not the file's."""
    number: int = 0
    """What names this run in an `Advance`."""
    counts_lines: bool = False
    """Whether the record is to have how often each line ran."""


class SuiteRequest(NamedTuple):
    files: tuple[FileId, ...]
    """A project file stands for its modules."""
    buffers: Mapping[FileId, str]
    only: frozenset[tuple[FileId, str]] | None = None
    """Of each file that this mentions, the names of the only tests to run."""
    optimize: bool | None = None
    timeout_seconds: float = 60.0
    counts_lines: bool = False
    folder: Path | None = None
    """The current folder of all the tests. By default each has that of its project, its package or its file."""
    filter: str = ""
    link: tuple[str, ...] = ()
    number: int = 0

    @property
    def file(self) -> FileId:
        return self.files[0] if self.files else ""


class SuiteNews(NamedTuple):
    """What the compiler tells of the `SuiteRequest` with this number. A report or a refusal is the last."""

    number: int
    news: Case | Verdict | Report | Refusal


class Cancel(NamedTuple):
    number: int


class WarmUp(NamedTuple):
    """Asks the compiler to keep a process for tests started."""


class Load(NamedTuple):
    """The first request to a process that runs tests. After it, a number starts that test."""

    image: Image
    folder: Path
    record: Path
    answer_marker: bytes
    report_marker: bytes


class Ended(NamedTuple):
    """A test is over, and its process is not."""

    status: int | None
    """None if it returned."""
    seconds: float
    has_called_c: bool


class HotCodeAnswer(NamedTuple):
    code: bytes | None


class Stop(NamedTuple):
    """Asks a process to write out what its test has printed, and to end."""


class EmitRequest(NamedTuple):
    file: FileId
    buffers: Mapping[FileId, str]
    optimize: bool = False
    assembly: bool = False


class CopiesRequest(NamedTuple):
    file: FileId
    buffers: Mapping[FileId, str]


class NotesRequest(NamedTuple):
    file: FileId
    buffers: Mapping[FileId, str]


class Refusal(NamedTuple):
    """Why there is no answer: as a rule, the rendered errors."""

    message: str
    errors: Sequence[ErrorRecord] = ()


class Address(NamedTuple):
    """Where the compiler listens, and the secret by which it knows a runner."""

    name: str
    key: bytes

    def text(self) -> str:
        """A form for the environment, which cannot hold the NUL that a name may start with."""
        return f"{self.name.encode().hex()} {self.key.hex()}"

    @staticmethod
    def from_text(text: str) -> Address:
        name, key = map(bytes.fromhex, text.split())
        return Address(name.decode(), key)


class Ready(NamedTuple):
    """The compiler is listening, or the tests are loaded."""


class Advance(NamedTuple):
    """How far the compiler has got with a run."""

    number: int
    percentage: int | None
    """None once the compilation is over."""


class Outdated(NamedTuple):
    """The compiler has gone on to another run, and has no more hot code for this one."""


Question = EmitRequest | CopiesRequest | NotesRequest
Request = RunRequest | SuiteRequest | Question
Connection: TypeAlias = "_ConnectionBase[object, Any]"
"""A socket, or on Windows a pipe, between a runner and its compiler."""
Answer: TypeAlias = "Listing | list[CostlyCopy] | list[Note]"


def encode(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def receive(descriptor: int = 0) -> object:
    """The next message, by default on standard input, or None at the end."""
    try:
        (size,) = HEADER.unpack(_read_exactly(descriptor, HEADER.size))
        return pickle.loads(_read_exactly(descriptor, size))
    except EOFError:
        return None


def _read_exactly(descriptor: int, size: int) -> bytearray:
    """Reads with no buffer, since one would swallow the start of the program's input."""
    data = bytearray()
    while len(data) < size:
        chunk = os.read(descriptor, size - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return data


def new_address() -> Address:
    """One that leaves no file behind, where the system has such."""
    name = f"xero-{os.urandom(12).hex()}"
    folders = {"win32": "\\\\.\\pipe\\", "linux": "\0"}
    return Address(folders.get(sys.platform, "/tmp/") + name, os.urandom(32))
