"""Schedules garbage collection: a quick one after a message, and a full one only while the user pauses."""

import asyncio
import gc

_PAUSE_SECONDS = 2.0
_OBJECTS_IN_A_SMALL_COLLECTION = 10_000
_OBJECTS_WORTH_A_PAUSE = 50_000
_OBJECTS_THAT_CANNOT_WAIT = 6_000_000
"""A full collection runs at once past this, which opening 100,000 lines and renaming in them stays below."""


class Collector:
    """Replaces Python's own schedule, which would walk a newly opened file three times during the next keys."""

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._unexamined = 0
        gc.set_threshold(_OBJECTS_THAT_CANNOT_WAIT, 1, 1)

    def after_message(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        young = gc.get_count()[0]
        if young > _OBJECTS_IN_A_SMALL_COLLECTION:
            is_bulk = young > _OBJECTS_WORTH_A_PAUSE
            self._unexamined += young if is_bulk else young - gc.collect(0)
            # This pair makes every object old without looking at any.
            gc.freeze()
            gc.unfreeze()
        if self._unexamined > _OBJECTS_THAT_CANNOT_WAIT:
            self._collect_all()
        elif self._unexamined > _OBJECTS_WORTH_A_PAUSE:
            self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._collect_all)

    def _collect_all(self) -> None:
        self._unexamined = 0
        gc.collect()
