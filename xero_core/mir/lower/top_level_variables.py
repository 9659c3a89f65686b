"""A function for each declaration of top-level variables, so that a test can have only those that it reaches."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.lower import places, statements
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import Catalogue
from xero_core.mir.operands import Static
from xero_core.sema import program
from xero_core.sema.check.module_values import global_type
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Global
from xero_core.sema.model.types import is_reference_or_view
from xero_core.sema.model.walk import descendants


class Life(NamedTuple):
    """The functions for one declaration. One that would do nothing is None."""

    zero: mir.Function | None
    """Makes the boxes of the zeros that its variables hold before it has run."""
    start: mir.Function
    end: mir.Function | None


def life_of(catalogue: Catalogue, unit: Unit) -> Life:
    types = [global_type(variable) for variable in _variables_of(unit)]

    def made(stage: str, write: Callable[[Unit, Builder], None]) -> mir.Function:
        full_name = f"{unit.module.full_name}::{stage} {' '.join([one.name for one in unit.symbols])}"
        return catalogue.made((unit, full_name), "top level", full_name, partial(write, unit), unit.module)

    return Life(
        made("zero", _zero) if any(map(catalogue.types.zero_may_allocate, types)) else None,
        joint_start(catalogue, [unit]),
        None if all(catalogue.types.facts(type).is_plain for type in types) else made("end", _end),
    )


def joint_start(catalogue: Catalogue, units: list[Unit]) -> mir.Function:
    """One function for these declarations. Those that share a reference must start so, or each would bind it anew."""
    module = units[0].module
    full_name = f"{module.full_name}::start {' '.join([one.name for unit in units for one in unit.symbols])}"
    return catalogue.made((*units, full_name), "top level", full_name, partial(_start, units), module)


@query
def uses_reference(unit: Unit) -> bool:
    return len(_with_references([unit])) > 1


def _zero(unit: Unit, builder: Builder) -> None:
    for static in _statics_of(unit, builder):
        builder.emit(mir.Zero(static))


def _start(units: list[Unit], builder: Builder) -> None:
    builder.keeps_top_level_variables = True
    for each in _with_references(units):
        builder.enter(each)
        statements.lower_statement(builder, program.statement_of(each))
    builder.cleanups.close(0)
    for unit in units:
        _statics_of(unit, builder)


def _end(unit: Unit, builder: Builder) -> None:
    builder.enter(unit)
    builder.at(program.statement_of(unit))
    for static in reversed(_statics_of(unit, builder)):
        places.replace(builder, static, None)


def _with_references(users: list[Unit]) -> list[Unit]:
    """These and the declarations of the top-level references and views that they use. No function can keep one."""
    units = list(users)
    for each in units:
        for node in descendants([program.statement_of(each)]):
            if isinstance(node, typed.GlobalUse) and node.variable.unit not in units:
                units += [node.variable.unit] * is_reference_or_view(global_type(node.variable))
    return sorted(units, key=lambda one: one.order)


def _statics_of(unit: Unit, builder: Builder) -> list[Static]:
    statics = [builder.catalogue.variable(variable) for variable in _variables_of(unit)]
    builder.catalogue.needs.shared_variables.update(statics)
    return statics


def _variables_of(unit: Unit) -> list[Global]:
    unit.item.get()
    return [symbol for symbol in unit.symbols if isinstance(symbol, Global)]
