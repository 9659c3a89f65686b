"""The functions, types and constants that neither a program nor its tests can reach."""

from operator import attrgetter
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.reach import Reach
from xero_core.sema.model.symbols import Constant, Declared, Function, TypeAlias, TypeSymbol

_KINDS: Final[dict[type, str]] = {Function: "function", TypeSymbol: "type", TypeAlias: "type", Constant: "constant"}


def follow_program(entry: Module | None, own: list[Module], modules: list[Module]) -> None:
    """Makes `unused_declarations` of the `own` modules go by the program of `entry`, which consists of `modules`."""
    reach = entry.ledger.reach if entry else None
    if entry and not (reach and reach.entry is entry and reach.modules == modules):
        reach = Reach(entry, modules)
    for module in own:
        module.ledger.reach = reach


def unused_declarations(module: Module) -> list[Diagnostic]:
    """For a program whose units have all been checked, and have no errors: broken code may be meant to use more."""
    reach = module.ledger.reach
    if reach is None:
        return []
    reach.update()
    if module not in reach.warnings:
        units = sorted(filter(_is_reported, reach.unreached.get(module, ())), key=attrgetter("order"))
        reach.warnings[module] = [(unit.symbol, *_wording(unit.symbol, reach)) for unit in units if unit.symbol]
    code = Code.UNUSED_DECLARATION
    severity, warnings = code.severity, reach.warnings[module]
    return [Diagnostic(code, severity, symbol.span, message, "", help) for symbol, message, help in warnings]


def _is_reported(unit: Unit) -> bool:
    return unit.symbol is not None and type(unit.symbol) in _KINDS and not unit.symbol.name.startswith("_")


def _wording(symbol: Declared, reach: Reach) -> tuple[str, str]:
    """The warning's message and help."""
    is_named = any(not user.is_use for user in reach.users_of(symbol.unit))
    state = "used only by code that is never used" if is_named else "never used"
    namesakes = symbol.module.names.find(symbol.name)
    is_overload = isinstance(symbol, Function) and sum(isinstance(one, Function) for one in namesakes) > 1
    subject = "this overload of" if is_overload else f"the {_KINDS[type(symbol)]}"
    return f"{subject} `{symbol.name}` is {state}", f"remove it, or call it `_{symbol.name}`"
