"""Runs the `xero` command as a user does, in a process of its own."""

import io
import os
from pathlib import Path

from tests.support import processes
from tests.support.processes import XERO

TIMEOUT_SECONDS = 120


def xero(*arguments, cwd=None, stdin="", env=None):
    """The finished process, with its output as text. `env` adds to the environment."""
    return run_command([*XERO, *arguments], cwd=cwd, stdin=stdin, env=env)


def run_command(command, cwd=None, stdin="", env=None):
    typed = stdin.replace("\n", os.linesep).encode(errors="replace")
    outcome = processes.run(command, cwd, typed, TIMEOUT_SECONDS, os.environ | (env or {}))
    outcome.stdout, outcome.stderr = _text_of(outcome.stdout), _text_of(outcome.stderr)
    assert "Traceback" not in outcome.stderr and "internal error" not in outcome.stderr, outcome.stderr
    return outcome


def _text_of(output):
    return io.TextIOWrapper(io.BytesIO(output), encoding="utf-8", errors="replace").read()


def write_files(folder, files):
    """`files` maps relative paths to text or bytes, which are written exactly."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
