"""`python -m benchmarks [TABLE...]` prints the tables of docs/performance.md."""

import argparse
import os
from importlib import import_module
from tempfile import TemporaryDirectory

_TABLES = (
    "editor",
    "typing_load",
    "large_files",
    "refactorings",
    "insights",
    "views",
    "kernels",
    "containers",
    "allocation",
    "first_result",
    "compiled",
    "rerun",
    "suites",
    "debugger",
    "hot_loops",
    "scaling",
)

parser = argparse.ArgumentParser("python -m benchmarks", description="Run it on a quiet machine.")
parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"by default all of {', '.join(_TABLES)}")
tables = parser.parse_args().tables or _TABLES
if unknown := set(tables) - set(_TABLES):
    parser.error(f"there is no table `{unknown.pop()}`; choose from {', '.join(_TABLES)}")
with TemporaryDirectory() as cache:
    os.environ["XDG_CACHE_HOME"] = cache
    for table in tables:
        print(f"## {table}\n", flush=True)
        import_module(f"benchmarks.{table}").main()
        print(flush=True)
