"""Function values: creating one with its captures, and finding those again inside it."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.lower import places, steps, views
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import Role, stored_type
from xero_core.mir.operands import Constant, Place, Pointer, Slot
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import I64, is_view


def create(builder: Builder, target: Place, signature: Signature, is_value: bool = True) -> None:
    """Make a function value in `target`. Without `is_value` it is only called by name, and just holds captures."""
    catalogue, closure = builder.catalogue, signature.function.closure
    environment = None
    if closure and (type := catalogue.environment(closure)):
        environment = builder.emit(mir.NewEnvironment(Pointer(type))).result
        catalogue.needs.created[type] = catalogue.hooks(type, Special.RELEASE)
        for index, capture in enumerate(closure.captures, layout.FIRST_CAPTURE):
            assert capture.captured
            source = views.contents(builder, places.Located(builder.places[capture.captured], []))
            places.copy(builder, builder.part(environment, index), source)
    code = catalogue.function(signature, Role.ADAPTER) if is_value else None
    builder.emit(mir.MakeFunction(target, code, environment))


def bind_captures(builder: Builder, signature: Signature, environment: Pointer | None) -> None:
    closure = signature.function.closure
    assert closure
    for index, capture in enumerate(closure.captures, layout.FIRST_CAPTURE):
        assert environment
        place = builder.part(environment, index)
        if is_view(stored_type(capture)):
            place = builder.emit(
                mir.MakeView(Slot(stored_type(capture)), place, Constant(I64, 0), builder.length(place))
            ).target
        builder.places[capture] = place
        steps.begin_life(builder, capture, ends=False)
    if closure.own_local:
        # It shares the captures without counting as a copy: the caller keeps them alive.
        code = None if signature.template else builder.catalogue.function(signature, Role.ADAPTER)
        own_value = builder.emit(mir.MakeFunction(Slot(stored_type(closure.own_local)), code, environment))
        builder.places[closure.own_local] = own_value.target
        steps.begin_life(builder, closure.own_local, ends=False)
