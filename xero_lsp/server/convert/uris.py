"""URIs to files. `Documents.uri_of` goes the other way, as it knows the client's names."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

from xero_core.source import FileId

# Not `urlsplit`: a file has no query or fragment, so a `?` or `#` that a client failed to escape is part of its path.
_FILE_URI = re.compile(r"file:(?://(?P<host>[^/]*))?(?P<path>/.*)", re.IGNORECASE | re.DOTALL)
_DRIVE = re.compile(r"^/[a-zA-Z]:")


def file_of(uri: str) -> FileId:
    """The path that `uri` names, or `uri` itself if it names none."""
    match = _FILE_URI.fullmatch(uri)
    if match is None:
        return uri
    path = unquote(match["path"], errors="surrogateescape")
    if not system_takes(path):
        return uri
    if match["host"] and match["host"].lower() != "localhost":
        return Path(f"//{match['host']}{path}") if os.name == "nt" else uri
    # Clients differ in the case of a drive's letter. Windows itself, and Neovim with it, writes a capital.
    path = _DRIVE.sub(lambda drive: drive[0][1:].upper() if os.name == "nt" else drive[0].lower(), path)
    return Path(os.path.normpath(path))


def system_takes(text: str) -> bool:
    """Whether it can be a path or a program's argument: it has no NUL nor, off Windows, half a surrogate pair."""
    try:
        return b"\0" not in text.encode(errors=sys.getfilesystemencodeerrors())
    except UnicodeEncodeError:
        return False
