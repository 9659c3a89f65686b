"""`--watch`, in real processes. Each test goes through many saves, since starting is most of the cost."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.support.processes import XERO
from tests.support.terminal import Terminal

WAITING = "waiting for a change\n"
ENDLESS = 'print("unfinished"); xero::io::write_file("ready", ""); while (true) {}'

on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


class Watcher:
    """The command, with both of its output streams in one pipe."""

    def __init__(self, *arguments):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen([*XERO, *arguments], encoding="utf-8", **streams)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        # The pipe ends only once every process that has inherited it has gone.
        with self.process.stdout as output:
            assert "Traceback" not in output.read()

    def until(self, ending=WAITING):
        text = ""
        while not text.endswith(ending):
            line = self.process.stdout.readline()
            assert line, text
            text += line
        return text

    def after_saving(self, files):
        write_files(".", files)
        return self.until()


def start_endless_program(file):
    """Returns once it has printed a part of a line, which is still in its buffer."""
    Path("ready").unlink(missing_ok=True)
    write_files(".", {file: ENDLESS})
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not os.path.exists("ready"):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_run_follows_each_kind_of_save():
    write_files(".", {"源 码/a.xe": 'println(xero::os::args(), xero::io::read_file("here.txt"));', "here.txt": "here"})
    with Watcher("run", "--watch", "源 码/a.xe", "--", "-x", "é") as watcher:
        first, end = watcher.until().splitlines()
        assert first.startswith("[-x, é]") and "here" in first
        assert end == "watch: the program ended with status 0; waiting for a change"

        refusal = watcher.after_saving({"源 码/a.xe": "println(other::N);"})
        assert "error[" in refusal and f"--> {Path('源 码/a.xe')}:1:9" in refusal and "cannot run" in refusal
        write_files(".", {"draft": "const N: i32 = 1;"})
        os.replace("draft", "源 码/other.xe")
        assert "\n1\n" in watcher.until()

        with open("源 码/other.xe", "w") as emptied:
            time.sleep(0.1)
            emptied.write("const N: i32 = 2;")
        assert "\n2\n" in watcher.until()
        os.rename("源 码/other.xe", "源 码/other.xe~")
        time.sleep(0.1)
        assert "\n3\n" in watcher.after_saving({"源 码/other.xe": "const N: i32 = 3;"})

        os.remove("源 码/other.xe")
        assert "cannot run" in watcher.until()
        assert "status 101" in watcher.after_saving({"源 码/a.xe": "zero: i32 = 0; println(1 / zero);"})

        start_endless_program("源 码/a.xe")
        assert watcher.after_saving({"源 码/a.xe": "println(4);"}).count("unfinishedwatch: running again\n4\n") == 1
        start_endless_program("源 码/a.xe")


def test_a_run_follows_a_project_and_its_packages():
    project = 'name = "app"\npackages = ["geo"]\n'
    write_files(".", {"xero.project.toml": 'name = "app"\n', "main.xe": "println(geo::shapes::N);"})
    write_files("geo", {"xero.package.toml": "", "shapes.xe": "const N: i32 = 1;"})
    with Watcher("run", "--watch") as watcher:
        assert "cannot run" in watcher.until()
        assert "\n1\n" in watcher.after_saving({"xero.project.toml": project})
        assert "\n2\n" in watcher.after_saving({"geo/shapes.xe": "const N: i32 = 2;"})
        assert "only one module" in watcher.after_saving({"rival.xe": "println(0);"})
        os.rename("rival.xe", "rival.txt")
        assert "\n2\n" in watcher.until()


@on_a_terminal
def test_a_program_reads_the_terminal_and_its_own_files_start_no_run():
    text = """
        extern fn compressBound(n: i64) -> i64;
        xero::io::write_file("log.txt", "x"); xero::io::write_file("made.xe", f"# {xero::time::now()}");
        print("Name? ");
        if (xero::io::read_line() is option::some(name)) { println(f"Hello, {name}!", compressBound(0)); }
    """
    write_files(".", {"a.xe": text})
    with Terminal(*XERO, "run", "--watch", "--link", "z", "a.xe") as terminal:
        terminal.expect("Name? ")
        write_files(".", {"a.xe": text.replace("Hello", "你好")})
        terminal.expect("Name? ")
        terminal.type("Zoë\n")
        assert "你好, Zoë!" in terminal.expect(WAITING)
        assert terminal.rest(quiet_seconds=0.3) == ""

        start_endless_program("a.xe")
        terminal.expect("running again\n")
        terminal.type("\x03")
        assert terminal.process.wait(TIMEOUT_SECONDS) == -signal.SIGINT
        assert terminal.rest().replace("^C", "") == "unfinishederror: interrupted\n"


def test_a_check_follows_a_folder_with_a_line_of_json_for_each_round():
    def codes(text):
        return [(Path(record["file"]).name, record["code"]) for record in json.loads(text.splitlines()[0])]

    write_files(".", {"a.xe": "fn main() {}", "geo/xero.package.toml": ""})
    with Watcher("check", "--watch", "--format", "json", "--portable") as watcher:
        assert watcher.until() == "[]\nwatch: errors: 0, warnings: 0; waiting for a change\n"
        assert codes(watcher.after_saving({"new/b.xe": "fn main() { nothing(); }"})) == [("b.xe", "undefined-name")]
        os.rename("new/b.xe", "new/c.xe")
        assert codes(watcher.until()) == [("c.xe", "undefined-name")]
        os.remove("new/c.xe")
        assert codes(watcher.until()) == []
        assert "errors: 0, warnings: 1" in watcher.after_saving({"a.xe": "println(1);"})
        assert "errors: 1" in watcher.after_saving({"geo/xero.package.toml": "version = "})


def test_a_check_waits_for_a_file_that_is_not_there_yet():
    with Watcher("check", "--watch", "a.xe") as watcher:
        assert "errors: 1" in watcher.until()
        assert "error[undefined-name]" in watcher.after_saving({"a.xe": "println(nothing);"})
        assert watcher.after_saving({"a.xe": "println(1);"}).startswith("watch: errors: 0")
