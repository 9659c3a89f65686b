"""The help for a variant that lacks its enum's name, and for a value that is, or is not, in an `option` or `result`."""

from typing import Final

from xero_core.sema.model import types
from xero_core.sema.model.types import Type
from xero_core.sema.resolve.members import variants_of

_BUILT_IN_VARIANTS: Final = {
    **dict.fromkeys(("some", "Some"), "option::some"),
    **dict.fromkeys(("none", "None"), "option::none"),
    **dict.fromkeys(("ok", "Ok"), "result::ok"),
    "Err": "result::error",
}


def bare_variant_advice(name: str, expected: Type | None) -> str:
    """For a name that was not found, such as `red` or `Some`."""
    path = ""
    if isinstance(expected, types.EnumType):
        namesakes = (one.name for one in variants_of(expected) if one.name.casefold() == name.casefold())
        path = next((f"{expected.symbol.name}::{one}" for one in namesakes), "")
    path = path or _BUILT_IN_VARIANTS.get(name, "")
    return path and f"a variant is written with its enum, as `{path}`"


def unwrapping_advice(found: Type) -> str:
    return (
        "take its value out first, with `?`, `unwrap()`, `unwrap_or(...)` or `match`"
        if types.is_fallible(found)
        else ""
    )


def succeeds_with_nothing(type: Type) -> bool:
    """Whether it is a `result[=(), E=]`."""
    return types.is_result(type) and type.parts[0] is types.tuple_of(())
