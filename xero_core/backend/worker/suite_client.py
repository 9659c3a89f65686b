"""The handle on a process that runs tests. `suite_runner.py` is the other side."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from xero_core.backend.image import Image
from xero_core.backend.run_record import RecordFile
from xero_core.backend.testing.transcripts import Transcript
from xero_core.backend.worker.protocol import HEADER, HotCodeAnswer, Load, Stop, encode
from xero_core.backend.worker.spawning import STOP_GRACE_SECONDS, invocation
from xero_core.process_watch import kill_with_children

_CHUNK_BYTES = 1 << 16
_ANSWER, _REPORT = b"a", b"r"


class SuiteRunner:
    def __init__(self) -> None:
        """The process starts at once, and waits for `load`."""
        command, environment, _ = invocation("suite_runner")
        del environment["XERO_LINE_BUFFERED"]
        # The marker starts with a byte that is in no UTF-8, so that text is never held back as a part of it.
        self._marker = b"\xff" + os.urandom(14).replace(b"\xff", b"\0")
        self._process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            cwd=sys.prefix,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._sending = threading.Lock()
        self._reader: threading.Thread | None = None
        self.transcript = Transcript()

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def load(self, image: Image, folder: Path, record: RecordFile, on_answer: Callable[[object], None]) -> None:
        """`on_answer` is called from another thread, and at the end of the output with None."""
        load = Load(image, folder, record.path, self._marker + _ANSWER, self._marker + _REPORT)
        self._reader = threading.Thread(target=self._read, args=(load, on_answer), daemon=True)
        self._reader.start()

    def send(self, request: Load | int | HotCodeAnswer | Stop) -> None:
        """A number starts that test. A process that has ended is noticed by its output."""
        assert self._process.stdin
        data = memoryview(encode(request))
        with self._sending, suppress(OSError, ValueError):
            while data:
                data = data[self._process.stdin.write(data) or 0 :]

    def end(self) -> int:
        """Kill the process, with all that it has started, and give its status. Its transcript is then whole."""
        assert self._process.stdin
        if not self._process.stdin.closed:
            kill_with_children(self._process)
            if self._reader:
                self._reader.join(STOP_GRACE_SECONDS)
            self._process.stdin.close()
        return self._process.wait()

    def status_soon(self) -> int | None:
        """The status of a process whose output has ended, unless it has only closed that."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_GRACE_SECONDS)
        return self.status

    def _read(self, load: Load, on_answer: Callable[[object], None]) -> None:
        assert self._process.stdout
        self.send(load)
        unread = b""
        with self._process.stdout as output:
            while chunk := output.read(_CHUNK_BYTES):
                unread = self._take(unread + chunk, on_answer)
        self.transcript.add(unread)
        on_answer(None)

    def _take(self, data: bytes, on_answer: Callable[[object], None]) -> bytes:
        """Hand on the output and the answers in `data`, and give what is not whole yet."""
        marker = self._marker
        while (start := data.find(marker)) >= 0:
            self.transcript.add(data[:start])
            data, body = data[start:], len(marker) + 1 + HEADER.size
            if data.startswith(marker + _REPORT):
                self.transcript.report, data = bytearray(), data[len(marker) + 1 :]
            elif len(data) < body or len(data) < (end := body + HEADER.unpack_from(data, body - HEADER.size)[0]):
                return data
            else:
                on_answer(pickle.loads(data[body:end]))
                data = data[end:]
        start = data.rfind(marker[:1], -len(marker))
        whole = start if start >= 0 and marker.startswith(data[start:]) else len(data)
        self.transcript.add(data[:whole])
        return data[whole:]


class SpareRunner:
    """Keeps one process started ahead. Any thread may call it."""

    def __init__(self) -> None:
        self._runner: SuiteRunner | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            self._runner = self._runner or SuiteRunner()

    def take(self) -> SuiteRunner:
        with self._lock:
            runner, self._runner = self._runner, None
        return runner if runner and runner.status is None else SuiteRunner()

    def end(self) -> None:
        if self._runner:
            self._runner.end()
