"""The fields, variants and methods of a type."""

from typing import NamedTuple

from xero_core.sema import types
from xero_core.sema.findings import Findings
from xero_core.sema.prelude import Prelude
from xero_core.sema.queries import CycleError, query
from xero_core.sema.signatures import overloads_of, signature_of, specialise
from xero_core.sema.symbols import Field, Function, Signature, TypeSymbol, Variant
from xero_core.sema.types import NominalType, StructType, Type
from xero_core.sema.written_types import TypeReader

LARGEST_STRUCT = 1 << 16
"""Without a limit, forty lines could double a struct forty times."""


class SpecialMethods(NamedTuple):
    """The user's own methods that built-in operations call."""

    copy: Signature | None = None
    release: Signature | None = None
    print: Signature | None = None
    equals: Signature | None = None


def fields_of(type: NominalType) -> tuple[Field, ...]:
    return _fields(type.symbol)


def field_named(type: Type, name: str) -> Field | None:
    if not isinstance(type, StructType):
        return None
    for member in type.symbol.members.find(name):
        if isinstance(member, Field):
            return member
    return None


@query
def field_type(field: Field) -> Type:
    return TypeReader(field.module, Findings()).field(field.syntax.type)


def flat_size(type: Type) -> int | None:
    """How many values it holds directly, those in its fields' fields included; None if a struct holds itself."""
    if not isinstance(type, StructType):
        return 1
    try:
        return _flat_size(type.symbol)
    except CycleError:
        return None


def has_usable_size(type: Type) -> bool:
    size = flat_size(type)
    return size is not None and size <= LARGEST_STRUCT


def variants_of(type: NominalType) -> tuple[Variant, ...]:
    return tuple(_variant_numbers(type.symbol))


def variant_number(variant: Variant) -> int:
    return _variant_numbers(variant.owner)[variant]


def own_methods(type: Type, name: str) -> tuple[Signature, ...]:
    """The overloads that a user's type declares."""
    if not isinstance(type, NominalType):
        return ()
    return overloads_of([member for member in type.symbol.members.find(name) if isinstance(member, Function)])


def methods_named(prelude: Prelude, type: Type, name: str) -> tuple[Signature, ...]:
    if isinstance(type, NominalType):
        return own_methods(type, name) or _native_methods(prelude, type, name)
    return type.method_table.get(name) or _native_methods(prelude, type, name)


def all_methods(prelude: Prelude, type: Type) -> list[Signature]:
    owners = [type.symbol] if isinstance(type, NominalType) else []
    owners += [owner for owner, _ in prelude.method_sources(type)]
    names = {member.name: None for owner in owners for member in owner.member_list.get()}
    return [signature for name in names for signature in methods_named(prelude, type, name)]


def special_methods(type: Type) -> SpecialMethods:
    if not isinstance(type, NominalType):
        return SpecialMethods()
    copy, release, print = (next(iter(own_methods(type, name)), None) for name in ("@copy", "@release", "@print"))
    comparisons = {signature.parameters: signature for signature in own_methods(type, "@eq")}
    # An element is a reference, so it prefers the overload that takes one.
    equals = comparisons.get((types.reference_to(type),)) or comparisons.get((type,))
    return SpecialMethods(copy, release, print, equals)


def has_equality(type: Type) -> bool:
    """Whether two values of the type can be compared with `==`."""
    while types.is_array(type):
        type = type.parts[0]
    if isinstance(type, StructType):
        return special_methods(type).equals is not None
    return isinstance(type, (types.BasicType, types.EnumType, types.Placeholder))


def _native_methods(prelude: Prelude, type: Type, name: str) -> tuple[Signature, ...]:
    methods = type.method_table.get(name)
    if methods is None:
        methods = tuple(
            specialise(signature_of(member), bindings, type)
            for owner, bindings in prelude.method_sources(type)
            for member in owner.members.cell(name).value
            if isinstance(member, Function)
        )
        if methods:
            type.method_table[name] = methods
    return methods


@query
def _fields(owner: TypeSymbol) -> tuple[Field, ...]:
    return tuple(member for member in owner.member_list.get() if isinstance(member, Field))


@query
def _flat_size(owner: TypeSymbol) -> int | None:
    sizes = [flat_size(field_type(field)) for field in _fields(owner)]
    return None if None in sizes else min(LARGEST_STRUCT + 1, max(1, sum(filter(None, sizes))))


@query
def _variant_numbers(owner: TypeSymbol) -> dict[Variant, int]:
    """A repeated name is left out, as no pattern could cover it."""
    variants: dict[str, Variant] = {}
    for member in owner.member_list.get():
        if isinstance(member, Variant) and member.name:
            variants.setdefault(member.name, member)
    return {variant: number for number, variant in enumerate(variants.values())}
