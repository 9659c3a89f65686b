"""Which places are copies of something else, so that a change to them does not reach the original."""

from typing import Final

from xero_core.sema.model import typed, types
from xero_core.sema.model.places import can_lend, is_place, read_only_root, referent_of, root_of
from xero_core.sema.model.symbols import Local, LocalKind

_ALWAYS_COPIES: Final = (LocalKind.PARAMETER, LocalKind.BINDING, LocalKind.LOOP_VARIABLE)
_GIVING_A_PART: Final = frozenset(("expect", "first", "get", "last", "peek", "unwrap", "unwrap_or"))
"""The functions of the library that give a copy of a part of their first operand."""


def copy_holding(place: typed.Expression) -> Local | typed.Expression | None:
    """The copied local, or the temporary, that the place is a part of. A `name&` of a pattern leads to its subject."""
    root = root_of(place)
    while isinstance(root, typed.LocalUse) and root.local.subject:
        root = root_of(root.local.subject)
    if isinstance(root, typed.LocalUse):
        return root.local if _is_copy(root.local) else None
    return None if can_lend(root) else root


def lent_operands(call: typed.Call) -> dict[int, typed.Expression]:
    """The places that the call could change: its receiver as 0, and its reference and view arguments from 1."""
    lent = {0: call.receiver} if call.receiver and call.signature.receiver else {}
    for number, argument in enumerate(call.arguments, 1):
        if types.is_reference_or_view(argument.resolved_type):
            lent[number] = referent_of(argument)
    return lent


def may_change_copy(call: typed.Call) -> bool:
    is_printing = call.signature.variadic is types.ANY and call.signature.function.is_native
    return not is_printing and any(map(copy_holding, lent_operands(call).values()))


def _is_copy(local: Local) -> bool:
    if local.kind is not LocalKind.VARIABLE:
        return local.kind in _ALWAYS_COPIES and not types.is_reference_or_view(local.type)
    if isinstance(local.initializer, typed.Literal):  # The commonest case, which needs no closer look.
        return False
    original = local.initializer and original_of(local.initializer)
    if original is None or types.is_reference_or_view(local.type) or read_only_root(original):
        return False
    # After `i := start;` a number is a counter of its own.
    is_counter = isinstance(original, (typed.LocalUse, typed.GlobalUse)) and isinstance(
        local.type, (types.IntegerType, types.FloatType)
    )
    return not is_counter


def original_of(value: typed.Expression) -> typed.Expression | None:
    """The place that the value is copied from, as `m` is for `m.get(key).unwrap()`."""
    while not is_place(value):
        if isinstance(value, typed.Try):
            value = value.operand
        elif isinstance(value, typed.Call) and _gives_a_part(value):
            value = value.receiver or referent_of(value.arguments[0])
        else:
            return None
    return value if is_place(root_of(value)) else None


def _gives_a_part(call: typed.Call) -> bool:
    has_operand = call.receiver is not None or len(call.arguments) > 0
    return call.signature.name in _GIVING_A_PART and has_operand and call.signature.function.module.is_library
