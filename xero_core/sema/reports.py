"""A module's diagnostics: what its units report, and what only the module as a whole shows."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Final

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic, Problem
from xero_core.sema.analysis.obligations import all_imports, obligation_problems
from xero_core.sema.check import CheckedUnit, check_unit
from xero_core.sema.check.blocks import unreachable_code
from xero_core.sema.model import typed
from xero_core.sema.model.ledger import NOTHING_TO_REPORT, Ledger, UnitReport
from xero_core.sema.model.modules import Module, Unit, UnitSpan
from xero_core.sema.model.symbols import Alias, Declared, Function, Signature
from xero_core.sema.model.types import ERROR, I32, NONE
from xero_core.sema.model.walk import descendants
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.signatures import overloads_of
from xero_core.sema.resolve.suggestions import with_suggestions
from xero_core.syntax import nodes

_ORDER: Final = attrgetter("order")


def module_diagnostics(module: Module, portable: bool = False, advise: range | None = None) -> list[Diagnostic]:
    """Advice is costly, so only the first errors get it, or else those that start at the offsets `advise`."""
    ledger = _settled_ledger(module)
    found = [(unit, problem) for unit, problems in ledger.problems.items() for problem in problems]
    found += _unused_aliases(ledger) + _invalid_main(module) + _after_endless_statement(module)
    found += _repeated_tests(module)
    if portable and not module.is_library:
        from xero_core.sema.portability import portability_problems

        found += [(unit, problem) for unit in module.units for problem in portability_problems(unit)]
    diagnostics = _placed(with_suggestions(found))
    if any(one.is_error for one in diagnostics):
        from xero_core.sema.advice import advised

        return advised(module, diagnostics, advise)
    return diagnostics


def imports_of(module: Module) -> list[Module]:
    return sorted((other for other in _settled_ledger(module).imports if other is not module), key=attrgetter("path"))


def with_all_imports(roots: Iterable[Module], enters_library: bool = True) -> list[Module]:
    """The roots, and then all that they import, directly or not."""
    reached = list(dict.fromkeys(roots))
    seen = set(reached)
    for importer in reached:
        fresh = [one for one in imports_of(importer) if one not in seen and (enters_library or not one.is_library)]
        seen.update(fresh)
        reached += fresh
    return reached


def entry_only_errors(module: Module, importer: Module) -> list[Diagnostic]:
    """What only a program's entry may hold: top-level statements, and a `?` in `main`."""
    message = f"`{module.full_name}` is used by `{importer.full_name}`, so a `?` in its `main` has nowhere to return to"
    advice = "take the value with `unwrap()`, or move `main` to a file of its own"
    attempts = [
        (main.unit, Problem(Code.MISPLACED_JUMP, node.syntax.end - 1, node.syntax.end, message, help=advice))
        for main in module.names.find("main")
        for node in descendants(check_unit(main.unit).roots)
        if isinstance(main, Function) and isinstance(node, typed.Try) and node.returned is None
    ]
    return _statement_errors(module, importer) + _placed(attempts)


def _statement_errors(module: Module, importer: Module) -> list[Diagnostic]:
    message = f"`{module.full_name}` is used by `{importer.full_name}`, so it may hold only declarations"
    advice = "move this into a function, or make it a `const`"
    return _placed(
        [
            (unit, Problem(Code.STATEMENT_IN_MODULE, node.start, node.end, message, help=advice))
            for unit in module.statement_units
            if (node := unit.item.value.node)
        ]
    )


def unnamed_mains(module: Module) -> tuple[Signature, ...]:
    """The overloads of `main`, unless a top-level statement names it, which makes it an ordinary function."""
    mains = [symbol for symbol in module.names.find("main") if isinstance(symbol, Function)]
    return overloads_of(mains) if mains and not _settled_ledger(module).naming_main else ()


def can_run_by_itself(main: Signature) -> bool:
    return not (main.passed_types or main.type_parameters or main.function.is_extern) and main.result in (
        NONE,
        I32,
        ERROR,
    )


def check_pending_units(module: Module) -> Iterator[None]:
    """Does the work behind the module's diagnostics a unit at a time. The caller may stop after any of them."""
    ledger = module.ledger
    for unit in sorted(ledger.pending, key=_ORDER):
        report = unit.query(_report, _report, unit)
        report.on_doubt = ledger.pending.add
        ledger.enter(unit, *report.get())
        yield


