"""What recording costs a run, and what the hints for costly copies cost in a large file."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_program import large_program
from benchmarks.sessions import PAUSE_SECONDS, Session, Timings
from tests.support.hints import HINTS_REFRESH, REFRESHING_HINTS
from tests.support.lsp_client import LspClient, lsp_range
from xero_core.backend.worker.client import Workers
from xero_core.backend.worker.protocol import RunRequest

_ROUNDS = 5
_LOOPS = {
    "500,000 lines of `println(i)`": "for (i in 0..500000) { println(i); }",
    "5,000,000 times `print(i)`": "for (i in 0..5000000) { print(i); }",
}
_WITH_A_COPY = "fn _grown(s: string) { t: string = s; t += 'x'; println(t); }\n" + large_program(10_000)


def main() -> None:
    timings = Timings()
    with TemporaryDirectory() as folder:
        asyncio.run(_measure_runs(timings, Path(folder, "record")))
        for has_copies in (False, True) * _ROUNDS:
            _measure_typing(timings, Path(folder, "large.xe"), has_copies)
    print("| Case | ms |\n|---|--:|")
    for name, milliseconds in timings.medians().items():
        print(f"| {name} | {milliseconds:.1f} |")


async def _measure_runs(timings: Timings, record: Path) -> None:
    async def discard(*_: str) -> None:
        pass

    workers = Workers()
    workers.warm_up()
    for name, text in _LOOPS.items():
        for is_recorded in (False, True) * _ROUNDS:
            record.write_bytes(b"")
            await asyncio.sleep(PAUSE_SECONDS)
            with timings.of(f"{name}, {'recorded' if is_recorded else 'not recorded'}"):
                request = RunRequest("loop", {"loop": text}, record=record if is_recorded else None)
                assert await (await workers.start_run(request, discard)).wait() == 0
    await workers.close()


def _measure_typing(timings: Timings, path: Path, has_copies: bool) -> None:
    """A screenful of hints is asked for after each key, and every fourth key comes once the worker has begun."""
    case = f"copies {'on' if has_copies else 'off'}"
    with LspClient() as client:
        client.answers[HINTS_REFRESH] = None
        client.initialize(REFRESHING_HINTS, initializationOptions={"inlayHints.copies": has_copies})
        session = Session(client, path, _WITH_A_COPY)
        screen = {"textDocument": {"uri": session.uri}, "range": lsp_range(0, 0, 60, 0)}
        time.sleep(PAUSE_SECONDS)
        session.open()
        with timings.of(f"First hints after opening 10,000 lines, {case}"):
            client.request("textDocument/inlayHint", screen)
        line = session.line_of("return sum;")
        for pause in (0.05, 0.05, 0.05, 0.4) * 3:
            with timings.of(f"An edit, to its diagnostics, {case}"):
                session.replace(line, 0, "", " ")
            with timings.of(f"Hints after an edit, {case}"):
                client.request("textDocument/inlayHint", screen)
            time.sleep(pause)


if __name__ == "__main__":
    main()
