"""An editing session with a language server, over the wire, and the timings taken in it."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from tests.support.lsp_client import LspClient, at, edit

PAUSE_SECONDS = 1.0
"""Lets a server finish what it does in the background, as a user's pause would."""


class Timings:
    def __init__(self) -> None:
        self._samples: defaultdict[str, list[float]] = defaultdict(list)

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.add(name, (time.perf_counter() - start) * 1000)

    def add(self, name: str, sample: float) -> None:
        self._samples[name].append(sample)

    def medians(self) -> dict[str, float]:
        return {name: median(samples) for name, samples in self._samples.items()}


class Session:
    """One open document."""

    def __init__(self, client: LspClient, path: Path, text: str) -> None:
        self.client = client
        self.uri = path.as_uri()
        self.text = text
        self.lines = text.split("\n")

    def open(self) -> None:
        assert self.client.open(self.uri, self.text) == []

    def line_of(self, text: str) -> int:
        """The first line from the middle on that starts with `text`, indentation aside."""
        middle = len(self.lines) // 2
        order = [*range(middle, len(self.lines)), *range(middle)]
        return next(number for number in order if self.lines[number].lstrip().startswith(text))

    def replace(self, line: int, column: int, old: str, new: str) -> Any:
        """Gives the diagnostics of the new version."""
        return self.client.change(self.uri, edit(line, column, line, column + len(old), new))

    def toggle(self, timings: Timings, name: str, line: int, old: str, new: str, rounds: int = 10) -> None:
        """Times replacing `old` with `new`, which is an error, and putting it back."""
        column = self.lines[line].index(old)
        for _ in range(rounds):
            with timings.of(name):
                assert self.replace(line, column, old, new)
            with timings.of(name):
                assert self.replace(line, column, new, old) == []

    def complete_after_typing(self, line: int, typed: str) -> list[str]:
        """Sends the edit and the request together, as an editor does, and gives the labels."""
        self.client.send(self.client.change_message(self.uri, edit(line, 0, line, 0, typed)))
        answer = self.client.request("textDocument/completion", at(self.uri, line, len(typed)))
        return [item["label"].strip() for item in answer["items"]]

    def cpu_milliseconds(self) -> float:
        """What the server's threads have used so far."""
        threads = Path(f"/proc/{self.client.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def resident_megabytes(self) -> float:
        found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.client.process.pid}/status").read_text())
        assert found
        return int(found[1]) / 1024
