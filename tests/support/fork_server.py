"""A process that has loaded one of our commands, and forks a copy of itself for each run. `processes.py` is its client.

    python -m tests.support.fork_server PACKAGE DESCRIPTOR

A request is one byte on the socket `DESCRIPTOR` with five descriptors: the three standard streams, the current folder,
and a socket of the run's own. On that the client sends a `Request`, and gets two lines: the process id and the status.
"""

import gc
import importlib
import json
import os
import pkgutil
import select
import signal
import socket
import sys
import tempfile
import traceback
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from tests.support.quick_code import quick_code

_WARM_UP_PROGRAM = """
struct point { x: f64; }
fn twice(n: i32) -> i32 { return 2 * n; }
names := ["a", "b"];
for (i in 0..names.len()) println(names[i], twice(i), point { x = 0.5 });
"""


class Request(NamedTuple):
    arguments: list[str]
    environment: dict[str, str]
    umask: int
    has_quick_code: bool
    has_early_workers: bool


def main(package, descriptor):
    {"xero_core": _warm_up_compiler, "xero_lsp": _warm_up_server}[package]()
    entry = importlib.import_module(f"{package}.cli").main
    # A collection in a copy would write to every page that it shares with this process.
    gc.collect()
    gc.freeze()
    request, streams, folder = _serve(socket.socket(fileno=int(descriptor)))
    try:
        _take_on(request, streams, folder)
        if package == "xero_lsp" and not request.has_early_workers:
            _put_off_workers()
        with quick_code() if request.has_quick_code else nullcontext():
            entry()
    except SystemExit:
        raise
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _warm_up_compiler():
    """Imports what the commands import late, and fills the caches: the prelude, the run time and LLVM's own."""
    from xero_core.backend.front_end import runnable
    from xero_core.backend.pipeline import Compiler, Level
    from xero_core.workspace import Workspace

    _import_all("xero_core.cli")
    _import_all("xero_core.mir")
    importlib.import_module("xero_core.backend.jit")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "main.xe").resolve()
        file.write_text(_WARM_UP_PROGRAM)
        # The cache would spare LLVM its warming up, and the user's is no place for this.
        os.environ["XDG_CACHE_HOME"] = folder
        for level in (Level.O0, Level.TIERED, Level.O2):
            program = runnable(Workspace(), file)
            Compiler(program.entry, level).image(program)


def _warm_up_server():
    from xero_core.source import Source
    from xero_core.workspace import Workspace

    _import_all("xero_lsp.server")
    workspace = Workspace()
    workspace.open(Source("untitled:main", _WARM_UP_PROGRAM))
    workspace.check("untitled:main")


def _put_off_workers():
    """A server starts a compiler and a spare runner unasked, which most tests never use. Here its first run does."""
    from xero_core.backend.worker.client import Workers

    warm_up = Workers.warm_up

    def with_workers(start):
        def start_run(*arguments, **options):
            Workers.warm_up = warm_up
            return start(*arguments, **options)

        return start_run

    Workers.warm_up = lambda _: None
    Workers.start_run, Workers.run_tests = with_workers(Workers.start_run), with_workers(Workers.run_tests)


def _import_all(package):
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)


def _serve(requests):
    """Returns only in a copy, with what that is to do. The server ends when its client does, and ends its copies."""
    ended, on_signal = socket.socketpair()
    on_signal.setblocking(False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(on_signal.fileno())
    running = {}
    while True:
        if ended in select.select([ended, requests], [], [])[0]:
            ended.recv(4096)
            _report_ends(running)
            continue
        _, descriptors, _, _ = socket.recv_fds(requests, 1, 5)
        if not descriptors:
            for child in running:
                os.kill(child, signal.SIGKILL)
            os._exit(0)
        *streams, folder, own = descriptors
        client = socket.socket(fileno=own)
        with client.makefile("rb") as lines:
            request = Request(*json.loads(lines.readline()))
        if (child := os.fork()) == 0:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for each in (requests, ended, on_signal, client, *running.values()):
                each.close()
            return request, streams, folder
        for descriptor in (*streams, folder):
            os.close(descriptor)
        running[child] = client
        _tell(client, child)


def _report_ends(running):
    while running and (end := os.waitpid(-1, os.WNOHANG))[0]:
        with running.pop(end[0]) as client:
            _tell(client, os.waitstatus_to_exitcode(end[1]))


def _tell(client, number):
    # A test may have dropped its process without waiting for it.
    with suppress(OSError):
        client.sendall(b"%d\n" % number)


def _take_on(request, streams, folder):
    """Makes this copy look as if it had just been started."""
    for number, (name, stream) in enumerate(zip(("stdin", "stdout", "stderr"), streams, strict=True)):
        os.dup2(stream, number)
        os.close(stream)
        old = getattr(sys, name)
        mode, buffering = "w" if number else "r", 1 if name == "stderr" else -1
        setattr(sys, name, open(number, mode, buffering, old.encoding, old.errors, "\n", closefd=False))  # noqa: SIM115
    os.fchdir(folder)
    os.close(folder)
    os.umask(request.umask)
    os.environ.clear()
    os.environ.update(request.environment)
    tempfile.tempdir = None
    sys.argv[1:] = request.arguments


if __name__ == "__main__":
    main(*sys.argv[1:])
