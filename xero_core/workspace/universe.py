"""The loaded modules that can name each other, kept in step with their files."""

import os
from functools import cache, lru_cache
from pathlib import Path

from xero_core.sema.check.module_values import integer_value_of
from xero_core.sema.model.modules import Module, ModulePath
from xero_core.sema.model.queries import Cell, Tracker
from xero_core.sema.resolve.declarations import update_module
from xero_core.sema.resolve.prelude import Prelude
from xero_core.source import Source
from xero_core.syntax.nodes import SyntaxTree
from xero_core.syntax.parser import parse
from xero_core.workspace.buffers import Buffer, Buffers
from xero_core.workspace.files import BUILTINS_PATH, LIBRARY_PATH, UnreadableFile, read_source
from xero_core.workspace.layout import Layout, Place
from xero_core.workspace.loading import fill_module
from xero_core.workspace.natives import is_bundled, new_module
from xero_core.workspace.related import FindOutside, related_modules
from xero_core.workspace.summaries import Summaries
from xero_core.workspace.watching import FileText, WatchedDisk

_IN_LIBRARY = f"{LIBRARY_PATH}{os.sep}"


class FileUniverse:
    """The modules of a project, of one folder, of a package on its own, or of a buffer that has no file."""

    def __init__(self, buffers: Buffers, layout: Layout, find_outside: FindOutside) -> None:
        self.tracker = Tracker()
        self.prelude = _prelude()
        self.layout = layout
        self.summaries = Summaries()
        self._buffers = buffers
        self._find_outside = find_outside
        self._disk = WatchedDisk(buffers)
        self._answers: dict[ModulePath, Cell[Module | None]] = {}
        self._modules: dict[Place, Module] = {}
        self._file_texts: dict[Module, FileText] = {}
        self._listed: list[Module] | None = None

    def find_module(self, path: ModulePath) -> Module | None:
        answer = self._answers.get(path)
        if answer is None:
            answer = self._answers[path] = Cell(self.tracker, self._find(path))
        return answer.get()

    def child_names(self, path: ModulePath) -> list[str]:
        return self.layout.child_names(path, WatchedDisk(self._buffers))

    def load(self, place: Place) -> Module:
        module = self._modules.get(place)
        if module is not None:
            return module
        module = new_module(self, place.path, place.file, place.is_library)
        module.declares_builtins = place.file == BUILTINS_PATH
        module.is_folder = not place.has_text and len(place.path) > 1
        file_text = FileText(self._buffers, place.file) if place.has_text else None
        # The query that named the module depends on its existence, not on all that loading it touches.
        running_query, self.tracker.running = self.tracker.running, None
        try:
            source = file_text.source if file_text else module.source
            fill_module(module, source, _bundled_tree(source.text) if is_bundled(module) else None)
        finally:
            self.tracker.running = running_query
        # The module is registered only once it is whole, since filling it can be interrupted.
        self._modules[place] = module
        if file_text:
            self._file_texts[module] = file_text
        return module

    def listed_modules(self) -> list[Module]:
        if self._listed is None:
            self._listed = [self.load(Place((name,), file)) for name, file in self.layout.modules.items()]
        return self._listed

    def own_modules(self) -> list[Module]:
        """All its modules but those of the bundled library, loaded if need be."""
        return [self.load(place) for place in self.layout.own_places(WatchedDisk(self._buffers))]

    def related_modules(self, module: Module) -> list[Module]:
        return related_modules(module, self.own_modules, self._find_outside)

    def is_known_to_be_clean(self, module: Module) -> bool:
        """Whether it is in the bundled library, which sees no name of the user's, and none of that is being edited."""
        return is_bundled(module) and not any(file.startswith(_IN_LIBRARY) for file in self._buffers.by_identity)

    def answers(self) -> dict[ModulePath, Module | None]:
        """Each path that has been looked up, and where it led."""
        return {path: answer.value for path, answer in self._answers.items()}

    def package_folders(self) -> list[Path]:
        """The folders inside packages that hold its loaded modules, with their links unresolved."""
        paths = dict.fromkeys(place.path[:-1] for place in self._modules if len(place.path) > 2)
        packages = self.layout.packages
        return [packages[path[0]].joinpath(*path[1:]) for path in paths if path[0] in packages]

    def loaded_modules(self) -> dict[Place, Module]:
        return dict(self._modules)

    def loaded(self, place: Place) -> Module | None:
        return self._modules.get(place)

    def file_text_of(self, module: Module) -> FileText | None:
        """The text of the module's file. None for a module that is only a folder."""
        return self._file_texts.get(module)

    def failure_of(self, module: Module) -> UnreadableFile | None:
        return self._file_texts[module].failure

    def reads(self) -> list[WatchedDisk | FileText]:
        """All that it has read from the disk, apart from the bundled library."""
        return [self._disk, *[text for module, text in self._file_texts.items() if not is_bundled(module)]]

    def update(self, buffer: Buffer | None) -> bool:
        """Catch up with `buffer`, or else with the disk, and tell whether anything had changed."""
        changed = [(module, file_text) for module, file_text in self._file_texts.items() if file_text.update(buffer)]
        for module, file_text in changed:
            _change_text(module, file_text.source)
        if changed:
            self.summaries.drop_outdated()
        # Looking again also forgets names that were only half typed, which would otherwise be watched for ever.
        has_idle_answers = buffer is None and not all(map(_is_in_use, self._answers.values()))
        has_moved = (has_idle_answers or self._disk.is_outdated(buffer)) and self._look_up_paths_again()
        return has_moved or bool(changed)

    def rearrange(self, layout: Layout) -> None:
        self.layout = layout
        self._listed = None
        self._look_up_paths_again()

    def release(self, place: Place) -> None:
        """Unload a module, unless the project lists it or another module names it."""
        answer = self._answers.get(place.path)
        if place not in self._modules or self.layout.modules.get(place.path[0]) == place.file:
            return
        if answer is None or not answer.readers:
            self._answers.pop(place.path, None)
            self._unload(place)
            self._look_up_paths_again()

    def _find(self, path: ModulePath) -> Module | None:
        place = self.layout.find(path, self._disk)
        return None if place is None else self.load(place)

    def _look_up_paths_again(self) -> bool:
        """Look up again each module path that is still in use, and tell whether any now leads elsewhere."""
        self._disk = WatchedDisk(self._buffers)
        self._answers = {path: answer for path, answer in self._answers.items() if _is_in_use(answer)}
        displaced: set[Module | None] = set()
        for path, answer in list(self._answers.items()):
            found = self._find(path)
            if found is not answer.value:
                displaced.add(answer.value)
                answer.set(found)
        for place in [place for place, module in self._modules.items() if module in displaced]:
            self._unload(place)
        self.summaries.drop_outdated()
        return bool(displaced)

    def _unload(self, place: Place) -> None:
        module = self._modules.pop(place)
        self._file_texts.pop(module, None)
        self._listed = None
        # Its queries are among the readers of other modules, which would keep it alive.
        _change_text(module, Source(place.file, ""))
        module.forget_queries()
        module.lookups.forget_queries()


def _is_in_use(answer: Cell[Module | None]) -> bool:
    return bool(answer.readers) or answer.value is not None


def _change_text(module: Module, source: Source) -> None:
    update_module(module, parse(source, module.tree, builtins=module.is_library), is_parsed_from_present=True)


@lru_cache(maxsize=32)
def _bundled_tree(text: str) -> SyntaxTree:
    """A tree whose items every universe can share."""
    return parse(Source(LIBRARY_PATH, text), builtins=True)


@cache
def _prelude() -> Prelude:
    return Prelude(parse(read_source(BUILTINS_PATH), builtins=True), integer_value_of)
