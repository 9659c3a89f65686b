"""A function's type has no parameter names, but the literal that initializes a variable of that type has."""

from typing import NamedTuple

from xero_core.sema import typed
from xero_core.sema.symbols import Global, Local
from xero_core.sema.types import FunctionType
from xero_core.syntax import nodes


class FunctionVariable(NamedTuple):
    symbol: Local | Global
    parameter_names: list[str]


def function_variable(callee: typed.Expression) -> FunctionVariable | None:
    """The variable that `callee` names, if a function literal initializes it."""
    if not isinstance(callee, typed.LocalUse | typed.GlobalUse):
        return None
    symbol = callee.local.original if isinstance(callee, typed.LocalUse) else callee.variable
    match symbol.syntax:
        case nodes.VariableDeclaration(initializer=nodes.FunctionLiteral(header=header)):
            type = callee.resolved_type
            if not isinstance(type, FunctionType) or len(type.parameters) == len(header.parameters):
                return FunctionVariable(symbol, [parameter.name.text for parameter in header.parameters])
    return None
