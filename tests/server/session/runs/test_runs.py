import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import ResponseError, at, edit

URI = "untitled:run"
ENDLESS = 'println("started"); while (true) {}'
FLOOD = 'for (i in 0..30000) { println("好好好好好好好好好好好好好好好好好好好好好好好好好好好好好好"); }'
MEBIBYTE = 1 << 20


def lenses(client, uri=URI):
    found = client.request("textDocument/codeLens", {"textDocument": {"uri": uri}})
    return [(lens["range"]["start"]["line"], lens["command"]["command"]) for lens in found]


@pytest.mark.parametrize("optimize", [None, False, True])
def test_the_result_and_its_message(plain_client, optimize):
    plain_client.open(URI, 'fn main() -> i32 { println("é😀"); return 3; }')
    result = plain_client.command("xero.run", uri=URI, optimize=optimize, stdin="unread", args=["a b"])
    assert result == {"exitCode": 3, "stdout": "é😀\n", "stderr": "", "truncated": False}
    [shown] = plain_client.settle()
    assert shown["params"] == {"type": 1, "message": f"{URI} ended with status 3\né😀"}


def test_a_run_sees_the_buffers_as_they_were_when_it_was_asked_for(client, tmp_path):
    write_files(tmp_path, {"xero.project.toml": "", "main.xe": "println(other::n);", "other.xe": "const n: i32 = 1;"})
    other = (tmp_path / "other.xe").as_uri()
    client.open(other, "const n: i32 = 2;")
    run = {"command": "xero.run", "arguments": [{"uri": other}]}
    client.send(
        {"id": "run", "method": "workspace/executeCommand", "params": run},
        client.change_message(other, edit(0, 15, 0, 16, "3")),
    )
    assert client.result("run")["stdout"] == "2\n"


@pytest.mark.parametrize(
    ("text", "status", "report"),
    [
        ("println(bad);", 1, "error[undefined-name]"),
        ("fn f() {}", 1, "error[no-entry-point]"),
        ("a: array[=i32=] = [1]; println(a[a[0]]);", 101, "index-out-of-range"),
        ("fn f(n: i32) -> i32 { return f(n + 1) / f(n); } f(0);", 101, "stack-overflow"),
    ],
)
def test_a_program_that_fails(client, text, status, report):
    client.open(URI, text)
    result = client.command("xero.run", uri=URI)
    assert result["exitCode"] == status and report in result["stderr"]


def test_a_file_that_is_not_there(client, tmp_path):
    result = client.command("xero.run", uri=(tmp_path / "none.xe").as_uri())
    assert result["exitCode"] == 1 and "cannot read" in result["stderr"]


def test_stop_ends_the_runs_of_that_document_alone(client):
    client.open(URI, ENDLESS)
    client.open("untitled:other", ENDLESS)
    runs = [client.start_command("xero.run", uri=uri) for uri in (URI, URI, "untitled:other")]
    assert client.request("textDocument/hover", at(URI, 0, 0))
    client.command("xero.stop", uri=URI)
    assert [client.result(run)["exitCode"] for run in runs[:2]] == [None, None]
    assert all(message.get("id") != runs[2] for message in client.settle())
    client.command("xero.stop", uri="untitled:other")
    assert client.result(runs[2])["exitCode"] is None


def test_timeout(client):
    client.open(URI, ENDLESS)
    assert client.command("xero.run", uri=URI, timeoutSeconds=0.2)["exitCode"] is None
    assert "timed out" in client.expect("window/showMessage")["params"]["message"]


def test_a_flood_is_cut_at_the_limit(client):
    client.open(URI, FLOOD)
    result = client.command("xero.run", uri=URI)
    assert (result["exitCode"], result["truncated"]) == (0, True)
    assert MEBIBYTE - 3 < len(result["stdout"].encode()) <= MEBIBYTE and set(result["stdout"]) == {"好", "\n"}
    assert len(client.expect("window/showMessage")["params"]["message"]) < 5000


@pytest.mark.parametrize(
    ("command", "argument"),
    [
        ("xero.run", {"uri": None}),
        ("xero.run", {"stdin": 5}),
        ("xero.run", {"args": "a"}),
        ("xero.run", {"args": [1]}),
        ("xero.run", {"args": ["a\0"]}),
        ("xero.run", {"optimize": "false"}),
        ("xero.run", {"timeoutSeconds": 0}),
        ("xero.run", {"timeoutSeconds": True}),
        ("xero.run", {"timeoutSeconds": 10**400}),
        ("xero.stop", {"uri": 5}),
        ("xero.emitIr", {"format": "wasm"}),
    ],
)
def test_a_wrong_argument_is_named(client, command, argument):
    with pytest.raises(ResponseError) as raised:
        client.command(command, **{"uri": URI} | argument)
    assert raised.value.code == -32602 and f"`{next(iter(argument))}`" in raised.value.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fn f() {}\nfn main() {}", [(1, "xero.run")]),
        ("fn f() {}\n\nf();\nf();", [(2, "xero.run")]),
        ("fn main() {\n bad(", [(0, "xero.run")]),
        ("fn f() {}", []),
    ],
)
def test_the_run_lens(client, text, expected):
    client.open(URI, text)
    assert lenses(client) == expected


def test_a_stop_lens_is_offered_during_a_run(connect):
    client = connect({"workspace": {"codeLens": {"refreshSupport": True}}})
    client.open(URI, ENDLESS)
    run = client.start_command("xero.run", uri=URI)
    client.expect("workspace/codeLens/refresh")
    assert lenses(client) == [(0, "xero.run"), (0, "xero.stop")]
    client.notify("$/cancelRequest", {"id": run})
    with pytest.raises(ResponseError) as raised:
        client.result(run)
    assert raised.value.code == -32800
    assert lenses(client) == [(0, "xero.run")]


@pytest.mark.parametrize("format", ["llvm", "asm"])
@pytest.mark.parametrize("optimize", [False, True])
def test_emit_ir(client, format, optimize):
    client.open(URI, "\nfn triple(n: i32) -> i32 {\n    return n * 3;\n}")
    listing = client.command("xero.emitIr", uri=URI, format=format, optimize=optimize)
    assert "triple" in listing["text"] and ("define " in listing["text"]) == (format == "llvm")
    assert len(listing["lines"]) == len(listing["text"].split("\n"))
    assert 2 in listing["lines"] and set(listing["lines"]) <= {None, 1, 2, 3}


def test_emit_ir_fails_with_the_errors_and_then_follows_an_edit(client):
    client.open(URI, "fn f() { bad; }")
    with pytest.raises(ResponseError) as raised:
        client.command("xero.emitIr", uri=URI)
    assert raised.value.code == -32803 and "error[undefined-name]" in raised.value.message
    client.change(URI, "fn mended() {}")
    assert "mended" in client.command("xero.emitIr", uri=URI)["text"]
