"""Choosing among overloads, by ranking how each argument fits each parameter."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from xero_core.sema.model import typed, types
from xero_core.sema.model.places import could_be_place, is_reference, read_only_root, referent_of
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import BasePlaceholder, ReferenceType, Type
from xero_core.sema.rules.conversions import (
    Rank,
    could_be_same,
    implicit_rule,
    literal_fits,
    literal_takes,
    types_among,
)
from xero_core.sema.rules.inference import Inference
from xero_core.sema.rules.overload_index import plausible_overloads
from xero_core.sema.rules.type_rules import is_c_argument, unmet_own_bounds


class CallForm(NamedTuple):
    """What counts in a call besides the values of its arguments."""

    names: tuple[str, ...] = ()
    """The names of the named arguments, which come last."""
    expected: Type | None = None
    is_after_dot: bool = False
    """Whether the first argument stands before a dot, and so is not counted in a message."""


PLAIN: Final = CallForm()


class _Fit(NamedTuple):
    signature: Signature
    ranks: list[Rank]
    is_plain: bool
    """Whether it uses no default and has no variadic parameter."""

    @property
    def tier(self) -> int:
        """The candidate's class of preference. It counts only if no other is in a lower tier."""
        worst = max(self.ranks, default=Rank.EXACT)
        return (worst >= Rank.LENIENT_TO_I32) + (worst is Rank.BORROWS_CONSTANT)

    def beats(self, other: "_Fit") -> bool:
        if self.ranks == other.ranks:
            return self.is_plain and not other.is_plain
        return all(mine <= theirs for mine, theirs in zip(self.ranks, other.ranks, strict=True))


def best_overloads(
    candidates: Sequence[Signature], arguments: Sequence[typed.Expression], form: CallForm = PLAIN
) -> list[Signature]:
    """The winner alone; or nothing, if none fits; or the several that cannot be told apart."""
    given = tuple([argument.resolved_type for argument in arguments])
    if len(candidates) == 1 and candidates[0].parameters == given and not (candidates[0].type_parameters or form.names):
        return [candidates[0]]
    if len(candidates) == 1 and _takes_anything(candidates[0]) and not form.names:
        return [candidates[0]]
    plausible = plausible_overloads(candidates, given, form.names)
    fits = [fit for candidate in plausible if (fit := _fit(candidate, arguments, form))]
    if len(fits) > 1 and not any(is_unknown(argument) for argument in arguments):
        lowest = min(fit.tier for fit in fits)
        fits = [fit for fit in fits if fit.tier == lowest]
        # Whatever beats all the others also comes first in this order.
        best = min(fits, key=lambda fit: (fit.ranks, not fit.is_plain))
        fits = [fit for fit in fits if not best.beats(fit)]
        if len(fits) > 1 and types.UNSIGNED_INTEGERS.issuperset(types_among(arguments)):
            fits = [fit for fit in fits if _is_library_overload_for_u64(fit.signature)] or fits
    return [fit.signature for fit in fits]


def agreed_result(candidates: Sequence[Signature], arguments: Sequence[typed.Expression], form: CallForm) -> Type:
    """The type of a call in generic code, if it is the same whichever overload a specialisation chooses."""
    results = set()
    for candidate in best_overloads(candidates, arguments, form):
        positions = positions_for(candidate, len(arguments), form.names) or ()
        bindings = infer(candidate, arguments, positions, form.expected)
        # A candidate is never chosen if an argument tells nothing of a type parameter that it is there to tell.
        if not any(_is_left_open(candidate, parameter_at(candidate, position), bindings) for position in positions):
            unknown = dict.fromkeys(candidate.type_parameters, types.DEPENDENT)
            results.add(types.substitute(candidate.result, unknown | bindings))
    result = results.pop() if len(results) == 1 else types.DEPENDENT
    return types.DEPENDENT if types.is_undecided(result) else result


def is_unknown(argument: typed.Expression) -> bool:
    return argument.resolved_type.is_vague and not types.is_undecided(argument.resolved_type)


def is_wrong(value: typed.Expression) -> bool:
    return types.has_error(value.resolved_type)


def positions_for(signature: Signature, argument_count: int, names: tuple[str, ...] = ()) -> tuple[int, ...] | None:
    """The index of each argument's parameter; None if one has none, or a parameter has two or lacks one."""
    fixed = len(signature.parameters)
    positional = argument_count - len(names)
    if not names and (positional == fixed or (positional > fixed and signature.variadic)):
        return tuple(range(fixed)) + (fixed,) * (positional - fixed)
    positions = [one for one in parameter_positions(signature, (None,) * positional + names) if one is not None]
    given = set(positions) - {fixed}
    is_one_to_one = len(positions) == argument_count and len(given) == min(positional, fixed) + len(names)
    return tuple(positions) if is_one_to_one and given.issuperset(range(signature.required_count)) else None


