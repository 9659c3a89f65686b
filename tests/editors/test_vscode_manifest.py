"""Holds the VS Code extension's manifest to the toolchain that it describes. Needs no editor."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

from tests.support.commands import write_files, xero
from tests.support.lsp_client import LspClient
from xero_core.source import Source
from xero_core.syntax import tokens
from xero_core.syntax.parser import parse
from xero_core.workspace.files import BUILTINS_PATH
from xero_lsp.ide.completion.keywords import STATEMENT_SNIPPETS
from xero_lsp.server.session.settings import SECTION, Settings

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors" / "vscode"
CONTRIBUTES = json.loads((EXTENSION / "package.json").read_text("utf-8"))["contributes"]
SNIPPETS = json.loads((EXTENSION / "languages" / "snippets.json").read_text("utf-8"))


def test_it_offers_exactly_the_servers_settings_with_their_defaults():
    offered = {key: setting["default"] for key, setting in CONTRIBUTES["configuration"]["properties"].items()}
    del offered["xero.serverPath"]
    assert offered == {f"{SECTION}.{setting.metadata['key']}": setting.default for setting in fields(Settings)}


def test_it_has_no_command_that_the_server_advertises():
    with LspClient() as client:
        advertised = client.initialize()["executeCommandProvider"]["commands"]
    assert "xero.run" in advertised
    assert {command["command"] for command in CONTRIBUTES["commands"]}.isdisjoint(advertised)


def test_the_manual_names_every_command():
    manual = (ROOT / "docs" / "vscode.md").read_text("utf-8")
    assert [command["title"] for command in CONTRIBUTES["commands"] if f"**{command['title']}**" not in manual] == []


def test_the_manual_names_every_snippet():
    manual = (ROOT / "docs" / "vscode.md").read_text("utf-8")
    assert [name for name in STATEMENT_SNIPPETS if f"`{name}`" not in manual] == []


def test_the_read_only_folder_is_the_librarys():
    folder = BUILTINS_PATH.parent.relative_to(ROOT).as_posix()
    assert CONTRIBUTES["configurationDefaults"]["files.readonlyInclude"] == {f"**/{folder}/**": True}


def test_the_grammar_knows_every_keyword():
    rules = json.loads((EXTENSION / "syntaxes" / "xero.json").read_text("utf-8"))["repository"]
    patterns = [rule.get("match", "") for rule in rules["keywords"]["patterns"] + rules["literals"]["patterns"]]
    assert set(tokens.KEYWORDS) <= set(re.findall(r"[a-z]+", " ".join(patterns)))


@pytest.mark.parametrize("name", SNIPPETS)
def test_a_snippet_with_its_defaults_parses(name):
    text = re.sub(r"\$\{\d:(.*?)\}|\$\d", lambda stop: stop[1] or "", "\n".join(SNIPPETS[name]["body"]))
    assert [item.problems for item in parse(Source(name, text)).items if item.problems] == []


def test_the_problem_matcher_reads_what_the_compiler_prints(tmp_path):
    write_files(tmp_path, {"my file.xe": "fn main() {\n    idle: i32 = 1;\n    println(missing);\n}\n"})
    title, place = (pattern["regexp"] for pattern in CONTRIBUTES["problemMatchers"][0]["pattern"])
    found = re.findall(f"{title}\n{place}", xero("check", ".", cwd=tmp_path).stderr, re.MULTILINE)
    assert [(severity, code, *position) for severity, code, _, *position in found] == [
        ("warning", "unused-name", "my file.xe", "2", "5"),
        ("error", "undefined-name", "my file.xe", "3", "13"),
    ]
