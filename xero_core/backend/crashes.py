"""Tells from a process's exit status whether it crashed, and how."""

import signal
from typing import NamedTuple

_SIGNAL_STATUS_BASE = 128
_WINDOWS_ERRORS = range(0xC000_0000, 0xC100_0000)
_WINDOWS_CAUSES = {
    0xC000_0005: ("access violation", 11),
    0xC000_001D: ("illegal instruction", 4),
    0xC000_0094: ("division by zero", 8),
    0xC000_0095: ("integer overflow", 8),
    0xC000_00FD: ("stack overflow", 11),
    0xC000_013A: ("Ctrl+C", 2),
    0xC000_0374: ("heap corruption", 6),
    0xC000_0409: ("aborted", 6),
}
"""The commonest exceptions, each with the POSIX signal that has the same cause."""


class Crash(NamedTuple):
    description: str
    """The rest of a sentence that starts with "the program"."""
    shell_status: int
    """What a POSIX shell would report."""


def end_in_words(status: int) -> str:
    """How a process ended, as the rest of a sentence that starts with its name."""
    return crash.description if (crash := crash_of(status)) else f"ended with status {status}"


def crash_of(status: int) -> Crash | None:
    """The crash that a `returncode` of Python's stands for. None for an ordinary exit."""
    if status < 0:
        return Crash(f"was ended by signal {-status} ({signal.strsignal(-status)})", _SIGNAL_STATUS_BASE - status)
    if status in _WINDOWS_ERRORS:
        cause, number = _WINDOWS_CAUSES.get(status, ("a crash", 6))
        return Crash(f"was ended by exception 0x{status:X} ({cause})", _SIGNAL_STATUS_BASE + number)
    return None
