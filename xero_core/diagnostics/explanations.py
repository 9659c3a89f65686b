"""The page that explains each diagnostic and fault code: `explanations/CODE.md`."""

from pathlib import Path

from xero_core.diagnostics.codes import Code, Fault

_PAGES = Path(__file__).with_suffix("")


def explain(code: str) -> str | None:
    """The page for `code`, in Markdown, or None if there is no such code."""
    if code not in {*Code, *Fault}:
        return None
    return (_PAGES / f"{code}.md").read_text(encoding="utf-8")
