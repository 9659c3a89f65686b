"""The server's CPU time for each refactoring and for "fix all", in a program of many modules and in a long function."""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.realistic_program import RealisticProgram
from benchmarks.sessions import PAUSE_SECONDS, Session
from tests.support.lsp_client import LspClient

_CAPABILITIES = {"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}
_STEPS_IN_A_PROGRAM = 25

_CODE = """
fn mix(a: i32, b: i32, spare: i32) -> i32 { return a * 31 + b; }

fn steps() {
    tally := 0;
STEPS
    once := tally + 1;
    if (tally == 1) println(once); elif (tally == 2) println("two");
    println("at " + string(tally));
}
"""
_STEP = "    v{n} := mix(tally, {n}, 0);\n    if (v{n} % 3 == 0) {{ tally %= 1000; }}\n"
_FOREIGN_STEP = "    let v{n} = mix(tally, {n}, 0);\n    if v{n} % 3 == 0 {{ tally++; }}\n"

_REFACTORINGS = {
    "Inline this call": "m|ix(tally",
    "Inline every call": "fn m|ix",
    "Inline `once`": "o|nce :=",
    "Move the parameter": "fn mix(|a",
    "Remove the parameter": "sp|are: i32",
    "Extract into a parameter": "a * |31|",
    "Extract into a variable": "|tally + 1|",
    "Extract into a function": "|once := tally + 1;|",
    "Convert to `match`": "i|f (tally == 1)",
    "Convert to a format string": '"at " |+',
    "Move `mix`": "fn m|ix",
}
"""How each title starts, and where to ask for it: at a `|`, or between two."""


def main() -> None:
    columns: dict[str, dict[str, float]] = {}
    with TemporaryDirectory() as folder:
        for lines in (3_000, 10_000):
            program = RealisticProgram(Path(folder, f"program_{lines}"), lines)
            columns[f"Program of {lines:,} lines"] = dict(_measure(program.main, program.text, _STEPS_IN_A_PROGRAM))
        for lines in (500, 2_000):
            path = Path(folder, f"function_{lines}", "main.xe")
            path.parent.mkdir()
            path.with_name("other.xe").write_text("")
            columns[f"Function of {lines:,} lines"] = dict(_measure(path, "fn main() { steps(); }\n", lines // 2))
    print(f"| CPU time (ms) | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(f'{column[row]:.0f}' for column in columns.values())} |")


def _measure(path: Path, start: str, steps: int) -> Iterator[tuple[str, float]]:
    def text_with(step: str) -> str:
        return start + _CODE.replace("STEPS", "".join(step.format(n=n) for n in range(steps)))

    with LspClient() as client:
        client.initialize(_CAPABILITIES)
        session = Session(client, path, text_with(_STEP))
        time.sleep(PAUSE_SECONDS)
        before = session.cpu_milliseconds()
        client.open(session.uri, session.text)
        yield "Open, to the first diagnostics", session.cpu_milliseconds() - before
        for title, place in _REFACTORINGS.items():
            yield title, _time_of(session, "refactor", title, place)
        session.text = text_with(_FOREIGN_STEP)
        client.change(session.uri, session.text)
        yield "A quick fix among the errors", _time_of(session, "quickfix", "Write", "l|et v0")
        yield "Fix all", _time_of(session, "source.fixAll", "Fix all", "|let v0")


def _time_of(session: Session, kind: str, title: str, place: str) -> float:
    """From asking for the actions of that kind to having the edits of one."""
    client, text = session.client, session.text
    lead, *rest = place.split("|")
    start = text.rindex(place.replace("|", "")) + len(lead)
    selection = client.range(text, start, start + len("".join(rest[:-1])))
    params = {"textDocument": {"uri": session.uri}, "range": selection, "context": {"diagnostics": [], "only": [kind]}}
    before = session.cpu_milliseconds()
    action = next(one for one in client.request("textDocument/codeAction", params) if one["title"].startswith(title))
    assert action.get("edit") or client.request("codeAction/resolve", action).get("edit"), title
    return session.cpu_milliseconds() - before


if __name__ == "__main__":
    main()
