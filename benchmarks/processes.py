"""Building programs, and timing them as whole processes."""

import os
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import NamedTuple

Command = Sequence[str | Path]

XERO = Path(sys.executable).with_name("xero")
CLANG = ["clang-19", "-O2", "-ffp-contract=off"]

_COMPILERS: dict[str, Command] = {
    ".xe": [XERO, "build", "-O2"],
    ".c": CLANG,
    ".cpp": ["g++", "-O2"],
    ".rs": ["rustc", "-O", "--edition=2021"],
}
_ROUNDS = 5


class Run(NamedTuple):
    output: bytes
    cpu_ms: float


def in_compiled_form(command: Command) -> list[str]:
    """One of the toolchain's commands, as the compiled wheel has it."""
    folder = Path(__file__).parents[1] / "build" / "compiled"
    if not any(folder.glob("*.so")):
        raise SystemExit("this table needs the compiled form: run scripts/compile")
    return ["env", f"PYTHONPATH={folder}", *map(str, command)]


def build(source: Path, folder: Path) -> Path:
    """An optimised executable, for the baseline CPU whatever the language."""
    executable = folder / source.name.replace(".", "_")
    run([*_COMPILERS[source.suffix], source, "-o", executable, *(["-lm"] if source.suffix == ".c" else [])])
    return executable


def run(command: Command, stdin: Path = Path(os.devnull)) -> Run:
    with stdin.open("rb") as input:
        cpu = _cpu_seconds_of_children()
        process = subprocess.run(command, stdin=input, capture_output=True)
    if process.returncode != 0:
        raise SystemExit(f"{command} failed with status {process.returncode}:\n{process.stderr.decode()}")
    return Run(process.stdout, (_cpu_seconds_of_children() - cpu) * 1000)


def run_hello_in_c(folder: Path) -> None:
    """Compiles it first. That is the yardstick for the wait for a result."""
    (folder / "hello.c").write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
    run(["clang-19", folder / "hello.c", "-o", folder / "hello"])
    run([folder / "hello"])


def peak_megabytes(executable: Path) -> float:
    """GNU `time` starts the program, since Linux counts a process's size before `exec`, and Python's is large."""
    with NamedTemporaryFile() as kilobytes:
        run(["time", "--format=%M", f"--output={kilobytes.name}", executable])
        return int(kilobytes.read()) / 1024


def print_races(folder: Path, names: Sequence[str], peer_suffix: str, limit: float) -> list[float]:
    """A row for each pair of programs in `folder`, or for those named. Gives the ratios."""
    ratios = []
    with TemporaryDirectory() as scratch:
        for name in names or sorted(source.stem for source in folder.glob("*.xe")):
            xero, peer = race([build(folder / (name + suffix), Path(scratch)) for suffix in (".xe", peer_suffix)])
            ratios.append(xero / peer)
            print(f"| `{name}` | {xero:.0f} | {peer:.0f} | {xero / peer:.2f} | {limit} |", flush=True)
    return ratios


def race(executables: Sequence[Path]) -> list[float]:
    """The median CPU time of each, in milliseconds. They take turns, and must all print the same."""
    runs = [[run([executable]) for executable in executables] for _ in range(_ROUNDS)]
    if len({each.output for round in runs for each in round}) != 1:
        raise SystemExit(f"these print different things: {', '.join(each.name for each in executables)}")
    return [median(each.cpu_ms for each in column) for column in zip(*runs, strict=True)]


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
