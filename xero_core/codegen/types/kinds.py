"""Chooses the `Kind` that writes the code for a type."""

from typing import assert_never

from xero_core.codegen.types import (
    Kind,
    array,
    enumeration,
    fixed_array,
    function,
    map,
    numbers,
    range,
    scalars,
    string,
    struct,
    trait,
    tuples,
)
from xero_core.sema.model import types
from xero_core.sema.model.types import Basic, Constructor, Type


def kind_of(type: Type) -> Kind:
    match type:
        case types.IntegerType() | types.FloatType():
            return numbers.Number()
        case types.BasicType():
            return _basic_kind(type.name)
        case types.ParametricType():
            return _parametric_kind(type.constructor)
        case types.StructType() | types.InternalType():
            return struct.Struct()
        case types.FixedArrayType():
            return fixed_array.FixedArray()
        case types.TupleType():
            return tuples.Tuple()
        case types.EnumType():
            return enumeration.Enumeration()
        case types.TraitType():
            return trait.Trait()
        case types.FunctionType():
            return function.Function()
        case types.ReferenceType() | types.UnknownType() | types.BindingType() | types.BareType():
            raise TypeError(f"no compiled value has the type {type!r}")
        case _:
            assert_never(type)


def _basic_kind(name: Basic) -> Kind:
    match name:
        case Basic.BOOL:
            return scalars.Boolean()
        case Basic.CHAR:
            return scalars.Character()
        case Basic.STRING:
            return string.String()
        case Basic.NONE | Basic.STRINGVIEW:
            # A view is plain, and is printed and compared as the sequence that it shows.
            return Kind()
        case _:
            assert_never(name)


def _parametric_kind(constructor: Constructor) -> Kind:
    match constructor:
        case Constructor.ARRAY:
            return array.Array()
        case Constructor.MAP | Constructor.SET:
            return map.Map()
        case Constructor.POINTER:
            return scalars.RawPointer()
        case Constructor.RANGE:
            return range.Range()
        case Constructor.FUNCTION:
            return function.Function()
        case Constructor.ARRAYVIEW:
            return Kind()
        case _:
            assert_never(constructor)
