"""A function's type has no parameter names, but the literal that initializes a variable of that type has."""

from typing import NamedTuple

from xero_core.sema.model import typed
from xero_core.sema.model.places import Variable, variable_named_by
from xero_core.sema.model.types import FunctionType
from xero_core.syntax import nodes


class FunctionVariable(NamedTuple):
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
