"""Signatures, and the one mechanism that specialises them.

`fn show(items: array)` and the built-in `array[=T=].push_back` are both templates over a binding type. `bind` finds
what a use binds it to, and `specialise` gives the signature for that.
"""

from collections.abc import Hashable, Mapping, Sequence

from xero_core.sema import types
from xero_core.sema.findings import Findings
from xero_core.sema.prelude import type_named_by
from xero_core.sema.queries import query
from xero_core.sema.symbols import Function, Signature
from xero_core.sema.types import NONE, BareType, BindingType, Constructor, Placeholder, Type
from xero_core.sema.written_types import TypeReader

_BINDING_NAMES = "TUVW"


@query
def signature_of(function: Function) -> Signature:
    return read_signature(function, Findings())


def read_signature(function: Function, findings: Findings) -> Signature:
    header = function.syntax.header
    owner = function.owner
    written = (owner.syntax.type_parameters if owner else ()) + header.type_parameters
    in_scope = {name.text: types.binding_type(name.text) for name in written} if written else {}
    reader = TypeReader(function.unit.module, findings, in_scope)
    type_parameters: list[Type] = [in_scope[name.text] for name in header.type_parameters] if written else []
    parameters = [_generalise(reader.parameter(parameter.type), type_parameters) for parameter in header.parameters]
    variadic = parameters.pop() if parameters and header.parameters[-1].is_variadic else None
    result = reader.result(header.result) if header.result else NONE if header.complete else types.ERROR
    receiver = type_named_by(owner) if owner else None
    return Signature(function, receiver, tuple(parameters), variadic, result, tuple(type_parameters))


def overloads_of(functions: Sequence[Function]) -> tuple[Signature, ...]:
    """Their signatures, without those that repeat an earlier one."""
    if len(functions) == 1:
        return (signature_of(functions[0]),)
    distinct: dict[Hashable, Signature] = {}
    for function in functions:
        signature = signature_of(function)
        distinct.setdefault(overload_key(signature), signature)
    return tuple(distinct.values())


def overload_key(signature: Signature) -> Hashable:
    """Equal for two overloads that may not both be declared."""
    if not signature.function.syntax.header.complete or any(map(types.has_error, signature.parameters)):
        return signature.function
    is_cast = signature.receiver is not None and signature.name == "@cast"
    return signature.parameters, signature.variadic, signature.result if is_cast else None


def bind(pattern: Type, actual: Type, bindings: dict[Type, Type]) -> bool:
    """Whether `actual` has the shape of `pattern`; adds what that makes of each binding type in it."""
    if isinstance(pattern, BindingType):
        bindings[pattern] = actual
        return not pattern.binds_only_functions or isinstance(actual, (types.FunctionType, Placeholder))
    if isinstance(actual, Placeholder):
        return all(bind(part, types.unknown_like(actual), bindings) for part in pattern.parts)
    if not pattern.parts:
        return pattern is actual or isinstance(pattern, Placeholder)
    if types.constructor_of(pattern) is not types.constructor_of(actual) or len(pattern.parts) != len(actual.parts):
        return False
    return all(bind(part, other, bindings) for part, other in zip(pattern.parts, actual.parts, strict=True))


def specialise(template: Signature, bindings: Mapping[Type, Type], receiver: Type | None = None) -> Signature:
    return Signature(
        template.function,
        receiver or template.receiver,
        tuple([types.substitute(parameter, bindings) for parameter in template.parameters]),
        template.variadic and types.substitute(template.variadic, bindings),
        types.substitute(template.result, bindings),
        tuple([parameter for parameter in template.type_parameters if parameter not in bindings]),
        template,
    )


def _generalise(parameter: Type, type_parameters: list[Type]) -> Type:
    """Puts a new binding type in place of what a bare parameter leaves out."""
    bare = types.value_type(parameter) if parameter.is_vague else None
    if not isinstance(bare, BareType):
        return parameter
    position = len(type_parameters)
    completed: Type
    if bare.constructor is Constructor.FUNCTION:
        completed = binding = types.binding_type(bare.name, position)
    else:
        binding = types.binding_type(_BINDING_NAMES[position] if position < len(_BINDING_NAMES) else f"T{position + 1}")
        completed = types.parametric(bare.constructor, (binding,))
    type_parameters.append(binding)
    return types.substitute(parameter, {bare: completed})
