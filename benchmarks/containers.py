"""`map` against `std::unordered_map`, and `seq::sort` against `std::stable_sort`. Arguments name the cases to run."""

import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.processes import print_races

_CASES = Path(__file__).with_suffix("")


def main(names: Sequence[str] = ()) -> None:
    print("| Case | Xero (ms) | C++ (ms) | Ratio | At most |\n|---|--:|--:|--:|--:|")
    print_races(_CASES, names, ".cpp", limit=1.5)


if __name__ == "__main__":
    main(sys.argv[1:])
