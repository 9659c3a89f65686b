"""The cue by which a client keeps a view of IR level with the disk."""

import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import LspClient

MAIN = "fn main() { println(limits::MOST); }"


def is_cue(message):
    return message.get("method") == "xero/filesChanged"


@pytest.mark.parametrize("is_open", [True, False])
def test_a_change_to_a_closed_module_is_announced(tmp_path, is_open):
    write_files(tmp_path, {"main.xe": MAIN, "limits.xe": "const MOST: i32 = 1111;"})
    uri = (tmp_path / "main.xe").as_uri()
    with LspClient() as client:
        client.initialize({"experimental": {"xeroFilesChanged": True}})
        if is_open:
            client.open(uri, MAIN)
        assert "1111" in client.command("xero.emitIr", uri=uri)["text"]
        assert not any(map(is_cue, client.settle()))
        write_files(tmp_path, {"limits.xe": "const MOST: i32 = 2222;"})
        client.expect(is_cue)
        assert "2222" in client.command("xero.emitIr", uri=uri)["text"]


def test_a_client_that_has_not_asked_gets_no_cue(tmp_path):
    uri = (tmp_path / "main.xe").as_uri()
    with LspClient() as client:
        client.initialize()
        assert client.open(uri, MAIN) != []
        write_files(tmp_path, {"limits.xe": "const MOST: i32 = 1;"})
        assert client.diagnostics(uri) == []
        assert not any(map(is_cue, client.settle()))
