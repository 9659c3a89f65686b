"""Trait values.

The whole program is known, so a trait value carries only the number of its content's type. A call of its method is a
call of a *switch*: a function that tests that number, and calls the method of that type directly.
"""

from __future__ import annotations

from collections.abc import Iterator

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.census import Census
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import calls, expressions, literals, places
from xero_core.mir.lower.builder import FALSE, Builder
from xero_core.mir.lower.catalogue import Catalogue, Role, anchor_at_name
from xero_core.mir.operands import Constant, Operand, Place, Referent, Scalar
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import I64, TraitType, Type
from xero_core.sema.rules import traits


def convert(builder: Builder, target: Place, conversion: typed.Conversion) -> None:
    value = expressions.owned(builder, conversion.operand)
    builder.at(conversion)
    wrap(builder, target, value)


def wrap(builder: Builder, target: Place, value: Operand) -> None:
    """Make a trait value that takes over `value`."""
    catalogue = builder.catalogue
    type, census = value.type, catalogue.types.census
    if isinstance(type, TraitType):
        census.add_conversion(type, target.type)
        builder.put(target, value)
        return
    census.add_content(target.type, type)
    catalogue.hooks(type, Special.COPY, Special.RELEASE, Special.PRINT)
    size = Constant(I64, catalogue.types.layout(type).size)
    builder.emit(mir.Change(Primitive.ALLOCATE_CONTENT, target, (Constant(I64, census.add_number(type)), size)))
    builder.put(content(target, type), value)


def content(value: Place, type: Type) -> Place:
    return Referent(type, value, layout.CONTENT)


def holds(builder: Builder, value: Place, type: Type) -> Scalar:
    number = Constant(I64, builder.catalogue.types.census.add_number(type))
    return builder.compare(builder.load(builder.part(value, layout.CONTENT_NUMBER)), "@eq", number)


def name_content(builder: Builder, target: Place, operand: typed.Expression) -> None:
    """Lower `type(x)` for a trait value."""
    path = places.plan(builder, operand)
    builder.at(operand)
    calls.invoke(builder, builder.catalogue.switch(operand.resolved_type, None), [path], target)


def ask_for_methods(catalogue: Catalogue, switches: list[mir.Function], census: Census) -> list[mir.Function]:
    """Have the methods lowered that the switches would call, as far as `census` knows their contents."""
    return [
        _method(catalogue, type, required)
        for switch in switches
        if (required := catalogue.switched[switch])
        for type in census.contents_of(switch.parameters[0].type)
    ]


def lower_switch(catalogue: Catalogue, switch: mir.Function) -> None:
    """This must come last, when the census knows every content."""
    if required := catalogue.switched[switch]:
        anchor_at_name(switch, required.function)
        _lower_method_switch(Builder(catalogue, switch), required)
    else:
        _lower_name_switch(Builder(catalogue, switch))


def _implementation(type: Type, required: Signature) -> Signature:
    method = traits.implementation(type, required)
    assert method
    return method


def _method(catalogue: Catalogue, type: Type, required: Signature) -> mir.Function:
    method = _implementation(type, required)
    return catalogue.function(method, Role.THUNK if method.function.is_native else Role.BODY, is_named=False)


def _cases(builder: Builder, end: mir.Label) -> Iterator[Place]:
    """Give the content as each type that it may have. The code written after the last case runs for an empty value."""
    value = builder.function.parameters[0]
    for type in builder.catalogue.types.census.contents_of(value.type):
        otherwise = builder.emit(mir.JumpUnless(holds(builder, value, type), mir.Label())).label
        yield content(value, type)
        builder.emit(mir.Jump(end))
        builder.emit(otherwise)


def _lower_method_switch(builder: Builder, required: Signature) -> None:
    value, *parameters = builder.function.parameters
    result, end = builder.function.result, mir.Label()
    for receiver in _cases(builder, end):
        method = _method(builder.catalogue, receiver.type, required)
        calls.forward(builder, method, [places.Path(receiver)], parameters)
        if result and _implementation(receiver.type, required).name != required.name:
            builder.put(result, builder.negate(builder.load(result)))
    builder.check(FALSE, failures.empty_trait_value(value.type, required.name))
    builder.emit(end)


def _lower_name_switch(builder: Builder) -> None:
    result, end = builder.function.result, mir.Label()
    assert result
    for held in _cases(builder, end):
        literals.text(builder, result, held.type.full_name)
    literals.text(builder, result, "none")
    builder.emit(end)
