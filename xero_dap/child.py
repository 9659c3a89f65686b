"""The handle on the process that becomes the program. A message to or from it is a marshalled dictionary."""

from __future__ import annotations

import marshal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO

from xero_core.process_watch import kill_with_children
from xero_dap.messages import Message

_LENGTH_BYTES = 8


def write_message(stream: IO[bytes], message: Message) -> None:
    body = marshal.dumps(message)
    stream.write(len(body).to_bytes(_LENGTH_BYTES, "little") + body)
    stream.flush()


def read_messages(stream: IO[bytes]) -> Iterator[Message]:
    with suppress(EOFError):
        while length := int.from_bytes(stream.read(_LENGTH_BYTES), "little"):
            yield marshal.loads(stream.read(length))


class Child:
    def __init__(self, on_message: Callable[[Child, Message | None], None]) -> None:
        """`on_message` is called from another thread, and at the end with None."""
        self._process = subprocess.Popen(
            # -P keeps the user's folder off the module path.
            [sys.executable, "-P", "-m", "xero_dap.back"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        threading.Thread(target=self._read, args=(on_message,), daemon=True).start()

    def send(self, message: Message) -> None:
        """The child reads on a thread of its own, so this does not wait for the program."""
        assert self._process.stdin
        with suppress(OSError, ValueError):
            write_message(self._process.stdin, message)

    def end(self) -> None:
        """Kill it, with all that the program has started."""
        kill_with_children(self._process)
        self._process.wait()

    def outcome(self) -> tuple[int, str]:
        """For one that has ended by itself: a shell's status, and the rest of a sentence about the program."""
        from xero_core.backend.crashes import crash_of

        status = self._process.wait()
        self.end()
        crash = crash_of(status)
        return (crash.shell_status, crash.description) if crash else (status, f"has ended with status {status}")

    def _read(self, on_message: Callable[[Child, Message | None], None]) -> None:
        assert self._process.stdout
        for message in read_messages(self._process.stdout):
            on_message(self, message)
        on_message(self, None)
