"""Runs the `xero` command as a user does, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

XERO = [sys.executable, "-P", "-m", "xero_core"]
TIMEOUT_SECONDS = 120


def xero(*arguments, cwd=None, stdin="", env=None):
    """The finished process, with its output as text. `env` adds to the environment."""
    return run_command([*XERO, *arguments], cwd=cwd, stdin=stdin, env=env)


def run_command(command, cwd=None, stdin="", env=None):
    outcome = subprocess.run(
        command,
        cwd=cwd,
        input=stdin,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT_SECONDS,
    )
    assert "Traceback" not in outcome.stderr and "internal error" not in outcome.stderr, outcome.stderr
    return outcome


def write_files(folder, files):
    """`files` maps relative paths to text or bytes, which are written exactly."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
