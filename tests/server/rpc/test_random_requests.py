"""Every request that the server advertises, at random places of cut and mutated conformance programs.

`python -m tests.server.rpc.test_random_requests FIRST COUNT` runs a longer batch of seeds.
"""

import random
import re
import sys
from pathlib import Path

import pytest

from tests.support.lsp_client import LspClient, ResponseError
from xero_core.workspace.files import read_source

SUITES = [
    sorted((Path(__file__).parents[2] / "programs" / name).rglob("*.xe")) for name in ("scripts", "core", "extended")
]
PIECES = [
    *re.findall(r"\S+", "( ) { } [ ] [= =] , ; : :: . .. ..= -> => & = += - ! ## # \" ' ； （ 😀 名 @plus _ 0 1.5"),
    *re.findall(r"\S+", "fn struct enum const use if elif else match for in while return break self array function"),
    *re.findall(r"\S+", 'trait macro type static extern is as := | ~ << ... !( f"{ option::some( map any 0x1F'),
    *("xero::math::", "\n", "\r", "\r\n", "\t", "\f", "\u2028", "\ufeff"),
]
NEW_NAMES = ["renamed", "main", "i32", "while", "名", "@plus", "", "two words"]
REFUSED = -32803

RICH = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItem": {"snippetSupport": True, "insertReplaceSupport": True}},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
    },
}
CLIENTS = [{}, RICH, {**RICH, "general": {"positionEncodings": ["utf-8"]}}]

REQUESTS = {
    "callHierarchyProvider": ["prepareCallHierarchy"],
    "codeActionProvider": ["codeAction"],
    "codeLensProvider": ["codeLens"],
    "completionProvider": ["completion"],
    "definitionProvider": ["definition"],
    "documentFormattingProvider": ["formatting"],
    "documentHighlightProvider": ["documentHighlight"],
    "documentRangeFormattingProvider": ["rangeFormatting"],
    "documentSymbolProvider": ["documentSymbol"],
    "foldingRangeProvider": ["foldingRange"],
    "hoverProvider": ["hover"],
    "implementationProvider": ["implementation"],
    "inlayHintProvider": ["inlayHint"],
    "referencesProvider": ["references"],
    "renameProvider": ["prepareRename", "rename"],
    "selectionRangeProvider": ["selectionRange"],
    "semanticTokensProvider": ["semanticTokens/range", "semanticTokens/full"],
    "signatureHelpProvider": ["signatureHelp"],
    "typeDefinitionProvider": ["typeDefinition"],
}
ASKED_OF_THE_WORKSPACE = {"executeCommandProvider", "workspaceSymbolProvider"}


def test_no_advertised_request_is_left_out(fresh):
    advertised = {name for name in fresh.initialize(RICH) if name.endswith("Provider")}
    assert advertised == REQUESTS.keys() | ASKED_OF_THE_WORKSPACE


@pytest.mark.parametrize("seed", range(12))
def test_no_internal_error(connect, seed):
    edit_and_ask(connect(CLIENTS[seed % len(CLIENTS)]), seed)


def edit_and_ask(client, seed):
    """Every other seed takes an extended program, since those have the most constructs."""
    choose = random.Random(seed)
    path = choose.choice(SUITES[-1] if seed % 2 else choose.choice(SUITES[:-1]))
    uri = path.as_uri() if choose.random() < 0.8 else "untitled:Untitled-1"
    text = read_source(path).text.replace("\n", choose.choice(["\n", "\n", "\r\n", "\r"]))
    client.open(uri, text)
    ask_of_workspace(client, uri, choose)
    edited_at = 0
    for _ in range(4):
        for offset in (edited_at, choose.randint(0, len(text))):
            ask_at(client, uri, text, offset, choose)
        start, end, inserted = mutation(text, choose)
        client.change(uri, {"range": client.range(text, start, end), "text": inserted})
        text, edited_at = text[:start] + inserted + text[end:], start + len(inserted)
    ask_of_workspace(client, uri, choose)
    client.close(uri)
    client.settle()


def mutation(text, choose):
    """A range and what replaces it. No position lies between CR and LF, so neither end does."""
    places = [match.start() for match in re.finditer(r"\r\n|\w{1,4}|.|$", text, re.DOTALL)]
    first = choose.randrange(len(places))
    start, end = places[first], places[min(first + choose.randrange(6), len(places) - 1)]
    other = choose.choice(places)
    return choose.choice(
        [
            (start, len(text), ""),
            (start, end, ""),
            (start, start, choose.choice(PIECES)),
            (start, end, choose.choice(PIECES)),
            (start, end, text[other : other + choose.randrange(30)]),
        ]
    )


def ask_at(client, uri, text, offset, choose):
    position = client.position(text, offset)
    # A server ignores the parameters that a method does not have.
    params = {
        "textDocument": {"uri": uri},
        "position": position,
        "positions": [position],
        "range": selection(client, text, offset, choose),
        "context": {"includeDeclaration": True, "diagnostics": [], "triggerKind": 1, "isRetrigger": False},
        "newName": choose.choice(NEW_NAMES),
        "options": {"tabSize": 4, "insertSpaces": True},
    }
    answers = {
        method: answer(client, f"textDocument/{method}", params, may_refuse=provider == "renameProvider")
        for provider, methods in REQUESTS.items()
        for method in methods
    }
    previous = answers["semanticTokens/full"]["resultId"]
    answer(client, "textDocument/semanticTokens/full/delta", {**params, "previousResultId": previous})
    for item in answers["prepareCallHierarchy"] or []:
        answer(client, "callHierarchy/incomingCalls", {"item": item})
        answer(client, "callHierarchy/outgoingCalls", {"item": item})


def selection(client, text, offset, choose):
    """A cursor, a few characters, or whole lines."""
    some = client.range(text, offset, min(offset + choose.choice([0, choose.randrange(30)]), len(text)))
    line = some["start"]["line"]
    lines = {"start": {"line": line, "character": 0}, "end": {"line": line + choose.randint(1, 4), "character": 0}}
    return choose.choice([some, lines])


def ask_of_workspace(client, uri, choose):
    """`xero.run` is left out, since a mutated program may loop for ever."""
    answer(client, "workspace/symbol", {"query": choose.choice(PIECES)})
    moved = {"oldUri": uri, "newUri": f"{uri.rpartition('/')[0]}/{choose.choice(NEW_NAMES)}.xe"}
    answer(client, "workspace/willRenameFiles", {"files": [moved]}, may_refuse=True)
    command = {"command": "xero.emitIr", "arguments": [{"uri": uri}]}
    answer(client, "workspace/executeCommand", command, may_refuse=True)


def answer(client, method, params, may_refuse=False):
    try:
        return client.request(method, params)
    except ResponseError as error:
        if may_refuse and error.code == REFUSED and "internal" not in error.message:
            return None
        raise AssertionError(f"{method} {params}: {error}\n{client.log}") from None


def run_batch(first, count):
    for index, capabilities in enumerate(CLIENTS):
        with LspClient() as client:
            client.initialize(capabilities)
            for seed in range(first, first + count):
                if seed % len(CLIENTS) == index:
                    print(f"seed {seed}", end="\r", flush=True)
                    edit_and_ask(client, seed)
                    assert "Traceback" not in client.log, client.log


if __name__ == "__main__":
    run_batch(*map(int, sys.argv[1:]))
