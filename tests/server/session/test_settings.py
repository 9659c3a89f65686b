import pytest

from tests.support.lsp_client import codes
from xero_lsp.server.session.settings import Settings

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


OTHERS = [None, {}, [], "xero", {"python": {"lint": {"portable": False}}}, {"inlayHints": {"enabled": True}}]
PORTABLE = {"lint": {"portable": True}}


def push(client, settings):
    client.notify("workspace/didChangeConfiguration", {"settings": settings})


def answer(client, values):
    client.send({"id": client.expect("workspace/configuration")["id"], "result": [values]})


def is_portable(client):
    client.settle()
    return codes(client.change(URI, SCRIPT)) == ["not-portable"]


@pytest.fixture
def askable(fresh):
    fresh.initialize({"workspace": {"configuration": True}})
    answer(fresh, PORTABLE)
    fresh.open(URI, SCRIPT)
    return fresh


def test_any_push_keeps_what_was_fetched_and_fetches_again(askable):
    for settings in [*OTHERS, {"xero": {"runOnSave": False}}]:
        push(askable, settings)
        question = askable.expect("workspace/configuration")
        assert is_portable(askable)
        askable.send({"id": question["id"], "result": [PORTABLE]})
        assert is_portable(askable)
    push(askable, {"python": {}})
    answer(askable, {})
    assert not is_portable(askable)


def test_a_late_or_refused_answer_changes_nothing(askable):
    questions = []
    for _ in range(3):
        push(askable, None)
        questions.append(askable.expect("workspace/configuration")["id"])
    askable.send({"id": questions[2], "error": {"code": -32603, "message": "busy"}})
    askable.send({"id": questions[0], "result": [{}]})
    assert is_portable(askable)


def test_a_push_counts_where_the_answer_is_silent(fresh):
    fresh.answers["workspace/configuration"] = [None]
    fresh.initialize({"workspace": {"configuration": True}})
    push(fresh, PORTABLE)
    for _ in range(2):
        fresh.expect("workspace/configuration")
    fresh.open(URI, SCRIPT)
    assert is_portable(fresh)


def test_a_client_that_only_pushes_keeps_its_settings_until_it_pushes_ours(fresh):
    fresh.initialize()
    fresh.open(URI, SCRIPT)
    push(fresh, {"xero": PORTABLE})
    for settings in OTHERS:
        push(fresh, settings)
        assert is_portable(fresh)
    push(fresh, {"xero": {}})
    assert not is_portable(fresh)
