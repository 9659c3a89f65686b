"""Checking a whole program: which modules are in it, which one is its entry, and what is wrong in each."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic, Related
from xero_core.sema.analysis.unused_declarations import follow_program, unused_declarations
from xero_core.sema.model.modules import Module
from xero_core.sema.program import automatic_main, top_level_statements
from xero_core.sema.reports import entry_only_errors
from xero_core.source import FileId, Span
from xero_core.workspace.project import Project
from xero_core.workspace.summaries import Summary, empty_summary
from xero_core.workspace.universe import FileUniverse

_Importers = dict[Module, Module]
"""For each module that is imported, the first that does so."""


@dataclass(frozen=True, slots=True)
class Program:
    """The program that a file belongs to. It can be compiled if there are no `errors`, and then it has an `entry`."""

    entry: Module | None
    project: Project | None
    errors: list[Diagnostic]


class Suite(NamedTuple):
    """Modules whose tests can be compiled as one program, if there are no `errors`."""

    modules: list[Module]
    project: Project | None
    errors: list[Diagnostic]


class CheckResult(NamedTuple):
    entry: Module | None
    diagnostics: dict[FileId, list[Diagnostic]]


def check_file(universe: FileUniverse, module: Module, portable: bool) -> CheckResult:
    """Check a file that no project lists, and the modules that it imports, directly or not."""
    reached, imported = _with_imports(universe, [module], portable)
    entry = module if reached[module].has_entry_point else None
    result = CheckResult(entry, _diagnostics(universe, reached, imported))
    return _with_unused_declarations(result, [module], reached) if len(module.path) == 1 else result


def check_project(universe: FileUniverse, project: Project, asked: Module | None, portable: bool) -> CheckResult:
    """Check a project, and the module `asked` too, which may be a file of a package that nothing imports."""
    listed = universe.listed_modules()
    reached, imported = _with_imports(universe, [*listed, asked] if asked else listed, portable or project.portable)
    entries = _entries(listed, reached, imported)
    diagnostics = _diagnostics(universe, reached, imported)
    own = [*project.diagnostics, _rival_entries(project, entries)] if len(entries) > 1 else project.diagnostics
    of_settings: dict[FileId, list[Diagnostic]] = {project.source.file: _in_order(own)}
    of_settings.update((file, found.copy()) for file, found in project.package_diagnostics.items() if found)
    result = CheckResult(entries[0] if len(entries) == 1 else None, of_settings | diagnostics)
    return _with_unused_declarations(result, listed, reached)


def check_suite(universe: FileUniverse, project: Project | None, modules: list[Module]) -> Suite:
    """Check the modules and all that they import, and the whole of their project."""
    diagnostics = check_project(universe, project, None, False).diagnostics if project else {}
    others = _diagnostics(universe, *_with_imports(universe, modules, False))
    errors = [one for found in (others | diagnostics).values() for one in found if one.is_error]
    return Suite(modules, project, errors)


def program_of(result: CheckResult, project: Project | None, start: Span) -> Program:
    """The program that was checked. If it has no entry point, that is reported at `start`."""
    errors = [diagnostic for found in result.diagnostics.values() for diagnostic in found if diagnostic.is_error]
    if result.entry is None and not errors:
        subject = "no module of this project has" if project else "this file has no"
        message = f"there is nothing to run: {subject} `main` or top-level statements"
        errors = [Diagnostic(Code.NO_ENTRY_POINT, Severity.ERROR, start, message, help="add `fn main() { ... }`")]
    return Program(result.entry, project, errors)


def _with_imports(
    universe: FileUniverse, roots: list[Module], portable: bool
) -> tuple[dict[Module, Summary], _Importers]:
    """The summaries of the roots and of all that they import, directly or not, and who imports each."""
    reached: dict[Module, Summary] = {}
    imported: _Importers = {}
    pending = list(roots)
    for module in pending:
        if module in reached:
            continue
        # Of a clean module, only the parts that the program uses are ever checked.
        is_skipped = universe.is_known_to_be_clean(module) and module not in roots
        summary = reached[module] = empty_summary(module) if is_skipped else universe.summaries.of(module, portable)
        named = summary.imports
        # A path to a module names its parent too.
        if len(module.path) > 1 and (parent := universe.find_module(module.path[:-1])):
            named = [*named, parent]
        for other in named:
            if other not in imported:
                imported[other] = module
                pending.append(other)
    return reached, imported


def _entries(listed: list[Module], reached: dict[Module, Summary], imported: _Importers) -> list[Module]:
    """The candidates for the entry. Statements in an imported module are an error there, and make no candidate."""
    candidates = [module for module in listed if reached[module].has_entry_point]
    candidates = [module for module in candidates if not (module in imported and module.statement_units)] or candidates
    # A function whose header does not parse spills its statements, which must not make its module a rival.
    sound = [one for one in candidates if automatic_main(one) or not _has_syntax_error(reached[one])]
    return sound or candidates[:1]


def _has_syntax_error(summary: Summary) -> bool:
    return any(one.code is Code.SYNTAX for one in summary.diagnostics)


def _diagnostics(
    universe: FileUniverse, reached: dict[Module, Summary], imported: _Importers
) -> dict[FileId, list[Diagnostic]]:
    diagnostics = {}
    for module, summary in reached.items():
        file_text = universe.file_text_of(module)
        if file_text is None:
            continue
        if file_text.failure:
            found = [file_text.failure.diagnostic]
        elif module in imported and (errors := entry_only_errors(module, imported[module])):
            found = _in_order([*summary.diagnostics, *errors])
        else:
            found = summary.diagnostics.copy()
        diagnostics[file_text.source.file] = found
    return diagnostics


def _with_unused_declarations(result: CheckResult, own: list[Module], reached: dict[Module, Summary]) -> CheckResult:
    follow_program(result.entry, own, [module for module in reached if not module.is_library])
    if not any(one.is_error for found in result.diagnostics.values() for one in found):
        for module in own:
            if unused := unused_declarations(module):
                file = module.source.file
                result.diagnostics[file] = _in_order([*result.diagnostics.get(file, ()), *unused])
    return result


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
    for unit, statement in top_level_statements(entry):
        return unit.span_of(statement.syntax)
    main = automatic_main(entry)
    return main.function.span if main else entry.span


def _in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda diagnostic: diagnostic.span.start)
