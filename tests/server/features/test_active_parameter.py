"""No client is led to mark a parameter that the argument at the cursor is not for."""

import pytest

from tests.support.lsp_client import at

URI = "untitled:parameters"
DECLARATIONS = """
fn one(a: i32) {}
fn mix(a: i32) {}
fn mix(a: i32, b: i32) {}
fn mix(b: string, c: i32, a: i32) {}
"""
ABILITIES = [
    {},
    {"activeParameterSupport": True},
    {"noActiveParameterSupport": True},
    {"activeParameterSupport": True, "noActiveParameterSupport": True},
]


def marked(connect, abilities, call):
    """What a client that keeps to LSP marks in each signature, and which of them it shows first."""
    client = connect({"textDocument": {"signatureHelp": {"signatureInformation": abilities}}})
    client.open(URI, DECLARATIONS + call)
    found = client.request("textDocument/signatureHelp", at(URI, DECLARATIONS.count("\n"), len(call)))
    labels = []
    for signature in found["signatures"]:
        parameters = [parameter["label"] for parameter in signature["parameters"]]
        index = (signature if "activeParameterSupport" in abilities else found)["activeParameter"]
        assert index is not None or "noActiveParameterSupport" in abilities
        is_none = index is None or not parameters
        labels.append(None if is_none else parameters[index if index < len(parameters) else 0])
    return labels, found["activeSignature"]


@pytest.mark.parametrize("abilities", ABILITIES, ids=str)
def test_an_argument_without_a_parameter_marks_none(connect, abilities):
    for call in ("one(1, ", "one(1, 2, 3", "one(other: 1", "i32(1, ", "option::some(1, "):
        assert marked(connect, abilities, call) == ([None], 0), call
    assert marked(connect, abilities, "mix(1, ") == ([None, "b: i32", "c: i32"], 1)


@pytest.mark.parametrize("abilities", ABILITIES, ids=str)
def test_overloads_that_have_a_name_in_different_places(connect, abilities):
    last = "b: string" if "activeParameterSupport" in abilities else None
    assert marked(connect, abilities, "mix(b: 1") == ([None, "b: i32", last], 1)
