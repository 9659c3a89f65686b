"""Generated code, with every check on, against clang's without any. Arguments name the kernels to run."""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from benchmarks.processes import print_races

_KERNELS = Path(__file__).with_suffix("")


def main(names: Sequence[str] = ()) -> None:
    print("| Kernel | Xero (ms) | C (ms) | Ratio | At most |\n|---|--:|--:|--:|--:|")
    ratios = print_races(_KERNELS, names, ".c", limit=1.6)
    print(f"| Geometric mean | | | {geometric_mean(ratios):.2f} | 1.15 |")


if __name__ == "__main__":
    main(sys.argv[1:])
