"""Asks a worker on Windows to stop its program. There is no SIGTERM, and ending the process would lose its output."""

import sys

if sys.platform == "win32":
    import _winapi
    import ctypes
    import weakref
    from ctypes import wintypes

    _KERNEL32 = ctypes.WinDLL("kernel32")
    _KERNEL32.CreateEventW.restype = wintypes.HANDLE

    class StopEvent:
        """The server and the worker each make one with the same name, and so share it."""

        def __init__(self, name: str) -> None:
            self._handle: int = _KERNEL32.CreateEventW(None, True, False, name)
            weakref.finalize(self, _winapi.CloseHandle, self._handle)

        def set(self) -> None:
            _KERNEL32.SetEvent(wintypes.HANDLE(self._handle))

        def wait(self) -> None:
            _winapi.WaitForSingleObject(self._handle, _winapi.INFINITE)
