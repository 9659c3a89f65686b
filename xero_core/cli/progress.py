"""Shows that long work goes on: on a terminal, as one line on standard error that is erased at the end."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from xero_core.cli.console import set_status_line, tell

if TYPE_CHECKING:
    from threading import Event

_SECONDS_BEFORE_LINE = 1.0
_SECONDS_BETWEEN_REDRAWS = 0.2
_SECONDS_BEFORE_NOTICE = 2.0
_SECONDS_BETWEEN_NOTICES = 10.0


class Progress:
    """What the work is doing. Another thread shows it."""

    def __init__(self, activity: str) -> None:
        self.begin(activity)

    def begin(self, activity: str) -> None:
        """`activity` is in ASCII, where a character is a column."""
        self._activity = self.text = activity

    def advance(self, done: int, total: int) -> None:
        self.text = f"{self._activity}: {100 * done // total}%"


@contextmanager
def showing_progress(activity: str, notice: str | None = None) -> Iterator[Progress]:
    """Where standard error is no terminal, nothing is shown, unless there is a `notice` to explain the wait."""
    progress = Progress(activity)
    is_terminal = os.isatty(2) and os.environ.get("TERM") != "dumb"
    if not is_terminal and notice is None:
        yield progress
        return

    # Imported here, since a run from the cache may need no thread at all.
    import threading

    is_over, start = threading.Event(), time.monotonic()

    def report() -> None:
        with suppress(BrokenPipeError):
            if is_terminal:
                _keep_line(progress, notice, start, is_over)
            elif notice:
                _give_notices(progress, notice, start, is_over)

    reporter = threading.Thread(target=report, daemon=True)
    # Under a tight limit on memory or processes there may be no further thread.
    with suppress(RuntimeError):
        reporter.start()
    try:
        yield progress
    finally:
        is_over.set()
        if reporter.is_alive():
            reporter.join()


def _keep_line(progress: Progress, notice: str | None, start: float, is_over: Event) -> None:
    pause = _SECONDS_BEFORE_LINE
    while not is_over.wait(pause):
        set_status_line(f"{notice or progress.text} ({time.monotonic() - start:.0f} s)")
        pause = _SECONDS_BETWEEN_REDRAWS
    set_status_line("")


def _give_notices(progress: Progress, notice: str, start: float, is_over: Event) -> None:
    if not is_over.wait(_SECONDS_BEFORE_NOTICE):
        tell(notice)
    while not is_over.wait(_SECONDS_BETWEEN_NOTICES):
        tell(f"still {progress.text}, after {time.monotonic() - start:.0f} s")
