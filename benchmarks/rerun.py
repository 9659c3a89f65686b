"""The time from an edit to one test's verdict, against that to the program's output; and the time to list tests."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.realistic_program import EDITS, RealisticProgram
from benchmarks.sessions import PAUSE_SECONDS, Timings
from tests.support.lsp_client import LspClient

_SIZES = (100, 1_100, 3_000)
_TESTS = "".join(f'\ntest "number {number}" {{ main(); }}\n' for number in range(10))
"""Each reaches all that the program does, so both commands have the same code to compile."""
_COMMANDS = {"xero.run": {}, "xero.test": {"name": "number 5"}}

_FOLDERS, _FILES_IN_A_FOLDER = 100, 30
_FUNCTIONS = "".join(f"fn scaled_{number}(x: i32) -> i32 {{\n    return x * {number};\n}}\n\n" for number in range(20))
_TESTED = _FUNCTIONS + "".join(f'test "{number}" {{\n    assert(scaled_1(2) == 2);\n}}\n\n' for number in range(5))


def main() -> None:
    print("| After an edit | `xero.run` (ms) | `xero.test`, one test (ms) | Ratio |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        for size in _SIZES:
            run, test = _measure_reruns(RealisticProgram(Path(folder, str(size)), size)).values()
            print(f"| {size:,} lines | {run:.0f} | {test:.0f} | {test / run:.2f} |")
    print(f"\n| `xero/tests`, {_FOLDERS * _FILES_IN_A_FOLDER:,} files | ms |\n|---|--:|")
    with TemporaryDirectory() as folder:
        for name, milliseconds in _measure_listing(Path(folder)).items():
            print(f"| {name} | {milliseconds:.0f} |")


def _measure_reruns(program: RealisticProgram) -> dict[str, float]:
    timings, uri = Timings(), program.main.as_uri()
    with LspClient() as client:
        client.initialize()
        assert client.open(uri, program.text + _TESTS) == []
        for command in _COMMANDS:
            _execute(client, command, uri)
        for kind in EDITS:
            for command in _COMMANDS:
                # The other command has not seen the last edit, so each catches up first, outside the timing.
                _execute(client, command, uri)
                time.sleep(PAUSE_SECONDS)
                change = client.change_message(uri, program.edit(kind) + _TESTS)
                with timings.of(command):
                    client.send(change)
                    _execute(client, command, uri)
    return timings.medians()


def _execute(client: LspClient, command: str, uri: str) -> None:
    argument = {"uri": uri, **_COMMANDS[command]}
    result = client.request("workspace/executeCommand", {"command": command, "arguments": [argument]})
    assert result["exitCode"] == 0 if command == "xero.run" else [each["status"] for each in result] == ["passed"]


def _measure_listing(root: Path) -> dict[str, float]:
    """Every third file has tests."""
    for folder in (root / f"part_{number}" for number in range(_FOLDERS)):
        folder.mkdir()
        for number in range(_FILES_IN_A_FOLDER):
            (folder / f"module_{number}.xe").write_text(_FUNCTIONS if number % 3 else _TESTED)
    timings = Timings()
    with LspClient() as client:
        client.initialize(rootUri=root.as_uri())
        # A file is read each time until it is two seconds old.
        time.sleep(3 * PAUSE_SECONDS)
        for name in ("The first time", "Again", "Again", "Again"):
            with timings.of(name):
                assert len(client.request("xero/tests", {})) == _FOLDERS * _FILES_IN_A_FOLDER // 3 * 5
    return timings.medians()


if __name__ == "__main__":
    main()
