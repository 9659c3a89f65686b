"""A candidate as the user sees it, and the text that choosing it writes."""

from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.symbols import Constant, Field, Function, Global, Local, LocalKind, TypeSymbol, Variant
from xero_core.syntax import nodes
from xero_core.syntax.tokens import CLOSERS, END
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.slots import SlotKind
from xero_lsp.ide.descriptions import declaration_of, documentation_of
from xero_lsp.ide.imports import Insertion, use_insertion


class ItemKind(Enum):
    VARIABLE = auto()
    CONSTANT = auto()
    FUNCTION = auto()
    METHOD = auto()
    FIELD = auto()
    VARIANT = auto()
    STRUCT = auto()
    ENUM = auto()
    MODULE = auto()
    KEYWORD = auto()
    SNIPPET = auto()


class Item(NamedTuple):
    label: str
    kind: ItemKind
    text: str
    template: str
    """In LSP's snippet syntax, for a client that has it; empty if `text` is all."""
    declarations: list[str]
    """One for each overload, the best first."""
    documentation: str
    origin: str
    """The path that `use` brings in."""
    use: Insertion | None


def item_for(request: Request, candidate: Candidate) -> Item:
    symbol = candidate.overloads[0].function if candidate.overloads else candidate.symbol
    declarations = [*map(str, candidate.overloads)] or ([declaration_of(symbol)] if symbol else [])
    is_called = bool(candidate.overloads) and _is_called(request)
    has_parameters = any(overload.parameters or overload.variadic for overload in candidate.overloads)
    template = candidate.label + ("($0)" if has_parameters else "()") if is_called else ""
    return Item(
        candidate.label,
        _kind(candidate),
        _text(request, candidate),
        candidate.template if candidate.template and _has_room(request) else template,
        declarations,
        documentation_of(symbol) if symbol else "",
        "::".join(candidate.needs_use),
        use_insertion(request.module, candidate.needs_use) if candidate.needs_use else None,
    )


def _text(request: Request, candidate: Candidate) -> str:
    slot, symbol = request.slot, candidate.symbol
    if slot.kind is SlotKind.FIELD and request.point.following.kind != "=":
        return f"{candidate.label} = "
    is_variable = isinstance(symbol, Global) or (isinstance(symbol, Local) and symbol.kind is not LocalKind.CONSTANT)
    is_argument = slot.kind is SlotKind.VALUE and not slot.qualifier and _owner_is_call(request)
    if is_variable and is_argument and candidate.type and request.expectation.needs_ampersand(candidate.type):
        return f"&{candidate.label}"
    return candidate.label


def _owner_is_call(request: Request) -> bool:
    return any(isinstance(owner, nodes.Call) for owner in request.slot.around[-1:])


def _is_called(request: Request) -> bool:
    """Whether to write the parentheses of a call."""
    if request.slot.kind is SlotKind.USE or (
        request.expectation.wants_function and request.slot.kind is SlotKind.VALUE
    ):
        return False
    point = request.point
    return point.following.kind != "(" or not point.is_one_line(point.word.end, point.following.start)


def _has_room(request: Request) -> bool:
    """Whether the rest of the construct is yet to be written."""
    point = request.point
    following = point.following
    return following.kind in (*CLOSERS, END) or not point.is_one_line(point.word.end, following.start)


def _kind(candidate: Candidate) -> ItemKind:
    match candidate.symbol:
        case Function(owner=owner):
            return ItemKind.METHOD if owner else ItemKind.FUNCTION
        case Constant() | Local(kind=LocalKind.CONSTANT):
            return ItemKind.CONSTANT
        case Local() | Global():
            return ItemKind.VARIABLE
        case Field():
            return ItemKind.FIELD
        case Variant():
            return ItemKind.VARIANT
        case TypeSymbol(syntax=syntax):
            return ItemKind.ENUM if syntax.is_enum else ItemKind.STRUCT
    if candidate.is_module:
        return ItemKind.MODULE
    return ItemKind.SNIPPET if candidate.distance is Distance.SNIPPET else ItemKind.KEYWORD
