"""Whole functions: the user's, the adapters behind function values, and the one that runs a program."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir import layout
from xero_core.mir.lower import calls, closures, expressions, foreign, places, statements
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import Catalogue, Role
from xero_core.mir.operands import Constant, Pointer, Slot
from xero_core.sema import program, typed
from xero_core.sema.modules import Module
from xero_core.sema.symbols import Local, LocalKind, Signature
from xero_core.sema.types import I32
from xero_core.source import Span


def lower_waiting(catalogue: Catalogue) -> None:
    """Lower the functions that have been asked for, and those that they ask for."""
    while catalogue.waiting:
        signature, role = catalogue.waiting.popleft()
        builder = Builder(catalogue, catalogue.functions[signature, role])
        builder.enter(signature.function.unit)
        if role is Role.BODY and foreign.has_made_body(signature.function):
            foreign.lower_body(builder, signature)
        elif role is Role.BODY:
            _lower_body(builder, program.body_of(signature))
        else:
            _lower_adapter(builder, signature)


def lower_entry(catalogue: Catalogue, module: Module) -> mir.Function:
    top_level = program.top_level_statements(module)
    main = program.automatic_main(module)
    status = Slot(I32, "status")
    function = mir.Function("top level", f"{module.full_name}::top level", module.span, [], status)
    builder = Builder(catalogue, function)
    builder.is_top_level = True
    for unit, statement in top_level:
        builder.enter(unit)
        statements.lower_statement(builder, statement)
    # What follows comes from no line of the source.
    builder.span = Span(module.source, -1, -1)
    result = calls.invoke(builder, catalogue.function(main), [], None) if main else None
    builder.put(status, result or Constant(I32, 0))
    builder.cleanups.close(0)
    return function


def _lower_body(builder: Builder, body: typed.Body) -> None:
    function, cleanups = builder.function, builder.cleanups
    declared = [body.receiver, *body.parameters] if body.receiver else list(body.parameters)
    hidden = len(function.parameters) - len(declared)
    if body.signature.function.closure:
        environment = function.parameters[0] if hidden else None
        assert not isinstance(environment, Slot)
        closures.bind_captures(builder, body.signature, environment)
    for local, parameter in zip(declared, function.parameters[hidden:], strict=True):
        parameter.name, parameter.declaration = local.name, local.span
        builder.places[local] = parameter
        if isinstance(parameter, Slot):
            cleanups.own(parameter)
    statements.lower_block(builder, body.block)
    cleanups.close(0)
    builder.emit(cleanups.function_end.label)
    if len(cleanups.returned) == 1:
        (function.always_returned,) = cleanups.returned


def _lower_adapter(builder: Builder, signature: Signature) -> None:
    function = builder.function
    environment, *parameters = function.parameters
    if signature.function.is_native and not foreign.has_made_body(signature.function):
        _adapt_native(builder, signature, parameters)
        return
    arguments: list[calls.Argument] = [places.Path(environment)] if environment.type.parts else []
    arguments += [_passed_on(builder, parameter) for parameter in parameters]
    result = function.result
    target = None if result is None or layout.is_scalar(result.type) else result
    value = calls.invoke(builder, builder.catalogue.function(signature), arguments, target)
    if result and value:
        builder.put(result, value)


def _passed_on(builder: Builder, parameter: Slot | Pointer) -> calls.Argument:
    if isinstance(parameter, Pointer):
        return places.Path(parameter)
    if layout.is_scalar(parameter.type):
        return builder.load(parameter)
    if not builder.traits(parameter.type).is_lendable:
        return parameter
    # The adapter is always lent such a value. The copy is skipped if the function itself only reads it.
    return builder.emit(mir.Copy(Slot(parameter.type), parameter)).target


def _adapt_native(builder: Builder, signature: Signature, parameters: list[Slot | Pointer]) -> None:
    symbol, result = signature.function, builder.function.result
    arguments = []
    for syntax, parameter in zip(symbol.syntax.header.parameters, parameters, strict=True):
        local = Local(symbol.unit, syntax, syntax.name, LocalKind.PARAMETER, parameter.type)
        builder.places[local] = parameter
        arguments.append(typed.LocalUse(syntax, parameter.type, local))
    call = typed.Call(symbol.syntax, signature.result, signature, None, tuple(arguments), ())
    if result:
        expressions.initialize(builder, result, call)
    else:
        expressions.discard(builder, call)
    builder.cleanups.close(0)
