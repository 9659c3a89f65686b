"""How a session begins and ends."""

import json
import subprocess
import sys
import time
from pathlib import Path

from tests.support.commands import TIMEOUT_SECONDS, write_files
from xero_lsp.framing import framed, read_bodies


def test_the_thread_is_announced_before_it_stops(debugger):
    debugger.launch("println(1);", stopOnEntry=True).ask("configurationDone")
    assert debugger.wait_for("thread", "stopped") == {"event": "thread", "reason": "started", "threadId": 1}


def test_a_test_runs_in_the_folder_of_its_project(debugger):
    write_files(".", {"xero.project.toml": 'modules = ["src/main.xe"]\n', "data.txt": ""})
    source = 'test "reads" { assert(xero::io::read_file("data.txt") is option::some(_)); }\nfn main() {}\n'
    assert debugger.launch(source, "src/main.xe", test="reads").start() == "exit 0"


def test_each_compile_error_comes_with_its_place(debugger):
    path = str(Path("unsaved.xe").absolute())
    response = debugger.response("launch", program=path, buffers={path: "println(one);\n  println(other);\n"})
    errors = response["body"]["errors"]
    assert [(one["source"]["path"], one["line"], one["column"]) for one in errors] == [(path, 1, 9), (path, 2, 11)]
    assert "\n\n".join(one["output"] for one in errors) == response["message"]


def test_a_test_that_exits_fails_as_it_does_when_it_is_run(debugger):
    debugger.launch('test "t" {\n  n := 0;\n  xero::os::exit(n);  # <exit>\n}\n', test="t")
    assert (debugger.start(), debugger.locals()) == ("exception exit", {"n": "0"})
    assert debugger.ask("exceptionInfo", threadId=1)["description"] == "the test called `exit` with status 0"
    assert debugger.move("continue") == "exit 101"


def test_the_adapter_ends_although_its_client_has_stopped_reading(tmp_path):
    write_files(tmp_path, {"flood.xe": 'loop { println("a line"); }\n'})
    requests = {"initialize": {}, "launch": {"program": str(tmp_path / "flood.xe")}, "configurationDone": {}}
    with subprocess.Popen([sys.executable, "-m", "xero_dap"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as adapter:
        try:
            for command, arguments in requests.items():
                adapter.stdin.write(framed(json.dumps({"command": command, "arguments": arguments}).encode()))
            adapter.stdin.flush()
            assert any(b"a line" in body for body in read_bodies(adapter.stdout))
            time.sleep(0.5)  # The pipe fills meanwhile.
            adapter.stdin.close()
            assert adapter.wait(TIMEOUT_SECONDS) == 0
        finally:
            adapter.kill()
