"""Starts a worker. Its arguments are its kind, its parent's process id and, on Windows, the name of a `StopEvent`."""

import importlib
import os
import signal
import sys

from xero_core.process_watch import watch_process

for ending in (signal.SIGINT, signal.SIGTERM):
    signal.signal(ending, signal.SIG_DFL)
if sys.platform != "win32":
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
watch_process(int(sys.argv[2]), lambda: os._exit(1), is_parent=True)
sys.stderr.reconfigure(newline="\n")  # type: ignore[union-attr]
importlib.import_module(f"xero_core.backend.worker.{sys.argv[1]}").serve()
