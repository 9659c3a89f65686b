"""URIs to files and back. A file has many spellings as a URI, and one `FileId`."""

import os
import re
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
    if "\0" in path:
        return uri
    if match["host"] and match["host"].lower() != "localhost":
        return Path(f"//{match['host']}{path}") if os.name == "nt" else uri
    path = _DRIVE.sub(lambda drive: drive[0].lower().removeprefix("/" if os.name == "nt" else ""), path)
    return Path(os.path.normpath(path))


def uri_of(file: FileId) -> str:
    """For a file that may be open, ask `Documents.uri_of`, which knows the client's spelling."""
    return file.as_uri() if isinstance(file, Path) else file
