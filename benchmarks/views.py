"""How soon the IR views and the hints for costly copies follow an edit, beside a run of the same text."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_program import large_program
from benchmarks.sessions import Session, Timings
from tests.support.lsp_client import LspClient
from xero_core.backend.worker.client import Workers
from xero_core.backend.worker.protocol import CopiesRequest

_LINES = 3_000
_ROUNDS = 7
_RUN = "`xero.run`"
_COPIES = "Costly copies, from the worker"
_COMMANDS: dict[str, tuple[str, dict[str, object]]] = {
    "IR": ("xero.emitIr", {}),
    "Assembly": ("xero.emitIr", {"format": "asm"}),
    "Optimised IR": ("xero.emitIr", {"optimize": True}),
    "Optimised assembly": ("xero.emitIr", {"optimize": True, "format": "asm"}),
    _RUN: ("xero.run", {}),
}


def main() -> None:
    declarations = large_program(_LINES).partition("fn main")[0]
    calls = "".join(f"    report_{n}(10);\n" for n in range(declarations.count("fn report_")))
    text = f"{declarations}fn main() {{\n{calls}}}\n"
    first, later = Timings(), Timings()
    with TemporaryDirectory() as folder, LspClient() as client:
        client.initialize()
        session = Session(client, Path(folder, "large.xe"), text)
        session.open()
        line = session.line_of("made += 1;")
        for round in range(_ROUNDS + 1):
            for name, (command, arguments) in _COMMANDS.items():
                with (later if round else first).of(name):
                    session.replace(line, 0, "", f"print({round});\n")
                    request = {"command": command, "arguments": [{"uri": session.uri, **arguments}]}
                    result = client.request("workspace/executeCommand", request)
                assert result.get("text") or result["exitCode"] == 0
    asyncio.run(_measure_copies(first, later, text))

    print(f"| {_LINES:,} lines in one file | The first time (ms) | After an edit (ms) | Against a run |")
    print("|---|--:|--:|--:|")
    firsts, medians = first.medians(), later.medians()
    for name, milliseconds in medians.items():
        print(f"| {name} | {firsts[name]:.0f} | {milliseconds:.0f} | {milliseconds / medians[_RUN]:.2f} |")


async def _measure_copies(first: Timings, later: Timings, text: str) -> None:
    workers = Workers()
    for round in range(_ROUNDS + 1):
        text = text.replace("made += 1;", f"made += 1;\nprint({round});", 1)
        with (later if round else first).of(_COPIES):
            await workers.copies(CopiesRequest("large", {"large": text}))
    await workers.close()


if __name__ == "__main__":
    main()
