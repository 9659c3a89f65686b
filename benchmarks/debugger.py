"""`xero-dap` against debugpy on an equivalent Python program, and a debugged run against one at `-O0`."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

from benchmarks.processes import XERO, run
from benchmarks.realistic_program import RealisticProgram
from benchmarks.sessions import Timings
from tests.support.dap_client import Debugger

_BENCHMARKS = Path(__file__).parent
_ADAPTERS = {".xe": [str(XERO.with_name("xero-dap"))], ".py": [sys.executable, "-m", "debugpy.adapter"]}
_PROGRAMS = {
    ".xe": """fn main() {
    names := ["Ada", "Grace", "Linus"];
    total: i64 = 0;
    for (i in 0..200000) {
        total += i % 7 + names.len();
    }
    println(total);
}
""",
    ".py": """def main():
    names = ["Ada", "Grace", "Linus"]
    total = 0
    for i in range(200000):
        total += i % 7 + len(names)
    print(total)
main()
""",
}
_FIRST_LINE, _LOOP_BODY = 2, 5
_LAUNCH, _STEP, _CONDITION = "Launch to the first breakpoint", "A step, with stack and variables", "A condition"
_LIMITS = {_LAUNCH: 1, _STEP: 0.05, _CONDITION: 0.05}
_ROUNDS = 5
_KERNELS = (
    *[f"kernels/{name}" for name in ("fibonacci", "collatz", "edit_distance", "graph_search", "heap", "hanoi")],
    *[f"allocation/{name}" for name in ("binary_trees", "interpreter", "word_frequency", "format_strings")],
)
_LONG_RUN = """cells := xero::seq::filled(1250000, i64(1));
fn stir(rounds: i64) {{
    for (i in 0..rounds) cells[i * 7919 % cells.len()] += i;
}}
stir({rounds});
stir({rounds});
before := cells[7];
println(before);
"""


def main(names: Sequence[str] = ()) -> None:
    with TemporaryDirectory() as folder:
        if not names:
            _against_debugpy(Path(folder))
            _going_back(Path(folder))
        _running(Path(folder), names or _KERNELS)


@contextmanager
def _stopped_at(program: Path, line: int) -> Iterator[Debugger]:
    debugger = Debugger(_ADAPTERS[program.suffix], pathFormat="path", linesStartAt1=True)
    try:
        debugger.path, debugger.lines = str(program), {}
        debugger.send("launch", program=debugger.path, console="internalConsole")
        debugger.wait_for("initialized")
        debugger.break_at(line)
        assert debugger.start() == f"breakpoint {line}"
        yield debugger
        debugger.ask("disconnect", terminateDebuggee=True)
    finally:
        debugger.process.kill()


def _against_debugpy(folder: Path) -> None:
    timings = {suffix: Timings() for suffix in _PROGRAMS}
    for round in range(_ROUNDS):
        for suffix, text in _PROGRAMS.items():
            # A new text each time, as after an edit.
            (program := folder / f"main{suffix}").write_text(text.replace("200000", f"20000{round}"))
            _session(program, timings[suffix])
    print("| Measure | Xero (ms) | debugpy (ms) | Ratio | At most |\n|---|--:|--:|--:|--:|")
    for name, limit in _LIMITS.items():
        own, peer = (timings[suffix].medians()[name] for suffix in _PROGRAMS)
        print(f"| {name} | {own:.1f} | {peer:.1f} | {own / peer:.3f} | {limit} |")
    large, launches = RealisticProgram(folder / "large", 1_100), Timings()
    line = large.text[: large.text.index("fn main")].count("\n") + 2
    for name in ("the first time", "again"):
        start = time.perf_counter()
        with _stopped_at(large.main, line):
            launches.add(name, (time.perf_counter() - start) * 1000)
    peer = timings[".py"].medians()[_LAUNCH]
    for name, own in launches.medians().items():
        print(f"| Launch of 1,100 lines, {name} | {own:.1f} | {peer:.1f} | {own / peer:.3f} | |")


def _session(program: Path, timings: Timings) -> None:
    start = time.perf_counter()
    with _stopped_at(program, _FIRST_LINE) as debugger:
        timings.add(_LAUNCH, (time.perf_counter() - start) * 1000)
        for _ in range(10):
            with timings.of(_STEP):
                debugger.ask("next", threadId=1)
                debugger.wait_for("stopped")
                scope = debugger.ask("scopes", frameId=debugger.frames()[0]["id"])["scopes"][0]
                assert "names" in debugger.children(scope)
        with timings.of(_CONDITION):
            debugger.break_at(_LOOP_BODY, condition="i == 100000")
            debugger.ask("continue", threadId=1)
            debugger.wait_for("stopped")
        assert debugger.evaluate("i") == "100000"


def _going_back(folder: Path) -> None:
    program, rounds, seconds = folder / "long.xe", 10_000_000, 0.0
    while seconds < 2.7:
        rounds = int(rounds * 3.1 / seconds) if seconds else rounds
        program.write_text(_LONG_RUN.format(rounds=rounds))
        with _stopped_at(program, 1) as debugger:
            debugger.break_at(8)
            seconds = _seconds(debugger, "continue")
            backs = [_seconds(debugger, "stepBack") for _ in range(3)]
    print(f"\n| After {seconds:.1f} s, with a heap of 10 MB | ms | Ratio | At most |\n|---|--:|--:|--:|")
    names = ("A step back", "Back over a call of half that time", "Back over the other half")
    for name, back in zip(names, backs, strict=True):
        print(f"| {name} | {back * 1000:.0f} | {back / seconds:.3f} | 0.05 |")


def _running(folder: Path, names: Sequence[str]) -> None:
    print("\n| Program | At `-O0` (ms) | Debugged (ms) | Ratio | At most |\n|---|--:|--:|--:|--:|")
    ratios = []
    for name in names:
        text = (_BENCHMARKS / f"{name}.xe").read_text(encoding="utf-8").replace("fn main()", "fn kernel()")
        timed = "fn main() { start := xero::time::now(); kernel(); println(xero::time::now() - start); }"
        (program := folder / "kernel.xe").write_text(f"{text}\n{timed}", encoding="utf-8")
        rounds = [
            (_last_number(run([XERO, "run", "-O0", program]).output.decode()), _debugged(program)) for _ in range(3)
        ]
        plain, debugged = (median(column) for column in zip(*rounds, strict=True))
        ratios.append(debugged / plain)
        print(
            f"| `{Path(name).name}` | {plain * 1000:.0f} | {debugged * 1000:.0f} | {ratios[-1]:.2f} | 2 |", flush=True
        )
    print(f"| Geometric mean | | | {geometric_mean(ratios):.2f} | 2 |")


def _debugged(program: Path) -> float:
    with Debugger(_ADAPTERS[".xe"]) as debugger:
        debugger.ask("launch", program=str(program))
        assert debugger.start() == "exit 0"
        return _last_number(debugger.output())


def _last_number(output: str) -> float:
    return float(output.split()[-1])


def _seconds(debugger: Debugger, command: str) -> float:
    start = time.perf_counter()
    debugger.move(command)
    return time.perf_counter() - start


if __name__ == "__main__":
    main(sys.argv[1:])
