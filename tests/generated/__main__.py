"""Runs many generated programs: `python -m tests.generated 5000`.

The families take turns. Each program that disagrees is saved, with its outcomes in comments at its end.
The last line names the forms that the fewest mixed programs reached.
"""

import argparse
import gc
import os
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

from tests.generated.compiled import ALL_LEVELS, LEVELS, disagreements
from tests.generated.forms import FORMS, forms_reached
from tests.generated.generator import FAMILIES, generate
from tests.generated.mixed import THEMES


def try_program(levels, family, seed):
    """How it should end, the forms that it reaches, and the text to save if it does otherwise."""
    text = ""
    try:
        program = generate(family, seed)
        text, expected = program.text, program.expected
        forms = forms_reached(program.module) if family in THEMES else set()
        wrong = disagreements(family, program, levels)
    except Exception:
        return "error", set(), text + "".join(f"# {line}\n" for line in traceback.format_exc().splitlines())
    ending = expected.fault[1] if expected.fault else "endless" if expected.status is None else "exit"
    comments = [f"# {name}: {outcome}\n" for name, outcome in {"expected": expected, **wrong}.items()]
    return ending, forms, text + "".join(comments) if wrong else None


def main():
    parser = argparse.ArgumentParser("python -m tests.generated", description=__doc__)
    parser.add_argument("programs", type=int)
    parser.add_argument("--family", action="append", choices=FAMILIES, help="may be repeated (default: all)")
    parser.add_argument(
        "--mixed", action="store_const", const=list(THEMES), dest="family", help=f"only {', '.join(THEMES)}"
    )
    parser.add_argument("--level", action="append", choices=ALL_LEVELS, help="may be repeated (default: O0, O2)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--save", type=Path, default=Path("build/generated"), metavar="FOLDER")
    options = parser.parse_args()
    # Their objects would push the programs that matter out of the cache. No folder can be made here.
    os.environ["XDG_CACHE_HOME"] = os.devnull
    turns = ((family, seed) for seed in count(options.first_seed) for family in options.family or FAMILIES)
    chosen = list(islice(turns, options.programs))
    endings, failures, start = Counter(), 0, time.monotonic()
    reached = Counter(dict.fromkeys(FORMS, 0))
    # The collector would walk the compiler's large trees again and again, and find little.
    with ProcessPoolExecutor(options.jobs, initializer=gc.set_threshold, initargs=(100_000, 5, 5)) as pool:
        results = pool.map(partial(try_program, options.level or LEVELS), *zip(*chosen, strict=True))
        for (family, seed), (ending, forms, report) in zip(chosen, results, strict=True):
            endings[ending] += 1
            reached.update(forms)
            if report:
                failures += 1
                options.save.mkdir(parents=True, exist_ok=True)
                path = options.save / f"{family}_{seed}.xe"
                path.write_text(report, encoding="utf-8")
                print(path, flush=True)
            if endings.total() % 250 == 0 or endings.total() == len(chosen):
                seconds = time.monotonic() - start
                print(f"{endings.total()} programs, {failures} disagree, {seconds:.0f} s", flush=True)
    print(", ".join(f"{number} {ending}" for ending, number in endings.most_common()))
    if reached.total():
        print("rarest:", ", ".join(f"{form} ({number})" for form, number in reached.most_common()[:-6:-1]))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
