import random

import pytest
from lsprotocol.types import MarkupKind
from markdown_it import MarkdownIt

from tests.support.lsp_client import at
from xero_lsp.server.convert.markup import markup

URI = "untitled:hover"
PROGRAM = "# Gives *all* of `a[0]`.\nfn f() {}\nf();"


def test_markdown_or_plain_text_as_the_client_prefers(client, plain_client):
    for each, kind, value in [
        (client, "markdown", "```xero\nfn f()\n```\n\nGives \\*all\\* of `a[0]`."),
        (plain_client, "plaintext", "fn f()\n\nGives *all* of `a[0]`."),
    ]:
        each.open(URI, PROGRAM)
        assert each.request("textDocument/hover", at(URI, 2, 0))["contents"] == {"kind": kind, "value": value}


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("![x](a.png) <b>&amp;", r"!\[x\](a.png) \<b\>\&amp;"),
        ("# big\n---\n1. one\n```\n    > q", "\\# big\n\\---\n1\\. one\n\\`\\`\\`\n\\> q"),
        ("push_back, _x_ and a-b.", r"push_back, \_x\_ and a-b."),
        ("`<b>` \\`<i>` `", "`<b>` \\\\`<i>` \\`"),
    ],
)
def test_a_comment_stays_text(comment, expected):
    assert markup(MarkupKind.Markdown, "", comment).value == expected


def test_a_value_cannot_close_its_fence():
    assert markup(MarkupKind.Markdown, 'const c: string = "```"').value == '````xero\nconst c: string = "```"\n````'


def rendered(comment):
    """The text and the links' targets. It fails on all markup but links and code."""
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    renderer.normalizeLink = renderer.normalizeLinkText = str
    blocks = renderer.parse(markup(MarkupKind.Markdown, "", comment).value)
    assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"], comment
    forms = {"text": "{}", "softbreak": "\n", "code_inline": "`{}`", "link_open": "", "link_close": ""}
    pieces = blocks[1].children
    text = "".join(forms[piece.type].format(piece.content) for piece in pieces)
    return text, [piece.attrs["href"] for piece in pieces if piece.type == "link_open"]


@pytest.mark.parametrize(
    "line",
    [
        *("404. Not found", "1) one", "123456789) far", "7.", "0.\ttab", "- a", "+ a", "* a", "-", "# a", "> a"),
        *("===", "---", "___", "***", "~~~", "```", "<div>", "<!-- a", "[a]: b", "| a |\n| - |", "a | b\n:- | -:"),
    ],
)
def test_no_line_starts_a_block(line):
    for comment in (line, f"Before.\n{line}\nAfter."):
        assert rendered(comment) == (comment, [])


@pytest.mark.parametrize("around", ["{}", "See {}.", "({}), *{}*", "[it]({})", "<{}>", "见{}。然后", "'{}' or `a`"])
@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/~ann/_a_/b*c*d?x=1&copy;=2&y[]=$3#object.__init__",
        "HTTP://example.com/wiki/Heap_(data_structure)",
        "https://例子.example/文档/%E4%BD%A0",
        "http://[::1]:8080/a|b",
    ],
)
def test_a_url_is_a_link_to_itself(around, url):
    comment = around.replace("{}", url)
    assert rendered(comment) == (comment, [url] * around.count("{}"))


def test_a_url_without_a_scheme():
    url = "www.example.com/_a_?b&amp;c"
    assert rendered(f"Look!{url}.") == (f"Look!{url}.", [f"http://{url}"])


@pytest.mark.parametrize("comment", ["`https://example.com`", "<command:a>", "[a](command:b)", "https://", "3.14"])
def test_what_is_no_link(comment):
    assert rendered(comment) == (comment, [])


def test_any_comment_reads_as_written():
    pieces = [*"\\*_[]()<>&|~$#+=-:!.;1a中", "`a`", "``", "&lt;", "42", "x y", "z\nz", "https://a", "www.a"]
    chance = random.Random(1)
    for _ in range(3000):
        comment = "\n".join("".join(chance.choices(pieces, k=chance.randint(1, 8))) for _ in range(2))
        assert rendered(comment)[0] == comment
