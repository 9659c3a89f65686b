import pytest

from scripts.generate_docs import ROOT, pages


@pytest.mark.parametrize("name", ["library.md", "diagnostics.md"])
def test_the_page_is_current(name):
    page = ROOT / "docs" / name
    is_current = page.read_text(encoding="utf-8") == pages()[page]
    assert is_current, "run `.venv/bin/python scripts/generate_docs.py`"
