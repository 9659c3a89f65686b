import pytest

from tests.support.lsp_client import ResponseError
from xero_core.diagnostics.explanations import explain


@pytest.mark.parametrize("code", ["undefined-name", "division-by-zero"])
def test_a_code_has_its_page(plain_client, code):
    assert plain_client.command("xero.explain", code=code) == {"markdown": explain(code)}


def test_an_unknown_code_has_none(plain_client):
    assert plain_client.command("xero.explain", code="no-such-code") is None


def test_the_code_is_required(plain_client):
    with pytest.raises(ResponseError, match="`code`"):
        plain_client.command("xero.explain")
