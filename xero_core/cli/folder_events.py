"""Wakes a watching command as soon as something happens in some folders. Only Linux has this.

On Windows, a handle on a folder would keep other programs from renaming the folders above it.
"""

import ctypes
import os
import select
import sys
import time
from collections.abc import Iterable
from pathlib import Path

_CHANGES = 0xFCE
"""The inotify events for writing, changing, moving, making and deleting a file, or the folder itself."""


class FolderEvents:
    def __init__(self) -> None:
        self._descriptor = -1
        if sys.platform == "linux":
            self._c_library = ctypes.CDLL(None)
            self._descriptor = self._c_library.inotify_init1(os.O_CLOEXEC)

    def add(self, folders: Iterable[Path]) -> bool:
        """Tells whether the system will report on all those that exist. It has a limit for each user."""
        if sys.platform == "linux" and self._descriptor >= 0:
            names = [os.fsencode(folder) for folder in folders if os.path.isdir(folder)]
            answers = [self._c_library.inotify_add_watch(self._descriptor, name, _CHANGES) for name in names]
            return -1 not in answers
        return False

    def wait(self, seconds: float) -> bool:
        """Tells whether anything has happened since the last call, or within that time."""
        if self._descriptor < 0:
            time.sleep(seconds)
            return False
        return bool(select.select([self._descriptor], [], [], seconds)[0] and os.read(self._descriptor, 1 << 16))
