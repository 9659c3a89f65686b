"""Which types would fit at the cursor, by which the offers are ranked."""

from enum import IntEnum, auto

from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Variant
from xero_core.sema.model.types import BasePlaceholder, Type
from xero_core.sema.semantics import (
    Position,
    converts_implicitly,
    expected_type,
    is_iterable,
)
from xero_core.syntax import nodes
from xero_lsp.ide.completion.slots import BEFORE_VALUE, MATCHES, Slot, SlotKind
from xero_lsp.ide.shared.find.while_typing.open_calls import matched_type, open_call
from xero_lsp.ide.shared.find.while_typing.typing_point import TypingPoint

_HOLDING_VALUES = (SlotKind.VALUE, SlotKind.MEMBER)
_TRANSPARENT = ("-", "~", "&", "(")
"""The tokens after which an operand is wanted to have the type of the whole expression."""
_IRREFUTABLE = (typed.WildcardPattern, typed.BindingPattern)


class Fit(IntEnum):
    EXACT = auto()
    CONVERTED = auto()
    OTHER = auto()


class Expectation:
    def __init__(self, point: TypingPoint, slot: Slot, position: Position) -> None:
        self._position = position
        self._wants_iterable = False
        found = self._wanted_after(point, slot.lead) if slot.kind in _HOLDING_VALUES else []
        if slot.kind is SlotKind.STATEMENT and slot.around and isinstance(slot.around[-1], nodes.BlockExpression):
            found = list(filter(None, [expected_type(point.unit, [point.token(slot.lead + 1).start])]))
        self.covered: set[Variant] = set()
        """In a `match`, the variants that other arms have."""
        if slot.kind is SlotKind.PATTERN:
            found = list(filter(None, [matched_type(point, slot.around, slot.lead)]))
            if isinstance(owner := slot.around[-1], MATCHES):
                self.covered = _covered_variants(point, owner)
        self._declared = [type for type in found if not isinstance(type, BasePlaceholder)]
        self.types = list(dict.fromkeys(map(types.value_type, self._declared)))
        """The types wanted: several in an argument of an overloaded function, and none if no one type is."""
        self.wants_function = any(map(_is_function, found))
        self._fits: dict[Type, Fit] = {}

    def fit(self, type: Type | None) -> Fit:
        if self._wants_iterable and type is not None and is_iterable(types.value_type(type)):
            return Fit.EXACT
        if self.wants_function and not self.types and type is not None and _is_function(type):
            return Fit.EXACT
        if type is None or not self.types or isinstance(type, BasePlaceholder):
            return Fit.OTHER
        if type not in self._fits:
            self._fits[type] = self._judge(types.value_type(type))
        return self._fits[type]

    def needs_ampersand(self, type: Type) -> bool:
        """Whether a variable of this type fits, and only as `&name`."""
        takers = [one for one in self._declared if converts_implicitly(type, types.value_type(one))]
        by_reference = [one for one in takers if isinstance(one, types.ReferenceType)]
        is_plain = not isinstance(type, types.ReferenceType)
        return is_plain and self.fit(type) is Fit.EXACT and bool(takers) and takers == by_reference

    def _judge(self, type: Type) -> Fit:
        accepting = [wanted for wanted in self.types if converts_implicitly(type, wanted)]
        if any(wanted is type or wanted.is_vague for wanted in accepting):
            return Fit.EXACT
        return Fit.CONVERTED if accepting else Fit.OTHER

    def _wanted_in_tuple(self, point: TypingPoint, literal: nodes.TupleLiteral, lead: int) -> list[Type]:
        position = point.position_among(literal.elements, literal.start, lead)
        wholes = self._wanted_after(point, point.index_from(literal.start) - 1)
        return [one.parts[position] for one in wholes if isinstance(one, types.TupleType) and one.parts[position:]]

    def _wanted_after(self, point: TypingPoint, lead: int) -> list[Type]:
        """The types wanted of the value that follows the token `lead`.

        The checker has noted that of an initializer, a condition and the like. Where it would take several types, as
        among overloads and for an operand, these are the likeliest.
        """
        around = point.nodes_around(lead)
        while (
            around
            and isinstance(around[-1], nodes.Prefix | nodes.Parenthesized)
            and point.token(lead).kind in _TRANSPARENT
        ):
            around.pop()
            lead -= 1
        if around and isinstance(around[-1], nodes.MapPair):
            return [map.parts[1] for map in self._maps_meant_by(point, around[-2])]
        is_branch = bool(around) and isinstance(around[-1], nodes.ValueBranch | nodes.IfExpression)
        is_arm = bool(around) and isinstance(around[-1], nodes.ValueArm) and point.token(lead).kind == "=>"
        if point.token(lead).kind not in BEFORE_VALUE and not is_branch and not is_arm:
            return []
        match around:
            case [*_, nodes.Call() as syntax] | [*_, nodes.Call() as syntax, nodes.NamedArgument()]:
                call = open_call(point, syntax, lead)
                return call.wanted_types() if call else []
            case [*_, nodes.For()]:
                self._wants_iterable = True
                return []
            case [*_, nodes.Prefix(operator="!")]:
                return [types.BOOL]
            case [*_, nodes.TupleLiteral() as literal] if found := self._wanted_in_tuple(point, literal, lead):
                return found
            case [*_, nodes.ArrayLiteral() as literal]:
                own = [type for type in _types_of(point, literal) if types.takes_array_literal(type)]
                # A map literal looks like an array literal until its first `:` is typed.
                return [type.parts[0] for type in self._maps_meant_by(point, literal) or own]
            case [*_, nodes.MapLiteral() as literal]:
                return [map.parts[0] for map in self._maps_meant_by(point, literal)]
        if noted := expected_type(point.unit, (point.token(lead).end, point.token(lead + 1).start)):
            return [noted]
        match around:
            case [*_, nodes.Binary(left=left) | nodes.Range(left=left) | nodes.Assignment(target=left)]:
                return _types_of(point, left)
            case [
                *_,
                nodes.VariableDeclaration(type=nodes.BaseWrittenType() as written) | nodes.Parameter(type=written),
            ]:
                return [self._position.type_written(written)]
            case [*_, nodes.Index(base=base)]:
                return [type.parts[0] for type in _types_of(point, base) if types.is_map(type)] or [
                    types.I32,
                    types.I64,
                ]
            case [*_, nodes.MatchExpression(arms=[nodes.ValueArm(body=nodes.BaseExpression() as first), *_]), _] if (
                is_arm
            ):
                return self._wanted_after(point, point.index_from(around[-2].start) - 1) or _types_of(point, first)
        if is_branch and point.token(lead).kind != "(":
            whole = next(node for node in reversed(around) if isinstance(node, nodes.IfExpression))
            return self._wanted_after(point, point.index_from(whole.start) - 1) or _types_of(
                point, whole.branches[0].value
            )
        return []

    def _maps_meant_by(self, point: TypingPoint, literal: nodes.Node) -> list[Type]:
        own = _types_of(point, literal) if isinstance(literal, nodes.MapLiteral) else []
        wanted = self._wanted_after(point, point.index_from(literal.start) - 1)
        return [type for type in own if types.is_map(type)] or [type for type in wanted if types.is_map(type)]


def _covered_variants(point: TypingPoint, syntax: nodes.Match | nodes.MatchExpression) -> set[Variant]:
    checked = point.checked(syntax)
    arms = checked.arms if isinstance(checked, typed.Match | typed.MatchValue) else ()
    patterns = [arm.pattern for arm in arms if not arm.guard]
    covered = set()
    for pattern in patterns:
        match pattern:
            case typed.AlternativesPattern():
                patterns += pattern.alternatives
            case typed.ValuePattern(written=typed.VariantUse(variant=variant)) if pattern.syntax.end != point.word.end:
                covered.add(variant)
            case typed.VariantPattern() if all(isinstance(payload, _IRREFUTABLE) for payload in pattern.payloads):
                covered.add(pattern.variant)
    return covered


def _types_of(point: TypingPoint, syntax: nodes.Expression) -> list[Type]:
    return list(filter(None, [point.type_of(syntax)]))


def _is_function(type: Type) -> bool:
    is_generic = isinstance(type, types.BindingType) and type.binds_only_functions
    return is_generic or types.constructor_of(type) is types.Constructor.FUNCTION
