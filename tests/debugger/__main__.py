"""Goes back and forth through many programs: `python -m tests.debugger --conformance --generated 500`."""

import argparse
import os
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice

from tests.debugger.round_trips import CASES, check_case, check_generated
from tests.generated.generator import FAMILIES


def failure_of(trip):
    name, seed = trip
    try:
        (check_generated if name in FAMILIES else check_case)(name, seed)
    except Exception:
        return f"{name}, seed {seed}:\n{traceback.format_exc(-2)}"
    return None


def main():
    parser = argparse.ArgumentParser("python -m tests.debugger", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a family, or a program such as core/run/hello.xe")
    parser.add_argument("--conformance", action="store_true", help="every conformance program that runs")
    parser.add_argument("--generated", type=int, default=0, metavar="COUNT", help="the families take turns")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    names = [*options.names, *(CASES if options.conformance else ())]
    trips = [(name, options.seed) for name in names]
    trips += islice(((family, seed) for seed in count(options.seed) for family in FAMILIES), options.generated)
    failures, start = 0, time.monotonic()
    with ProcessPoolExecutor(options.jobs) as pool:
        for done, failure in enumerate(pool.map(failure_of, trips), 1):
            if failure:
                failures += 1
                print(failure, flush=True)
            if done % 50 == 0 or done == len(trips):
                print(f"{done} programs, {failures} failed, {time.monotonic() - start:.0f} s", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
