"""Which file each module path leads to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from xero_core.disk import is_folder, possible_modules
from xero_core.sema.model.modules import ModulePath
from xero_core.source import FileId
from xero_core.workspace.files import LIBRARY_PATH, PACKAGE_FILE, SOURCE_SUFFIX, locate, real_path
from xero_core.workspace.watching import WatchedDisk

LIBRARY_NAME = LIBRARY_PATH.name


@dataclass(frozen=True, slots=True)
class Place:
    """Where the module at `path` is. One that is only a package's folder has no text."""

    path: ModulePath
    file: FileId
    has_text: bool = True
    is_library: bool = False


@dataclass(frozen=True, slots=True)
class Layout:
    """The files and folders in which the modules of one universe are found."""

    modules: Mapping[str, FileId] = field(default_factory=dict)
    packages: Mapping[str, Path] = field(default_factory=dict)
    """The folder of each package, by name. The bundled library need not be among them."""
    folder: Path | None = None
    """Where loose files find their siblings."""

    def find(self, path: ModulePath, disk: WatchedDisk) -> Place | None:
        if not path:
            return None
        package = self._package(path[0])
        if len(path) == 1:
            # A user's `xero.xe` must not become the parent of the library's modules, whose names it would shadow.
            file = None if path[0] == LIBRARY_NAME else self._top_file(path[0], disk)
            if file is not None:
                return Place(path, file)
            return None if package is None else _package_place(path, package / PACKAGE_FILE, has_text=False)
        if package is None:
            return None
        folder = package.joinpath(*path[1:])
        file = locate(folder.with_name(folder.name + SOURCE_SUFFIX))
        if not all(disk.has_case_of(package.joinpath(*path[1:end])) for end in range(2, len(path))):
            return None
        if disk.is_file(file) and disk.has_case_of(file):
            return _package_place(path, file)
        is_there = disk.is_folder(folder) and disk.has_case_of(folder)
        return _package_place(path, folder, has_text=False) if is_there else None

    def child_names(self, path: ModulePath, disk: WatchedDisk) -> list[str]:
        if not path:
            siblings = disk.sources_in(self.folder) if self.folder else []
            return sorted({LIBRARY_NAME, *self.packages, *self.modules, *(file.stem for file in siblings)})
        package = self._package(path[0])
        if package is None:
            return []
        folder = real_path(package.joinpath(*path[1:]))
        return sorted({*(file.stem for file in disk.sources_in(folder)), *(sub.name for sub in _subfolders(folder))})

    def own_places(self, disk: WatchedDisk) -> Iterator[Place]:
        """Every file of the project or folder and of its packages."""
        for name, file in self.modules.items():
            yield Place((name,), file)
        for sibling in disk.sources_in(self.folder) if self.folder else []:
            yield Place((sibling.stem,), sibling)
        for name, package in self.packages.items():
            for path, folder in _folders_of(name, package):
                yield from (_package_place((*path, file.stem), file) for file in disk.sources_in(folder))

    def place_of(self, file: Path) -> Place | None:
        """The module that `file` is, if it is listed, or lies in the folder or in a package."""
        if self.modules.get(file.stem) == file or file.parent == self.folder:
            return Place((file.stem,), file)
        packages = [(name, folder) for name, folder in self.packages.items() if file.is_relative_to(folder)]
        if not packages:
            return None
        return place_in_package(*max(packages, key=lambda package: len(package[1].parts)), file)

    def _package(self, name: str) -> Path | None:
        return self.packages.get(name, LIBRARY_PATH if name == LIBRARY_NAME else None)

    def _top_file(self, name: str, disk: WatchedDisk) -> FileId | None:
        if self.folder is None:
            return self.modules.get(name)
        sibling = self.folder / (name + SOURCE_SUFFIX)
        return sibling if disk.is_file(sibling) and disk.has_case_of(sibling) else None


def place_in_package(name: str, package: Path, file: Path) -> Place:
    return _package_place((name, *file.parent.relative_to(package).parts, file.stem), file)


def _package_place(path: ModulePath, file: Path, has_text: bool = True) -> Place:
    return Place(path, file, has_text, is_library=path[0] == LIBRARY_NAME)


def _folders_of(name: str, package: Path) -> Iterator[tuple[ModulePath, Path]]:
    """Each folder of the package once, with its module path. A link into it, or to above it, is not followed."""
    pending: list[tuple[ModulePath, Path]] = [((name,), package)]
    seen = {package}
    for path, folder in pending:
        yield path, folder
        for subfolder in _subfolders(folder):
            real = real_path(subfolder)
            leads_back = real != subfolder and (real.is_relative_to(package) or package.is_relative_to(real))
            if real not in seen and not leads_back:
                seen.add(real)
                pending.append(((*path, subfolder.name), real))


def _subfolders(folder: Path) -> list[Path]:
    return [folder / name for name in possible_modules(folder) if name.isidentifier() and is_folder(folder / name)]
