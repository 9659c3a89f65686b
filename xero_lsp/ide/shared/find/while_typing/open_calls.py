"""A call or pattern that is being typed: what it may mean, and which of its parts is at the cursor."""

from collections.abc import Sequence
from typing import NamedTuple

from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Signature, TypeSymbol, Variant
from xero_core.sema.model.types import EnumType, FunctionType, TupleType, Type
from xero_core.sema.semantics import (
    Rank,
    as_written,
    check_unit,
    field_named,
    field_type,
    is_after_dot,
    parameter_at,
    parameter_positions,
    payload_types,
    rank_argument,
    variants_of,
)
from xero_core.syntax import nodes
from xero_lsp.ide.shared.find.declared_types import FunctionVariable, function_variable
from xero_lsp.ide.shared.find.syntax_walk import argument_names, last_name
from xero_lsp.ide.shared.find.while_typing.typing_point import TypingPoint


class OverloadedCall(NamedTuple):
    position: int
    """Which argument is being typed."""
    overloads: Sequence[Signature]
    names: Sequence[str | None] = ()
    """The name of each argument as written, or None."""
    arguments: Sequence[typed.Expression] = ()
    """The arguments in the order written."""
    chosen: Signature | None = None
    """What the call means as it stands, specialised."""
    is_after_dot: bool = False
    """Whether the first argument stands before a dot. It counts as one in all of the above."""

    def best_overload(self) -> int:
        """The index of the likeliest overload. The chosen one may have no room for what comes next, as in `max(1, `."""
        if self.chosen is not None and self._has_room(self.chosen):
            functions = [overload.function for overload in self.overloads]
            return functions.index(self.chosen.function)
        return min(range(len(self.overloads)), key=lambda index: self._misfit(self.overloads[index], self.arguments))

    def wanted_types(self) -> list[Type]:
        """What the overloads that best fit the earlier arguments take at the cursor."""
        places = [(overload, self.parameter_for(overload, self.position)) for overload in self.likely_overloads()]
        return [parameter_at(overload, index) for overload, index in places if index is not None]

    def likely_overloads(self) -> list[Signature]:
        misfits = [self._misfit(overload, self.arguments[: self.position]) for overload in self.overloads]
        best = min(misfits, default=None)
        return [overload for overload, misfit in zip(self.overloads, misfits, strict=True) if misfit == best]

    def parameter_for(self, overload: Signature, argument: int) -> int | None:
        """The index of an argument's parameter, or None if it has none."""
        return self._parameters_for(overload, argument + 1)[argument]

    def follows_name(self, argument: int) -> bool:
        return 0 < argument <= len(self.names) and self.names[argument - 1] is not None

    def parameters_left(self, overload: Signature) -> list[int]:
        """The parameters that the argument at the cursor could name."""
        others = [name for index, name in enumerate(self.names) if index != self.position]
        first = next((index for index, name in enumerate(self.names[: self.position]) if name), self.position)
        return [
            index for index in range(first, len(overload.parameters)) if overload.parameter_names[index] not in others
        ]

    def _parameters_for(self, overload: Signature, count: int) -> list[int | None]:
        """After a named argument, one that has no name yet is taken to be for the first parameter that is left."""
        names = [*self.names, *[None] * count][:count]
        return [
            next(iter(self.parameters_left(overload)), None) if not names[index] and self.follows_name(index) else found
            for index, found in enumerate(parameter_positions(overload, names))
        ]

    def _has_room(self, overload: Signature) -> bool:
        is_empty = self.position == len(self.arguments) == int(self.is_after_dot)
        return is_empty or self.parameter_for(overload, self.position) is not None

    def _misfit(self, overload: Signature, arguments: Sequence[typed.Expression]) -> tuple[bool, int, int, list[Rank]]:
        places = zip(self._parameters_for(overload, len(arguments)), arguments, strict=True)
        ranks = [rank_argument(overload, index, argument) for index, argument in places if index is not None]
        surplus = len(arguments) - len(ranks)
        return not self._has_room(overload), surplus, ranks.count(None), [rank for rank in ranks if rank]


