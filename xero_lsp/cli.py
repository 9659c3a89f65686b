"""The `xero-lsp` command."""

import argparse
import gc
import logging
import os
import sys
from typing import BinaryIO, NoReturn

from xero_core.lack_of_memory import is_lack_of_memory, memory_in_reserve
from xero_core.version import VERSION
from xero_lsp.framing import claim_standard_streams

_OBJECTS_BETWEEN_COLLECTIONS = 1_500
_NEVER = 1_000_000


def main() -> NoReturn:
    parser = argparse.ArgumentParser(prog="xero-lsp", description="The Xero language server. An editor starts it.")
    parser.add_argument("--version", action="version", version=f"xero-lsp {VERSION}")
    parser.add_argument("--stdio", action="store_true", help="speak LSP on standard input and output (the default)")
    parser.add_argument("--clientProcessId", type=int, metavar="PID", help="exit when this process ends")
    # Clients add flags of their own.
    arguments, _ = parser.parse_known_args()
    if sys.stdin is None or sys.stdout is None:
        parser.error("standard input and output must be open, since they carry the protocol")
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    reader, writer = claim_standard_streams()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")

    # A usual exit would free every tree, and wait for the thread that is blocked on input.
    os._exit(_serve(reader, writer, arguments.clientProcessId))


def _serve(reader: BinaryIO, writer: BinaryIO, client_process_id: int | None) -> int:
    # The garbage of the imports dies young, and to look among old objects too would make them a fifth slower.
    # `session/garbage.py` takes over after them.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, _NEVER)
    try:
        with memory_in_reserve():
            # Imported late, since pygls is slow to load and `--version` does not need it.
            from xero_lsp.libraries import load_libraries

            load_libraries()
            from xero_lsp.server.main_loop import serve

            return serve(reader, writer, client_process_id)
    except KeyboardInterrupt:
        return 1
    except Exception as error:
        if not is_lack_of_memory(error):
            raise
        print("error: the language server ran out of memory", file=sys.stderr, flush=True)
        return 1
