"""The parameter that a literal is given to: `clamp(x, ‹low:› 0, ‹high:› 9)`."""

from xero_core.sema import typed
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_core.syntax import nodes
from xero_lsp.ide.function_values import function_variable
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind
from xero_lsp.ide.written import written_nodes

_CALLS = (typed.Call, typed.UnresolvedCall, typed.ValueCall)
_LITERALS = (
    *(nodes.IntegerLiteral, nodes.FloatLiteral, nodes.BoolLiteral, nodes.CharLiteral, nodes.StringLiteral),
    *(nodes.FormatString, nodes.ArrayLiteral),
)


@query
def parameter_name_hints(unit: Unit) -> list[Hint]:
    # By syntax, since `a.@neq(b)` may be two calls: a user's `@eq`, and its negation.
    calls = {
        node.syntax: _parameter_names(node)
        for node in written_nodes(unit)
        if isinstance(node, _CALLS) and isinstance(node.syntax, nodes.Call)
    }
    return [
        Hint(argument.start, f"{name}:", HintKind.PARAMETER)
        for call, names in calls.items()
        for name, argument in zip(names, call.arguments, strict=False)
        if name and isinstance(argument, _LITERALS)
    ]


def _parameter_names(call: typed.Node) -> list[str]:
    match call:
        case typed.Call(signature=signature) | typed.UnresolvedCall(candidates=(signature,)):
            declared_in, names = signature.function.unit, signature.parameter_names[: len(signature.parameters)]
        case typed.ValueCall(callee=callee) if variable := function_variable(callee):
            declared_in, names = variable.symbol.unit, variable.parameter_names
        case _:
            return []
    # Renaming a parameter changes no type, so the hints must depend on the declaration's text.
    declared_in.item.get()
    return names
