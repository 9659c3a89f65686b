"""Failures, and the words in which the command and the worker report them."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from xero_core.lack_of_memory import OUT_OF_MEMORY, is_lack_of_memory
from xero_core.target import UnknownTarget

if TYPE_CHECKING:
    from xero_core.diagnostics.record import Diagnostic


class BackendError(Exception):
    """A correct program could not be linked or loaded. The message is for the user."""


class CompileErrors(Exception):
    def __init__(self, errors: Sequence[Diagnostic]) -> None:
        self.errors = errors


def describe_failure(error: Exception) -> str:
    """The message that the user gets for `error`, in place of a traceback."""
    if is_lack_of_memory(error):
        return OUT_OF_MEMORY
    from xero_core.workspace import UnreadableFile

    if isinstance(error, BackendError | UnknownTarget | UnreadableFile):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"`{error.filename}`: {error.strerror.lower()}" if error.filename else error.strerror.lower()
    if isinstance(error, UnicodeEncodeError) and error.encoding == sys.getfilesystemencoding() != "utf-8":
        return f"the locale's encoding, {error.encoding}, cannot spell `{error.object}`; set PYTHONUTF8=1"
    # Imported here because only a bug needs it.
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return f"internal error, a bug in the compiler: {type(error).__name__} at {place}: {error}"
