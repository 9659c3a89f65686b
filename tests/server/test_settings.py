import pytest

from tests.support.lsp_client import codes
from xero_lsp.server.settings import Settings

URI = "untitled:settings"
SCRIPT = "println(1);"


@pytest.mark.parametrize(
    ("values", "portable"),
    [
        ({"lint": {"portable": True}}, True),
        ({"xero": {"lint": {"portable": True}}}, True),
        ({"xero.lint.portable": True}, True),
        ({"lint": {"portable": "yes"}}, False),
        ({"lint": 5, "unknown": True}, False),
        ([], False),
        (None, False),
    ],
)
def test_spellings(values, portable):
    assert Settings().overridden_by(values).portable is portable


def test_initialization_options_then_pushed_configuration(fresh):
    fresh.initialize(initializationOptions={"lint": {"portable": True}})
    assert codes(fresh.open(URI, SCRIPT)) == ["not-portable"]
    fresh.notify("workspace/didChangeConfiguration", {"settings": {"xero": {"lint": {"portable": False}}}})
    assert fresh.diagnostics(URI) == []


def test_configuration_is_fetched_at_the_start_and_after_a_change(fresh):
    fresh.initialize({"workspace": {"configuration": True}})
    question = fresh.expect("workspace/configuration")
    assert question["params"]["items"] == [{"section": "xero"}]
    assert fresh.open(URI, SCRIPT) == []
    fresh.send({"id": question["id"], "result": [{"lint": {"portable": True}}]})
    assert codes(fresh.diagnostics(URI)) == ["not-portable"]
    fresh.answers["workspace/configuration"] = [None]
    fresh.notify("workspace/didChangeConfiguration", {"settings": None})
    assert fresh.diagnostics(URI) == []
