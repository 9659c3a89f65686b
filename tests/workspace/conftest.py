import pytest

from tests.support.commands import write_files
from xero_core.source import Source
from xero_core.workspace import Workspace


class Folder:
    """A workspace over a scratch folder, whose files go by their relative names."""

    def __init__(self, root):
        self.root = root
        self.workspace = Workspace()

    def write(self, files):
        write_files(self.root, files)

    def open(self, name, text):
        self.workspace.open(Source(self.root / name, text))

    def close(self, name):
        self.workspace.close(self.root / name)

    def module(self, name):
        return self.workspace.module(self.root / name)

    def program(self, name):
        return self.workspace.program(self.root / name)

    def diagnostics(self, name):
        return [found for report in self.workspace.check(self.root / name).values() for found in report]

    def problems(self, name):
        """Each diagnostic as `FILE:LINE CODE`."""
        return sorted(
            f"{self._name(found.span.source.file)}:{found.span.source.line_of(found.span.start) + 1} {found.code}"
            for found in self.diagnostics(name)
        )

    def checked(self, name):
        """The files of this folder that are checked with `name`."""
        files = self.workspace.check(self.root / name)
        return sorted(self._name(file) for file in files if file.is_relative_to(self.root))

    def _name(self, file):
        return file.relative_to(self.root).as_posix()


@pytest.fixture
def folder(tmp_path):
    root = tmp_path.resolve() / "my 项目"
    root.mkdir()
    return Folder(root)
