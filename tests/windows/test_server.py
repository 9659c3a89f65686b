"""One session with `xero-lsp.exe`, with URIs as VS Code spells them on Windows."""

from urllib.parse import quote

import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import LspClient, at, codes
from tests.windows.processes import XERO_LSP_EXE
from xero_lsp.server.convert.uris import file_of

UNSAVED = "untitled:Untitled-1"


def uri_of(path):
    return f"file:///{path.drive[0].lower()}%3A{quote(path.as_posix()[2:])}"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("root") / "工作 区"


@pytest.fixture(scope="module")
def session(root):
    write_files(root, {
        "库/kit/xero.package.toml": "",
        "库/kit/saw.xe": "fn cut() {}",
        "甲/xero.project.toml": "packages = ['..\\库\\kit']",
        "甲/main.xe": "kit::saw::cut();",
        "乙/xero.project.toml": "packages = ['../库/kit']",
        "乙/main.xe": "kit::saw::cut();",
    })  # fmt: skip
    with LspClient(command=[XERO_LSP_EXE]) as client:
        client.answers["xero/runOutput"] = None
        folders = [{"uri": uri_of(root), "name": root.name}]
        client.initialize({"experimental": {"xeroLiveRun": True}}, workspaceFolders=folders)
        yield client


@pytest.fixture
def client(session):
    yield session
    for uri in list(session.versions):
        session.close(uri)
    session.settle()
    assert "Traceback" not in session.log


def test_an_unsaved_buffer_runs_with_input_and_arguments(client):
    client.open(UNSAVED, 'print("名字?"); println(xero::io::read_line(), xero::os::args(), 1.5);')
    run = client.start_command("xero.run", uri=UNSAVED, args=["参数"], runId="asks")
    assert client.expect("xero/runOutput")["params"]["text"] == "名字?"
    client.notify("xero/runInput", {"runId": "asks", "text": "小明\n"})
    result = client.result(run)
    assert (result["exitCode"], result["stdout"]) == (0, "名字?option::some(小明) [参数] 1.500000\n")


def test_a_stopped_run_keeps_its_unfinished_line(client):
    client.open(UNSAVED, 'print("started\\n没完"); while (true) {}')
    run = client.start_command("xero.run", uri=UNSAVED)
    client.expect("xero/runOutput")
    client.command("xero.stop", uri=UNSAVED)
    assert client.result(run) == {"exitCode": None, "stdout": "started\n没完", "stderr": "", "truncated": False}


def test_a_run_that_times_out_keeps_its_unfinished_line(client):
    client.open(UNSAVED, 'print("没完"); while (true) {}')
    result = client.command("xero.run", uri=UNSAVED, timeoutSeconds=8)
    assert (result["exitCode"], result["stdout"]) == (None, "没完")


def test_a_crash_in_c_is_told(client):
    client.open(UNSAVED, 'extern fn strlen(text: i64) -> i64; print("before"); strlen(8);')
    result = client.command("xero.run", uri=UNSAVED)
    assert (result["exitCode"], result["stdout"]) == (139, "before")
    assert result["stderr"] == "error: the program was ended by exception 0xC0000005 (access violation)\n"


def test_a_fault_is_shown_on_its_line(client, folder):
    write_files(folder, {"main.xe": ""})
    uri = uri_of(folder / "main.xe")
    client.open(uri, "a := [1];\r\ni := 5;\r\nprintln(a[i]);\r\n")
    result = client.command("xero.run", uri=uri)
    assert result["exitCode"] == 101 and "\r" not in result["stderr"]
    while not (found := client.diagnostics(uri)):
        pass
    assert (codes(found), found[0]["range"]["start"]["line"]) == (["index-out-of-range"], 2)


def test_a_folder_can_be_renamed_after_its_ir_was_shown(client, folder):
    write_files(folder, {"旧/main.xe": "println(1);"})
    uri = uri_of(folder / "旧/main.xe")
    client.open(uri, "println(1);")
    assert "windows" in str(client.command("xero.emitIr", uri=uri))
    (folder / "旧").rename(folder / "新")


def test_rename_reaches_projects_that_are_not_open(client, root):
    uri = uri_of(root / "库/kit/saw.xe")
    client.open(uri, "fn cut() {}")
    changes = client.request("textDocument/rename", at(uri, 0, 4) | {"newName": "split"})["changes"]
    assert uri in changes
    assert set(map(file_of, changes)) == {root / name for name in ("库/kit/saw.xe", "甲/main.xe", "乙/main.xe")}


def test_a_file_is_one_whatever_the_case_of_its_folder(client, tmp_path):
    write_files(tmp_path, {"Code/main.xe": "util::f();", "Code/util.xe": ""})
    util, main = uri_of(tmp_path / "CODE/util.xe"), (tmp_path / "code/main.xe").as_uri()
    client.open(util, "fn f() {}")
    assert client.open(main, "util::f();") == []
    assert util in str(client.request("textDocument/definition", at(main, 0, 6)))
