"""How the client names files, and counts lines and columns."""

from __future__ import annotations

import os
import re
from functools import cache
from pathlib import Path

from xero_core.source import FileId, Span
from xero_dap.messages import Arguments, BadRequest, Message
from xero_lsp.server.convert.uris import file_of, system_takes

_SCHEME = re.compile(r"[A-Za-z][\w+.-]+:")


class Coordinates:
    def __init__(self) -> None:
        self.adopt(Arguments(None))
        self._spellings: dict[FileId, str] = {}
        """The client's own name for each file that it has named, since it may not know one with links resolved."""

    def adopt(self, client: Arguments) -> None:
        """Take the arguments of `initialize`."""
        self.first_line = int(client.values.get("linesStartAt1") is not False)
        self.first_column = int(client.values.get("columnsStartAt1") is not False)
        self._uses_uris = client.values.get("pathFormat") == "uri"

    def file_of(self, written: str) -> FileId:
        if not written or not system_takes(written):
            raise BadRequest(f"{written!r} is no path")
        is_uri = _SCHEME.match(written) and not os.path.exists(written)
        file = file_of(written) if is_uri else Path(os.path.abspath(written))
        if is_uri or os.path.isabs(written):
            self._spellings[_resolved(file)] = written
        return file

    def place(self, span: Span) -> Message:
        """A column counts UTF-16 units."""
        source, file = span.source, span.source.file
        line = source.line_of(span.start)
        column = units_in(source.text[source.line_start(line) : span.start])
        own_name = file.as_uri() if isinstance(file, Path) and self._uses_uris else str(file)
        path = self._spellings.get(_resolved(file), own_name)
        name = file.name if isinstance(file, Path) else file.rpartition(":")[2]
        return {
            "source": {"name": name, "path": path},
            "line": line + self.first_line,
            "column": column + self.first_column,
        }


def units_in(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@cache
def _resolved(file: FileId) -> FileId:
    return Path(os.path.realpath(file)) if isinstance(file, Path) else file
