"""The texts that a result was worked out from."""

from xero_core.sema.model.modules import Module
from xero_core.sema.reports import imports_of
from xero_core.source import FileId, Source
from xero_core.workspace import Program
from xero_lsp.server.session.documents import Documents


class SourceSnapshot:
    """The present texts of the files of `program`, of the module `asked`, and of all that they import."""

    def __init__(self, documents: Documents, program: Program, asked: Module | None) -> None:
        self._documents = documents
        reached = list(dict.fromkeys(filter(None, (asked, program.entry))))
        seen = set(reached)
        for importer in reached:
            fresh = [module for module in imports_of(importer) if module not in seen]
            reached += fresh
            seen.update(fresh)
        self._modules = {module.source.file: module for module in reached}
        self.sources: dict[FileId, Source] = {file: module.source for file, module in self._modules.items()}
        if program.project is not None:
            self.sources[program.project.source.file] = program.project.source

    @property
    def own_size(self) -> int:
        """The number of characters in its modules, without the library."""
        return sum(len(self.sources[file].text) for file, module in self._modules.items() if not module.is_library)

    @property
    def is_open(self) -> bool:
        return any(self._documents.of_file(file) for file in self.sources)

    def is_current(self) -> bool:
        """Whether no text has changed. It is cheap enough for every key: an unchanged text is the same object."""
        for file, source in self.sources.items():
            present = self._documents.of_file(file) or self._modules.get(file)
            if present is not None and present.source.text != source.text:
                return False
        return True
