"""The time from asking to a program's output, against compiling and running hello world with clang."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_program import large_program
from benchmarks.processes import XERO, run
from benchmarks.sessions import PAUSE_SECONDS, Timings
from tests.support.lsp_client import LspClient

_ROUNDS = 9
_LARGE_ROUNDS = 3
_LINES = 10_000

_CLANG = "clang"
_EDITOR = "`xero.run` from the editor, on new text"
_SHELL = "`xero run` from the shell, on new text"
_LIMITS = {_EDITOR: 1, _SHELL: 3}


def main() -> None:
    timings = Timings()
    with TemporaryDirectory() as name:
        folder = Path(name)
        with LspClient() as client:
            client.initialize()
            for round in range(_ROUNDS):
                _measure_hello(timings, client, folder / f"hello_{round}")
        for round in range(_LARGE_ROUNDS):
            _measure_large(timings, folder / f"large_{round}.xe")

    medians = timings.medians()
    clang = medians.pop(_CLANG)
    print("| To a first result | Xero (ms) | clang (ms) | Ratio | At most |\n|---|--:|--:|--:|--:|")
    for name, xero in medians.items():
        against_clang = f"{clang:.0f} | {xero / clang:.2f} | {_LIMITS[name]}" if name in _LIMITS else "| |"
        print(f"| {name} | {xero:.0f} | {against_clang} |")


def _measure_hello(timings: Timings, client: LspClient, stem: Path) -> None:
    greeting = f"hello from {stem.name}"
    c_file, xero_file, buffer = stem.with_suffix(".c"), stem.with_suffix(".xe"), stem.with_suffix(".open.xe").as_uri()
    c_file.write_text(f'#include <stdio.h>\nint main(void) {{ puts("{greeting}"); }}\n')
    xero_file.write_text(f'fn main() {{ println("{greeting}"); }}\n')
    client.open(buffer, xero_file.read_text())
    time.sleep(PAUSE_SECONDS)
    with timings.of(_CLANG):
        run(["clang-19", c_file, "-o", stem])
        outputs = {run([stem]).output.decode()}
    with timings.of(_SHELL):
        outputs.add(run([XERO, "run", xero_file]).output.decode())
    with timings.of(_EDITOR):
        result = client.request("workspace/executeCommand", {"command": "xero.run", "arguments": [{"uri": buffer}]})
    assert outputs == {result["stdout"]} == {greeting + "\n"}
    # The server starts its next worker now.
    time.sleep(PAUSE_SECONDS)


def _measure_large(timings: Timings, file: Path) -> None:
    declarations = large_program(_LINES).partition("fn main")[0]
    calls = "".join(f"    report_{n}(10);\n" for n in range(declarations.count("fn report_")))
    file.write_text(f"{declarations}fn main() {{\n{calls}}}\n")
    for case in ("the first time", "unchanged"):
        with timings.of(f"`xero run` of {_LINES:,} lines that all run, {case}"):
            run([XERO, "run", file])


if __name__ == "__main__":
    main()
