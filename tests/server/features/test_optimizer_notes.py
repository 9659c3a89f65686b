import pytest

from tests.support.hints import HINTS_REFRESH, REFRESHING_HINTS, code_actions, insights
from tests.support.lsp_client import ResponseError, edit

URI = "untitled:notes"
PROGRAM = """\
fn square(x: i32) -> i32 { return x * x; }
fn fib(n: i32) -> i32 { if (n < 2) { return n; } return fib(n - 1) + fib(n - 2); }
fn squares(a: array[=i32=]&) -> i32 {
    total: i32 = 0;
    for (x in a) {
        total += square(x);
    }
    return total;
}
fn table(a: array[=f64=]&, rows: i32) {
    for (row in 0..rows) {
        total: f64 = row;
        for (x in a) { total += x; }
        println(total);
    }
}
fn main() { println(fib(20)); }
"""
RECURSIVE = "`fib` not inlined: it is recursive"


def test_notes_are_answered_and_shown_until_an_edit(connect):
    client = connect(REFRESHING_HINTS)
    client.open(URI, PROGRAM)
    notes = client.command("xero.optimizerNotes", uri=URI)
    assert [(note["line"], note["kind"]) for note in notes] == [
        (1, "not-inlined"),
        (1, "not-inlined"),
        (4, "vectorized"),
        (5, "inlined"),
        (10, "not-vectorized"),
        (12, "not-vectorized"),
        (16, "not-inlined"),
    ]
    assert [note["message"] for note in notes[3:]] == [
        "`square` inlined",
        "not vectorised: it holds another loop",
        "not vectorised: reordering its float operations could change the result",
        RECURSIVE,
    ]
    client.expect(HINTS_REFRESH)
    assert insights(client, URI) == [(note["line"], note["message"]) for note in notes]
    client.change(URI, edit(0, 0, 0, 0, " "))
    assert insights(client, URI) == []


def test_a_library_file_of_the_same_name_adds_none(plain_client, tmp_path):
    uri = (tmp_path / "str.xe").as_uri()
    plain_client.open(uri, "fn f(s: string&) -> i64 { return xero::str::find_first(s, s); }" + "\n" * 200)
    assert {note["line"] for note in plain_client.command("xero.optimizerNotes", uri=uri)} == {0}


def test_a_source_action_leads_to_them(plain_client):
    plain_client.open(URI, PROGRAM)
    assert code_actions(plain_client, URI, 0, triggerKind=2) == []
    run, _, action = code_actions(plain_client, URI, 0, only=["source"])
    assert (run["kind"], action["kind"]) == ("source.run", "source.optimizerNotes")
    plain_client.settle()
    plain_client.command(action["command"]["command"], **action["command"]["arguments"][0])
    assert f"line 17: {RECURSIVE}" in plain_client.expect("window/showMessage")["params"]["message"]


def test_errors_are_the_reason_for_a_refusal(plain_client):
    plain_client.open(URI, "println(missing);")
    with pytest.raises(ResponseError, match="undefined-name"):
        plain_client.command("xero.optimizerNotes", uri=URI)
