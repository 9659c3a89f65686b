"""Choosing among overloads, by ranking how each argument fits each parameter."""

from collections.abc import Sequence
from typing import NamedTuple

from xero_core.sema import typed, types
from xero_core.sema.conversions import Rank, conversion_targets, could_be_same, implicit_rule
from xero_core.sema.places import is_reference, read_only_root, referent_of
from xero_core.sema.signatures import bind, specialise
from xero_core.sema.symbols import Signature
from xero_core.sema.types import ReferenceType, Type


class _Fit(NamedTuple):
    signature: Signature
    ranks: list[Rank]

    @property
    def tier(self) -> int:
        """A candidate counts only if none is in a lower tier."""
        worst = max(self.ranks, default=Rank.EXACT)
        return (worst >= Rank.LENIENT_TO_I32) + (worst is Rank.BORROWS_CONSTANT)

    def beats(self, other: "_Fit") -> bool:
        return self.ranks != other.ranks and all(a <= b for a, b in zip(self.ranks, other.ranks, strict=True))


def best_overloads(candidates: Sequence[Signature], arguments: Sequence[typed.Expression]) -> list[Signature]:
    """The winner alone; or nothing, if none fits; or the several that cannot be told apart."""
    given = tuple([argument.resolved_type for argument in arguments])
    if len(candidates) == 1 and candidates[0].parameters == given and not candidates[0].type_parameters:
        return [candidates[0]]
    fits = []
    for candidate in candidates:
        ranks = _rank_all(candidate, arguments)
        if ranks is not None:
            fits.append(_Fit(candidate, ranks))
    if len(fits) > 1 and not any(is_unknown(argument) for argument in arguments):
        lowest = min(fit.tier for fit in fits)
        fits = [fit for fit in fits if fit.tier == lowest]
        # Whatever beats all the others also comes first in this order.
        best = min(fits, key=lambda fit: fit.ranks)
        fits = [fit for fit in fits if not best.beats(fit)]
    return [fit.signature for fit in fits]


def is_unknown(argument: typed.Expression) -> bool:
    return argument.resolved_type.is_vague and not types.is_undecided(argument.resolved_type)


def parameters_for(signature: Signature, argument_count: int) -> tuple[Type, ...] | None:
    """The type of each argument's parameter; None if the count is wrong."""
    surplus = argument_count - len(signature.parameters)
    if surplus > 0 and signature.variadic is not None:
        return signature.parameters + (signature.variadic,) * surplus
    return signature.parameters if surplus == 0 else None


def infer(template: Signature, arguments: Sequence[typed.Expression]) -> Signature:
    """The specialisation for these arguments. What they do not bind is an error type."""
    bindings: dict[Type, Type] = {}
    for parameter, argument in zip(template.parameters, arguments, strict=False):
        bindings |= _bindings_for(parameter, argument) or {}
    unbound = dict.fromkeys(template.type_parameters, types.ERROR)
    return specialise(template, unbound | bindings)


def rank_argument(signature: Signature, parameter: Type, argument: typed.Expression) -> Rank | None:
    is_generic = parameter.is_vague and types.contains(parameter, signature.type_parameters.__contains__)
    if is_generic:
        bindings = _bindings_for(parameter, argument)
        if bindings is None:
            return None
        parameter = types.substitute(parameter, bindings)
    rank = rank_for(parameter, argument)
    if is_generic and rank is Rank.EXACT:
        return Rank.GENERIC
    return Rank.GENERIC_THROUGH_REFERENCE if is_generic and rank is Rank.THROUGH_REFERENCE else rank


def rank_for(parameter: Type, argument: typed.Expression) -> Rank | None:
    value = referent_of(argument)
    if isinstance(parameter, ReferenceType):
        may_be_reference = is_reference(argument) or isinstance(value, typed.Unresolved) or is_wrong(value)
        if not may_be_reference or not could_be_same(parameter.referent, value.resolved_type):
            return None
        return Rank.BORROWS_CONSTANT if read_only_root(value) else Rank.EXACT
    rule = implicit_rule(value, parameter)
    if rule is None:
        return None
    if rule.rank is Rank.EXACT and is_reference(argument) and not read_only_root(value):
        return Rank.THROUGH_REFERENCE
    return rule.rank


def is_wrong(value: typed.Expression) -> bool:
    return types.has_error(value.resolved_type)


def _rank_all(signature: Signature, arguments: Sequence[typed.Expression]) -> list[Rank] | None:
    parameters = parameters_for(signature, len(arguments))
    if parameters is None:
        return None
    ranks = []
    for parameter, argument in zip(parameters, arguments, strict=True):
        rank = rank_argument(signature, parameter, argument)
        if rank is None:
            return None
        ranks.append(rank)
    return ranks


def _bindings_for(parameter: Type, argument: typed.Expression) -> dict[Type, Type] | None:
    for offered in conversion_targets(referent_of(argument).resolved_type):
        bindings: dict[Type, Type] = {}
        if bind(types.value_type(parameter), offered, bindings):
            return bindings
    return None
