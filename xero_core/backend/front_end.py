"""Checks a file, and gives what there is to compile. LLVM is not loaded yet, so errors are reported quickly."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from xero_core.backend.errors import CompileErrors
from xero_core.backend.libraries import Library, find_libraries
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.program import declared_tests
from xero_core.sema.reports import imports_of
from xero_core.source import FileId
from xero_core.target import Target
from xero_core.workspace import Project, Workspace
from xero_core.workspace.files import PROJECT_FILE


class Runnable(NamedTuple):
    entry: Module
    project: Project | None
    libraries: tuple[Library, ...] = ()
    tests: Sequence[Unit] = ()
    """What to run in place of the entry point."""
    tested_modules: Sequence[Module] = ()

    def own_modules(self) -> list[Module]:
        """Its modules and all that they import, apart from the packages that they only use."""
        modules = list(self.tested_modules or [self.entry])
        packages, seen = {module.path[0] for module in modules}, set(modules)
        for importer in modules:
            fresh = [one for one in imports_of(importer) if one not in seen]
            seen.update(fresh)
            modules += [one for one in fresh if len(one.path) == 1 or one.path[0] in packages]
        return [module for module in modules if module.source.text and not module.is_library]


def runnable(workspace: Workspace, file: FileId, link: Sequence[str] = (), target: Target | None = None) -> Runnable:
    """The program of `file`, with the libraries `link` and those of its project. Raises `CompileErrors`."""
    program = workspace.program(file)
    if program.errors or program.entry is None:
        raise CompileErrors(program.errors)
    return Runnable(program.entry, program.project, find_libraries(link, *libraries_of(program.project), target))


def runnable_tests(
    workspace: Workspace, files: Sequence[FileId], is_wanted: Callable[[Module, str], bool], link: Sequence[str] = ()
) -> list[Runnable]:
    """A program for each suite of `files`, with those of its tests that are wanted. Raises `CompileErrors`."""
    suites = workspace.suites(files)
    if errors := [error for suite in suites for error in suite.errors]:
        raise CompileErrors(errors)
    return [
        Runnable(
            modules[0],
            project,
            find_libraries(link, *libraries_of(project)),
            [unit for one in modules for unit, test in declared_tests(one) if is_wanted(one, test.name.value)],
            modules,
        )
        for modules, project, _ in suites
        if modules
    ]


def libraries_of(project: Project | None) -> tuple[tuple[str, ...], str]:
    """The libraries that it names, and the folder from which their paths start."""
    return (project.link, str(project.file.parent)) if project else ((), "")


def is_project_file(file: FileId) -> bool:
    return isinstance(file, Path) and file.name == PROJECT_FILE


def modules_to_list(workspace: Workspace, file: FileId) -> list[Module]:
    """The module of `file`. For a project file, its entry, failing that all its modules. Raises `CompileErrors`."""
    if errors := [found for report in workspace.check(file).values() for found in report if found.is_error]:
        raise CompileErrors(errors)
    if not is_project_file(file):
        return [workspace.module(file)]
    entry = workspace.program(file).entry
    return [entry] if entry else workspace.modules_with(file)


def home_of(program: Runnable) -> Path:
    """The folder of its project, package or file, which does not depend on what else is tested with it."""
    if program.project:
        return program.project.file.parent
    file, depth = program.entry.source.file, len(program.entry.path)
    return file.parents[max(0, depth - 2)] if isinstance(file, Path) else Path(sys.prefix)
