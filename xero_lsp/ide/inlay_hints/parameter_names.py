"""The parameter that a literal is given to: `clamp(x, ‹low:› 0, ‹high:› 9)`."""

from xero_core.sema import typed
from xero_core.sema.check import check_unit
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_core.sema.symbols import Signature
from xero_core.sema.walk import descendants
from xero_core.syntax import nodes
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind

_LITERALS = (
    *(nodes.IntegerLiteral, nodes.FloatLiteral, nodes.BoolLiteral, nodes.CharLiteral, nodes.StringLiteral),
    nodes.ArrayLiteral,
)


@query
def parameter_name_hints(unit: Unit) -> list[Hint]:
    # By syntax, since `a.@neq(b)` may be two calls: a user's `@eq`, and its negation.
    calls: dict[nodes.Call, Signature] = {}
    for node in descendants(check_unit(unit).roots):
        match node:
            case typed.Call(syntax=nodes.Call() as call, signature=signature):
                calls[call] = signature
            case typed.UnresolvedCall(syntax=nodes.Call() as call, candidates=(only,)):
                calls[call] = only
    return [
        Hint(argument.start, f"{name}:", HintKind.PARAMETER)
        for call, signature in calls.items()
        for name, argument in zip(_fixed_names(signature), call.arguments, strict=False)
        if name and isinstance(argument, _LITERALS)
    ]


def _fixed_names(signature: Signature) -> list[str]:
    # Renaming a parameter leaves the signature equal, so the hints must depend on the declaration's text.
    signature.function.unit.item.get()
    return signature.parameter_names[: len(signature.parameters)]
