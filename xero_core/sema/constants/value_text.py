"""A compile-time value, written as Xero code."""

import math
from typing import Any, Final, assert_never

from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.model import types
from xero_core.sema.model.types import Type
from xero_core.sema.model.values import RangeValue, Value, VariantValue
from xero_core.sema.resolve.members import field_type, fields_of, payload_types, variants_of

_ESCAPES: Final = str.maketrans({"\n": r"\n", "\t": r"\t", "\r": r"\r", "\0": r"\0", "\\": r"\\"})


def spell_value(value: Value, type: Type) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        quote = "'" if type is types.CHAR else '"'
        return quote + value.translate(_ESCAPES).replace(quote, "\\" + quote) + quote
    if isinstance(type, types.EnumType):
        chosen = value if isinstance(value, VariantValue) else VariantValue(int(str(value)), ())
        variant = variants_of(type)[chosen.number]
        payloads = [spell_value(*pair) for pair in zip(chosen.payloads, payload_types(variant, type), strict=True)]
        return f"{type.symbol.name}::{variant.name}" + (f"({', '.join(payloads)})" if payloads else "")
    assert not isinstance(value, VariantValue)
    if isinstance(value, int):
        return str(value) if type in types.NUMERIC_TYPES else "none"
    if isinstance(value, float):
        return _spell_float(value, type)
    if isinstance(value, RangeValue):
        left, step, right = (spell_value(bound, type.parts[0]) for bound in (value.left, value.step, value.right))
        return f"{left}{'' if value.step == 1 else '..' + step}{'..=' if value.is_closed else '..'}{right}"
    match type:
        case types.StructType():
            parts = zip(fields_of(type), value, strict=True)
            fields = ", ".join([f"{one.name} = {spell_value(part, field_type(one, type))}" for one, part in parts])
            return f"{type} {{ {fields} }}" if fields else f"{type} {{}}"
        case types.ParametricType(constructor=types.Constructor.MAP):
            return _spell_map(value, *type.parts)
        case types.TupleType():
            return f"({', '.join([spell_value(*pair) for pair in zip(value, type.parts, strict=True)])})"
        case types.ParametricType() | types.FixedArrayType() | types.ReferenceType() | types.BasePlaceholder():
            return f"[{', '.join([spell_value(element, type.parts[0]) for element in value])}]"
        case types.BasicType() | types.IntegerType() | types.FloatType():
            raise TypeError(f"a `{type}` has no parts")
        case types.FunctionType() | types.TraitType() | types.InternalType():
            raise TypeError(f"the parts of a `{type}` are never known at compile time")
        case _:
            assert_never(type)


def _spell_map(pairs: Any, key_type: Type, value_type: Type) -> str:
    """An empty map has no literal, so it is written as it prints."""
    spelt = [f"{spell_value(key, key_type)}: {spell_value(value, value_type)}" for key, value in pairs]
    return f"[{', '.join(spelt)}]" if spelt else "{}"


def _spell_float(value: float, type: Type) -> str:
    if not math.isfinite(value):
        return str(value)
    # Imported here because few runs need it.
    from decimal import Decimal

    shortest = next(text for digits in range(17) if to_number(float(text := f"{value:.{digits}e}"), type) == value)
    plain = format(Decimal(shortest), "f")
    return plain if "." in plain else plain + ".0"
