"""Installs the tools that `test-arm64` and `with-windows` need, each into a folder of its own, and only once."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path


def call(*command: str | Path) -> None:
    """Runs a step silently. If it fails, shows its output and exits."""
    if not shutil.which(command[0]):
        sys.exit(f"error: there is no `{command[0]}` on PATH")
    done = subprocess.run(command, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}error: `{command[0]}` failed")


def make(folder: Path, fill: Callable[[Path], None], state: str = "") -> None:
    """Calls `fill` unless it has once finished for this `state`."""
    stamp = folder / ".done"
    if not stamp.exists() or stamp.read_text() != state:
        print(f"Setting up {folder} ...", file=sys.stderr, flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        fill(folder)
        stamp.write_text(state)
