"""What an initializer tells of a variable: its type, a bare type's arguments, or a function's parameter names."""

from collections.abc import Iterator
from typing import NamedTuple

from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.places import Variable, variable_named_by
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Constant, TypeSymbol
from xero_core.sema.model.types import FunctionType, Type
from xero_core.sema.semantics import check_unit, constant_definition
from xero_core.syntax import nodes
from xero_lsp.ide.shared.find.written import written_nodes


def declarations_in(unit: Unit) -> Iterator[tuple[nodes.VariableDeclaration, Type]]:
    """The unit's variables and constants, with the types that they end up with."""
    if isinstance(unit.symbol, Constant):
        yield unit.symbol.syntax, constant_definition(unit.symbol).type
    for node in written_nodes(unit):
        if isinstance(node, typed.Declaration) and isinstance(node.syntax, nodes.VariableDeclaration):
            yield node.syntax, node.type


def destructured_variables(unit: Unit) -> Iterator[typed.Declaration]:
    """The unit's declarations of the names in a `(a, b) := e;`."""
    for node in written_nodes(unit):
        if isinstance(node, typed.Declaration) and isinstance(node.initializer, typed.TakenPart):
            yield node


def bare_parts(unit: Unit, written: nodes.WrittenType, type: Type) -> Iterator[tuple[nodes.TypeExpression, Type]]:
    """Each part of `written` that lacks its arguments, with its whole type. An alias or a `T` lacks none."""
    pending = [(written, types.value_type(type))]
    for part, completed in pending:
        if isinstance(part, nodes.TupleTypeExpression):
            pending += zip(part.arguments, completed.parts, strict=False)
        if not isinstance(part, nodes.TypeExpression) or types.constructor_of(completed) is None:
            continue
        if nodes.segments(part.path)[-1] not in _type_names(unit):
            continue
        if not part.arguments:
            yield part, completed
        pending += zip(part.arguments, completed.parts, strict=False)


@query
def _type_names(unit: Unit) -> set[nodes.Name]:
    return {name for name, symbol in check_unit(unit).findings.named_symbols if isinstance(symbol, TypeSymbol)}


class FunctionVariable(NamedTuple):
    """A function's type has no parameter names, so they are taken from the literal that initializes the variable."""

    symbol: Variable
    parameter_names: list[str]


def function_variable(callee: typed.Expression) -> FunctionVariable | None:
    """The variable that `callee` names, if a function literal initializes it."""
    symbol = variable_named_by(callee)
    if symbol is None:
        return None
    match symbol.syntax:
        case nodes.VariableDeclaration(initializer=nodes.FunctionLiteral(header=header)):
            type = callee.resolved_type
            if not isinstance(type, FunctionType) or len(type.parameters) == len(header.parameters):
                return FunctionVariable(symbol, [parameter.name.text for parameter in header.parameters])
    return None
