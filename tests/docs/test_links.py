"""Whatever a page points to exists: files, headings and diagnostic codes."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import BLOCK, PAGES, ROOT, name_of
from xero_core.diagnostics.codes import Code, Fault

LINK = re.compile(r"\]\(([^)\s]+)\)")
HEADING = re.compile(r"^#+ (.*)", re.M)
CODE_SPAN = re.compile(r"`[^`\n]*`")
CITED_CODE = re.compile(r"`\[([a-z][a-z-]+)\]`")


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in HEADING.findall(prose(page))}


def links(page):
    """The file and anchor of each relative link."""
    targets = map(urlsplit, LINK.findall(CODE_SPAN.sub("", prose(page))))
    return [
        ((page.parent / unquote(target.path)).resolve() if target.path else page, target.fragment)
        for target in targets
        if not target.scheme
    ]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_resolve(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_cited_codes_exist(page):
    assert set(CITED_CODE.findall(prose(page))) <= {*Code, *Fault}


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {file for file, _ in links(page) if file in PAGES and file not in reached}
    assert set(reached) == set(PAGES)
