"""Which file has the code for a type."""

from xero_core.codegen.types import (
    array,
    boolean,
    character,
    enumeration,
    function,
    map,
    numbers,
    pointer,
    range,
    string,
    struct,
    trait,
)
from xero_core.codegen.types.kind import Kind
from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    NUMERIC_TYPES,
    STRING,
    EnumType,
    FunctionType,
    TraitType,
    Type,
    is_array,
    is_map,
    is_pointer,
    is_range,
)


def kind_of(type: Type) -> Kind:
    if type in NUMERIC_TYPES:
        return numbers.Number()
    if type is BOOL:
        return boolean.Boolean()
    if type is CHAR:
        return character.Character()
    if type is STRING:
        return string.String()
    if is_array(type):
        return array.Array()
    if is_map(type):
        return map.Map()
    if isinstance(type, TraitType):
        return trait.Trait()
    if is_pointer(type):
        return pointer.RawPointer()
    if is_range(type):
        return range.Range()
    if isinstance(type, EnumType):
        return enumeration.Enumeration()
    return function.Function() if isinstance(type, FunctionType) else struct.Struct()
