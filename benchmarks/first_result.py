"""The time from an edit to a program's output, against compiling and running hello world with clang."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from unittest.mock import patch

from benchmarks.processes import XERO, run, run_hello_in_c
from benchmarks.realistic_program import EDITS, RealisticProgram
from benchmarks.sessions import PAUSE_SECONDS, Timings
from tests.support.lsp_client import LspClient

_SIZES = (100, 1_100, 3_000, 10_000)
_HELLO_ROUNDS = 7
_FIRST_ROUNDS = 3

_CLANG = "clang, beside "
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
    with TemporaryDirectory() as name:
        tables = {_HELLO: _measure_hello(Path(name))}
        for size in _SIZES:
            tables[f"{size:,} lines"] = _measure(RealisticProgram(Path(name, str(size)), size))

    print("| To a result | Program | Xero (ms) | clang (ms) | Ratio | At most |\n|---|---|--:|--:|--:|--:|")
    for measure in (_EDITOR, _HURRIED, _SHELL, _UNCHANGED, _FIRST):
        for program, medians in tables.items():
            if xero := medians.get(measure):
                clang = medians[_CLANG + (_EDITOR if measure == _HURRIED else measure)]
                limit = _LIMITS.get((measure, program), "")
                print(f"| {measure} | {program} | {xero:.0f} | {clang:.0f} | {xero / clang:.2f} | {limit} |")
    print(f"\n| `xero.run` after an edit to (ms) | {' | '.join(EDITS)} |\n|---|{'--:|' * len(EDITS)}")
    for program, medians in tables.items():
        if program != _HELLO:
            print(f"| {program} | {' | '.join(f'{medians[kind]:.0f}' for kind in EDITS)} |")


def _measure_hello(folder: Path) -> dict[str, float]:
    timings, file = Timings(), folder / "hello.xe"
    texts = (f'fn main() {{ println("hello {number}"); }}\n' for number in count())
    with _editor(file, next(texts)) as client:
        for text in islice(texts, _HELLO_ROUNDS):
            _pause(timings, folder)
            with timings.of(_EDITOR):
                _edit_and_run(client, file, text)
    for text in islice(texts, _HELLO_ROUNDS):
        _time_in_the_shell(timings, file, text)
    return timings.medians()


def _measure(program: RealisticProgram) -> dict[str, float]:
    timings, file = Timings(), program.main
    for _ in range(min(_FIRST_ROUNDS, _SIZES[-1] // program.lines)):
        _time_clang(timings, file.parent, _FIRST)
        with patch.dict(os.environ, XDG_CACHE_HOME=mkdtemp(dir=file.parents[1])), timings.of(_FIRST):
            run([XERO, "run", file])
    with _editor(file, program.text) as client:
        for kind in EDITS:
            _pause(timings, file.parent)
            with timings.of(_EDITOR), timings.of(kind):
                _edit_and_run(client, file, program.edit(kind))
            with timings.of(_HURRIED):
                output = _edit_and_run(client, file, program.edit(kind))
    file.write_text(program.text)
    assert run([XERO, "run", file]).output.decode() == output
    for kind in EDITS:
        _time_in_the_shell(timings, file, program.edit(kind))
    return timings.medians()


@contextmanager
def _editor(file: Path, text: str) -> Iterator[LspClient]:
    """A new server, which has run the text once."""
    with LspClient() as client:
        client.initialize()
        client.open(file.as_uri(), text)
        _edit_and_run(client, file, text)
        yield client


def _edit_and_run(client: LspClient, file: Path, text: str) -> str:
    """Sends the edit and the request together, and gives the program's output."""
    client.send(client.change_message(file.as_uri(), text))
    result = client.request("workspace/executeCommand", {"command": "xero.run", "arguments": [{"uri": file.as_uri()}]})
    assert result["exitCode"] == 0, result["stderr"]
    return str(result["stdout"])


def _pause(timings: Timings, folder: Path) -> None:
    time.sleep(PAUSE_SECONDS)
    _time_clang(timings, folder, _EDITOR)


def _time_in_the_shell(timings: Timings, file: Path, text: str) -> None:
    file.write_text(text)
    outputs = set()
    for measure in (_SHELL, _UNCHANGED):
        _time_clang(timings, file.parent, measure)
        with timings.of(measure):
            outputs.add(run([XERO, "run", file]).output)
    assert len(outputs) == 1


def _time_clang(timings: Timings, folder: Path, measure: str) -> None:
    """Each measure has its own samples, taken just before it, since the machine's speed drifts."""
    with timings.of(_CLANG + measure):
        run_hello_in_c(folder)


if __name__ == "__main__":
    main()
