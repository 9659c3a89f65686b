"""Whole functions: the user's, the adapters behind function values, and the one that runs a program."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.lower import calls, closures, expressions, foreign, places, statements, steps
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import Catalogue, Role, anchor_at_name
from xero_core.mir.operands import Constant, Pointer, Slot
from xero_core.sema import program
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import I32


def lower_entry(catalogue: Catalogue, function: mir.Function, module: Module) -> None:
    top_level = program.top_level_statements(module)
    main = program.automatic_main(module)
    builder = Builder(catalogue, function)
    for unit, statement in top_level:
        builder.enter(unit)
        statements.lower_statement(builder, statement)
    # What follows comes from no line of the source.
    builder.span = function.span._replace(start=-1, end=-1)
    result = calls.invoke(builder, catalogue.function(main), [], None) if main else None
    assert function.result
    builder.put(function.result, result or Constant(I32, 0))
    builder.cleanups.close(0)
    _fill_boxes(builder)


def _fill_boxes(builder: Builder) -> None:
    """Make the boxes of the zeros that top-level variables hold before their declarations, and free the last ones."""
    catalogue = builder.catalogue
    boxed = [variable for variable in catalogue.needs.variables if catalogue.types.zero_may_allocate(variable.type)]
    if boxed:
        builder.insert_before(builder.body[0], [mir.Zero(variable) for variable in reversed(boxed)])
    for variable in boxed:
        builder.release(variable, is_snapshot=True)


def lower_function(catalogue: Catalogue, function: mir.Function) -> None:
    signature, role = catalogue.signatures[function]
    anchor_at_name(function, signature.function)
    catalogue.environment(signature.function.closure)
    builder = Builder(catalogue, function)
    if role is Role.ADAPTER:
        _lower_adapter(builder, signature)
    elif role is Role.THUNK:
        receiver, *parameters = builder.function.parameters
        _call_native(builder, signature, receiver, parameters)
    elif foreign.has_made_body(signature.function):
        foreign.lower_body(builder, signature)
    else:
        _lower_body(builder, program.body_of(signature))


def _lower_body(builder: Builder, body: typed.Body) -> None:
    function, cleanups = builder.function, builder.cleanups
    function.signature = body.signature
    declared = [body.receiver, *body.parameters] if body.receiver else list(body.parameters)
    hidden = len(function.parameters) - len(declared)
    if body.signature.function.closure:
        environment = function.parameters[0] if hidden else None
        assert not isinstance(environment, Slot)
        closures.bind_captures(builder, body.signature, environment)
    for local, parameter in zip(declared, function.parameters[hidden:], strict=True):
        parameter.name, parameter.declaration = local.name, builder.declaration_of(local)
        builder.places[local] = parameter
        if isinstance(parameter, Slot):
            cleanups.own(parameter)
        is_released = isinstance(parameter, Slot) and not builder.facts(parameter.type).is_plain
        steps.begin_life(builder, local, ends=is_released)
    with steps.marking_start(builder):
        statements.lower_block(builder, body.block)
    cleanups.end_function()
    if len(cleanups.returned) == 1:
        (function.always_returned,) = cleanups.returned


def _lower_adapter(builder: Builder, signature: Signature) -> None:
    environment, *parameters = builder.function.parameters
    builder.function.signature = signature
    if signature.function.is_native and not foreign.has_made_body(signature.function):
        _call_native(builder, signature, None, parameters)
    else:
        captures: list[calls.Argument] = [places.Path(environment)] if environment.type.parts else []
        calls.forward(builder, builder.catalogue.function(signature), captures, parameters)


def _call_native(
    builder: Builder, signature: Signature, receiver: Slot | Pointer | None, parameters: list[Slot | Pointer]
) -> None:
    syntax, result = signature.function.syntax, builder.function.result

    def operand(parameter: Slot | Pointer) -> typed.Expression:
        facts = builder.facts(parameter.type)
        if isinstance(parameter, Pointer) or facts.is_plain or facts.is_lendable:
            return builder.stand_in(syntax, parameter.type, places.Path(parameter))
        return builder.stand_in(syntax, parameter.type, parameter)

    arguments = tuple(map(operand, parameters))
    call = typed.Call(syntax, signature.result, signature, operand(receiver) if receiver else None, arguments, ())
    if result:
        expressions.initialize(builder, result, call)
    else:
        expressions.discard(builder, call)
    builder.cleanups.close(0)
