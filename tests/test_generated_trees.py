import pytest

from scripts.generate_trees import ROOT, TREES, generate


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: tree.module)
def test_the_classes_follow_their_schema(tree):
    is_current = (ROOT / f"{tree.module}.py").read_text(encoding="utf-8") == generate(tree)
    assert is_current, "run `.venv/bin/python scripts/generate_trees.py`"
