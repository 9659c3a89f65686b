"""Messages on a byte stream, each a `Content-Length` header and a body, as LSP and the Debug Adapter Protocol have."""

import os
import re
import sys
from collections.abc import Iterator
from typing import BinaryIO

# The pattern is not anchored, so that reading recovers after a message that was longer than its header said.
_CONTENT_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,9})\s*$", re.IGNORECASE)


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def read_bodies(stream: BinaryIO) -> Iterator[bytes]:
    """The body of each message. It is empty, and so a parse error, if the header gives no length."""
    length = 0
    is_in_header = False
    for line in stream:
        if line.strip():
            is_in_header = True
            if match := _CONTENT_LENGTH.search(line):
                length = int(match[1])
        elif is_in_header:
            yield stream.read(length)
            length, is_in_header = 0, False


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Move the protocol to private descriptors, where no stray `print` and no child process can disturb it."""
    reader = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    writer = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return reader, writer
