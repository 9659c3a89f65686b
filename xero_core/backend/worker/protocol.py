"""What the server and a worker say to each other.

A message is a length and a pickle. Requests arrive on the worker's standard input. A `Question` is answered on
standard output, and more may follow. A `RunRequest` is the last message: from then on the three standard streams and
the exit status are the program's.
"""

import pickle
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from xero_core.backend.listing.results import Listing, Note
from xero_core.mir.costly_copies import CostlyCopy
from xero_core.source import FileId

HEADER = struct.Struct("<Q")


class RunRequest(NamedTuple):
    file: FileId
    buffers: Mapping[FileId, str]
    """The text of every open document, which overrides the disk."""
    arguments: tuple[str, ...] = ()
    optimize: bool | None = None
    """None leaves it to the project's profile, or to the size of the program."""
    record: Path | None = None
    """The path of a `RecordFile`, which is to receive what each `print` wrote, and the fault or the compile errors."""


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


Question = EmitRequest | CopiesRequest | NotesRequest
Answer = Listing | list[CostlyCopy] | list[Note]


def encode(message: RunRequest | Question | Answer | Refusal) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body
