import asyncio

import pytest

from tests.support.lsp_client import ResponseError, at
from xero_core.backend.worker.protocol import RunRequest
from xero_lsp.server.session.runs.run import Run

URI = "untitled:live"
OUTPUT = "xero/runOutput"


@pytest.fixture
def client(connect):
    return connect({"experimental": {"xeroLiveRun": True}})


def test_output_arrives_while_the_program_runs(client):
    client.open(URI, 'println("started"); while (true) {}')
    run = client.start_command("xero.run", uri=URI)
    started = client.expect("xero/runStarted")["params"]
    assert started["uri"] == URI
    assert client.expect(OUTPUT)["params"] == {"runId": started["runId"], "stream": "stdout", "text": "started\n"}
    client.notify("xero/runInput", {"runId": started["runId"], "text": "unread\n", "end": True})
    client.command("xero.stop", uri=URI)
    assert client.result(run) == {"exitCode": None, "stdout": "started\n", "stderr": "", "truncated": False}
    assert client.settle() == []


def test_a_stopped_run_still_gives_its_unfinished_line(client):
    client.open(URI, 'print("started\\nunfinished"); while (true) {}')
    run = client.start_command("xero.run", uri=URI)
    client.send({"id": client.expect(OUTPUT)["id"], "result": None})
    client.command("xero.stop", uri=URI)
    assert client.expect(OUTPUT)["params"]["text"] == "unfinished"
    assert client.result(run)["stdout"] == "started\nunfinished"


def test_runs_are_told_apart_by_their_ids(client):
    client.open(URI, "while (true) {}")
    first, second = (client.start_command("xero.run", uri=URI, runId=name) for name in ("first", "second"))
    with pytest.raises(ResponseError, match="runId"):
        client.command("xero.run", uri=URI, runId="first")
    client.command("xero.stop", uri=URI, runId="second")
    assert client.result(second)["exitCode"] is None
    assert all(message.get("id") != first for message in client.settle())
    client.command("xero.stop", uri=URI, runId="first")
    assert client.result(first)["exitCode"] is None


def test_a_flood_waits_for_the_client(client):
    client.open(URI, 'while (true) { println("flood"); }')
    run = client.start_command("xero.run", uri=URI)
    piece = client.expect(OUTPUT)
    for _ in range(3):
        assert client.request("textDocument/hover", at(URI, 0, 16))
        assert all(message.get("method") != OUTPUT for message in client.settle())
        client.send({"id": piece["id"], "result": None})
        piece = client.expect(OUTPUT)
    client.command("xero.stop", uri=URI)
    assert client.result(run)["exitCode"] is None


def test_nothing_is_lost_past_the_limit_and_a_fault_comes_last(client):
    client.open(URI, 'for (i in 0..200000) { println(i); } panic("the end");')
    run = client.start_command("xero.run", uri=URI)
    pieces = []
    while "method" in (message := client.expect(lambda each: each.get("method") == OUTPUT or each.get("id") == run)):
        pieces.append(message["params"])
        client.send({"id": message["id"], "result": None})
    assert (message["result"]["exitCode"], message["result"]["truncated"]) == (101, True)
    streams = [piece["stream"] for piece in pieces]
    assert streams == sorted(streams, reverse=True) and streams[-1] == "stderr"
    printed = "".join(piece["text"] for piece in pieces if piece["stream"] == "stdout")
    assert printed.split() == [str(number) for number in range(200000)]


class EchoingWorkers:
    """Its program prints its input, and ends when that does."""

    async def start_run(self, request, on_output, _on_advance):
        self.on_output, self.received, self.ended = on_output, "", asyncio.Event()
        return self

    def write_input(self, text):
        self.received += text

    def close_input(self):
        self.ended.set()

    async def wait(self):
        await self.ended.wait()
        await self.on_output("stdout", self.received)
        return 0


def test_input_keeps_its_order_though_some_is_typed_before_the_program_starts():
    async def scenario():
        run = Run(RunRequest(URI, {}), live=None)
        run.write_input("early ")
        outcome = asyncio.create_task(run.execute(EchoingWorkers(), timeout_seconds=None))
        await asyncio.sleep(0.01)
        run.write_input("late")
        run.close_input()
        run.write_input("after the end")
        return await outcome

    assert asyncio.run(scenario()).stdout == "early late"
