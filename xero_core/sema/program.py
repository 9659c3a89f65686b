"""What the back end asks about a program that has no errors."""

from operator import attrgetter

from xero_core.sema.analysis.obligations import obligation_problems
from xero_core.sema.check import check_unit
from xero_core.sema.check.units import body_of as body_of
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.modules import has_entry_point as has_entry_point
from xero_core.sema.model.symbols import Function, Macro, Signature, TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.reports import can_run_by_itself, unnamed_mains
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.signatures import signature_of
from xero_core.syntax import nodes


def top_level_units(module: Module) -> tuple[Unit, ...]:
    return tuple(sorted(module.statement_units, key=attrgetter("order")))


def top_level_statements(module: Module) -> list[tuple[Unit, typed.Statement]]:
    units = top_level_units(module)
    return [(unit, root) for unit in units for root in check_unit(unit).roots if isinstance(root, typed.BaseStatement)]


def statement_of(unit: Unit) -> typed.Statement:
    """That of one of the `top_level_units`."""
    return next(root for root in check_unit(unit).roots if isinstance(root, typed.BaseStatement))


def declared_tests(module: Module) -> list[tuple[Unit, nodes.TestDeclaration]]:
    """In the order written. This checks nothing, and the module may have errors."""
    written = [(unit, unit.item.value.node) for unit in sorted(module.test_units, key=attrgetter("order"))]
    return [(unit, node) for unit, node in written if isinstance(node, nodes.TestDeclaration)]


def signature_of_test(unit: Unit) -> Signature:
    return next(root.signature for root in check_unit(unit).roots if isinstance(root, typed.Body))


def automatic_main(module: Module) -> Signature | None:
    """The `main` that runs after the top-level statements."""
    return next(filter(can_run_by_itself, unnamed_mains(module)), None)


def functions_of(module: Module) -> list[Signature]:
    """Its functions and methods that are not generic, in the order written."""
    symbols = [
        member
        for unit in module.units
        for member in (unit.symbol.member_list.value if isinstance(unit.symbol, TypeSymbol) else [unit.symbol])
    ]
    signatures = [signature_of(one) for one in symbols if isinstance(one, Function) and one.syntax.body]
    return [signature for signature in signatures if not signature.is_generic]


def inner_functions_of(module: Module) -> list[Signature]:
    """The named ones that are not generic, nor inside a generic function."""
    found = []
    units = [unit for unit in module.units if not isinstance(unit.symbol, Macro) and unit not in module.test_units]
    pending = [root for unit in reversed(units) for root in reversed(check_unit(unit).roots)]
    while pending:
        node = pending.pop()
        if isinstance(node, typed.Body) and node.signature.is_generic:
            continue
        if isinstance(node, typed.Body) and node.signature.function.closure and node.signature.name:
            found.append(node.signature)
        pending += reversed(node.children())
    return found


def can_be_printed(type: Type) -> bool:
    """Whether each generic `@print` that printing a value calls is valid. A fault may show what no `print` does."""
    findings = Findings()
    findings.note_type(type, nodes.TextRange(0, 0), "@print")
    return not obligation_problems(findings)
