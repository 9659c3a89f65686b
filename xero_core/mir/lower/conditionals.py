"""`if` as an expression."""

from __future__ import annotations

from collections.abc import Callable

from xero_core.mir import instructions as mir
from xero_core.mir.lower import conditions, expressions, places
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Place, Referent, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import binds_as_condition
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import is_view


def lower(builder: Builder, conditional: typed.Conditional, target: Place | None) -> Scalar | None:
    if target is not None and is_view(target.type):
        _view(builder, conditional, target)
        return None
    if target is not None and _chooses_a_place(builder, conditional):
        _copy_chosen_place(builder, conditional, target)
        return None
    # The branches fill a slot of their own, since the passes assume that nothing else writes the target of a copy.
    result = Slot(conditional.resolved_type)
    _choose(builder, conditional, lambda value: expressions.initialize(builder, result, value))
    if target is None:
        return builder.load(result)
    builder.put(target, result)
    return None


def _choose(
    builder: Builder,
    conditional: typed.Conditional,
    give: Callable[[typed.Expression], None],
    finish: Callable[[], None] = lambda: None,
) -> None:
    """`give` writes the value of a branch, and `finish` what follows the release of its bindings."""
    end = mir.Label()
    for branch in conditional.branches:
        otherwise = mir.Label()
        with conditions.testing(builder, branch.condition, otherwise) as bindings:
            _branch(builder, branch.value, bindings, give)
            finish()
        builder.emit(mir.Jump(end))
        builder.emit(otherwise)
    _branch(builder, conditional.otherwise, [], give)
    finish()
    builder.at(conditional)
    builder.emit(end)


def _branch(
    builder: Builder, value: typed.Expression, bindings: list[Local], give: Callable[[typed.Expression], None]
) -> None:
    is_looked_at = is_view(value.resolved_type)
    lasting = [local for local in bindings if is_looked_at and not local.subject]
    released = [builder.places[local] for local in bindings if local not in lasting]
    with Unfinished(builder) as made:
        for binding in released:
            made.keep(binding)
        with builder.cleanups.skippable(keeps_temporaries=is_looked_at):
            for local in lasting:
                # The view may be of a binding, which must then last as long as a temporary would.
                kept = Slot(local.type)
                builder.put(kept, builder.places[local])
                builder.places[local] = kept
                builder.cleanups.own(kept)
            give(value)
    for binding in reversed(released):
        builder.release(binding)


def _view(builder: Builder, conditional: typed.Conditional, target: Place) -> None:
    """Lower an `if` expression whose value is a view.

    Each branch has loans of its own, but the code after it must end a fixed list of them. So a branch stores the
    addresses of what it borrows, and all the addresses are borrowed where the branches meet. Those of the branches
    that did not run point at empty values.
    """
    start = builder.emit(mir.Label())
    addresses: list[Slot] = []

    def hand_over_loans() -> None:
        loans = builder.loans.pop(target, [])
        for loan in loans:
            addresses.append(Slot(layout.AddressType((loan.sequence.type,))))
            builder.emit(mir.Point(addresses[-1], loan.sequence))
        builder.end_borrows(loans)

    _choose(builder, conditional, lambda value: expressions.initialize(builder, target, value), hand_over_loans)
    blanks = [mir.Point(address, builder.zeroed_slot(address.type.parts[0])) for address in addresses]
    if blanks:
        builder.insert_before(start, blanks)
    builder.loans[target] = builder.borrow(map(_pointed_at, addresses))


def _chooses_a_place(builder: Builder, conditional: typed.Conditional) -> bool:
    """Whether each branch names what outlasts it, so that one copy, which a pass may skip, can serve them all."""
    return (
        builder.facts(conditional.resolved_type).is_lendable
        and all(map(_is_lasting, conditional.values))
        and not any(binds_as_condition(branch.condition) for branch in conditional.branches)
    )


def _is_lasting(value: typed.Expression) -> bool:
    while isinstance(value, typed.FieldAccess | typed.Element | typed.Entry):
        value = value.base
    return isinstance(value, typed.LocalUse | typed.GlobalUse | typed.ConstantUse | typed.Literal)


def _copy_chosen_place(builder: Builder, conditional: typed.Conditional, target: Place) -> None:
    address = Slot(layout.AddressType((target.type,)))

    def give(value: typed.Expression) -> None:
        if isinstance(value, typed.Literal):
            builder.emit(mir.Point(address, builder.catalogue.text(str(value.value))))
        else:
            builder.emit(mir.Point(address, places.locate(builder, places.plan(builder, value)).place))

    _choose(builder, conditional, give)
    places.copy(builder, target, places.Located(_pointed_at(address), []))


def _pointed_at(address: Slot) -> Place:
    return Referent(address.type.parts[0], address, 0)
