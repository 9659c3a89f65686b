"""Running tests, and what their results leave in the editor."""

import pytest

from tests.support.commands import write_files
from tests.support.hints import insights
from tests.support.lsp_client import ResponseError, codes, is_push

URI = "untitled:tested"
PROGRESS = "xero/testProgress"
TESTS = """\
fn half(n: i32) -> i32 {
    if (n < 0) {
        panic("negative");
    }
    return n / 2;
}
test "halves" { print("好"); assert(half(4) == 2); }
test "rounds" { assert(half(83) == 42); }
test "refuses" { half(-1); }
"""
ENDLESS = 'test "quick" { assert(false); }\ntest "endless" { while (true) {} }\n'


def statuses(records):
    return [(record["name"], record["status"]) for record in records]


def failures(client, uri=URI):
    """The lines and diagnostics of the latest push, or None if there was none."""
    pushes = [each["params"] for each in client.settle() if is_push(each) and each["params"]["uri"] == uri]
    return {each["range"]["start"]["line"]: each for each in pushes[-1]["diagnostics"]} if pushes else None


def await_verdict(client, name):
    client.expect(
        lambda each: each.get("method") == PROGRESS and each["params"].get("finished", {}).get("name") == name
    )


def test_the_records_and_the_diagnostics_of_a_document(client):
    client.open(URI, TESTS)
    halves, rounds, refuses = records = client.command("xero.test", uri=URI)
    assert statuses(records) == [("halves", "passed"), ("rounds", "failed"), ("refuses", "failed")]
    assert (halves["uri"], halves["line"], halves["output"], halves["fault"]) == (URI, 7, "好", None)
    assert [rounds["fault"][key] for key in ("uri", "line", "left", "right")] == [URI, 8, "41", "42"]
    assert [refuses["fault"]["calls"][0][key] for key in ("function", "uri", "line")] == ["half", URI, 9]

    shown = failures(client)
    assert (shown.keys(), codes([shown[7], shown[2]])) == ({2, 7}, ["assertion-failed", "panic"])
    assert shown[7]["message"].startswith('test "rounds" failed: ')
    assert "41" in shown[7]["message"]
    (call,) = shown[2]["relatedInformation"]
    assert (call["message"], call["location"]["range"]["start"]["line"]) == ("`half` was called here", 8)
    assert client.change(URI, TESTS + "\n") == []


def test_a_test_that_passes_again_clears_only_its_own_failure(client, tmp_path):
    text = 'use xero::io;\ntest "reads" { assert(io::read_file("flag") is option::some(_)); }\n'
    text += 'test "no" { assert(false); }'
    uri = (tmp_path / "a.xe").as_uri()
    assert client.open(uri, text) == []
    assert statuses(client.command("xero.test", uri=uri, name="reads")) == [("reads", "failed")]
    client.command("xero.test", uri=uri, name="no")
    assert failures(client, uri).keys() == {1, 2}
    (tmp_path / "flag").touch()
    assert statuses(client.command("xero.test", uri=uri, name="reads")) == [("reads", "passed")]
    assert failures(client, uri).keys() == {2}


def test_a_client_without_a_run_id_gets_a_message(plain_client):
    plain_client.open(URI, 'test "a\\r\\nb" { panic("no"); }\ntest "a" {}\n')
    plain_client.request("workspace/executeCommand", {"command": "xero.test"})
    message = plain_client.expect("window/showMessage")["params"]
    assert message == {"type": 1, "message": f'1 passed, 1 failed\n"a\\r\\nb", {URI}:1: no'}
    assert plain_client.command("xero.test", uri=URI, name="b") == []
    assert plain_client.expect("window/showMessage")["params"]["message"] == "no test was found"


def test_a_client_with_a_run_id_gets_progress_instead(plain_client):
    plain_client.open(URI, TESTS)
    plain_client.settle()
    (record,) = plain_client.command("xero.test", uri=URI, name="halves", runId="r")
    assert [(each["method"], each["params"]) for each in plain_client.settle()] == [
        (PROGRESS, {"runId": "r", "started": {"uri": URI, "name": "halves"}}),
        (PROGRESS, {"runId": "r", "finished": record}),
    ]


def test_stopping_keeps_the_verdicts_so_far(plain_client):
    plain_client.open(URI, ENDLESS)
    run = plain_client.start_command("xero.test", uri=URI, runId="r")
    await_verdict(plain_client, "quick")
    with pytest.raises(ResponseError, match="runId"):
        plain_client.command("xero.run", uri=URI, runId="r")
    plain_client.command("xero.stop", uri=URI)
    assert statuses(plain_client.result(run)) == [("quick", "failed")]
    assert failures(plain_client).keys() == {0}


