"""Checking a whole program: which modules are in it, which one is its entry, and what is wrong in each."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic, Related
from xero_core.sema.modules import Module
from xero_core.sema.program import automatic_main, has_entry_point
from xero_core.sema.reports import imports_of, module_diagnostics, statement_errors
from xero_core.source import FileId, Span
from xero_core.workspace.project import Project
from xero_core.workspace.universe import FileUniverse


@dataclass(frozen=True, slots=True)
class Program:
    """What running a file means. It can be compiled if there are no `errors`, and then it has an `entry`."""

    entry: Module | None
    project: Project | None
    errors: list[Diagnostic]


class Findings(NamedTuple):
    entry: Module | None
    diagnostics: dict[FileId, list[Diagnostic]]


def check_file(universe: FileUniverse, module: Module, portable: bool) -> Findings:
    """A file that no project lists, with the modules that it leads to."""
    modules, imported = _reach(universe, [module])
    diagnostics = _diagnostics(universe, modules, imported - {module}, portable)
    return Findings(module if has_entry_point(module) else None, diagnostics)


def check_project(universe: FileUniverse, project: Project, asked: Module | None, portable: bool) -> Findings:
    """A project, and with it `asked`, which may be a file of a package that nothing names."""
    listed = universe.listed_modules()
    modules, imported = _reach(universe, [*listed, asked] if asked else listed)
    entries = _entries(listed, imported)
    diagnostics = _diagnostics(universe, modules, imported.difference(entries), portable or project.portable)
    own = [*project.diagnostics, _rival_entries(project, entries)] if len(entries) > 1 else project.diagnostics
    return Findings(entries[0] if len(entries) == 1 else None, {project.source.file: _in_order(own), **diagnostics})


def program_of(findings: Findings, project: Project | None, start: Span) -> Program:
    """`start` is where the lack of an entry point is reported."""
    errors = [diagnostic for found in findings.diagnostics.values() for diagnostic in found if diagnostic.is_error]
    if findings.entry is None and not errors:
        subject = "no module of this project has" if project else "this file has no"
        message = f"there is nothing to run: {subject} `main` or top-level statements"
        errors = [Diagnostic(Code.NO_ENTRY_POINT, Severity.ERROR, start, message, help="add `fn main() { ... }`")]
    return Program(findings.entry, project, errors)


def _reach(universe: FileUniverse, roots: list[Module]) -> tuple[list[Module], set[Module]]:
    """The roots and all that they lead to, and those among them that another imports."""
    modules = list(dict.fromkeys(roots))
    seen = set(modules)
    imported: set[Module] = set()
    for module in modules:
        named = imports_of(module)
        # A module uses the names of its parent without naming it.
        if len(module.path) > 1 and (parent := universe.find_module(module.path[:-1])):
            named = [*named, parent]
        for other in named:
            imported.add(other)
            if other not in seen:
                seen.add(other)
                modules.append(other)
    return [module for module in modules if universe.has_text(module)], imported


def _entries(listed: list[Module], imported: set[Module]) -> list[Module]:
    """The modules that claim to be the entry. Statements in an imported one are its own mistake, not such a claim."""
    candidates = [module for module in listed if has_entry_point(module)]
    return [module for module in candidates if not (module in imported and statement_errors(module))] or candidates


def _diagnostics(
    universe: FileUniverse, modules: list[Module], imported: set[Module], portable: bool
) -> dict[FileId, list[Diagnostic]]:
    unreadable = universe.unreadable_modules()
    diagnostics = {}
    for module in modules:
        if module in unreadable:
            found = [unreadable[module]]
        else:
            found = module_diagnostics(module, portable and not module.is_library)
            if module in imported and (misplaced := statement_errors(module)):
                found = _in_order([*found, *misplaced])
        diagnostics[module.source.file] = found
    return diagnostics


def _rival_entries(project: Project, entries: list[Module]) -> Diagnostic:
    names = ", ".join(f"`{module.name}`" for module in entries)
    return Diagnostic(
        Code.INVALID_PROJECT,
        Severity.ERROR,
        project.modules_span,
        f"only one module may have `main` or top-level statements, but {len(entries)} do: {names}",
        help="list only one of them in `modules`, or move the others' statements into functions",
        related=tuple(Related(_start_of(module), f"`{module.name}` starts here") for module in entries),
    )


def _start_of(entry: Module) -> Span:
    if statements := statement_errors(entry):
        return statements[0].span
    main = automatic_main(entry)
    return main.function.span if main else entry.span


def _in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda diagnostic: diagnostic.span.start)
