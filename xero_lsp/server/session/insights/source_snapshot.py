"""The texts that a result was worked out from."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import Self

from xero_core.sema.model.modules import Module
from xero_core.sema.reports import with_all_imports
from xero_core.source import FileId, Source
from xero_core.workspace import Program, Project
from xero_lsp.server.session.documents import Documents


class SourceSnapshot:
    """The present texts of `roots`, of all that they import, and of the files of `projects`."""

    def __init__(
        self,
        documents: Documents,
        roots: Iterable[Module],
        projects: Iterable[Project],
        neighbours: Collection[FileId] = (),
    ) -> None:
        """It counts as open while one of its own files is, or one of `neighbours`."""
        self._documents = documents
        self._neighbours = neighbours
        self._modules = {module.source.file: module for module in with_all_imports(roots)}
        self.sources: dict[FileId, Source] = {file: module.source for file, module in self._modules.items()}
        self.sources |= {project.source.file: project.source for project in projects}

    @classmethod
    def of_program(cls, documents: Documents, program: Program, asked: Module | None) -> Self:
        return cls(documents, filter(None, (asked, program.entry)), filter(None, [program.project]))

    @property
    def own_size(self) -> int:
        """The number of characters in its modules, without the library."""
        return sum(len(self.sources[file].text) for file, module in self._modules.items() if not module.is_library)

    @property
    def is_open(self) -> bool:
        return any(self._documents.of_file(file) for file in chain(self._neighbours, self.sources))

    def is_current(self) -> bool:
        """Whether no text has changed. It is cheap enough for every key: an unchanged text is the same object."""
        for file, source in self.sources.items():
            present = self._documents.of_file(file) or self._modules.get(file)
            if present is not None and present.source.text != source.text:
                return False
        return True
