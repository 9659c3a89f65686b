"""What `--watch` is for any command: a round of work, and another after each save, until Ctrl+C.

It looks at the files again and again, since notifications miss network drives and folders shared with a container.
"""

import time
from collections.abc import Callable, Sequence
from typing import NoReturn

from xero_core.cli.console import tell, wants_colour
from xero_core.workspace import DiskSnapshot

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.02, 2.0
_PAUSE_PER_LOOK = 100
"""A pause is this many times as long as the look before it, so that watching takes little of a core."""
_QUIET_SECONDS = 0.005
_MOST_SECONDS_OF_A_SAVE = 0.5


class Changes:
    """Tells whether the files that a round has read are no longer the same. It may be asked at any rate."""

    def __init__(self, snapshots: Sequence[DiskSnapshot], *other_looks: Callable[[], bool]) -> None:
        """Each of `other_looks` tells whether something else has changed."""
        self._snapshots = snapshots
        self._looks = [_Look(look) for look in (*[snapshot.is_outdated for snapshot in snapshots], *other_looks)]
        self._have_come = False

    def have_come(self) -> bool:
        self._have_come = self._have_come or any(look.finds_change() for look in self._looks)
        return self._have_come

    def wait_for_end_of_save(self) -> None:
        """An editor may empty a file or move it away, and only then write the new text, in several pieces."""
        deadline = time.monotonic() + _MOST_SECONDS_OF_A_SAVE
        while time.monotonic() < deadline:
            time.sleep(_QUIET_SECONDS)
            if not any([snapshot.is_being_saved() for snapshot in self._snapshots]):  # noqa: C419
                return


class _Look:
    def __init__(self, has_changed: Callable[[], bool]) -> None:
        self._has_changed = has_changed
        self._due = 0.0
        self._last_seconds = 0.0

    def finds_change(self) -> bool:
        if (start := time.perf_counter()) < self._due:
            return False
        has_changed = self._has_changed()
        seconds = time.perf_counter() - start
        # One slow look says only that the machine was busy.
        self._due = start + min(_PAUSE_PER_LOOK * min(seconds, self._last_seconds), _LONGEST_PAUSE)
        self._last_seconds = seconds
        return has_changed


def watch(do_round: Callable[[], Changes], while_waiting: Callable[[], None] = lambda: None) -> NoReturn:
    while True:
        changes = do_round()
        while not changes.have_come():
            while_waiting()
            time.sleep(_SHORTEST_PAUSE)
        changes.wait_for_end_of_save()


def announce(text: str) -> None:
    """Write a line of the watch's own, which stands apart from diagnostics and from a program's output."""
    tell(f"\x1b[2m[watch] {text}\x1b[0m" if wants_colour() else f"[watch] {text}")
