"""The `xero-dap` command."""

import os
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from xero_dap.front import Front
from xero_lsp.framing import claim_standard_streams

_LEAVING_SECONDS = 3
"""How long the last messages wait for a client that has stopped reading."""


def main() -> NoReturn:
    if sys.argv[1:] or sys.stdin is None or sys.stdout is None:
        _parse_arguments()
    front = Front(*claim_standard_streams())
    disconnect = None
    try:
        with suppress(KeyboardInterrupt):
            disconnect = front.serve()
    finally:
        leaving = threading.Thread(target=front.leave, args=(disconnect,), daemon=True)
        leaving.start()
        leaving.join(_LEAVING_SECONDS)
    os._exit(0)


def _parse_arguments() -> None:
    # Imported late, since an editor gives no argument, and waits for the start.
    import argparse

    from xero_core.version import VERSION

    description = "The Xero debugger. An editor starts it, and speaks DAP on standard input and output."
    parser = argparse.ArgumentParser(prog="xero-dap", description=description)
    parser.add_argument("--version", action="version", version=f"xero-dap {VERSION}")
    parser.add_argument("--stdio", action="store_true", help="speak DAP on standard input and output (the default)")
    parser.parse_args()
    if sys.stdin is None or sys.stdout is None:
        parser.error("standard input and output must be open, since they carry the protocol")
