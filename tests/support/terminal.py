"""A command on a terminal of its own, as its foreground job. Windows has no such terminals."""

import os
import select
import subprocess
import sys
import time

from tests.support.commands import TIMEOUT_SECONDS

_TAKE_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


class Terminal:
    def __init__(self, *command, env=None):
        self._keyboard, device = os.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"} | (env or {})
        starter = [sys.executable, "-I", "-S", "-c", _TAKE_TERMINAL]
        self.process = subprocess.Popen([*starter, *command], stdin=device, env=environment)
        os.close(device)
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)

    def type(self, text):
        os.write(self._keyboard, text.encode())

    def expect(self, text):
        """Wait for `text`, and give all that has appeared since the last call, up to its end."""
        text = text.replace("\n", "\r\n")
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while text.encode() not in self._unread:
            assert self._read(deadline - time.monotonic()), f"no {text!r} in {self._unread.decode()!r}"
        before, found, self._unread = self._unread.partition(text.encode())
        return (before + found).decode().replace("\r\n", "\n")

    def rest(self, quiet_seconds=TIMEOUT_SECONDS):
        """All that appears until it is quiet for so long, or until no process has the terminal open."""
        while self._read(quiet_seconds):
            pass
        text, self._unread = self._unread, b""
        return text.decode().replace("\r\n", "\n")

    def _read(self, seconds):
        try:
            data = os.read(self._keyboard, 1 << 16) if select.select([self._keyboard], [], [], seconds)[0] else b""
        except OSError:
            return False
        self._unread += data
        return bool(data)
