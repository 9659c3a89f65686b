"""Finds the tests of any number of files. It only parses them, and keeps no module loaded."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from xero_core.bulk_work import bulk_work
from xero_core.source import FileId, Source
from xero_core.syntax.parser import parse
from xero_core.workspace import UnreadableFile, Workspace
from xero_core.workspace.buffers import Buffers, location_of
from xero_core.workspace.files import SOURCE_SUFFIX
from xero_core.workspace.membership import MembershipIndex
from xero_core.workspace.project_search import SearchResult
from xero_core.workspace.watching import FileText
from xero_lsp.ide.written_tests import WrittenTest, written_tests
from xero_lsp.server.convert import uris
from xero_lsp.server.session.documents import is_manifest

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

_Step = TypeVar("_Step")

_MAY_START_A_TEST = re.compile(r'test\s*["#]')
"""The word, and then its name or a comment. A file without a match is not parsed."""
_SECONDS_BETWEEN_MESSAGES = 0.005


class _SavedFile(NamedTuple):
    text: FileText
    tests: list[WrittenTest]


class Catalogue:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._saved: dict[FileId, _SavedFile] = {}
        """The files that were listed while they were not open."""

    def of_uri(self, uri: str) -> list[dict[str, object]]:
        # A client lists tests by itself, so this must not change what a command without an argument acts on.
        documents = self._server.documents
        document = documents.find(uri)
        documents.ask_about(document)
        file = document.file if document else location_of(uris.file_of(uri))
        with bulk_work():
            return self._records(file, memberships_of(self._server.workspace))

    async def of_workspace(self) -> list[dict[str, object]]:
        """The tests of the files under the workspace folders, in the order of their paths."""
        server, found = self._server, SearchResult()
        async for _ in _between_messages(server.workspace.search.steps(found)):
            pass
        # A file may be open before it is first saved.
        opened = [file for file in server.documents.files() if isinstance(file, Path) and file.suffix == SOURCE_SUFFIX]
        saved = [folder / name for folder, names in found.sources.items() for name in names]
        files = sorted({*saved, *(file for file in opened if file.parent in found.sources)})
        self._saved = {file: self._saved[file] for file in files if file in self._saved}
        memberships = memberships_of(server.workspace)
        records = []
        async for file in _between_messages(files):
            with bulk_work():
                records += self._records(file, memberships)
        # A link to an open file has the same URI as the file.
        return list({(each["uri"], each["name"], str(each["range"])): each for each in records}.values())

    def _records(self, file: FileId, memberships: MembershipIndex) -> list[dict[str, object]]:
        tests = [] if is_manifest(file) else self._tests_in(file)
        place = memberships.of(file).place if tests else None
        if place is None:
            return []
        uri = self._server.documents.uri_of(file)
        return [
            {
                "uri": uri,
                "module": "::".join(place.path),
                "name": test.name,
                "range": self._server.positions.range(test.span),
                "selectionRange": self._server.positions.range(test.name_span),
            }
            for test in tests
        ]

    def _tests_in(self, file: FileId) -> list[WrittenTest]:
        if document := self._server.documents.of_file(file):
            return tests_of_open_file(self._server.workspace, document.file)
        known = self._saved.get(file)
        if known is None or known.text.update(None):
            text = known.text if known else FileText(Buffers(), file)
            known = self._saved[file] = _SavedFile(text, [] if text.failure else _parsed_tests(text.source))
        return known.tests


def tests_of_open_file(workspace: Workspace, file: FileId) -> list[WrittenTest]:
    """There are none in a project file, nor in a file that is too large to read."""
    try:
        return [] if is_manifest(file) else written_tests(workspace.module(file).tree)
    except UnreadableFile:
        return []


def memberships_of(workspace: Workspace) -> MembershipIndex:
    """An index of what each file belongs to at present. Unlike the workspace, it watches nothing that it is asked."""
    buffers = Buffers()
    for source in workspace.open_sources():
        buffers.put(source)
    return MembershipIndex(buffers)


def _parsed_tests(source: Source) -> list[WrittenTest]:
    if not _MAY_START_A_TEST.search(source.text):
        return []
    return written_tests(parse(source))


async def _between_messages(steps: Iterable[_Step]) -> AsyncIterator[_Step]:
    """The steps, with a pause now and then in which the server answers other messages."""
    resumed = time.perf_counter()
    for step in steps:
        yield step
        if time.perf_counter() - resumed > _SECONDS_BETWEEN_MESSAGES:
            await asyncio.sleep(0)
            resumed = time.perf_counter()
