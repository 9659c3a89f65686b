"""Programs of strings and trees against `rustc -O`, in time and in memory. Arguments name the programs to run."""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from benchmarks.processes import build, peak_megabytes, race

_PROGRAMS = Path(__file__).with_suffix("")


def main(names: Sequence[str] = ()) -> None:
    print("| Program | Xero (ms) | Rust (ms) | Ratio | Xero (MB) | Rust (MB) | Ratio |\n|---|--:|--:|--:|--:|--:|--:|")
    time_ratios, memory_ratios = [], []
    with TemporaryDirectory() as scratch:
        for name in names or sorted(source.stem for source in _PROGRAMS.glob("*.xe")):
            executables = [build(_PROGRAMS / (name + suffix), Path(scratch)) for suffix in (".xe", ".rs")]
            xero_ms, rust_ms = race(executables)
            xero_mb, rust_mb = map(peak_megabytes, executables)
            time_ratios.append(xero_ms / rust_ms)
            memory_ratios.append(xero_mb / rust_mb)
            times = f"{xero_ms:.0f} | {rust_ms:.0f} | {time_ratios[-1]:.2f}"
            print(f"| `{name}` | {times} | {xero_mb:.1f} | {rust_mb:.1f} | {memory_ratios[-1]:.2f} |", flush=True)
    print(f"| Geometric mean | | | {geometric_mean(time_ratios):.2f} | | | {geometric_mean(memory_ratios):.2f} |")
    print("| At most: the mean; any one | | | 1.0; 2 | | | 2.5 |")


if __name__ == "__main__":
    main(sys.argv[1:])
