"""What a generic type asks of its arguments, and what C can be given."""

from collections.abc import Iterator, Mapping
from typing import Final, assert_never

from xero_core.diagnostics.codes import Code
from xero_core.sema.layout import Layouts
from xero_core.sema.model import types
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import (
    BOOL,
    NUMERIC_TYPES,
    BaseNominalType,
    BasePlaceholder,
    BindingType,
    Constructor,
    StructType,
    Type,
)
from xero_core.sema.resolve.findings import BoundViolation
from xero_core.sema.resolve.members import held_types
from xero_core.sema.resolve.sizes import LARGEST_STRUCT, flat_size, has_usable_size
from xero_core.sema.resolve.written_types import bound_of
from xero_core.sema.rules.keys import key_violation
from xero_core.sema.rules.traits import describe_unmet, satisfies
from xero_core.syntax.limits import MEBIBYTE

LARGEST_FIXED_ARRAY: Final = 16 * MEBIBYTE
_Unrestricted = types.SimpleType | types.ReferenceType | types.FunctionType | types.Placeholder | types.InternalType


def violations(type: Type) -> Iterator[BoundViolation]:
    """What is wrong with the type's arguments, as in `map[=f64, i32=]`. It does not look inside those arguments."""
    if isinstance(type, types.ParametricType):
        yield from _built_in_violations(type.constructor, type.parts[0])
    elif isinstance(type, types.FixedArrayType):
        if _is_too_large(type) and not _is_too_large(type.element):
            message = f"`{type}` takes more than {LARGEST_FIXED_ARRAY // MEBIBYTE} MiB"
            yield BoundViolation(
                Code.LIMIT_EXCEEDED, message, f"keep the elements on the heap, in an `array[={type.element}=]`"
            )
    elif isinstance(type, types.TupleType):
        if (flat_size(type) or 0) > LARGEST_STRUCT and all(map(has_usable_size, type.parts)):
            message = f"this tuple has more than {LARGEST_STRUCT} parts, counting those of its parts"
            yield BoundViolation(Code.LIMIT_EXCEEDED, message, "keep large parts in an array")
    elif isinstance(type, BaseNominalType):
        yield from unmet_bounds(type.bindings)
        sizes = [flat_size(one) or 0 for one in (type, type.symbol.type, *type.parts)]
        if sizes[0] > LARGEST_STRUCT >= max(sizes[1:]):
            message = f"this `{type.symbol.name}` has more than {LARGEST_STRUCT} fields, counting those of its fields"
            yield BoundViolation(Code.LIMIT_EXCEEDED, message, "keep large parts in an array")
    elif not isinstance(type, _Unrestricted):
        assert_never(type)


def unmet_bounds(bindings: Mapping[Type, Type]) -> Iterator[BoundViolation]:
    for parameter, argument in bindings.items():
        trait = (
            bound_of(parameter.declaration) if isinstance(parameter, BindingType) and parameter.declaration else None
        )
        if trait is not None and not satisfies(argument, trait):
            yield describe_unmet(argument, trait)


def unmet_own_bounds(signature: Signature, bindings: Mapping[Type, Type]) -> Iterator[BoundViolation]:
    """The unmet bounds of the function's own type parameters. Its owner's are checked where that type is made."""
    own = [parameter.type for parameter in signature.function.type_parameters]
    return unmet_bounds({parameter: bindings[parameter] for parameter in own if parameter in bindings})


def is_c_scalar(type: Type) -> bool:
    return type in NUMERIC_TYPES or type is BOOL or types.is_pointer(type) or isinstance(type, BasePlaceholder)


def is_iterable(type: Type) -> bool:
    """Whether `for` can go over a value of the type."""
    return types.has_keys(type) or types.element_type(type) is not None


def is_c_argument(type: Type) -> bool:
    if isinstance(type, types.ReferenceType):
        return is_c_data(type.referent)
    return is_c_scalar(type) or type is types.STRING


def is_c_data(type: Type) -> bool:
    if flat_size(type) is None:
        return True  # That has been reported.
    seen = {type}
    pending = [type]
    while pending:
        current = pending.pop()
        if isinstance(current, StructType | types.FixedArrayType):
            pending += (fields := set(held_types(current)) - seen)
            seen |= fields
        elif not is_c_scalar(current):
            return False
    return True


def _is_too_large(type: Type) -> bool:
    is_measurable = isinstance(type, types.FixedArrayType) and not type.is_vague and has_usable_size(type)
    return is_measurable and Layouts().of(type).size > LARGEST_FIXED_ARRAY


def _built_in_violations(constructor: Constructor, first: Type) -> Iterator[BoundViolation]:
    match constructor:
        case Constructor.MAP | Constructor.SET:
            if violation := key_violation(first, constructor):
                yield violation
        case Constructor.POINTER:
            if not is_c_data(first):
                advice = "a pointer leads to a number, a `bool`, a pointer, or a struct or fixed array of those"
                yield BoundViolation(Code.TYPE_MISMATCH, f"a pointer cannot lead to `{first}`", advice)
        case Constructor.RANGE:
            if first not in NUMERIC_TYPES and not isinstance(first, BasePlaceholder):
                yield BoundViolation(Code.TYPE_MISMATCH, f"a range holds numbers, not `{first}`")
        case Constructor.ARRAY | Constructor.ARRAYVIEW | Constructor.FUNCTION:
            pass
        case _:
            assert_never(constructor)
