"""Starts processes for tests. `xero` and `xero-lsp` are forked from a `fork_server`, which spares their start-up.

A forked command goes through its real `main`, with its own streams, folder, environment and exit status. A real process
is started for any other command, where there is no `fork`, outside pytest, and in tests marked `real_commands`.
"""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.support.fork_server import Request

XERO = [sys.executable, "-P", "-m", "xero_core"]
XERO_LSP = [sys.executable, "-P", "-m", "xero_lsp"]

IN_LITTLE_MEMORY = ["sh", "-c", 'ulimit -d 120000 && exec "$@"', "sh"]
"""Goes before a command. A program then takes a stack of 64 MiB, where filling the usual 1 GiB would take seconds."""

# `tests/conftest.py` sets these for each test, by its markers.
may_fork = False
has_little_memory = False
has_quick_code = False
has_early_workers = False

_ROOT = Path(__file__).resolve().parents[2]
_READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_", "MALLOC_")
"""How the names of those variables begin that a process reads as it starts, so that a fork would miss a change."""


def _start_up_settings(environment):
    return {name: value for name, value in environment.items() if name.startswith(_READ_AT_START)}


_USUAL_ENVIRONMENT = dict(os.environ)
_servers = {}
_lock = threading.Lock()


def start(command, cwd=None, env=None, stderr=subprocess.PIPE):
    """A `Popen` or its like, with pipes of bytes for its streams. `env` is its whole environment."""
    command = [*IN_LITTLE_MEMORY, *command] if has_little_memory else command
    environment = dict(os.environ if env is None else env)
    if (
        may_fork
        and list(command[: len(XERO)]) in (XERO, XERO_LSP)
        and _start_up_settings(environment) == _start_up_settings(_USUAL_ENVIRONMENT)
    ):
        package, *arguments = map(os.fsdecode, command[len(XERO) - 1 :])
        umask = os.umask(0o022)
        os.umask(umask)
        request = Request(arguments, environment, umask, has_quick_code, has_early_workers)
        return _ForkedProcess(package, request, cwd, stderr)
    return subprocess.Popen(command, cwd=cwd, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr)


def run(command, cwd, stdin, timeout, env=None):
    """Like `subprocess.run`, with bytes in and out."""
    with start(command, cwd, env) as process:
        try:
            stdout, stderr = process.communicate(stdin, timeout)
        except BaseException:
            process.kill()
            raise
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def stop_servers():
    while _servers:
        _, (server, requests) = _servers.popitem()
        requests.close()
        server.wait()


def _server_for(package):
    """The socket that takes its requests."""
    if package not in _servers:
        ours, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-m", "tests.support.fork_server", package, str(theirs.fileno())]
            streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
            server = subprocess.Popen(command, cwd=_ROOT, env=_USUAL_ENVIRONMENT, pass_fds=[theirs.fileno()], **streams)
        _servers[package] = server, ours
    return _servers[package][1]


class _ForkedProcess:
    """Has the part of `Popen`'s interface that the tests use."""

    def __init__(self, package, request, cwd, stderr):
        folder = os.open(cwd or ".", os.O_RDONLY)
        self.args = [package, *request.arguments]
        self.returncode = None
        (their_input, our_input), (our_output, their_output) = os.pipe(), os.pipe()
        our_errors, their_errors = os.pipe() if stderr == subprocess.PIPE else (None, os.dup(stderr.fileno()))
        self.stdin, self.stdout = os.fdopen(our_input, "wb"), os.fdopen(our_output, "rb")
        self.stderr = None if our_errors is None else os.fdopen(our_errors, "rb")
        ours, theirs = socket.socketpair()
        descriptors = [their_input, their_output, their_errors, folder, theirs.detach()]
        with _lock:
            socket.send_fds(_server_for(package), [b"."], descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        with ours:
            ours.sendall(json.dumps(request).encode() + b"\n")
            self._news = ours.makefile("rb", buffering=0)
        self.pid = self._read_number()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for stream in filter(None, (self.stdin, self.stdout, self.stderr)):
            with suppress(BrokenPipeError):
                stream.close()
        self.wait()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout=None):
        if self.returncode is None:
            news = select.poll()
            news.register(self._news, select.POLLIN)
            if not news.poll(None if timeout is None else 1000 * timeout):
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._news:
                self.returncode = self._read_number()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def communicate(self, stdin, timeout):
        deadline = time.monotonic() + timeout
        outputs = {}

        def write():
            with suppress(BrokenPipeError), self.stdin:
                self.stdin.write(stdin)

        def read(stream):
            outputs[stream] = stream.read()

        threads = [threading.Thread(target=read, args=[stream], daemon=True) for stream in (self.stdout, self.stderr)]
        threads.append(threading.Thread(target=write, daemon=True))
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
            if thread.is_alive():
                raise subprocess.TimeoutExpired(self.args, timeout)
        self.wait(max(0, deadline - time.monotonic()))
        return outputs[self.stdout], outputs[self.stderr]

    def _read_number(self):
        line = self._news.readline()
        assert line, "the fork server has ended"
        return int(line)
