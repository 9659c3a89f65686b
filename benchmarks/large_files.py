"""The tools' work on a whole file, which must be linear, at one and ten times the size."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_program import large_program
from benchmarks.sessions import PAUSE_SECONDS, Session, Timings
from tests.support.lsp_client import LspClient, at

_LINES = 10_000
_ROUNDS = 3


def main() -> None:
    sizes = {_LINES: Timings(), 10 * _LINES: Timings()}
    with TemporaryDirectory() as folder:
        for lines, timings in [*sizes.items()] * _ROUNDS:
            _measure(Path(folder, "large.xe"), lines, timings)
    small, large = [timings.medians() for timings in sizes.values()]
    print(f"| Work | {_LINES:,} lines | {10 * _LINES:,} lines | Ratio |\n|---|--:|--:|--:|")
    for name in small:
        print(f"| {name} | {small[name]:.0f} | {large[name]:.0f} | {large[name] / small[name]:.1f} |")


def _measure(path: Path, lines: int, timings: Timings) -> None:
    text = "const base = 0;\n" + large_program(lines).replace("made: i32 = 0", "made:i32=base")
    with LspClient() as client:
        session = _ready(client, path, text)
        constant = at(session.uri, 0, len("const b"))
        options = {"textDocument": constant["textDocument"], "options": {"tabSize": 4, "insertSpaces": True}}
        with timings.of("Checking (ms)"):
            session.open()
        with timings.of("References to a constant that every section uses (ms)"):
            assert client.request("textDocument/references", {**constant, "context": {"includeDeclaration": True}})
        with timings.of("Renaming it (ms)"):
            assert client.request("textDocument/rename", {**constant, "newName": "origin"})
        with timings.of("Formatting (ms)"):
            assert client.request("textDocument/formatting", options)
        timings.add("Resident memory after those (MiB)", session.resident_megabytes())
    with LspClient() as client:
        session = _ready(client, path, text.replace("sum +=", "sun +=").replace("made += 1;", "made += ;"))
        with timings.of("Checking, with an error for every 16 lines (ms)"):
            assert len(client.open(session.uri, session.text)) > lines // 17


def _ready(client: LspClient, path: Path, text: str) -> Session:
    client.initialize()
    time.sleep(PAUSE_SECONDS)
    return Session(client, path, text)


if __name__ == "__main__":
    main()
