"""Which types are keys, and the words for the part that keeps a type from being a key or from having `==`."""

from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.sema.model import types
from xero_core.sema.model.types import BOOL, CHAR, STRING, EnumType, StructType, Type
from xero_core.sema.resolve import members
from xero_core.sema.resolve.findings import BoundViolation

_METHODS_THAT_NO_KEY_HAS: Final = ("@eq", "@copy", "@release")
_KEYS: Final = "a key is an integer, `bool`, `char` or `string`, or a tuple, struct, enum or array of keys"


def key_violation(key: Type, table: types.Constructor) -> BoundViolation | None:
    """What is wrong with `key` as the key of a map or a set."""
    if _is_simple_key(key) or not _PARTS_THAT_ARE_NO_KEYS.finds(key):
        return None
    for inner, owner in members.innermost_types(key, _is_key_if_its_parts_are):
        if _is_simple_key(inner):
            continue
        message = f"`{key}` cannot be the key of a {table}"
        holding = "" if inner is key else _holding(inner, owner)
        if method := _own_method(inner):
            reason = f"{holding}, which" if holding else "it"
            advice = (
                f"a {table} compares, copies and releases its keys itself; use a plain part, such as an id, as the key"
            )
            return BoundViolation(Code.TYPE_MISMATCH, f"{message}: {reason} has its own `{method}`", advice)
        return BoundViolation(Code.TYPE_MISMATCH, f"{message}: {holding}" if holding else message, _KEYS)
    return None


def why_no_equality(type: Type) -> str:
    """Which part keeps a type that is compared by parts from having `==`. It is empty for any other type."""
    for inner, owner in members.innermost_types(type, members.is_compared_by_parts):
        if inner is not type and not members.is_compared_whole(inner):
            reason = f"{_holding(inner, owner)}, which has no `==`"
            return f"{reason}; give `{owner.symbol.name}` an `@eq`" if isinstance(owner, StructType) else reason
    return ""


def _is_key_if_its_parts_are(type: Type) -> bool:
    return members.is_compared_by_parts(type) and not _own_method(type)


def _is_simple_key(type: Type) -> bool:
    return isinstance(type, (types.IntegerType, types.BasePlaceholder)) or type in (BOOL, CHAR, STRING)


_PARTS_THAT_ARE_NO_KEYS: Final = members.search_inside(_is_key_if_its_parts_are, lambda type: not _is_simple_key(type))


def _own_method(type: Type) -> str | None:
    names = _METHODS_THAT_NO_KEY_HAS if isinstance(type, StructType) else ()
    return next((name for name in names if members.own_methods(type, name)), None)


def _holding(inner: Type, owner: Type | None) -> str:
    """Says where a type holds `inner`. `owner` is the nearest of the user's types around that."""
    named: list[tuple[str, tuple[Type, ...]]] = []
    if isinstance(owner, StructType):
        named = [(f"the field `{one.name}`", (members.field_type(one, owner),)) for one in members.fields_of(owner)]
    elif isinstance(owner, EnumType):
        named = [(f"the variant `{one.name}`", members.payload_types(one, owner)) for one in members.variants_of(owner)]
    for name, parts in named:
        if any(types.contains(part, lambda one: one is inner) for part in parts):
            return f"{name} of `{owner}` holds `{inner}`"
    return f"it holds `{inner}`"
