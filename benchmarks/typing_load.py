"""The language server under the loads that have no peer figure: wide edits, scripts, projects, an editor's requests."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.large_program import large_program
from benchmarks.sessions import PAUSE_SECONDS, Session, Timings
from tests.support.commands import write_files
from tests.support.lsp_client import LspClient, at, edit, lsp_range

_CAPABILITIES = {
    "textDocument": {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "semanticTokens": {"requests": {}, "tokenTypes": [], "tokenModifiers": [], "formats": ["relative"]},
    }
}
_CALLERS = 1_000
_MODULES = 200
_EDITS = 10_000


def main() -> None:
    timings = Timings()
    for measure in (_many_callers, _script, _project, _many_diagnostics, _after_each_key, _long_session):
        with TemporaryDirectory() as folder, LspClient() as client:
            client.initialize(_CAPABILITIES)
            time.sleep(PAUSE_SECONDS)
            measure(client, Path(folder), timings)
    print("| Measure | Median |\n|---|--:|")
    for name, value in timings.medians().items():
        print(f"| {name} | {value:.1f} |")


def _many_callers(client: LspClient, folder: Path, timings: Timings) -> None:
    callers = [
        f"fn caller_{n}(x: i32) -> i32 {{\n    y: i32 = x * 2;\n    return leaf(y) + {n};\n}}\n"
        for n in range(_CALLERS)
    ]
    session = Session(client, folder / "callers.xe", "fn leaf(_x: i32) -> i32 { return 1; }\n" + "".join(callers))
    session.open()
    session.toggle(timings, f"A signature that breaks or mends {_CALLERS:,} callers (ms)", 0, "i32", "bool", rounds=5)


def _script(client: LspClient, folder: Path, timings: Timings) -> None:
    text = "".join(f"row_{n}: array = [{n}, 1];\nprintln(row_{n}[0] + row_{n // 2}[1]);\n" for n in range(5_000))
    session = Session(client, folder / "script.xe", text)
    session.open()
    session.toggle(
        timings, "Edit in a script of 10,000 top-level statements (ms)", session.line_of("println"), "[0]", ".x"
    )


def _project(client: LspClient, folder: Path, timings: Timings) -> None:
    body = large_program(30).partition("fn main")[0] + 'test "all is used" { go(); report_0(3); }\n'
    files = {f"m{n}.xe": f"{body}fn go() {{ m{n // 2}::report_0(3); }}\n" for n in range(_MODULES)}
    write_files(folder, {**files, "main.xe": "fn main() { m0::go(); }\n", "xero.project.toml": ""})
    session = Session(client, folder / "m1.xe", files["m1.xe"])
    with timings.of(f"Open a file of a project of {_MODULES} modules (ms)"):
        session.open()
    session.toggle(timings, "Edit in that project (ms)", session.line_of("return sum;"), "sum", "sun")


def _many_diagnostics(client: LspClient, folder: Path, timings: Timings) -> None:
    clean = large_program(10_000)
    texts = {
        "unused functions": clean.partition("fn main")[0] + "fn main() {}\n",
        "unknown names": clean.replace("made += 1;", "mad += 1;"),
        "syntax errors": clean.replace("made += 1;", "made++;"),
    }
    for number, (kind, text) in enumerate(texts.items()):
        session = Session(client, folder / str(number) / "large.xe", text)
        count, line = len(client.open(session.uri, text)), session.line_of("return sum;")
        for _ in range(20):
            with timings.of(f"Edit at 10,000 lines, among {count} diagnostics for {kind} (ms)"):
                assert len(client.change(session.uri, edit(line, 0, line, 0, " "))) == count


def _after_each_key(client: LspClient, folder: Path, timings: Timings) -> None:
    session = Session(client, folder / "large.xe", large_program(10_000))
    session.open()
    line = session.line_of("sum +=")
    document = {"textDocument": {"uri": session.uri}}
    tokens = client.request("textDocument/semanticTokens/full", document)
    requests: dict[str, dict[str, Any]] = {
        "semanticTokens/full/delta": {**document, "previousResultId": tokens["resultId"]},
        "inlayHint": {**document, "range": lsp_range(line - 60, 0, line + 60, 0)},
        "codeLens": document,
        "documentSymbol": document,
        "foldingRange": document,
        "documentHighlight": at(session.uri, line + 5, 12),
        "codeAction": {**document, "range": lsp_range(line + 5, 12, line + 5, 12), "context": {"diagnostics": []}},
    }
    for _ in range(10):
        session.replace(line, 0, "", " ")
        for method, params in requests.items():
            with timings.of(f"`{method}` after an edit at 10,000 lines (ms)"):
                answer = client.request(f"textDocument/{method}", params)
            if "previousResultId" in params:
                params["previousResultId"] = answer["resultId"]
    for _ in range(10):
        waiting = [client.start(f"textDocument/{method}", params) for method, params in requests.items()]
        with timings.of("Edit and completion, sent behind all of those (ms)"):
            assert "weight" in session.complete_after_typing(line, "samples[i].")
        session.replace(line, 0, "samples[i].", "")
        for request_id in waiting:
            client.expect(lambda message, wanted=request_id: message.get("id") == wanted and "method" not in message)
        client.settle()


def _long_session(client: LspClient, folder: Path, timings: Timings) -> None:
    session = Session(client, folder / "large.xe", large_program(10_000))
    session.open()
    line = session.line_of("sum +=")
    typed = ""
    for count in range(1, _EDITS + 1):
        previous, typed = typed, f"name_{count}(samples);"
        client.change(session.uri, edit(line, 0, line, len(previous), typed))
        if count in (_EDITS // 10, _EDITS):
            timings.add(f"Resident memory after {count:,} edits (MiB)", session.resident_megabytes())


if __name__ == "__main__":
    main()
