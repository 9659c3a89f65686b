"""The workspace: buffers and files in, checked modules out."""

from collections.abc import Iterable
from pathlib import Path

from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.record import Diagnostic, facts_of
from xero_core.interruption import interruptible
from xero_core.sema.model.modules import Module
from xero_core.sema.model.problem_facts import UnknownModule
from xero_core.sema.program import has_entry_point
from xero_core.source import FileId, Source
from xero_core.workspace.buffers import Buffer, Buffers, location_of
from xero_core.workspace.checking import CheckResult, Program, Suite, check_file, check_project, check_suite, program_of
from xero_core.workspace.files import PACKAGE_FILE, UnreadableFile, locate
from xero_core.workspace.inputs import Text, inputs_of
from xero_core.workspace.membership import Membership, MembershipIndex
from xero_core.workspace.program_finder import ProgramFinder
from xero_core.workspace.project import Project
from xero_core.workspace.project_search import ProjectSearch
from xero_core.workspace.universe import FileUniverse
from xero_core.workspace.unlisted import UnlistedFiles
from xero_core.workspace.watching import DiskSnapshot, FileText


class Workspace:
    """Checks files and open buffers. It sees changes on disk only at `refresh`. Each method that takes a file raises
    `UnreadableFile` if that one cannot be opened."""

    def __init__(self) -> None:
        self.search = ProjectSearch()
        self._buffers = Buffers()
        self._memberships = MembershipIndex(self._buffers, self._outside_modules)
        self._changed: dict[FileId, Buffer] = {}
        """Buffers that the modules have yet to catch up with, so that a burst of edits is parsed once."""

    def open(self, source: Source) -> None:
        """Let `source` override the disk. Call it again with each new version."""
        self._changed[source.file] = self._buffers.put(source)

    def close(self, file: FileId) -> None:
        buffer = self._buffers.remove(file)
        if buffer is None:
            return
        self._changed[file] = buffer
        with bulk_work(), interruptible(None):
            self._apply_buffer_changes()
            self._memberships.release(file)

    def open_sources(self) -> list[Source]:
        return [buffer.source for buffer in self._buffers.by_file.values()]

    def identity_of(self, file: FileId) -> str:
        """A key that is the same for all names of one file. It asks the disk, so a loop should remember it."""
        return self._buffers.identity_at(file)

    def linked_folders(self) -> list[Path]:
        """The links to folders through which the loaded programs reach their files, each after those that lead to it.
        Only the last part of each path is a link."""
        return self._memberships.linked_folders()

    def refresh(self) -> bool:
        """Look for files that were created, changed or deleted, and tell whether any that matter were."""
        with bulk_work(), interruptible(None):
            self._apply_buffer_changes()
            return self._memberships.update(None)

    def disk_snapshot(self) -> DiskSnapshot:
        """What it has read so far. Once that is outdated, `refresh` has something to find."""
        return DiskSnapshot(self._memberships.reads())

    def module(self, file: FileId) -> Module:
        with bulk_work():
            membership, module = self._load(file)
        if module is None:
            raise UnreadableFile(file, "it is a project file, not a module")
        if failure := membership.universe.failure_of(module):
            raise failure.with_traceback(None)
        return module

    def modules_with(self, file: FileId) -> list[Module]:
        """Every module of the file's project and of its packages; for a loose file, itself and its siblings."""
        with bulk_work():
            membership, module = self._load(file)
            modules = dict.fromkeys([*([module] if module else []), *membership.universe.own_modules()])
        return [module for module in modules if not membership.universe.failure_of(module)]

    def program_finder(self, files: Iterable[FileId] = ()) -> ProgramFinder:
        """A finder of the programs that a file is in, open or not. It is valid until a buffer or a file changes."""
        self._apply_buffer_changes()
        return ProgramFinder(self._buffers, self._memberships, self.search, files)

    def unchecked_roots(self, file: FileId) -> list[Module]:
        """The modules on which `check` has work to do, among the file and those that its project lists."""
        with bulk_work():
            membership, module = self._load(file)
            roots = [
                *([module] if module else []),
                *(membership.universe.listed_modules() if membership.project else []),
            ]
        return [root for root in roots if root.ledger.pending]

    def check(self, file: FileId, portable: bool = False) -> dict[FileId, list[Diagnostic]]:
        """The diagnostics of each file of the program or project that `file` is in, clean ones too.

        An open file is spelt as it was opened; any other has the links among its folders resolved.
        """
        if isinstance(file, Path) and file.name == PACKAGE_FILE:
            return self._check_package_file(file)
        with bulk_work():
            membership, module = self._load(file)
            if membership.project is not None:
                result = check_project(membership.universe, membership.project.project, module, portable)
            else:
                assert module is not None
                result = check_file(membership.universe, module, portable)
            return self._explained(file, result).diagnostics

    def program(self, file: FileId) -> Program:
        """What running `file` runs: its project, unless it is in none, or is a package's file with an entry point."""
        with bulk_work():
            membership, module = self._load(file)
            if membership.project is not None and not (module and len(module.path) > 1 and has_entry_point(module)):
                project = membership.project.project
                result = check_project(membership.universe, project, None, False)
                return program_of(self._explained(file, result), project, project.modules_span)
            assert module is not None
            return program_of(self._explained(file, check_file(membership.universe, module, False)), None, module.span)

    def suites(self, files: Iterable[FileId]) -> list[Suite]:
        """The files' modules, grouped by project, package or folder. A project file stands for its modules."""
        groups: dict[FileUniverse, tuple[Project | None, list[Module]]] = {}
        with bulk_work():
            for file in files:
                (universe, _, loaded), module = self._load(file)
                _, modules = groups.setdefault(universe, (loaded.project if loaded else None, []))
                modules += [module] if module else universe.listed_modules()
            suites = [
                check_suite(universe, project, list(dict.fromkeys(modules)))
                for universe, (project, modules) in groups.items()
            ]
            return [one._replace(errors=[self._explained_alone(each) for each in one.errors]) for one in suites]

    def inputs(self, file: FileId) -> list[Text | None]:
        """The texts that the program of `file` is made from, once it has been checked."""
        with bulk_work():
            self._apply_buffer_changes()
            return inputs_of(self._memberships.of(file))

    def project_of(self, file: FileId) -> Project | None:
        with bulk_work():
            self._apply_buffer_changes()
            loaded = self._memberships.of(file).project
        return loaded.project if loaded else None

    def asks_for_portable(self, file: FileId) -> bool:
        """Whether the file's project asks for code that upstream Xero accepts."""
        project = self.project_of(file)
        return project is not None and project.portable

    def _explained(self, file: FileId, result: CheckResult) -> CheckResult:
        """The result, in which each unknown module that is a file out of reach says so."""
        location = location_of(file)
        wrong = {
            each: found
            for each, found in result.diagnostics.items()
            if any(one.facts and facts_of(one.facts, UnknownModule) for one in found)
        }
        if not wrong or not isinstance(location, Path):
            return result
        own = self._memberships.of(file).project
        nearest = own or next(self._memberships.projects_above(location), None)
        files = UnlistedFiles(location, nearest.project if nearest else None, is_in_project=own is not None)
        explained = {each: list(map(files.explained, found)) for each, found in wrong.items()}
        return result._replace(diagnostics=result.diagnostics | explained)

    def _explained_alone(self, error: Diagnostic) -> Diagnostic:
        file = error.span.source.file
        return self._explained(file, CheckResult(None, {file: [error]})).diagnostics[file][0]

    def _check_package_file(self, file: Path) -> dict[FileId, list[Diagnostic]]:
        # Imported late, so that a loose file starts without the TOML parser.
        from xero_core.workspace.project_file import package_diagnostics

        file_text = FileText(self._buffers, locate(file))
        if file_text.failure and not file_text.failure.was_opened:
            raise file_text.failure
        return {file_text.source.file: package_diagnostics(file_text)}

    def _load(self, file: FileId) -> tuple[Membership, Module | None]:
        buffer = self._buffers.by_file.get(file)
        if buffer is not None and self._buffers.by_identity[buffer.identity].source.text != buffer.source.text:
            self.open(buffer.source)
        self._apply_buffer_changes()
        membership = self._memberships.of(file)
        if membership.place is None:
            assert membership.project is not None
            module, failure = None, membership.project.file_text.failure
        else:
            module = membership.universe.load(membership.place)
            failure = membership.universe.failure_of(module)
        if failure is not None and not failure.was_opened:
            raise failure.with_traceback(None)
        return membership, module

    def _outside_modules(self, module: Module) -> list[Module]:
        # This is asked while typed trees are being read, so waiting edits must not be applied.
        finder = ProgramFinder(self._buffers, self._memberships, self.search, [module.source.file])
        return finder.outside_modules(module)

    def _apply_buffer_changes(self) -> None:
        while self._changed:
            with interruptible(None):
                self._memberships.update(self._changed.popitem()[1])
