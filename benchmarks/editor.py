"""Times what a user waits for in an editor, over the wire: `.venv/bin/python -m benchmarks.editor`."""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.large_program import large_program
from tests.support.lsp_client import LspClient, at, edit

_EDITS = 10
_PAUSE_SECONDS = 1.0
"""Lets the server's spare worker start, as a user's pause would."""


class Timings:
    def __init__(self) -> None:
        self.milliseconds: defaultdict[str, list[float]] = defaultdict(list)

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.milliseconds[name].append((time.perf_counter() - start) * 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=10_000, help="the size of the generated file")
    parser.add_argument("--rounds", type=int, default=7, help="how many servers to start, one after another")
    arguments = parser.parse_args()
    text = large_program(arguments.lines)
    timings = Timings()
    with TemporaryDirectory() as folder:
        for round in range(arguments.rounds):
            with LspClient() as client:
                with timings.of("start the server"):
                    client.initialize()
                _time_editing(client, Path(folder, "large.xe").as_uri(), text, timings)
                _time_running(client, Path(folder, "hello.xe").as_uri(), f"hello {round}", timings)
    print(f"{'ms':<40}{'median':>8}{'least':>8}{'most':>8}{'count':>7}")
    for name, samples in timings.milliseconds.items():
        print(f"{name:<40}{median(samples):8.1f}{min(samples):8.1f}{max(samples):8.1f}{len(samples):7}")


def _time_editing(client: LspClient, uri: str, text: str, timings: Timings) -> None:
    lines = text.split("\n")
    line = lines.index("    return sum;", len(lines) // 2)
    time.sleep(_PAUSE_SECONDS)
    with timings.of(f"open {len(lines) - 1:,} lines"):
        assert client.open(uri, text) == []
    for _ in range(_EDITS):
        with timings.of("edit a body"):
            assert client.change(uri, edit(line, 11, line, 11, "x"))
        with timings.of("edit a body"):
            assert client.change(uri, edit(line, 11, line, 12, "")) == []
        with timings.of("hover"):
            assert client.request("textDocument/hover", at(uri, line, 11))
    header = max(number for number in range(line) if lines[number].startswith("fn total"))
    column = lines[header].index("i32")
    for _ in range(_EDITS):
        with timings.of("edit a signature"):
            assert client.change(uri, edit(header, column, header, column + 3, "bool"))
        with timings.of("edit a signature"):
            assert client.change(uri, edit(header, column, header, column + 4, "i32")) == []
    client.close(uri)


def _time_running(client: LspClient, uri: str, greeting: str, timings: Timings) -> None:
    client.open(uri, f'fn main() {{ println("{greeting}"); }}')
    time.sleep(_PAUSE_SECONDS)
    with timings.of("run hello world"):
        assert client.command("xero.run", uri=uri)["stdout"] == f"{greeting}\n"


if __name__ == "__main__":
    main()
