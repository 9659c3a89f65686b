"""Collects garbage while the user pauses. Left to itself, Python would walk a newly opened file at the next key."""

import asyncio
import gc

_PAUSE_SECONDS = 2.0
_OBJECTS_WORTH_A_PAUSE = 50_000
_OBJECTS_THAT_CANNOT_WAIT = 2_000_000


class Collector:
    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        gc.set_threshold(_OBJECTS_THAT_CANNOT_WAIT, 1, 1)

    def postpone(self) -> None:
        """Call after each message."""
        if self._timer is not None:
            self._timer.cancel()
        if gc.get_count()[0] > _OBJECTS_WORTH_A_PAUSE:
            self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, gc.collect)