def parameter_positions(signature: Signature, names: Sequence[str | None]) -> list[int | None]:
    """The index of the parameter that each argument is for, or None. `names` has None for a positional argument."""
    fixed = len(signature.parameters)
    further = fixed if signature.variadic else None
    named = {name: index for index, name in enumerate(signature.parameter_names[:fixed])} if any(names) else {}
    return [
        (index if index < fixed else further) if name is None else named.get(name) for index, name in enumerate(names)
    ]


def parameter_at(signature: Signature, position: int) -> Type:
    """For the variadic parameter, the type of one of its arguments."""
    return signature.parameters[position] if position < len(signature.parameters) else signature.variadic or types.ERROR


def infer(
    signature: Signature, arguments: Sequence[typed.Expression], positions: Sequence[int], expected: Type | None
) -> dict[Type, Type]:
    inference = Inference.for_call(signature, expected)
    for position, argument in zip(positions, arguments, strict=True):
        inference.offer(parameter_at(signature.template or signature, position), argument)
    return inference.bindings()


def rank_argument(
    signature: Signature, position: int, argument: typed.Expression, bindings: dict[Type, Type] | None = None
) -> Rank | None:
    """`bindings` are those inferred from all the arguments; without them, this one alone counts."""
    if signature.is_c_extra(position):
        type = argument.resolved_type
        return Rank.C_EXTRA if type.is_vague or is_c_argument(type) else None
    declared = parameter_at(signature.template or signature, position)
    parameter = parameter_at(signature, position)
    if signature.type_parameters and declared.is_vague:
        bindings = infer(signature, [argument], [position], None) if bindings is None else bindings
        whole = types.value_type(declared)
        is_unbound = whole in signature.type_parameters and whole not in bindings
        if is_unbound and not isinstance(referent_of(argument).resolved_type, BasePlaceholder):
            return None
        parameter = types.substitute(declared, bindings)
        if parameter in types.UNSIGNED_INTEGERS and literal_takes(argument, parameter):
            return Rank.GENERIC
    rank = rank_for(parameter, argument)
    if rank is None and signature.type_parameters and declared.is_vague and literal_fits(argument, parameter):
        return Rank.WIDENING
    if rank and isinstance(parameter, types.FunctionType) and _is_left_open(signature, declared, bindings):
        return max(rank, Rank.WIDENING)  # `fn (P) -> R` gives way to `fn (T&) -> R`, as no reference can be `P`.
    if not declared.is_vague or (signature.template is None and not signature.type_parameters):
        return rank
    return _AS_GENERIC.get(rank, rank) if rank else None


def _is_left_open(signature: Signature, declared: Type, bindings: dict[Type, Type] | None) -> bool:
    return types.contains(declared, lambda part: part in signature.type_parameters and part not in (bindings or ()))


_AS_GENERIC: Final = {Rank.EXACT: Rank.GENERIC, Rank.THROUGH_REFERENCE: Rank.GENERIC_THROUGH_REFERENCE}


def rank_for(parameter: Type, argument: typed.Expression) -> Rank | None:
    value = referent_of(argument)
    if isinstance(parameter, ReferenceType):
        may_be_reference = is_reference(argument) or could_be_place(value) or is_wrong(value)
        if not may_be_reference or not could_be_same(parameter.referent, value.resolved_type):
            return None
        return Rank.BORROWS_CONSTANT if read_only_root(value) else Rank.EXACT
    rule = implicit_rule(value, parameter)
    if rule is None:
        return None
    if rule.rank is Rank.EXACT and is_reference(argument) and not read_only_root(value):
        return Rank.THROUGH_REFERENCE
    return rule.rank


def _is_library_overload_for_u64(signature: Signature) -> bool:
    """Whether it settles a tie: by ranks alone, the `5` of `math::min(n, 5)` would fit `f64` better than `u64`."""
    return signature.function.module.is_library and set(signature.parameters) == {types.U64}


def _takes_anything(signature: Signature) -> bool:
    """Whether it accepts any arguments, as `print` and `println` do."""
    return signature.variadic is types.ANY and not signature.parameters and signature.function.is_native


def _fit(signature: Signature, arguments: Sequence[typed.Expression], form: CallForm) -> _Fit | None:
    positions = positions_for(signature, len(arguments), form.names)
    if positions is None:
        return None
    bindings = infer(signature, arguments, positions, form.expected) if signature.type_parameters else None
    ranks = []
    for position, argument in zip(positions, arguments, strict=True):
        rank = rank_argument(signature, position, argument, bindings)
        if rank is None:
            return None
        ranks.append(rank)
    if bindings and any(unmet_own_bounds(signature, bindings)):
        return None
    return _Fit(signature, ranks, signature.variadic is None and len(positions) == len(signature.parameters))
