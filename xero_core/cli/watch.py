"""What `--watch` is for any command: a round of work, and another after each save, until Ctrl+C.

A change is found by looking at the files. The system's events only prompt a look, since they miss network drives and
folders that are shared with a container.
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from xero_core.cli.console import tell, wants_colour
from xero_core.cli.folder_events import FolderEvents
from xero_core.workspace import DiskSnapshot

_SHORTEST_PAUSE = 0.02
_PAUSE_WITH_EVENTS = 0.5
_LONGEST_PAUSE = 2.0
_PAUSE_PER_LOOK = 100
"""A pause is this many times as long as the look before it, so that watching takes little of a core."""
_QUIET_SECONDS = 0.003
_MOST_SECONDS_OF_A_SAVE = 0.5


class Changes:
    """Tells whether the files that a round has read are no longer the same."""

    def __init__(self, snapshots: Sequence[DiskSnapshot], *other_looks: Callable[[], bool]) -> None:
        """Each of `other_looks` tells whether something else has changed."""
        self._snapshots = snapshots
        self._looks = [_Look(look) for look in (*[snapshot.is_outdated for snapshot in snapshots], *other_looks)]
        self._have_come = False

    def folders(self) -> set[Path]:
        return {folder for snapshot in self._snapshots for folder in snapshot.folders()}

    def have_come(self, least_pause: float = 0.0) -> bool:
        """It may be asked at any rate. The answer is no until it is time for another look."""
        self._have_come = self._have_come or any(look.finds_change(least_pause) for look in self._looks)
        return self._have_come

    def look_soon(self) -> None:
        for look in self._looks:
            look.is_prompted = True

    def wait_for_end_of_save(self) -> None:
        """An editor may empty a file or move it away, and only then write the new text, in several pieces."""
        deadline = time.monotonic() + _MOST_SECONDS_OF_A_SAVE
        while time.monotonic() < deadline:
            time.sleep(_QUIET_SECONDS)
            if not any([snapshot.is_being_saved() for snapshot in self._snapshots]):  # noqa: C419
                return


class _Look:
    def __init__(self, has_changed: Callable[[], bool]) -> None:
        self.is_prompted = False
        self._has_changed = has_changed
        self._last_start = self._last_seconds = self._pause = 0.0

    def finds_change(self, least_pause: float) -> bool:
        start = time.perf_counter()
        # A program that writes a log beside its source prompts looks all the time.
        if start - self._last_start < (self._pause / 5 if self.is_prompted else max(self._pause, least_pause)):
            return False
        has_changed = self._has_changed()
        seconds = time.perf_counter() - start
        # One slow look says only that the machine was busy.
        self._pause = min(_PAUSE_PER_LOOK * min(seconds, self._last_seconds), _LONGEST_PAUSE)
        self.is_prompted, self._last_start, self._last_seconds = False, start, seconds
        return has_changed


def watch(do_round: Callable[[], Changes], while_waiting: Callable[[], None] = lambda: None) -> NoReturn:
    """`while_waiting` is called often just after a round, and later at least twice a second."""
    events = FolderEvents()
    while True:
        changes = do_round()
        _wait_for(changes, events, while_waiting)
        changes.wait_for_end_of_save()


def _wait_for(changes: Changes, events: FolderEvents, while_waiting: Callable[[], None]) -> None:
    usual_pause = _PAUSE_WITH_EVENTS if events.add(changes.folders()) else _SHORTEST_PAUSE
    has_event, pause = True, _SHORTEST_PAUSE
    while True:
        if has_event:
            changes.look_soon()
            pause = _SHORTEST_PAUSE
        if changes.have_come(usual_pause):
            return
        while_waiting()
        if has_event:
            # A flood of events is taken in batches.
            time.sleep(_QUIET_SECONDS)
        has_event, pause = events.wait(pause), min(1.1 * pause, usual_pause)


def announce(text: str) -> None:
    """Write a line of the watch's own, which stands apart from diagnostics and from a program's output."""
    tell(f"\x1b[2mwatch: {text}\x1b[0m" if wants_colour() else f"watch: {text}")
