"""The time from an edit to a program's output, against compiling and running hello world with clang."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from unittest.mock import patch

from benchmarks.processes import XERO, run
from benchmarks.realistic_program import EDITS, RealisticProgram
from benchmarks.sessions import PAUSE_SECONDS, Timings
from tests.support.lsp_client import LspClient

_SIZES = (100, 1_100, 3_000, 10_000)
_HELLO_ROUNDS = 7
_FIRST_ROUNDS = 3

_CLANG = "clang"
_EDITOR = "`xero.run` after an edit"
_HURRIED = "`xero.run` after an edit, straight after the last run"
_SHELL = "`xero run` after an edit"
_UNCHANGED = "`xero run`, unchanged"
_FIRST = "The very first `xero run`"
_HELLO = "hello world"
_LIMITS = {
    (_EDITOR, "1,100 lines"): 1.5,
    (_EDITOR, "3,000 lines"): 1.5,
    (_SHELL, _HELLO): 1.8,
    (_SHELL, "1,100 lines"): 5.5,
    (_SHELL, "3,000 lines"): 10,
    **{(_UNCHANGED, program): 0.8 for program in (_HELLO, "100 lines", "1,100 lines", "3,000 lines")},
    (_FIRST, "3,000 lines"): 20,
}


def main() -> None:
    with TemporaryDirectory() as name, LspClient() as client:
        client.initialize()
        tables = {_HELLO: _measure_hello(client, Path(name))}
        for size in _SIZES:
            tables[f"{size:,} lines"] = _measure(client, RealisticProgram(Path(name, str(size)), size))

    print("| To a result | Program | Xero (ms) | clang (ms) | Ratio | At most |\n|---|---|--:|--:|--:|--:|")
    for measure in (_EDITOR, _HURRIED, _SHELL, _UNCHANGED, _FIRST):
        for program, medians in tables.items():
            if xero := medians.get(measure):
                clang, limit = medians[_CLANG], _LIMITS.get((measure, program), "")
                print(f"| {measure} | {program} | {xero:.0f} | {clang:.0f} | {xero / clang:.2f} | {limit} |")
    print(f"\n| `xero.run` after an edit to (ms) | {' | '.join(EDITS)} |\n|---|{'--:|' * len(EDITS)}")
    for program, medians in tables.items():
        if program != _HELLO:
            print(f"| {program} | {' | '.join(f'{medians[kind]:.0f}' for kind in EDITS)} |")


def _measure_hello(client: LspClient, folder: Path) -> dict[str, float]:
    timings, file = Timings(), folder / "hello.xe"
    client.open(file.as_uri(), "")
    time.sleep(PAUSE_SECONDS)
    for round in range(_HELLO_ROUNDS):
        with timings.of(_EDITOR):
            _edit_and_run(client, file, f'fn main() {{ println("hello, editor {round}"); }}\n')
        _take_turns_in_the_shell(timings, file, f'fn main() {{ println("hello, shell {round}"); }}\n')
    return timings.medians()


def _measure(client: LspClient, program: RealisticProgram) -> dict[str, float]:
    timings, file = Timings(), program.main
    for _ in range(_FIRST_ROUNDS):
        with patch.dict(os.environ, XDG_CACHE_HOME=mkdtemp(dir=file.parents[1])), timings.of(_FIRST):
            run([XERO, "run", file])
    run([XERO, "run", file])
    client.open(file.as_uri(), program.text)
    _edit_and_run(client, file, program.text)
    time.sleep(PAUSE_SECONDS)
    for kind in EDITS:
        with timings.of(_EDITOR), timings.of(kind):
            _edit_and_run(client, file, program.edit(kind))
        with timings.of(_HURRIED):
            _edit_and_run(client, file, program.edit(kind))
        # The two share a cache, so the shell gets an edit of its own.
        _take_turns_in_the_shell(timings, file, program.edit(kind))
    assert _edit_and_run(client, file, program.text) == run([XERO, "run", file]).output.decode()
    return timings.medians()


def _edit_and_run(client: LspClient, file: Path, text: str) -> str:
    """Sends the edit and the request together, and gives the program's output."""
    client.send(client.change_message(file.as_uri(), text))
    result = client.request("workspace/executeCommand", {"command": "xero.run", "arguments": [{"uri": file.as_uri()}]})
    assert result["exitCode"] == 0, result["stderr"]
    return str(result["stdout"])


def _take_turns_in_the_shell(timings: Timings, file: Path, text: str) -> None:
    c_file, executable = file.with_suffix(".c"), file.with_suffix("")
    c_file.write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
    file.write_text(text)
    # The server starts its next worker now.
    time.sleep(PAUSE_SECONDS)
    outputs = set()
    for measure in (_SHELL, _UNCHANGED):
        with timings.of(_CLANG):
            run(["clang-19", c_file, "-o", executable])
            run([executable])
        with timings.of(measure):
            outputs.add(run([XERO, "run", file]).output)
    assert len(outputs) == 1


if __name__ == "__main__":
    main()
