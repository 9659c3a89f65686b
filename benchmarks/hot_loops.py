"""A hot loop in a large program on its very first run, against the same loop at `-O2`. Arguments name the kernels."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from benchmarks.large_program import large_program
from benchmarks.processes import XERO, run

_KERNELS = Path(__file__).with_name("kernels")
_LINES = 3_000
_LONG_SECONDS = 0.5
_MAIN = """
fn main() {{
    if (xero::os::args().len() > 1) {{ {other_calls} }}
    start := xero::time::now();
    for (_ in 0..xero::str::parse_i64(xero::os::args()[0]).unwrap()) kernel();
    println(xero::time::now() - start);
}}
"""


def main(names: Sequence[str] = ()) -> None:
    print("| Kernel | At `-O2` (ms) | First run | Repeated, at `-O2` (ms) | First run | Second run |")
    print("|---|--:|--:|--:|--:|--:|")
    rows = []
    # A kernel that is all top-level statements cannot be repeated.
    for name in names or sorted(one.stem for one in _KERNELS.glob("*.xe") if b"fn main()" in one.read_bytes()):
        with TemporaryDirectory() as folder:
            once, short, repeated, long, again = _measure(_KERNELS / f"{name}.xe", Path(folder))
        rows.append((short / once, long / repeated, again / repeated))
        print(f"| `{name}` | {1000 * once:.0f} | {rows[-1][0]:.2f} | {1000 * repeated:.0f} | ", end="")
        print(f"{rows[-1][1]:.2f} | {rows[-1][2]:.2f} |", flush=True)
    for title, summary in (("Geometric mean", geometric_mean), ("Worst", max)):
        short, long, again = map(summary, zip(*rows, strict=True))
        print(f"| {title} | | {short:.2f} | | {long:.2f} | {again:.2f} |")


def _measure(kernel: Path, folder: Path) -> tuple[float, ...]:
    """In seconds: one call at `-O2` and by default; many calls at `-O2`, by default, and by default again."""
    text = kernel.read_text(encoding="utf-8").replace("fn main()", "fn kernel()")
    others = large_program(_LINES).partition("fn main")[0]
    calls = "".join(f"others::report_{n}(10);" for n in range(others.count("fn report_")))
    small, large = folder / "small.xe", folder / "large.xe"
    small.write_text(text + _MAIN.format(other_calls=""), encoding="utf-8")
    large.write_text(text + _MAIN.format(other_calls=calls), encoding="utf-8")
    (folder / "others.xe").write_text(others, encoding="utf-8")

    def seconds(cache: str, file: Path, times: int, *flags: str) -> float:
        os.environ["XDG_CACHE_HOME"] = str(folder / cache)
        return float(run([XERO, "run", *flags, file, "--", str(times)]).output.split()[-1])

    usual_cache = os.environ.get("XDG_CACHE_HOME", "")
    once = seconds("o2", small, 1, "-O2")
    times = max(2, round(_LONG_SECONDS / once))
    repeated = seconds("o2", small, times, "-O2")
    figures = once, seconds("a", large, 1), repeated, seconds("b", large, times), seconds("b", large, times)
    os.environ["XDG_CACHE_HOME"] = usual_cache
    return figures


if __name__ == "__main__":
    main(sys.argv[1:])
