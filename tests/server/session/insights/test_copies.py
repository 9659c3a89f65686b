"""Costly copies over the wire: in a small program, and in one that is left to the worker."""

import pytest

from tests.support.hints import HINTS_REFRESH, REFRESHING_HINTS, code_actions, insights
from tests.support.lsp_client import edit, lsp_range

URI = "untitled:copies"
SMALL = "fn grow(s: string) { s += 'x'; }\na: string;\ngrow(a); println(a);\n"
BINDING = "b: string = a; println(b); a += 'x';"
LARGE = SMALL + "".join(f"fn filler_{n}() {{}}\n" for n in range(1000))


@pytest.mark.parametrize("text", [SMALL, LARGE], ids=["small", "large"])
def test_each_answer_has_them_if_the_client_cannot_refresh(plain_client, text):
    plain_client.open(URI, text)
    assert insights(plain_client, URI) == [(2, "copy")]
    plain_client.change(URI, edit(0, 0, 0, 0, "\n"))
    assert insights(plain_client, URI) == [(3, "copy")]
    plain_client.change(URI, edit(0, 0, 0, 0, "broken"))
    assert insights(plain_client, URI) == []


def test_a_large_file_that_showed_none_does_not_wait_for_them(fresh):
    fresh.initialize()
    fresh.open(URI, LARGE.replace("grow(a); println(a);", ""))
    assert insights(fresh, URI) == []
    fresh.change(URI, edit(2, 0, 2, 0, BINDING))
    assert insights(fresh, URI) == []
    assert code_actions(fresh, URI, 2, only=["refactor.rewrite"])
    assert insights(fresh, URI) == [(2, "copy")]


def test_after_an_edit_they_come_with_a_refresh(fresh):
    fresh.initialize(REFRESHING_HINTS)
    fresh.open(URI, LARGE)
    assert insights(fresh, URI) == [(2, "copy")]
    fresh.change(URI, edit(0, 0, 0, 0, "\n"))
    assert insights(fresh, URI) == []
    fresh.expect(HINTS_REFRESH)
    assert insights(fresh, URI) == [(3, "copy")]
    fresh.notify("workspace/didChangeConfiguration", {"settings": {"xero": {"inlayHints": {"copies": False}}}})
    assert insights(fresh, URI) == []


@pytest.mark.parametrize("text", [SMALL, LARGE], ids=["small", "large"])
def test_the_action_binds_by_reference(plain_client, text):
    plain_client.open(URI, text.replace("grow(a); println(a);", BINDING))
    (action,) = code_actions(plain_client, URI, 2, only=["refactor.rewrite"])
    assert action["title"] == "Bind `b` by reference"
    assert action["edit"]["changes"][URI] == [{"range": lsp_range(2, 9, 2, 9), "newText": "&"}]


def test_a_value_that_is_moved_gets_no_hint(plain_client):
    plain_client.open(URI, SMALL.replace("println(a);", ""))
    assert insights(plain_client, URI) == []


@pytest.mark.parametrize(
    "copied", ["m: map[=i32, i32=];", 'm := option::some("text");', 'm: any = "text";'], ids=["map", "payload", "trait"]
)
def test_maps_payloads_and_trait_values_are_costly(plain_client, copied):
    plain_client.open(URI, f"fn main() {{ {copied}\nkept := [m];\nprintln(m, kept); }}")
    assert insights(plain_client, URI) == [(1, "copy")]
