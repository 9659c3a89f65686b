"""Puts back how the terminal takes input, since a program that is stopped while it reads single keys cannot."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

_STANDARD_INPUT_HANDLE = -10


def saved_modes() -> Callable[[], None]:
    """Gives what restores the present modes. It does nothing in a pipeline, where they may be a pager's to set."""
    return _saved() if os.isatty(0) and os.isatty(1) else lambda: None


if sys.platform == "win32":

    def _saved() -> Callable[[], None]:
        from ctypes import WinDLL, byref, wintypes

        kernel32, mode = WinDLL("kernel32"), wintypes.DWORD()
        kernel32.GetStdHandle.restype = wintypes.HANDLE
        handle = wintypes.HANDLE(kernel32.GetStdHandle(_STANDARD_INPUT_HANDLE))
        is_console = kernel32.GetConsoleMode(handle, byref(mode))

        def restore() -> None:
            if is_console:
                kernel32.SetConsoleMode(handle, mode)

        return restore

else:
    import termios

    def _saved() -> Callable[[], None]:
        modes = None
        with suppress(OSError, termios.error):
            modes = termios.tcgetattr(0) if _is_in_foreground() else None

        def restore() -> None:
            with suppress(OSError, termios.error):
                if modes and _is_in_foreground():
                    termios.tcsetattr(0, termios.TCSANOW, modes)

        return restore

    def _is_in_foreground() -> bool:
        """Otherwise the modes are the shell's, and setting them would suspend this process."""
        return os.tcgetpgrp(0) == os.getpgrp()
