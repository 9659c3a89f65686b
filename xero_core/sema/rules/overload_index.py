"""Narrowing a long list of overloads to the few that could fit a call, so that the others need not be ranked."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Final

from xero_core.sema.model import types
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import Type
from xero_core.sema.resolve.signatures import declared_overloads
from xero_core.sema.rules.conversions import conversion_targets

_FEW: Final = 16
"""So many overloads are simply ranked one by one."""

_Slot = int | str
"""A parameter's position, or its name."""

_ANYTHING: Final = "anything"
_BASIC: Final = "basic"


class _Index:
    """For each slot and each key of a type, the numbers of the overloads that have such a parameter there."""

    def __init__(self, overloads: tuple[Signature, ...]) -> None:
        self.overloads = overloads
        self.variadic = [number for number, one in enumerate(overloads) if one.variadic]
        self.numbers: defaultdict[tuple[_Slot, Hashable], list[int]] = defaultdict(list)
        for number, overload in enumerate(overloads):
            for position, (name, type) in enumerate(zip(overload.parameter_names, overload.parameters, strict=False)):
                key = _key_of(types.value_type(type))
                self.numbers[position, key].append(number)
                self.numbers[name, key].append(number)

    def taking(self, slot: _Slot, given: Type) -> list[list[int]] | None:
        """Groups that hold each overload to which a value of the type could be passed. None stands for all of them."""
        targets = conversion_targets(given)
        if any(target.is_vague for target in targets):
            return None
        keys = {_ANYTHING, *map(_key_of, targets), *map(types.constructor_of, targets)}
        return [self.variadic, *[self.numbers.get((slot, key), []) for key in keys]]


def plausible_overloads(
    candidates: Sequence[Signature], given: Sequence[Type], names: tuple[str, ...] = ()
) -> Sequence[Signature]:
    """The candidates in their order, without some that cannot take these types. `names` are for the last arguments."""
    if len(candidates) <= _FEW or candidates[0].function.closure is not None:
        return candidates
    index = _index_from(candidates[0].function)
    if len(index.overloads) != len(candidates):  # Written type arguments have ruled some out.
        return candidates
    slots: list[_Slot] = [*range(len(given) - len(names)), *names]
    choices = [index.taking(slot, types.value_type(type)) for slot, type in zip(slots, given, strict=True)]
    fewest = min(filter(None, choices), key=lambda groups: sum(map(len, groups)), default=None)
    if fewest is None:
        return candidates
    return [candidates[number] for number in sorted({number for group in fewest for number in group})]


@query
def _index_from(first: Function) -> _Index:
    return _Index(declared_overloads(first))


def _key_of(parameter: Type) -> Hashable:
    """What a parameter has in common with the type of each argument that fits it, or with a conversion of that."""
    if isinstance(parameter, types.SimpleType):
        return _BASIC
    if isinstance(parameter, types.TraitType):
        return _ANYTHING
    if not parameter.is_vague:
        return parameter
    return parameter.symbol if isinstance(parameter, types.BaseNominalType) else _ANYTHING
