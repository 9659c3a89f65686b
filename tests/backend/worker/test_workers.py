"""Real worker processes, driven as the server drives them."""

import asyncio
import os
import select
import signal
import subprocess
import sys
from functools import wraps
from pathlib import Path

import pytest

from tests.support.commands import TIMEOUT_SECONDS, write_files
from xero_core.backend.image import Image
from xero_core.backend.worker.client import WorkerError, Workers
from xero_core.backend.worker.protocol import EmitRequest, RunRequest
from xero_core.backend.worker.runs import Runs

BUFFER = "untitled:Untitled-1"
ENDLESS = 'println("started");\nwhile (true) {}\n'
DOUBLE = "# Doubles.\nfn double(x: i32) -> i32 {\n    return x * 2;\n}\n"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


class Output:
    def __init__(self):
        self.stdout = self.stderr = ""
        self.has_begun = asyncio.Event()

    async def add(self, stream, text):
        setattr(self, stream, getattr(self, stream) + text)
        self.has_begun.set()


@pytest.fixture
def workers():
    return Workers()


def on_event_loop(test):
    @wraps(test)
    def run(**fixtures):
        async def scenario():
            try:
                await asyncio.wait_for(test(**fixtures), TIMEOUT_SECONDS)
            finally:
                await fixtures["workers"].close()

        asyncio.run(scenario())

    return run


async def start(workers, text, file=BUFFER):
    output = Output()
    return await workers.start_run(RunRequest(file, {file: text}), output.add), output


@on_event_loop
async def test_a_run_gives_output_and_status(workers):
    run, output = await start(workers, 'fn main() -> i32 { println("你好"); return 3; }')
    run.write_input("never read\n" * 100_000)
    run.close_input()
    assert (await run.wait(), output.stdout, output.stderr) == (3, "你好\n", "")
    run.write_input("too late")


@on_event_loop
async def test_a_prompt_is_heard_before_input_is_typed(workers):
    text = """
        print(xero::os::args(), "Name? ");
        while (xero::io::read_line() is option::some(name)) { println(f"Hello, {name}!"); }
        print("Bye");
    """
    output = Output()
    run = await workers.start_run(RunRequest(BUFFER, {BUFFER: text}, ("-a", "é")), output.add)
    await output.has_begun.wait()
    assert output.stdout == "[-a, é] Name? "
    run.write_input("中\nZoë")
    run.close_input()
    assert (await run.wait(), output.stdout) == (0, "[-a, é] Name? Hello, 中!\nHello, Zoë!\nBye")


@on_event_loop
async def test_a_missing_c_function_is_an_error_with_a_position(workers, tmp_path):
    run, output = await start(workers, "extern fn absent();\nabsent();", tmp_path / "a.xe")
    assert await run.wait() == 1
    assert "error[undefined-symbol]" in output.stderr and "--> a.xe:1:11" in output.stderr


@on_event_loop
async def test_buffers_override_the_disk_and_python_files_are_not_imported(workers, tmp_path, monkeypatch):
    trap = "raise SystemExit('imported from the folder of the user')"
    write_files(tmp_path, {"main.xe": "println(0);", "other.xe": "const N: i32 = 1;", "pickle.py": trap})
    monkeypatch.chdir(tmp_path)
    buffers = {tmp_path / "main.xe": "println(other::N);", tmp_path / "other.xe": "const N: i32 = 2;"}
    output = Output()
    run = await workers.start_run(RunRequest(tmp_path / "main.xe", buffers), output.add)
    assert (await run.wait(), output.stdout, output.stderr) == (0, "2\n", "")


@on_event_loop
async def test_compile_errors_give_status_1(workers, tmp_path):
    run, output = await start(workers, "println(nothing);", tmp_path / "a.xe")
    assert await run.wait() == 1
    assert "error[undefined-name]" in output.stderr
    assert "--> a.xe:1:9" in output.stderr


@on_event_loop
async def test_a_fault_gives_status_101(workers, tmp_path):
    run, output = await start(workers, "zero: i32 = 0;\nprintln(1);\nprintln(1 / zero);", tmp_path / "a.xe")
    assert (await run.wait(), output.stdout) == (101, "1\n")
    assert output.stderr.startswith("a.xe:3:")


@pytest.mark.parametrize("text", [ENDLESS, 'while (true) { println("flood"); }'], ids=["loop", "flood"])
@on_event_loop
async def test_an_endless_program_is_heard_and_can_be_stopped(workers, text):
    run, output = await start(workers, text)
    await output.has_begun.wait()
    run.stop()
    assert await run.wait() is None
    assert output.stdout.startswith(("started\n", "flood\n"))


@on_linux
@on_event_loop
async def test_a_program_that_ignores_the_request_to_stop_is_killed(workers):
    run, output = await start(workers, "extern fn signal(number: i32, action: i64); signal(15, 1);" + ENDLESS)
    await output.has_begun.wait()
    run.stop()
    assert await run.wait() is None


@on_event_loop
async def test_cancelling_the_wait_stops_the_program(workers):
    run, output = await start(workers, ENDLESS)
    waiting = asyncio.create_task(run.wait())
    await output.has_begun.wait()
    waiting.cancel()
    assert await run.wait() is None


