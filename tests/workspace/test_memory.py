"""A long session of typing holds no more than a short one."""

import gc

import pytest

from xero_core.source import Source
from xero_core.workspace import Workspace

FILE = "untitled:main"
TYPES = "".join(f"struct s{n} {{ x: i32; }} enum e{n} {{ a; }}\n" for n in range(20))
EDITS = 300


@pytest.mark.parametrize("typed", ["NAME(1);", "println(NAME);", "v: NAME;", "s0 {}.NAME;", "e0::NAME;"])
def test_mistyped_names_leave_little_behind(typed):
    workspace = Workspace()

    def objects_after(numbers):
        for number in numbers:
            workspace.open(Source(FILE, f"{TYPES}fn main() {{ {typed.replace('NAME', f'name_{number}')} }}"))
            assert any(found.is_error for found in workspace.check(FILE)[FILE])
        gc.collect()
        return len(gc.get_objects())

    before = objects_after(range(100))
    assert objects_after(range(100, 100 + EDITS)) - before < 20 * EDITS
