"""Starts a worker: `python -m xero_core.backend.worker`."""

from xero_core.backend.worker.process import main

main()
