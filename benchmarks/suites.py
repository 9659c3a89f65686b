"""`xero test` on one small test and on 200, against `rustc --test` and pytest on the same tests."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from unittest.mock import patch

from benchmarks.processes import XERO, Command, run
from benchmarks.sessions import Timings

_FEW, _MANY = 1, 200
_ROUNDS = 3
_MOST_TIMES_ONE = 3
_COLD, _EDITED, _WARM = "`xero test`, empty cache", "`xero test` after an edit", "`xero test`, unchanged"
_WITH_C = "`xero test`, each calling `strlen`"
_WITH_RAND = "`xero test`, each calling `rand`"
_WITH_STATE = "`xero test`, each calling `lrand48`"
_RUST, _PYTEST = "`rustc --test`, and its program", "pytest after an edit"

_SOURCES = {
    "small.xe": (
        "fn total(items: array[=i32=]) -> i32 { sum := ROUND; for (n in items) sum += n; return sum - ROUND; }",
        'test "t@" { assert(total([@, 1, 2]) == @ + 3); }',
    ),
    "with_c.xe": ("extern fn strlen(text: string) -> i64;", 'test "t@" { assert(strlen("@") > 0); }'),
    "with_rand.xe": ("extern fn rand() -> i32;", 'test "t@" { assert(rand() != -1 - @); }'),
    "with_state.xe": ("extern fn lrand48() -> i64;", 'test "t@" { assert(lrand48() != -1 - @); }'),
    "small.rs": (
        "fn total(items: Vec<i32>) -> i32 { let mut sum = ROUND; for n in items { sum += n; } sum - ROUND }",
        "#[test] fn t@() { assert_eq!(total(vec![@, 1, 2]), @ + 3); }",
    ),
    "test_small.py": (
        "def total(items): return sum(items, ROUND) - ROUND",
        "def test_@(): assert total([@, 1, 2]) == @ + 3",
    ),
}
"""For each file, the code under test and one test. `@` is the test's number, and `ROUND` makes an edit."""


def main() -> None:
    timings = {_FEW: Timings(), _MANY: Timings()}
    with TemporaryDirectory() as name:
        for round in range(_ROUNDS):
            for count, of_count in timings.items():
                _measure(Path(name, str(count)), count, round, of_count)
    few, many = timings[_FEW].medians(), timings[_MANY].medians()
    print(f"| To the report | {_FEW} test (ms) | {_MANY} tests (ms) | Ratio | At most |\n|---|--:|--:|--:|--:|")
    for row in (_COLD, _EDITED, _WARM, _WITH_C, _WITH_RAND, _WITH_STATE, _RUST, _PYTEST):
        limit = "" if row in (_RUST, _PYTEST) else _MOST_TIMES_ONE
        print(f"| {row} | {few[row]:.0f} | {many[row]:.0f} | {many[row] / few[row]:.2f} | {limit} |")


def _measure(folder: Path, count: int, round: int, timings: Timings) -> None:
    def time(row: str, *commands: Command) -> None:
        with timings.of(row):
            outputs = [run(command).output for command in commands]
        assert f"{count} passed" in outputs[-1].decode(), row

    folder.mkdir(exist_ok=True)
    _write(folder, count, 2 * round + 1)
    with patch.dict(os.environ, XDG_CACHE_HOME=mkdtemp(dir=folder), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"):
        time(_COLD, [XERO, "test", folder / "small.xe"])
        _write(folder, count, 2 * round + 2)
        time(_EDITED, [XERO, "test", folder / "small.xe"])
        time(_WARM, [XERO, "test", folder / "small.xe"])
        for row, file in ((_WITH_C, "with_c.xe"), (_WITH_RAND, "with_rand.xe"), (_WITH_STATE, "with_state.xe")):
            run([XERO, "test", "--filter", "t0", folder / file])
            time(row, [XERO, "test", folder / file])
        time(_RUST, ["rustc", "--test", folder / "small.rs", "-o", folder / "small"], [folder / "small"])
        time(_PYTEST, [sys.executable, "-m", "pytest", "-q", folder / "test_small.py"])


def _write(folder: Path, count: int, round: int) -> None:
    for name, (code, test) in _SOURCES.items():
        tests = [test.replace("@", str(number)) for number in range(count)]
        (folder / name).write_text("\n".join([code.replace("ROUND", str(round)), *tests, ""]))


if __name__ == "__main__":
    main()
