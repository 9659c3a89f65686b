"""The repository's tests that are written in Xero, run with the real `xero test` on each system."""

import json
from pathlib import Path

from tests.support.commands import xero

ROOT = Path(__file__).parents[2]
LIBRARY_TESTS = ROOT / "tests/library/in_xero"
SPREADSHEET = ROOT / "examples/spreadsheet"


def passed_records(path, folder, *options):
    """Checks that every test under `path` ran and passed, and left nothing in `folder`, where it ran."""
    outcome = xero("test", "--format", "json", *options, path, cwd=folder)
    assert outcome.stderr == ""
    records = json.loads(outcome.stdout)
    assert [record for record in records if record["status"] != "passed"] == []
    assert len(records) == sum(file.read_bytes().count(b'\ntest "') for file in path.glob("*.xe"))
    assert (outcome.returncode, list(folder.iterdir())) == (0, [])
    return records


def check_library(folder, level):
    records = passed_records(LIBRARY_TESTS, folder, level)
    outputs = {record["name"]: record["output"] for record in records if record["output"]}
    assert outputs == {"both streams keep their order": "一二三四\n五\n"}


def line_counts(lcov):
    """The count of each line of each source, from an LCOV file."""
    counts = {}
    for line in lcov.read_text(encoding="utf-8").splitlines():
        key, _, value = line.partition(":")
        if key == "SF":
            of_source = counts[Path(value)] = {}
        elif key == "DA":
            number, count = value.split(",")
            of_source[int(number)] = int(count)
    return counts
