"""The language server against clangd, over the wire, on files that are equivalent line for line."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.large_program import large_c_program, large_program
from benchmarks.processes import in_compiled_form
from benchmarks.sessions import PAUSE_SECONDS, Session, Timings
from tests.support.lsp_client import XERO_LSP, LspClient

_ROUNDS = 7
_LINES = 10_000

_OPEN = "Open, to the first diagnostics (ms)"
_EDIT = "Edit inside a function, to its diagnostics (ms)"
_COMPLETE = "Member completion straight after an edit (ms)"
_MEMORY = "Resident memory (MiB)"
_LIMITS = {_OPEN: (1.4, 0.7), _EDIT: (0.03, 0.02), _COMPLETE: (0.4, 0.3), _MEMORY: (0.6, 0.6)}
"""For the plain form, and for the compiled one."""

_START = "From the start to a small file's diagnostics, against importing pygls"
_FIRST_START = "The same, with an empty cache"
_IMPORT = "Importing pygls"
_IMPORT_PYGLS = [sys.executable, "-P", "-c", "import os, pygls.lsp.server; os._exit(0)"]


class Side(NamedTuple):
    command: list[str]
    file_name: str
    text: str
    timings: Timings


def main() -> None:
    ours = Side(XERO_LSP, "large.xe", large_program(_LINES), Timings())
    compiled = Side(in_compiled_form(XERO_LSP), "large.xe", ours.text, Timings())
    clangd = Side(["clangd-19", "--log=error"], "large.c", large_c_program(_LINES), Timings())
    tenfold = Side(XERO_LSP, "large.xe", large_program(10 * _LINES), Timings())
    for round in range(_ROUNDS):
        for side in (ours, compiled, clangd, tenfold) if round % 3 == 0 else (ours, compiled, clangd):
            _measure(side)
        _measure_start(ours.timings)

    xero, peer = ours.timings.medians(), clangd.timings.medians()
    print(f"| {_LINES:,} lines | clangd | Plain | Ratio | At most | Compiled | Ratio | At most |\n|---|{'--:|' * 7}")
    for name, limits in _LIMITS.items():
        figures = xero[name], compiled.timings.medians()[name]
        cells = [f"{one:.1f} | {one / peer[name]:.3f} | {limit}" for one, limit in zip(figures, limits, strict=True)]
        print(f"| {name} | {peer[name]:.1f} | {' | '.join(cells)} |")
    print("\n| In the plain form | ms | Against (ms) | Ratio | At most |\n|---|--:|--:|--:|--:|")
    for name, figure, against, limit in (
        (f"The edit at {10 * _LINES:,} lines, against our own", tenfold.timings.medians()[_EDIT], xero[_EDIT], 3),
        (_START, xero[_START], xero[_IMPORT], 1.15),
        (_FIRST_START, xero[_FIRST_START], xero[_IMPORT], ""),
    ):
        print(f"| {name} | {figure:.1f} | {against:.1f} | {figure / against:.2f} | {limit} |")


def _measure_start(timings: Timings) -> None:
    with timings.of(_IMPORT):
        subprocess.run(_IMPORT_PYGLS, check=True)
    with TemporaryDirectory() as folder, patch.dict(os.environ, XDG_CACHE_HOME=str(Path(folder, "cache"))):
        for name in (_FIRST_START, _START):
            with ExitStack() as server, timings.of(name):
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
