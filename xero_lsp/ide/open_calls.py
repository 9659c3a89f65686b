"""A call whose arguments are being typed: its overloads, the likeliest of them, and which argument is at the cursor."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from xero_core.sema import typed
from xero_core.sema.check import check_unit
from xero_core.sema.conversions import Rank, as_written
from xero_core.sema.overloads import rank_argument
from xero_core.sema.symbols import Signature, TypeSymbol
from xero_core.sema.types import FunctionType, Type
from xero_core.syntax import nodes
from xero_lsp.ide.function_values import FunctionVariable, function_variable
from xero_lsp.ide.typing_point import TypingPoint


class OpenCall(NamedTuple):
    syntax: nodes.Call
    position: int
    """Which argument is being typed."""
    overloads: Sequence[Signature] = ()
    arguments: Sequence[typed.Expression] = ()
    chosen: Signature | None = None
    """What the call means as it stands, specialised."""
    value_type: FunctionType | None = None
    """Instead of overloads, for the call of a function value."""
    variable: FunctionVariable | None = None
    target: TypeSymbol | None = None
    """Instead of overloads, for a conversion such as `i32(x)`."""

    def best_overload(self) -> int:
        """`max(1, ` may already be a valid call of an overload that has no room for what comes next."""
        if self.chosen is not None and self._has_room(self.chosen):
            functions = [overload.function for overload in self.overloads]
            return functions.index(self.chosen.function)
        return min(range(len(self.overloads)), key=lambda index: self._misfit(self.overloads[index], self.arguments))

    def wanted_types(self) -> list[Type]:
        """What the overloads that best fit the earlier arguments take at the cursor."""
        if self.value_type is not None:
            return list(self.value_type.parameters[self.position : self.position + 1])
        earlier = self.arguments[: self.position]
        roomy = [overload for overload in self.overloads if self.position < len(overload.parameters)]
        misfits = [self._misfit(overload, earlier) for overload in roomy]
        best = min(misfits, default=None)
        return [one.parameters[self.position] for one, misfit in zip(roomy, misfits, strict=True) if misfit == best]

    def _has_room(self, overload: Signature) -> bool:
        is_empty = self.position == 0 and not self.arguments
        return is_empty or self.position < len(overload.parameters) or overload.variadic is not None

    def _misfit(self, overload: Signature, arguments: Sequence[typed.Expression]) -> tuple[bool, int, int, list[Rank]]:
        pairs = zip(overload.parameters, arguments, strict=False)
        ranks = [rank_argument(overload, parameter, argument) for parameter, argument in pairs]
        surplus = 0 if overload.variadic else len(arguments) - len(ranks)
        return not self._has_room(overload), surplus, ranks.count(None), [rank for rank in ranks if rank]


def open_call(point: TypingPoint, syntax: nodes.Call, before: int) -> OpenCall | None:
    """`before` is the index of a token from the call's `(` on. None if what is called is unknown."""
    position = _commas_up_to(point, syntax, before)
    match point.checked(syntax):
        case typed.Call() as call:
            return OpenCall(syntax, position, call.candidates, _as_typed(call.arguments), call.signature)
        case typed.UnresolvedCall() as call:
            return OpenCall(syntax, position, call.candidates, _as_typed(call.arguments))
        case typed.Element(signature=signature) | typed.Slice(signature=signature):
            return OpenCall(syntax, position, (signature,))
        case typed.ValueCall(callee=typed.Expression(resolved_type=FunctionType() as type) as callee):
            return OpenCall(syntax, position, value_type=type, variable=function_variable(callee))
    target = _type_named(point, syntax.callee)
    return OpenCall(syntax, position, target=target) if target else None


def _type_named(point: TypingPoint, callee: nodes.Expression) -> TypeSymbol | None:
    named = check_unit(point.unit).findings.named_symbols
    last = nodes.segments(callee)[-1] if isinstance(callee, nodes.Name | nodes.Path) else None
    return next((symbol for name, symbol in named if name is last and isinstance(symbol, TypeSymbol)), None)


def _commas_up_to(point: TypingPoint, call: nodes.Call, last: int) -> int:
    starts = [argument.start for argument in call.arguments]
    count = 0
    for index in range(point.index_from(call.callee.end), last + 1):
        if point.tokens.kinds[index] == ",":
            offset = point.tokens.starts[index]
            begun = bisect_right(starts, offset)
            count += begun == 0 or call.arguments[begun - 1].end <= offset
    return count


def _as_typed(arguments: Sequence[typed.Expression]) -> list[typed.Expression]:
    """Sema does not judge the last argument of an unclosed call, but it is the best guide to the overload."""
    return [
        argument.parts[0]
        if isinstance(argument.syntax, nodes.ErrorExpression)
        and isinstance(argument, typed.Unresolved)
        and argument.parts
        else as_written(argument)
        for argument in arguments
    ]
