"""Each example is free of warnings, and prints what `expected/` holds."""

from pathlib import Path

import pytest

from tests.support.commands import xero

EXAMPLES = Path(__file__).parents[2] / "examples"
TOOLS = ("calendar", "csv_table", "greeting", "json_format", "word_count")
"""`test_tools.py` gives these their input."""
PROGRAMS = sorted([*EXAMPLES.glob("*.xe"), *(file.parent for file in EXAMPLES.glob("*/xero.project.toml"))])


def test_the_examples_are_clean():
    assert xero("check", "--format", "json", EXAMPLES).stdout.strip() == "[]"


@pytest.mark.parametrize(
    "program", [one for one in PROGRAMS if one.stem not in TOOLS], ids=lambda program: program.stem
)
def test_an_example_prints_its_output(program):
    expected = Path(__file__).with_name("expected") / f"{program.stem}.out"
    outcome = xero("run", program)
    assert (outcome.returncode, outcome.stderr, outcome.stdout) == (0, "", expected.read_text(encoding="utf-8"))