def test_a_cancelled_run_shows_nothing_on_a_newer_text(plain_client):
    plain_client.open(URI, ENDLESS)
    run = plain_client.start_command("xero.test", uri=URI, runId="r")
    await_verdict(plain_client, "quick")
    plain_client.change(URI, "\n" + ENDLESS)
    plain_client.notify("$/cancelRequest", {"id": run})
    with pytest.raises(ResponseError) as refusal:
        plain_client.result(run)
    assert (refusal.value.code, failures(plain_client)) == (-32800, None)
    (record,) = plain_client.command("xero.test", uri=URI, name="endless", runId="r", timeoutSeconds=0.1)
    assert (record["fault"]["code"], failures(plain_client).keys()) == ("timeout", {2})


def test_compile_errors_fail_the_command(plain_client):
    plain_client.open(URI, 'test "a" { nowhere(); }')
    with pytest.raises(ResponseError, match=r"error\[undefined-name\]"):
        plain_client.command("xero.test", uri=URI)


@pytest.mark.parametrize("wrong", [{"scope": "all"}, {"tests": [URI]}, {"tests": [{}]}, {"timeoutSeconds": 0}])
def test_a_wrong_argument_is_refused(plain_client, wrong):
    with pytest.raises(ResponseError) as refusal:
        plain_client.command("xero.test", uri=URI, **wrong)
    assert refusal.value.code == -32602


def test_a_project_a_package_and_a_list(client, tmp_path):
    files = {
        "xero.project.toml": 'modules = ["main.xe", "util.xe"]\npackages = ["kit"]\n',
        "main.xe": 'println(1);\ntest "m" {}',
        "util.xe": 'test "u1" {}\ntest "u2" { assert(false); }',
        "kit/xero.package.toml": "",
        "kit/a.xe": 'test "a" {}',
        "kit/deep/b.xe": 'test "b" {}',
    }
    write_files(tmp_path, files)
    project, main, util, package, a, _ = ((tmp_path / name).as_uri() for name in files)

    def names(**argument):
        return [record["name"] for record in client.command("xero.test", **argument)]

    client.open(main, files["main.xe"])
    assert names(uri=main, scope="project") == ["m", "u1", "u2"]
    assert failures(client, util).keys() == {1}
    client.change(main, files["main.xe"] + "\n")
    assert failures(client, util) is None
    assert names(uri=a, scope="project") == names(uri=package) == ["a", "b"]
    assert names(tests=[{"uri": main}, {"uri": util, "name": "u1"}, {"uri": main, "name": "x"}]) == ["m", "u1"]
    assert (names(tests=[]), names(uri=project, name="u1")) == ([], ["u1"])
    client.close(main)
    assert failures(client, util) == {}


def test_a_test_runs_in_the_folder_of_its_project_package_or_file(plain_client, tmp_path):
    tested = ["app/src/a.xe", "kit/deep/b.xe", "loose/c.xe"]
    files = dict.fromkeys(tested, 'use xero::io;\ntest "a" { print(io::read_file("name").unwrap()); }')
    files |= {"app/xero.project.toml": 'modules = ["src/a.xe"]', "kit/xero.package.toml": ""}
    write_files(tmp_path, files | {f"{name}/name": name for name in ("app", "kit", "loose")})
    records = plain_client.command("xero.test", tests=[{"uri": (tmp_path / name).as_uri()} for name in tested])
    assert [record["output"] for record in records] == ["app", "kit", "loose"]


def test_coverage_shows_as_hints_until_an_edit(plain_client):
    plain_client.open(URI, TESTS)
    plain_client.settle()
    result = plain_client.command("xero.coverage", tests=[{"uri": URI, "name": name} for name in ("halves", "rounds")])
    assert statuses(result["tests"]) == [("halves", "passed"), ("rounds", "failed")]
    assert result["coverage"] == [{"uri": URI, "lines": [[2, 2], [3, 0], [5, 2]]}]
    assert "2 of 3 lines ran" in plain_client.expect("window/showMessage")["params"]["message"]
    assert insights(plain_client, URI) == [
        (1, "2\N{MULTIPLICATION SIGN}"),
        (2, "never ran"),
        (4, "2\N{MULTIPLICATION SIGN}"),
    ]
    plain_client.change(URI, TESTS + "\n")
    assert insights(plain_client, URI) == []


def test_line_counts_of_a_run_last_until_a_plain_run(plain_client):
    plain_client.open(URI, "for (i in 0..1000) {\n    if (i < 0) {\n        print(i);\n    }\n}\nprint(7);\n")
    assert plain_client.command("xero.runWithLineCounts", uri=URI)["stdout"] == "7"
    once, often = "1\N{MULTIPLICATION SIGN}", "1,000\N{MULTIPLICATION SIGN}"
    assert insights(plain_client, URI) == [(0, once), (1, often), (2, "never ran"), (5, once), (5, "=> 7")]
    plain_client.command("xero.run", uri=URI)
    assert insights(plain_client, URI) == [(5, "=> 7")]
