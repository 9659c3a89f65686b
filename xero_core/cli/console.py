"""The command's two output streams and its exit status."""

import errno
import os
import sys
from _thread import RLock
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

_STANDARD_ERROR_HANDLE = -12
_OBEYS_ESCAPES = 5
"""ENABLE_VIRTUAL_TERMINAL_PROCESSING, and ENABLE_PROCESSED_OUTPUT, which that needs."""

_status_width = 0
_status_lock = RLock()


class Status(IntEnum):
    SUCCESS = 0
    FAILURE = 1
    WRONG_CALL = 2
    CLOSED_PIPE = 141
    """What a shell reports for a program that SIGPIPE ends."""
    CONTROL_C_EXIT = -0x3FFF_FEC6
    """0xC000013A, the status of a process that Ctrl+C ends on Windows."""


class CommandError(Exception):
    """Ends the command with a message."""

    def __init__(self, message: str, status: Status = Status.FAILURE) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def writing(path: os.PathLike[str]) -> Iterator[None]:
    """Report any `OSError` in the block as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise CommandError(f"cannot write `{path}`: {(error.strerror or str(error)).lower()}") from error


def prepare_streams() -> None:
    """Make the streams UTF-8 with LF. One that was closed, as by `>&-`, becomes one that leads nowhere."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        getattr(sys, name).reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    # Under PYTHONUNBUFFERED, argparse would meet a failure to write itself, and hide it.
    sys.stdout.reconfigure(write_through=False)  # type: ignore[union-attr]


@contextmanager
def standard_output() -> Iterator[None]:
    """Flush standard output after the block, since the process ends without flushing, and report any failure."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        _raise_if_pipe_closed(error)
        raise CommandError(f"cannot write to standard output: {str(error.strerror).lower()}") from error


def show(text: str) -> None:
    """Write a result to standard output."""
    with standard_output():
        print(text.removesuffix("\n"))


def tell(text: str) -> None:
    """Write anything else, to standard error. If that is full there is nobody to tell, and the work goes on."""
    try:
        with _status_lock:
            set_status_line("")
            print(text.removesuffix("\n"), file=sys.stderr, flush=True)
    except OSError as error:
        _raise_if_pipe_closed(error)


def set_status_line(text: str) -> None:
    """Replace the terminal's last line, from any thread. An old console would print an escape sequence."""
    global _status_width
    with _status_lock, suppress(OSError):
        if text or _status_width:
            # A line that wraps could not be erased.
            text = text[: (os.get_terminal_size(2).columns or 80) - 1]
            print(f"\r{text:{_status_width}}\r", end="", file=sys.stderr, flush=True)
            _status_width = len(text)


def _raise_if_pipe_closed(error: OSError) -> None:
    """Raise `BrokenPipeError` if the pipe is closed, which Windows reports as an invalid argument."""
    if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
        raise BrokenPipeError from error


def complain(message: str) -> None:
    tell(f"\x1b[1;31merror\x1b[0m: {message}" if wants_colour() else f"error: {message}")


def wants_colour() -> bool:
    return os.isatty(2) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb" and _enable_colour()


def _enable_colour() -> bool:
    """Have a Windows console obey escape sequences. False for `NUL`, which passes for a terminal but refuses."""
    if sys.platform == "win32":
        from ctypes import WinDLL, byref, wintypes

        kernel32, mode = WinDLL("kernel32"), wintypes.DWORD()
        kernel32.GetStdHandle.restype = wintypes.HANDLE
        handle = wintypes.HANDLE(kernel32.GetStdHandle(_STANDARD_ERROR_HANDLE))
        kernel32.GetConsoleMode(handle, byref(mode))
        return bool(kernel32.SetConsoleMode(handle, mode.value | _OBEYS_ESCAPES))
    return True