@on_linux
@on_event_loop
async def test_death_by_signal_is_told_and_the_next_run_works(workers):
    run, output = await start(workers, ENDLESS)
    await output.has_begun.wait()
    for worker in workers_of(os.getpid()):
        os.kill(worker, signal.SIGKILL)
        await asyncio.to_thread(wait_for_end, worker)
    assert await run.wait() == 137
    assert output.stderr == "error: the program was ended by signal 9 (Killed)\n"

    await asyncio.sleep(0.2)  # For the loop to learn that the spare is dead too.
    run, output = await start(workers, "println(1);")
    assert (await run.wait(), output.stdout) == (0, "1\n")


@on_linux
@pytest.mark.parametrize("moment", ["between runs", "during a request"])
@on_event_loop
async def test_runs_go_on_after_the_compiler_is_killed(workers, moment):
    run, _ = await start(workers, "println(1);")
    assert await run.wait() == 0
    [compiler] = workers_of(os.getpid(), "compiler")
    os.kill(compiler, signal.SIGKILL if moment == "between runs" else signal.SIGSTOP)
    run, output = await start(workers, "println(2);")
    if moment == "during a request":
        await asyncio.sleep(0.3)
        os.kill(compiler, signal.SIGKILL)
    assert (await run.wait(), output.stdout, output.stderr) == (0, "2\n", "")
    run, output = await start(workers, "println(3);")
    assert (await run.wait(), output.stdout) == (0, "3\n")
    assert workers_of(os.getpid(), "compiler") not in ([], [compiler])


@on_event_loop
async def test_a_run_that_gets_hot_after_a_newer_run_has_its_own_code(workers):
    text = """
        println("started");
        xero::io::read_line();
        total: i64 = 0;
        for (i in 0..30000000) { total += i % STEP; }
        println(total);
    """
    older, older_output = await start(workers, text.replace("STEP", "3"))
    await older_output.has_begun.wait()
    newer, newer_output = await start(workers, text.replace("STEP", "5"))
    await newer_output.has_begun.wait()
    older.close_input()
    newer.close_input()
    assert await asyncio.gather(older.wait(), newer.wait()) == [0, 0]
    assert (older_output.stdout, newer_output.stdout) == ("started\n30000000\n", "started\n60000000\n")


@pytest.mark.parametrize("assembly", [False, True])
@on_event_loop
async def test_listings_follow_edits(workers, assembly):
    for blank_lines, optimize in ((0, False), (3, True)):
        listing = await workers.emit(EmitRequest(BUFFER, {BUFFER: "\n" * blank_lines + DOUBLE}, optimize, assembly))
        assert "double" in listing.text
        assert len(listing.lines) == len(listing.text.split("\n"))
        assert {2} <= {line - blank_lines for line in listing.lines if line is not None} <= {1, 2, 3}


@on_event_loop
async def test_a_refused_or_cancelled_listing_does_not_spoil_the_next(workers):
    with pytest.raises(WorkerError, match="undefined-name"):
        await workers.emit(EmitRequest(BUFFER, {BUFFER: "println(nothing);"}))
    cancelled = asyncio.create_task(workers.emit(EmitRequest(BUFFER, {BUFFER: "fn stale() {}"})))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert "double" in (await workers.emit(EmitRequest(BUFFER, {BUFFER: DOUBLE}))).text


@on_linux
@pytest.mark.parametrize("is_stuck", [False, True])
@on_event_loop
async def test_a_cancelled_listing_ends_its_worker_only_if_that_is_stuck(workers, is_stuck, monkeypatch):
    request = EmitRequest(BUFFER, {BUFFER: DOUBLE})
    first = await workers.emit(request)
    answerer = workers._emitter.process
    if is_stuck:
        monkeypatch.setattr("xero_core.backend.worker.client.STUCK_SECONDS", 0.05)
        answerer.send_signal(signal.SIGSTOP)
    cancelled = asyncio.create_task(workers.emit(EmitRequest(BUFFER, {BUFFER: "fn stale() {}"})))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await workers.emit(request) == first
    assert (answerer.returncode is not None) == is_stuck


PARENT = f"""
import asyncio
from xero_core.backend.worker.client import Workers
from xero_core.backend.worker.protocol import RunRequest

async def echo(stream, text):
    print(text, flush=True)

async def main():
    workers = Workers()
    run = await workers.start_run(RunRequest("a", {{"a": {ENDLESS!r}}}), echo)
    workers.warm_up()
    await run.wait()

asyncio.run(main())
"""


@on_linux
def test_no_worker_outlives_a_parent_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        first_line = parent.stdout.readline()
        children = workers_of(parent.pid)
        parent.kill()
    assert (first_line, len(children)) == (b"started\n", 3)
    assert all(map(wait_for_end, children))


def workers_of(parent, kind=""):
    threads = Path(f"/proc/{parent}/task").iterdir()
    children = [int(child) for thread in threads for child in (thread / "children").read_text().split()]
    arguments = f"backend.worker\0{kind}".encode()
    return [child for child in children if arguments in Path(f"/proc/{child}/cmdline").read_bytes()]


def wait_for_end(process_id):
    try:
        handle = os.pidfd_open(process_id)
    except ProcessLookupError:
        return True
    with open(handle) as process:
        return bool(select.select([process], [], [], TIMEOUT_SECONDS)[0])


def test_the_warm_up_program_compiles():
    """The worker itself passes over a failure here, and would only be slower."""
    assert isinstance(Runs(moves_to_folders=False).warm_up().outcome, Image)
