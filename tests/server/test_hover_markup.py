import pytest
from lsprotocol.types import MarkupKind

from tests.support.lsp_client import at
from xero_lsp.server.markup import markup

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