def _settled_ledger(module: Module) -> Ledger:
    for _ in check_pending_units(module):
        pass
    return module.ledger


def _report(unit: Unit) -> tuple[UnitReport, frozenset[Unit]]:
    """With the units that it uses."""
    checked = check_unit(unit)
    named = [symbol for _, symbol in checked.findings.named_symbols if isinstance(symbol, Declared)]
    used = {symbol.unit for symbol in (*named, *checked.findings.used_symbols)}
    return _unit_report(unit, checked), frozenset([other for other in used if not other.module.is_library])


def _unit_report(unit: Unit, checked: CheckedUnit) -> UnitReport:
    findings = checked.findings
    problems = (*unit.item.get().problems, *findings.problems, *obligation_problems(findings))
    if findings.doubtful_statements and not any(one.code.severity is Severity.ERROR for one in problems):
        from xero_core.sema.warnings import statement_warnings

        problems += tuple(statement_warnings(unit.module, checked))
    imports = all_imports(findings)
    is_plain = not (problems or imports or findings.used_aliases or findings.names_main or checked.never_ends)
    if is_plain and not unit.is_use:
        return NOTHING_TO_REPORT
    return UnitReport(
        problems,
        tuple(dict.fromkeys(imports)),
        tuple(dict.fromkeys(findings.used_aliases)),
        _valid_aliases(unit, findings, problems),
        findings.names_main and unit in unit.module.statement_units,
        checked.never_ends,
    )


def _valid_aliases(unit: Unit, findings: Findings, problems: tuple[Problem, ...]) -> tuple[Alias, ...]:
    if not unit.is_use or unit.item.value.problems:
        return ()
    found = {name for name, _ in findings.named_symbols}
    # A name that is declared twice is not also called unused.
    wrong = {alias.name for alias in unit.aliases for problem in problems if problem.end == alias.name_syntax.end}
    return tuple([one for one in unit.aliases if nodes.segments(one.path)[-1] in found and one.name not in wrong])


def _repeated_tests(module: Module) -> Iterator[tuple[Unit, Problem]]:
    first_with: dict[str, UnitSpan] = {}
    for unit in sorted(module.test_units, key=_ORDER):
        test = unit.item.value.node
        assert isinstance(test, nodes.TestDeclaration)
        name = UnitSpan(unit, test.name.start, test.name.end)
        if (first := first_with.setdefault(test.name.value, name)) is not name:
            message, related = "this module already has a test of this name", ((first, "first declared here"),)
            yield unit, Problem(Code.DUPLICATE_NAME, name.start, name.end, message, related=related)


def _unused_aliases(ledger: Ledger) -> list[tuple[Unit, Problem]]:
    return [
        (alias.unit, _at(alias.name_syntax, Code.UNUSED_NAME, f"`{alias.name}` is never used", "remove this `use`"))
        for alias in ledger.valid_aliases
        if alias not in ledger.used_aliases and not alias.name.startswith("_")
    ]


def _invalid_main(module: Module) -> list[tuple[Unit, Problem]]:
    is_in_package = len(module.path) > 1
    mains = () if is_in_package else unnamed_mains(module)
    if not mains or any(can_run_by_itself(main) or not main.function.syntax.header.complete for main in mains):
        return []
    message = "`main` takes no parameters, and returns nothing or `i32`"
    return [(mains[0].function.unit, _at(mains[0].function.name_syntax, Code.INVALID_MAIN, message))]


def _after_endless_statement(module: Module) -> list[tuple[Unit, Problem]]:
    if not module.ledger.never_ending:
        return []
    after = bisect_right(module.units, min(map(_ORDER, module.ledger.never_ending)), key=_ORDER)
    for unit in module.units[after:]:
        if unit in module.statement_units and (node := unit.item.value.node):
            return [(unit, unreachable_code(node.start, node.end))]
    return []


def _at(node: nodes.Node, code: Code, message: str, advice: str = "") -> Problem:
    return Problem(code, node.start, node.end, message, help=advice)


def _placed(found: list[tuple[Unit, Problem]]) -> list[Diagnostic]:
    diagnostics = [problem.placed(unit.module.source, unit.start) for unit, problem in found]
    return sorted(diagnostics, key=lambda one: (one.span.start, one.span.end, one.code, one.message))
