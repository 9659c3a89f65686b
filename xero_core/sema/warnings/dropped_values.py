"""Expression statements that drop a failure, or do nothing but make the value that they drop."""

from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.places import is_place
from xero_core.sema.warnings.conduct import is_idle
from xero_core.syntax import nodes

_WRITE_FILE: Final = "xero::io::write_file"


def unused_result(statement: typed.Statement) -> Problem | None:
    if not isinstance(statement, typed.ExpressionStatement):
        return None
    value = statement.expression
    if types.is_result(value.resolved_type) and not is_place(value) and not isinstance(value, typed.VariantUse):
        message = "this `result` may be an error, and nothing looks at it"
        advice = "pass the error on with `?`, stop at it with `.unwrap()`, or ignore it with `_ := ...;`"
    elif isinstance(value, typed.Call) and value.signature.function.full_name == _WRITE_FILE:
        message = "`write_file` gives `false` if it fails, and nothing looks at that"
        advice = "test it with `if` or `assert`, or ignore it with `_ := ...;`"
    else:
        return None
    return Problem(Code.UNUSED_RESULT, value.syntax.start, value.syntax.end, message, help=advice)


def no_effect(module: Module, statement: typed.Statement) -> Problem | None:
    # A function that neither gives nor does anything has yet to be written, and its calls are right.
    if not isinstance(statement, typed.ExpressionStatement) or statement.expression.resolved_type is types.NONE:
        return None
    value = statement.expression
    if not is_idle(module, value):
        return None
    start, end = value.syntax.start, value.syntax.end
    return Problem(Code.NO_EFFECT, start, end, "this has no effect", "its value is dropped", _advice(value))


def _advice(value: typed.Expression) -> str:
    match value:
        case typed.BaseExpression(syntax=nodes.Binary(operator="==")):
            return "`==` compares; to assign, write `=`"
        case typed.Call(syntax=nodes.Call()):
            return f"`{value.signature.name}` changes nothing, and only gives a value; store or use that"
        case typed.FunctionUse():
            return f"to call it, write `{value.signature.name}(...)`"
    return "use the value, or remove the statement"