class ValueCall(NamedTuple):
    position: int
    type: FunctionType
    variable: FunctionVariable | None

    def wanted_types(self) -> list[Type]:
        return list(self.type.parameters[self.position : self.position + 1])


class Construction(NamedTuple):
    """A variant with its payloads, or a conversion such as `i32(x)`."""

    position: int
    target: Variant | TypeSymbol
    type: Type | None

    def wanted_types(self) -> list[Type]:
        payloads = payload_types(self.target, self.type) if isinstance(self.target, Variant) else ()
        return list(payloads[self.position : self.position + 1])


def open_call(point: TypingPoint, syntax: nodes.Call, before: int) -> OverloadedCall | ValueCall | Construction | None:
    """The call as typed up to the token `before`, which is its `(` or a later one. None if the callee is unknown."""
    position = point.position_among(syntax.arguments, syntax.callee.end, before)
    names = argument_names(syntax)
    checked = point.checked(syntax)
    after_dot = checked is not None and is_after_dot(checked)
    if after_dot:
        position, names = position + 1, [None, *names]
    match checked:
        case typed.Call():
            return OverloadedCall(
                position, checked.candidates, names, _as_typed(_as_ordered(checked)), checked.signature, after_dot
            )
        case typed.UnresolvedCall():
            return OverloadedCall(position, checked.candidates, names, _as_typed(checked.arguments), None, after_dot)
        case typed.Element(signature=signature) | typed.Entry(signature=signature) | typed.Slice(signature=signature):
            return OverloadedCall(position, (signature,))
        case typed.ValueCall(callee=typed.BaseExpression(resolved_type=FunctionType() as type) as callee):
            return ValueCall(position, type, function_variable(callee))
        case typed.VariantUse():
            expected = check_unit(point.unit).findings.expected_types.get(syntax)
            is_told = isinstance(expected, EnumType) and expected.symbol is checked.variant.owner
            return Construction(position, checked.variant, expected if is_told else checked.resolved_type)
    target = point.symbol_named(syntax.callee)
    return Construction(position, target, None) if isinstance(target, TypeSymbol) else None


def _as_ordered(call: typed.Call) -> Sequence[typed.Expression]:
    if call.positions is None:
        return call.arguments
    fixed, last = len(call.signature.parameters), call.arguments[-1]
    variadic = iter(last.elements if isinstance(last, typed.ArrayLiteral) else ())
    return [call.arguments[position] if position < fixed else next(variadic) for position in call.positions]


def _as_typed(arguments: Sequence[typed.Expression]) -> list[typed.Expression]:
    """The arguments without conversions, and with the last of an unclosed call, which Sema wraps as an error."""
    return [
        argument.parts[0]
        if isinstance(argument.syntax, nodes.ErrorExpression)
        and isinstance(argument, typed.Unresolved)
        and argument.parts
        else as_written(argument)
        for argument in arguments
    ]


def matched_type(point: TypingPoint, around: Sequence[nodes.Node], before: int) -> Type | None:
    """The type that a pattern is matched against, if it follows the token `before` in the last of `around`."""
    type = None
    for node in around:
        if isinstance(node, nodes.Match | nodes.MatchExpression | nodes.Is):
            type = point.type_of(node.subject)
        elif isinstance(node, nodes.FieldPattern):
            field = field_named(type, node.name.text) if type else None
            type = field_type(field, type) if field else None
        elif isinstance(node, nodes.TuplePattern):
            parts = type.parts if isinstance(type, TupleType) else ()
            type = next(iter(parts[point.position_among(node.parts, node.start, before) :]), None)
        elif isinstance(node, nodes.PayloadPattern):
            position = point.position_among(node.payloads, node.path.end, before)
            type = next(iter(_payloads_named(type, node)[position:]), None)
    return type


def _payloads_named(type: Type | None, pattern: nodes.PayloadPattern) -> tuple[Type, ...]:
    name = last_name(pattern.path)
    variants = variants_of(type) if isinstance(type, EnumType) else ()
    return next((payload_types(variant, type) for variant in variants if name and variant.name == name.text), ())
