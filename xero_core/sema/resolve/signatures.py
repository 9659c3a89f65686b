"""Signatures, and the one mechanism that specialises them.

`fn show(items: array)`, `fn show[=T=](item: T)` and `array[=T=].push_back` are all templates over a binding type.
`bind` finds what a use binds it to, and `specialise` gives the signature for that.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from itertools import count as count_from
from typing import Final

from xero_core.sema.model import types
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Declared, Function, Signature
from xero_core.sema.model.types import NONE, BareType, BasePlaceholder, BindingType, Constructor, Type
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.prelude import type_of_self
from xero_core.sema.resolve.written_types import TypeReader, bound_of
from xero_core.syntax import nodes

_BINDING_NAMES: Final = "TUVW"


@query
def signature_of(function: Function) -> Signature:
    return read_signature(function, Findings())


def read_signature(function: Function, findings: Findings, bindings: Mapping[Type, Type] | None = None) -> Signature:
    """The signature that the header declares. With `bindings`, it finds the errors of that specialisation."""
    header = function.syntax.header
    owner = function.owner
    reader = TypeReader(function.unit.module, findings, function.type_scope(bindings))
    type_parameters: list[Type] = [parameter.type for parameter in function.type_parameters]
    parameters = [
        reader.field(one.type, "a variadic parameter")
        if one.is_variadic
        else _generalise(reader.parameter(one.type), type_parameters, reader)
        for one in header.parameters
    ]
    variadic = parameters.pop() if parameters and header.parameters[-1].is_variadic else None
    if header.ellipsis:
        variadic = types.ANY
    result = reader.result(header.result) if header.result else NONE if header.complete else types.ERROR
    if isinstance(function.syntax.body, nodes.BaseExpression):
        result = function.inferred_result or types.ERROR
    receiver = type_of_self(owner) if owner and not function.is_static else None
    return Signature(function, receiver, tuple(parameters), variadic, result, tuple(type_parameters))


def overloads_of(functions: Sequence[Function]) -> tuple[Signature, ...]:
    """The signatures of all the functions that a name stands for, without those that repeat an earlier one."""
    if len(functions) == 1:
        return (signature_of(functions[0]),)
    return declared_overloads(functions[0]) if functions and not functions[0].closure else _distinct(functions)


@query
def declared_overloads(first: Function) -> tuple[Signature, ...]:
    """The overloads that start with this one, in a module or a type. Static methods are apart from the others."""
    return _distinct([one for one in _namesakes(first) if one.owner is None or one.is_static == first.is_static])


def repeated_overload(function: Function, namesakes: Sequence[Declared]) -> Function | None:
    """The earlier function that has the same parameter types, among all that its module or type has of its name."""
    if len(namesakes) <= 1:
        return None
    return _repeats_after(next(one for one in namesakes if isinstance(one, Function))).get(function)


def repeats_among(functions: Sequence[Function]) -> dict[Function, Function]:
    """Each function that repeats an earlier one, with that one."""
    first_with: dict[Hashable, Function] = {}
    firsts = [first_with.setdefault(overload_key(signature_of(one)), one) for one in functions]
    return {one: first for one, first in zip(functions, firsts, strict=True) if one is not first}


def overload_key(signature: Signature) -> Hashable:
    """Equal for two overloads that may not both be declared."""
    if not signature.function.syntax.header.complete or any(map(types.has_error, signature.parameters)):
        return signature.function
    is_cast = signature.receiver is not None and signature.name == "@cast"
    # What its type parameters are called makes no difference.
    numbered = {one: types.binding_type("", position) for position, one in enumerate(signature.type_parameters)}
    parameters = tuple([types.substitute(parameter, numbered) for parameter in signature.passed_types])
    bounds = tuple([bound_of(parameter) for parameter in signature.function.type_parameters])
    only_functions = tuple([isinstance(one, BindingType) and one.binds_only_functions for one in numbered])
    return (
        parameters,
        bool(signature.variadic),
        bounds if any(bounds) else (),
        only_functions,
        is_cast and signature.result,
    )


def bind(pattern: Type, actual: Type, bindings: dict[Type, Type]) -> bool:
    """Whether `actual` has the shape of `pattern`; adds what that makes of each binding type in it."""
    if isinstance(pattern, BindingType):
        bindings[pattern] = actual
        return not pattern.binds_only_functions or isinstance(actual, (types.FunctionType, BasePlaceholder))
    if isinstance(actual, BasePlaceholder):
        unknown = actual if actual is types.UNDECIDED else types.unknown_like(actual)
        return all(bind(part, unknown, bindings) for part in pattern.parts)
    if not pattern.parts or (pattern is actual and not pattern.is_vague):
        return pattern is actual or isinstance(pattern, BasePlaceholder)
    if not types.have_same_shape(pattern, actual):
        return False
    return all(bind(part, other, bindings) for part, other in zip(pattern.parts, actual.parts, strict=True))


def specialise(signature: Signature, bindings: Mapping[Type, Type], receiver: Type | None = None) -> Signature:
    """The signature with `bindings` put in. It starts from the declared one, so that nothing is substituted twice."""
    function = signature.function
    template = signature_of(function)
    known = dict(signature.bindings)
    known.update(bindings)
    in_order = (*function.owner.type.parts, *template.type_parameters) if function.owner else template.type_parameters
    return Signature(
        function,
        template.receiver and (receiver or types.substitute(template.receiver, known)),
        tuple([types.substitute(one, known) if one.is_vague else one for one in template.parameters]),
        template.variadic and types.substitute(template.variadic, known),
        types.substitute(template.result, known),
        tuple([parameter for parameter in signature.type_parameters if parameter not in bindings]),
        template,
        tuple([(parameter, known[parameter]) for parameter in in_order if parameter in known]),
    )


@query
def _repeats_after(first: Function) -> dict[Function, Function]:
    return repeats_among(_namesakes(first))


def _namesakes(function: Function) -> list[Function]:
    namespace = function.owner.members if function.owner else function.module.names
    return [one for one in namespace.find(function.name) if isinstance(one, Function)]


def _distinct(functions: Sequence[Function]) -> tuple[Signature, ...]:
    repeats = repeats_among(functions)
    return tuple([signature_of(one) for one in functions if one not in repeats])


def _generalise(parameter: Type, type_parameters: list[Type], reader: TypeReader) -> Type:
    """Puts new binding types in place of what a bare parameter leaves out."""
    bare = types.value_type(parameter) if parameter.is_vague else None
    if not isinstance(bare, BareType):
        return parameter
    if bare.constructor is Constructor.FUNCTION:
        type_parameters.append(types.binding_type(bare.name, len(type_parameters)))
        return types.substitute(parameter, {bare: type_parameters[-1]})
    count = types.argument_count(bare.constructor)
    for _ in range(count):
        taken = {*map(str, type_parameters), *[one.name for one in reader.scope]}
        names = chain(_BINDING_NAMES, map("T{}".format, count_from(len(type_parameters) + 1)))
        type_parameters.append(types.binding_type(next(name for name in names if name not in taken)))
    return types.substitute(parameter, {bare: types.applied(bare.constructor, tuple(type_parameters[-count:]))})
