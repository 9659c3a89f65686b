"""Finding the programs under the folders that an editor has open."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from xero_core.diagnostics.rendering import printable
from xero_core.interruption import checkpoint
from xero_core.workspace.files import PROJECT_FILE, SOURCE_SUFFIX, UnreadableFile, read_source, real_path
from xero_core.workspace.watching import is_settled

DEEPEST_FOLDER = 24
MOST_FOLDERS = 20_000
MOST_PROJECTS = 1_000

_BUILD_FOLDERS = frozenset({"build", "node_modules", "__pycache__"})
_MARKS_OF_BUILD_FOLDERS = frozenset({"CACHEDIR.TAG", "pyvenv.cfg"})


@dataclass
class SearchResult:
    projects: list[Path] = field(default_factory=list)
    """The file of each project that was found."""
    folders_with_links: list[Path] = field(default_factory=list)
    """The folders that hold a link to a source file, through which loose files can use another folder's module."""
    sources: dict[Path, list[str]] = field(default_factory=dict)
    """The names of the source files in each folder that was searched."""
    why_incomplete: str | None = None
    """Why there may be more projects, if the search was cut short."""


class _Listing(NamedTuple):
    modified: int | None
    """The folder's time, or None if that was too recent to tell a later change by."""
    subfolders: list[Path]
    """The real path of each subfolder."""
    sources: list[str]
    has_links: bool
    has_project: bool


class ProjectSearch:
    """Searches the workspace folders. It visits every folder each time, but lists only those that have changed."""

    def __init__(self) -> None:
        self._roots: list[Path] = []
        self._listings: dict[Path, _Listing] = {}

    def set_folders(self, folders: Iterable[Path]) -> None:
        self._roots = list(folders)

    def result(self) -> SearchResult:
        found = SearchResult()
        for _ in self.steps(found):
            checkpoint()
        return found

    def steps(self, found: SearchResult) -> Iterator[None]:
        """Fills in `found`, the shallowest folders first. The caller may pause, or stop, after any step."""
        depths = dict.fromkeys(map(real_path, self._roots), 0)
        pending = deque(depths)
        outputs: set[Path] = set()
        while pending:
            folder = pending.popleft()
            yield from self._list(folder, is_root=not depths[folder])
            listing = self._listings[folder]
            found.sources[folder] = listing.sources
            if listing.has_links:
                found.folders_with_links.append(folder)
            if listing.has_project:
                if len(found.projects) == MOST_PROJECTS:
                    found.why_incomplete = f"the workspace folders hold more than {MOST_PROJECTS:,} projects"
                    return
                found.projects.append(folder / PROJECT_FILE)
                outputs.update(_build_folders(folder / PROJECT_FILE))
            for subfolder in listing.subfolders:
                if subfolder in depths or subfolder in outputs:
                    continue
                if len(depths) >= MOST_FOLDERS:
                    found.why_incomplete = f"the workspace folders hold more than {MOST_FOLDERS:,} folders"
                elif depths[folder] == DEEPEST_FOLDER:
                    found.why_incomplete = f"`{printable(str(subfolder))}` is more than {DEEPEST_FOLDER} folders deep"
                else:
                    depths[subfolder] = depths[folder] + 1
                    pending.append(subfolder)
        self._listings = {folder: listing for folder, listing in self._listings.items() if folder in depths}

    def _list(self, folder: Path, is_root: bool) -> Iterator[None]:
        """Bring the folder's listing up to date, pausing at each entry. One that cannot be listed counts as empty."""
        yield
        modified = None
        subfolders: list[Path] = []
        sources: list[str] = []
        has_links = has_project = False
        with suppress(OSError):
            modified = os.stat(folder).st_mtime_ns
            if (known := self._listings.get(folder)) and known.modified == modified and not is_root:
                return
            modified = modified if is_settled(modified) else None
            with os.scandir(folder) as entries:
                for entry in entries:
                    yield
                    if entry.name in _MARKS_OF_BUILD_FOLDERS and not is_root:
                        subfolders, sources, has_links, has_project = [], [], False, False
                        break
                    has_project |= entry.name == PROJECT_FILE
                    if entry.name.startswith(".") or entry.name in _BUILD_FOLDERS:
                        continue
                    if _is_link(entry):
                        # A link's target can change while this folder does not, so the listing is not reused.
                        modified = None
                        if os.path.isdir(entry):
                            subfolders.append(real_path(Path(entry)))
                        elif entry.name.endswith(SOURCE_SUFFIX):
                            has_links = True
                            sources += [entry.name] if os.path.isfile(entry) else []
                    elif entry.is_dir():
                        subfolders.append(Path(entry))
                    elif entry.name.endswith(SOURCE_SUFFIX) and entry.is_file():
                        sources.append(entry.name)
        self._listings[folder] = _Listing(modified, sorted(subfolders), sources, has_links, has_project)


def _is_link(entry: os.DirEntry[str]) -> bool:
    """Whether the entry is a symbolic link, or a junction on Windows."""
    if os.name == "nt":
        return bool(getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0))
    return entry.is_symlink()


def _build_folders(project_file: Path) -> list[Path]:
    # Imported late, so that a loose file starts without the TOML parser.
    from xero_core.workspace.settings import Settings

    with suppress(UnreadableFile, ValueError):
        return [real_path(project_file.parent / Settings(read_source(project_file)).get(("build", "path"), "build"))]
    return []
