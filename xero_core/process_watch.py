"""Ending a process, and noticing its end. The end of input does not show that while a child of it holds a pipe."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from subprocess import Popen

_POLL_SECONDS = 0.2


def watch_process(process_id: int, on_end: Callable[[], None], *, is_parent: bool = False) -> None:
    """Call `on_end` from another thread once the process has ended, even while ctypes runs native code on this one.

    If the process is not there at the start, a parent has ended already. Any other is taken to be in another
    container or on another machine, and `on_end` is never called.
    """

    def watch() -> None:
        if _wait_for_end(process_id, is_parent) or is_parent:
            on_end()

    threading.Thread(target=watch, daemon=True).start()


def end_children_with_this_process() -> None:
    """On Windows, put this process in a job that ends with it. Elsewhere its parent ends its process group."""
    if sys.platform == "win32":
        from ctypes import WinDLL, c_uint32, c_void_p, sizeof

        kernel32, limits = WinDLL("kernel32"), (c_uint32 * 36)()
        kernel32.CreateJobObjectW.restype = c_void_p
        job = c_void_p(kernel32.CreateJobObjectW(None, None))
        # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, in the `LimitFlags` of JobObjectExtendedLimitInformation.
        limits[4] = 0x2000
        kernel32.SetInformationJobObject(job, 9, limits, sizeof(limits))
        kernel32.AssignProcessToJobObject(job, c_void_p(-1))


def kill_with_children(process: Popen[bytes]) -> None:
    """For one that leads its own session. On Windows, its job from `end_children_with_this_process` ends the rest."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def exit_with_children() -> NoReturn:
    """As `kill_with_children`, for this process itself."""
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _wait_for_end(process_id: int, is_parent: bool) -> bool:
    """Gives False at once if there is no such process."""
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        except OSError:
            return False
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
        return True
    else:  # noqa: RET505

        def is_running() -> bool:
            # An ended process takes signals until it is reaped, but its children get a new parent at once.
            if is_parent:
                return os.getppid() == process_id
            try:
                os.kill(process_id, 0)
            except (OSError, OverflowError) as error:
                return isinstance(error, PermissionError)
            return True

        was_running = is_running()
        while was_running and is_running():
            time.sleep(_POLL_SECONDS)
        return was_running
