"""A signal that ends a program loses nothing that it had printed."""

import os
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.support.commands import TIMEOUT_SECONDS, XERO, write_files
from tests.support.executables import build

pytestmark = pytest.mark.needs("cc")

ENDINGS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
WAITS = 'println("started"); print("unfinished"); while (true) {}'
FLOOD = """
    struct cell { n: i32; fn @print() { print("格", self.n); } }
    n := 0;
    while (true) { item := cell { n = n }; println(f"😀{item:>12}", "é", n); n += 1; }
"""


@contextmanager
def started(command, ignored=(), **streams):
    def prepare():
        for ending in ENDINGS:
            signal.signal(ending, signal.SIG_IGN if ending in ignored else signal.SIG_DFL)

    with subprocess.Popen(command, preexec_fn=prepare, **{"stdout": subprocess.PIPE} | streams) as process:
        try:
            yield process
        finally:
            process.kill()


def status_field(process, name):
    with open(f"/proc/{process.pid}/status") as status:
        return next(line.split()[1] for line in status if line.startswith(name))


def wait_until_spinning(process):
    """Printing anything more would flush, so the sign is the time that it has run since it announced itself."""

    def ticks():
        with open(f"/proc/{process.pid}/stat") as stat:
            return int(stat.read().rpartition(")")[2].split()[11])

    assert process.stderr.readline() == b"ready\n"
    start = ticks()
    while ticks() < start + 3:
        assert process.poll() is None
        time.sleep(0.01)


def wait_until_blocked(process):
    select.select([process.stdout], [], [], TIMEOUT_SECONDS)
    while status_field(process, "State") != "S":
        time.sleep(0.01)


def assert_starts_the_flood(printed):
    text = printed.decode()
    lines = [f"😀{f'格 {n}':>12} é {n}\n" for n in range(text.count("\n") + 1)]
    assert "".join(lines).startswith(text)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("how", ["O0", "O2", "run"])
def test_what_was_printed_is_in_the_file(ending, how, tmp_path):
    source = f'xero::io::eprintln("ready"); {WAITS}'
    write_files(tmp_path, {"main.xe": source})
    command = [*XERO, "run", tmp_path / "main.xe"] if how == "run" else [build(source, tmp_path, how == "O2")]
    with open(tmp_path / "log", "wb") as log, started(command, stdout=log, stderr=subprocess.PIPE) as process:
        wait_until_spinning(process)
        process.send_signal(ending)
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (-ending, b"")
    assert (tmp_path / "log").read_text() == "started\nunfinished"


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_what_a_string_was_capturing_stays_in(optimize, tmp_path):
    source = """
        struct stuck { fn @print() { print("captured"); while (true) {} } }
        xero::io::eprintln("ready");
        print("printed");
        value: stuck;
        println(f"{value}");
    """
    with started([build(source, tmp_path, optimize)], stderr=subprocess.PIPE) as process:
        wait_until_spinning(process)
        process.terminate()
        assert (process.stdout.read(), process.wait()) == (b"printed", -signal.SIGTERM)


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_wherever_the_signal_lands_nothing_is_repeated_or_left_out(optimize, tmp_path):
    executable = build(FLOOD, tmp_path, optimize)
    for round in range(40):
        with started([executable], bufsize=0) as process:
            first = process.stdout.read(1 + round * 3001)
            for _ in range(1 + round % 2):
                os.kill(process.pid, signal.SIGTERM)
            assert_starts_the_flood(first + process.stdout.read())
            assert process.wait() == -signal.SIGTERM


def test_a_write_that_was_waiting_is_finished(tmp_path):
    with started([build(FLOOD, tmp_path)]) as process:
        wait_until_blocked(process)
        process.terminate()
        printed = process.stdout.read()
        assert (len(printed) >= 2 << 16, process.wait()) == (True, -signal.SIGTERM)
    assert_starts_the_flood(printed)


@pytest.mark.parametrize("reader", ["stays", "leaves"])
def test_a_pipe_that_nobody_reads_does_not_keep_the_program_alive(reader, tmp_path):
    with started([build(FLOOD, tmp_path)]) as process:
        wait_until_blocked(process)
        process.send_signal(signal.SIGINT)
        if reader == "leaves":
            process.stdout.close()
        assert process.wait(TIMEOUT_SECONDS) == -signal.SIGINT


@pytest.mark.parametrize("how", ["build", "run"])
def test_an_ignored_signal_stays_ignored(how, tmp_path):
    source = 'println("ready"); println(xero::io::read_line());'
    write_files(tmp_path, {"main.xe": source})
    command = [*XERO, "run", tmp_path / "main.xe"] if how == "run" else [build(source, tmp_path)]
    with started(command, ignored=ENDINGS, stdin=subprocess.PIPE) as process:
        process.stdout.readline()
        for ending in ENDINGS:
            process.send_signal(ending)
        assert (process.communicate(b"alive")[0], process.returncode) == (b"option::some(alive)\n", 0)
