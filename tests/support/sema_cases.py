"""Reads the cases in `tests/sema/cases`. `=== title` starts one, and its text is a fixture: see `fixtures.py`."""

import re
from pathlib import Path

CASE_FILES = sorted((Path(__file__).parents[1] / "sema" / "cases").glob("*.txt"))


def cases_in(path):
    """Each case's title and text."""
    parts = re.split(r"^=== (.+)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    return zip(parts[::2], parts[1::2], strict=True)


def all_cases():
    for path in CASE_FILES:
        for title, text in cases_in(path):
            yield f"{path.stem}: {title}", text
