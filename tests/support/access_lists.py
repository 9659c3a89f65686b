"""Linux's access control lists, which are extended attributes."""

import os
import struct

import pytest

OWN, FOR_NEW_FILES = "system.posix_acl_access", "system.posix_acl_default"


def access_list(reader):
    """Linux's form of a list by which the owner may read and write, and the user `reader` may read."""
    entries = [(1, 6, -1), (2, 4, reader), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def let_read(path, reader, attribute=OWN):
    try:
        os.setxattr(path, attribute, access_list(reader))
    except (AttributeError, OSError):
        pytest.skip("needs a file system with access lists")
