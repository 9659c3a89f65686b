"""The command's two output streams and its exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum


class Status(IntEnum):
    SUCCESS = 0
    FAILURE = 1
    WRONG_CALL = 2
    CLOSED_PIPE = 141
    """What a shell reports for a program that SIGPIPE ends."""


class CommandError(Exception):
    """Ends the command with a message."""

    def __init__(self, message: str, status: Status = Status.FAILURE) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def writing(path: os.PathLike[str]) -> Iterator[None]:
    """Blames `path` for whatever the system refuses meanwhile."""
    try:
        yield
    except OSError as error:
        raise CommandError(f"cannot write `{path}`: {(error.strerror or str(error)).lower()}") from error


def prepare_streams() -> None:
    """UTF-8 whatever the locale. A stream that was closed, as by `>&-`, becomes one that leads nowhere."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        getattr(sys, name).reconfigure(encoding="utf-8", errors="surrogateescape")
    # Under PYTHONUNBUFFERED, argparse would meet a failure to write itself, and hide it.
    sys.stdout.reconfigure(write_through=False)  # type: ignore[union-attr]


@contextmanager
def standard_output() -> Iterator[None]:
    """What is written meanwhile goes out at once, since the process ends without flushing."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot write to standard output: {str(error.strerror).lower()}") from error


def show(text: str) -> None:
    """Write a result to standard output."""
    with standard_output():
        print(text.removesuffix("\n"))


def tell(text: str) -> None:
    """Write anything else, to standard error. If that is full there is nobody to tell, and the work goes on."""
    try:
        print(text.removesuffix("\n"), file=sys.stderr, flush=True)
    except BrokenPipeError:
        raise
    except OSError:
        pass


def complain(message: str) -> None:
    tell(f"\x1b[1;31merror\x1b[0m: {message}" if wants_colour() else f"error: {message}")


def wants_colour() -> bool:
    return os.isatty(2) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
