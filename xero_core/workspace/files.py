"""Reading one file as text."""

import codecs
import re
from collections.abc import Collection
from pathlib import Path

from xero_core import disk
from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic
from xero_core.diagnostics.rendering import display_name, printable
from xero_core.disk import PACKAGE_FILE as PACKAGE_FILE
from xero_core.disk import PROJECT_FILE as PROJECT_FILE
from xero_core.disk import SIZE_LIMIT as SIZE_LIMIT
from xero_core.disk import SOURCE_SUFFIX as SOURCE_SUFFIX
from xero_core.source import FileId, Source, Span

BUILTINS_PATH = Path(__file__).resolve().parent.parent / "lib" / "builtins.xe"
LIBRARY_PATH = BUILTINS_PATH.with_name("xero")

_UNMARKED_UTF16 = re.compile(rb"([^\0]\0){2}|(\0[^\0]){2}")
"""Matches UTF-16 without a byte order mark, which would pass for UTF-8 with a NUL beside each character."""
_ASCII_NAME = re.compile(rb"[A-Za-z_@][\w@]*")


class UnreadableFile(Exception):
    """A file that gives no usable text. `diagnostic` says why, placed in whatever text could be made out."""

    def __init__(self, file: FileId, reason: str, diagnostic: Diagnostic | None = None) -> None:
        super().__init__(f"cannot read {printable(display_name(file))}: {reason}")
        self.was_opened = diagnostic is not None
        self.diagnostic = diagnostic or Diagnostic(
            Code.INVALID_ENCODING, Severity.ERROR, Span(Source(file, ""), 0, 0), f"this file cannot be read: {reason}"
        )


def read_source(path: Path) -> Source:
    try:
        data = disk.first_bytes(path)
    except OSError as error:
        raise UnreadableFile(path, (error.strerror or str(error)).lower()) from error
    return decode_source(path, data)


def decode_source(file: FileId, data: bytes) -> Source:
    """The text of a UTF-8 file, without its BOM and with its own line ends."""
    if len(data) > SIZE_LIMIT:
        raise _too_large(file)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or _UNMARKED_UTF16.match(data):
        raise _not_utf8(Source(file, data.decode("utf-16", errors="replace")), 0, "it looks like UTF-16")
    try:
        return Source(file, data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        before, after = error.object[: error.start].decode(), error.object[error.start :]
        # What follows a NUL is binary data, in which there is nothing to make out.
        legible = Source(file, before + after.partition(b"\0")[0].decode(errors="replace"))
        raise _not_utf8(legible, len(before), f"the byte 0x{after[0]:02X} is not valid here") from error


def require_size_within_limit(source: Source) -> None:
    """Raise `UnreadableFile` if a buffer is larger than a file may be."""
    if len(source.text) > SIZE_LIMIT // 4 and len(source.text.encode(errors="replace")) > SIZE_LIMIT:
        raise _too_large(source.file)


def may_mention(path: Path, names: Collection[str]) -> bool:
    """Whether a file that cannot be decoded may hold one of `names`, whichever encoding it is in."""
    try:
        data = disk.first_bytes(path)
    except OSError:
        return True
    if len(data) > SIZE_LIMIT or not all(map(str.isascii, names)):
        return True
    # Without its NULs, UTF-16 spells an ASCII name as the other encodings do.
    return not {name.encode() for name in names}.isdisjoint(_ASCII_NAME.findall(data.replace(b"\0", b"")))


def may_hold_natives(file: FileId) -> bool:
    """Whether `file` is of the bundled library, or of a package `xero`, which may have begun as a copy of it."""
    return isinstance(file, Path) and (
        real_path(file) == BUILTINS_PATH
        or any(folder.name == LIBRARY_PATH.name and disk.is_file(folder / PACKAGE_FILE) for folder in file.parents)
    )


def locate(file: Path) -> Path:
    """The path with the links among its folders resolved. A link to a file stays, since it names a module."""
    return real_path(file.parent) / file.name


def real_path(path: Path) -> Path:
    return Path(disk.resolved(path))


def _too_large(file: FileId) -> UnreadableFile:
    reason = f"the file is larger than {SIZE_LIMIT >> 20} MiB"
    span = Span(Source(file, ""), 0, 0)
    diagnostic = Diagnostic(Code.LIMIT_EXCEEDED, Severity.ERROR, span, reason, help="split it into modules")
    return UnreadableFile(file, reason, diagnostic)


def _not_utf8(source: Source, offset: int, label: str) -> UnreadableFile:
    reason = "the file is not UTF-8; save it as UTF-8"
    diagnostic = Diagnostic(Code.INVALID_ENCODING, Severity.ERROR, Span(source, offset, offset + 1), reason, label)
    return UnreadableFile(source.file, reason, diagnostic)
