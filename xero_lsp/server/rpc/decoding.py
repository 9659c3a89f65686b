"""JSON to lsprotocol's classes: strict about types, and tolerant of what a newer or a careless client may send."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

from cattrs import Converter, transform_error
from lsprotocol import types as lsp
from lsprotocol.validators import UINTEGER_MAX_VALUE
from pygls.capabilities import ServerCapabilitiesBuilder, get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcInvalidParams
from pygls.protocol import default_converter

_Decoded = TypeVar("_Decoded")


@dataclass(frozen=True)
class PlainJson:
    """A result that is sent as it is. Thousands of lsprotocol's objects take ten times as long to build and convert."""

    value: object


def make_converter() -> Converter:
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]

    def content_change(value: dict[str, Any], _: object) -> object:
        if value.get("range") is None:
            return converter.structure(value, lsp.TextDocumentContentChangeWholeDocument)
        return converter.structure(value, lsp.TextDocumentContentChangePartial)

    converter.register_structure_hook(
        lsp.TextDocumentContentChangePartial | lsp.TextDocumentContentChangeWholeDocument, content_change
    )
    converter.register_structure_hook(lsp.Range, _clamped_range)
    converter.register_structure_hook(str, _string)
    converter.register_structure_hook(int | str, _number_or_string)
    converter.register_unstructure_hook(PlainJson, lambda plain: plain.value)
    for kind in lsp.ALL_TYPES_MAP.values():
        if isinstance(kind, type) and issubclass(kind, Enum):
            converter.register_structure_hook(kind, _open_enum)
            if issubclass(kind, str):
                # lsprotocol's own hook for these would pass a number or a null on.
                converter.register_structure_hook(kind | str, _string)
    return converter


def decode(converter: Converter, value: object, kind: type[_Decoded]) -> _Decoded:
    """The JSON `value` as a `kind`. Raises `JsonRpcInvalidParams`, which says where it is wrong."""
    try:
        return converter.structure(value, kind)
    except Exception as error:
        raise JsonRpcInvalidParams(f"invalid parameters: {'; '.join(transform_error(error))}") from error


def capability_at(capabilities: lsp.ClientCapabilities, path: str) -> Any:
    """What the client declares at a path such as `workspace.configuration`, or None."""
    return get_capability(capabilities, path)


def position_encoding_for(capabilities: lsp.ClientCapabilities) -> str:
    """The encoding of positions that the answer to `initialize` announces to this client."""
    return ServerCapabilitiesBuilder.choose_position_encoding(capabilities)


def _string(value: object, _: object) -> str:
    """Accept only a string. Left to itself, cattrs would take null for the string "None"."""
    if not isinstance(value, str):
        raise TypeError
    return value


def _number_or_string(value: object, _: object) -> int | str:
    """An id, a token or an enum's value. lsprotocol would pass a list on, which cannot be a key."""
    if not isinstance(value, int | str):
        raise TypeError
    return value


def _open_enum(value: object, enum: type[Enum]) -> object:
    """The enum's member. A value from a later version of LSP stays as it came, and equals no member."""
    with suppress(ValueError):
        return enum(_number_or_string(value, enum))
    return value


def _clamped_range(value: dict[str, Any], _: object) -> lsp.Range:
    """The range, clamped. Clients say "to the end" with huge numbers, and refusing an edit would corrupt our text."""
    start, end = (
        lsp.Position(*(max(0, min(int(position[key]), UINTEGER_MAX_VALUE)) for key in ("line", "character")))
        for position in (value["start"], value["end"])
    )
    return lsp.Range(start, end)
