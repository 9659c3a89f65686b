"""The language server against clangd, over the wire, on files that are equivalent line for line."""

import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.large_program import large_c_program, large_program
from benchmarks.sessions import PAUSE_SECONDS, Session, Timings
from tests.support.lsp_client import XERO_LSP, LspClient

_ROUNDS = 7
_LINES = 10_000

_OPEN = "Open, to the first diagnostics (ms)"
_EDIT = "Edit inside a function, to its diagnostics (ms)"
_COMPLETE = "Member completion straight after an edit (ms)"
_MEMORY = "Resident memory (MiB)"
_LIMITS = {_EDIT: 0.1, _COMPLETE: 1, _OPEN: 2, _MEMORY: 1}

_START = "From the start to a small file's diagnostics, against importing pygls (ms)"
_IMPORT = "Importing pygls"
_IMPORT_PYGLS = [sys.executable, "-P", "-c", "import os, pygls.lsp.server; os._exit(0)"]


class Side(NamedTuple):
    command: list[str]
    file_name: str
    text: str
    timings: Timings


def main() -> None:
    ours = Side(XERO_LSP, "large.xe", large_program(_LINES), Timings())
    clangd = Side(["clangd-19", "--log=error"], "large.c", large_c_program(_LINES), Timings())
    tenfold = Side(XERO_LSP, "large.xe", large_program(10 * _LINES), Timings())
    for round in range(_ROUNDS):
        for side in (ours, clangd, tenfold) if round % 3 == 0 else (ours, clangd):
            _measure(side)
        _measure_start(ours.timings)

    xero, peer = ours.timings.medians(), clangd.timings.medians()
    print(f"| {_LINES:,} lines | Xero | clangd | Ratio | At most |\n|---|--:|--:|--:|--:|")
    for name, limit in _LIMITS.items():
        print(f"| {name} | {xero[name]:.1f} | {peer[name]:.1f} | {xero[name] / peer[name]:.2f} | {limit} |")
    large = tenfold.timings.medians()[_EDIT]
    print(
        f"| The edit at {10 * _LINES:,} lines, against our own (ms) | {large:.1f} | | {large / xero[_EDIT]:.2f} | 3 |"
    )
    print(f"| {_START} | {xero[_START]:.1f} | {xero[_IMPORT]:.1f} | {xero[_START] / xero[_IMPORT]:.2f} | 1.15 |")


def _measure_start(timings: Timings) -> None:
    with timings.of(_IMPORT):
        subprocess.run(_IMPORT_PYGLS, check=True)
    with TemporaryDirectory() as folder, ExitStack() as server, timings.of(_START):
        client = server.enter_context(LspClient())
        client.initialize()
        Session(client, Path(folder, "small.xe"), large_program(1)).open()


def _measure(side: Side) -> None:
    with TemporaryDirectory() as folder, LspClient(command=side.command) as client:
        client.initialize()
        session = Session(client, Path(folder, side.file_name), side.text)
        time.sleep(PAUSE_SECONDS)
        with side.timings.of(_OPEN):
            session.open()
        session.toggle(side.timings, _EDIT, session.line_of("return sum;"), "sum", "sun", rounds=5)
        line, typed = session.line_of("sum +="), "samples[i]."
        for _ in range(5):
            with side.timings.of(_COMPLETE):
                assert "weight" in session.complete_after_typing(line, typed)
            # clangd says nothing about a text that it has just seen.
            session.replace(line, 0, typed, " ")
        side.timings.add(_MEMORY, session.resident_megabytes())


if __name__ == "__main__":
    main()
