"""The process that becomes the program. It reads requests on a thread, and answers them between slices of running."""

from __future__ import annotations

import gc
import threading
from contextlib import suppress
from typing import BinaryIO

from xero_core.process_watch import end_children_with_this_process, exit_with_children
from xero_dap.child import read_messages, write_message
from xero_dap.messages import Message
from xero_lsp.framing import claim_standard_streams


def main() -> None:
    gc.disable()
    end_children_with_this_process()
    reader, writer = claim_standard_streams()
    lock = threading.Lock()

    def send(message: Message) -> None:
        with lock, suppress(OSError):
            write_message(writer, message)

    # Imported once the streams are safe.
    from xero_dap.adapter import Adapter

    adapter = Adapter(send)

    def listen(reader: BinaryIO) -> None:
        for request in read_messages(reader):
            adapter.receive(request)
        exit_with_children()

    threading.Thread(target=listen, args=(reader,), daemon=True).start()
    gc.freeze()
    gc.enable()
    adapter.serve()


if __name__ == "__main__":
    main()
