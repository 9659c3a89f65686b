"""A candidate as the user sees it, and the text that choosing it writes."""

from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.model.symbols import (
    Constant,
    Field,
    Function,
    Global,
    Local,
    LocalKind,
    Macro,
    TypeAlias,
    TypeParameter,
    TypeSymbol,
    Variant,
)
from xero_core.syntax import nodes
from xero_core.syntax.tokens import CLOSERS, END
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.slots import SlotKind
from xero_lsp.ide.shared.edit.imports import Insertion, import_insertion
from xero_lsp.ide.shared.show.descriptions import declaration_of, documentation_of
from xero_lsp.ide.shared.show.headings import function_heading


class ItemKind(Enum):
    VARIABLE = auto()
    CONSTANT = auto()
    FUNCTION = auto()
    METHOD = auto()
    FIELD = auto()
    VARIANT = auto()
    STRUCT = auto()
    ENUM = auto()
    TRAIT = auto()
    TYPE = auto()
    ARGUMENT_NAME = auto()
    MODULE = auto()
    KEYWORD = auto()
    SNIPPET = auto()


class Item(NamedTuple):
    label: str
    kind: ItemKind
    text: str
    template: str
    """What a client with snippets inserts, in LSP's snippet syntax; empty if `text` is all."""
    declarations: list[str]
    """The symbol as code, once for each overload, the best first."""
    documentation: str
    origin: str
    """The path that `use` brings in."""
    use: Insertion | None


def item_for(request: Request, candidate: Candidate) -> Item:
    symbol = candidate.overloads[0].function if candidate.overloads else candidate.symbol
    declarations = [str(function_heading(overload, candidate.is_after_dot)) for overload in candidate.overloads]
    if not declarations and (symbol or candidate.declaration):
        declarations = [declaration_of(symbol, owner=candidate.owner) if symbol else candidate.declaration]
    template = _with_brackets(request, candidate)
    template = template and candidate.qualifier + template
    return Item(
        candidate.label,
        _kind(candidate),
        candidate.qualifier + _text(request, candidate),
        candidate.template if candidate.template and _has_room(request) else template,
        declarations,
        documentation_of(symbol) if symbol else "",
        "::".join(candidate.needs_use),
        import_insertion(request.module, candidate.needs_use) if candidate.needs_use else None,
    )


def told_apart(items: list[Item]) -> list[Item]:
    """The items, with ` =` added to the label of each argument name that a value shares."""
    values = {item.label for item in items if item.kind is not ItemKind.ARGUMENT_NAME}
    return [
        item._replace(label=f"{item.label} =") if item.kind is ItemKind.ARGUMENT_NAME and item.label in values else item
        for item in items
    ]


def _with_brackets(request: Request, candidate: Candidate) -> str:
    """A snippet of the label with brackets for its arguments. Empty if it takes none, or has them already."""
    match candidate.symbol:
        case Macro(syntax=syntax) if _lacks(request, "!"):
            return candidate.label + ("!($0)" if syntax.parameters else "!()")
        case Variant(syntax=syntax) if syntax.payloads and _lacks(request, "("):
            return f"{candidate.label}($0)"
        # In a value or a pattern, type arguments are mostly inferred.
        case TypeSymbol(syntax=declared) | TypeAlias(syntax=declared) if request.slot.kind is SlotKind.TYPE:
            return f"{candidate.label}[=$0=]" if declared.type_parameters and _lacks(request, "[=", "[") else ""
    is_value = request.expectation.wants_function and request.slot.kind is SlotKind.VALUE
    if not candidate.overloads or is_value or not _lacks(request, "(", "[="):
        return ""
    has_parameters = any(one.parameters[candidate.is_after_dot :] or one.variadic for one in candidate.overloads)
    return candidate.label + ("($0)" if has_parameters else "()")


def _text(request: Request, candidate: Candidate) -> str:
    slot, symbol = request.slot, candidate.symbol
    is_named = slot.kind is SlotKind.FIELD or candidate.distance is Distance.ARGUMENT_NAME
    if is_named and request.point.following.kind != "=":
        return f"{candidate.label} = "
    if isinstance(symbol, Macro) and _lacks(request, "!"):
        return f"{candidate.label}!"
    is_variable = isinstance(symbol, Global) or (isinstance(symbol, Local) and symbol.kind is not LocalKind.CONSTANT)
    is_argument = slot.kind is SlotKind.VALUE and not slot.qualifier and _owner_is_call(request)
    if is_variable and is_argument and candidate.type and request.expectation.needs_ampersand(candidate.type):
        return f"&{candidate.label}"
    return candidate.label


def _owner_is_call(request: Request) -> bool:
    return any(isinstance(owner, nodes.Call | nodes.NamedArgument) for owner in request.slot.around[-1:])


def _lacks(request: Request, *openers: str) -> bool:
    """Whether the word is to be followed by one of `openers`, and is not yet."""
    point = request.point
    has_one = point.following.kind in openers and point.is_one_line(point.word.end, point.following.start)
    return not has_one and request.slot.kind is not SlotKind.USE


def _has_room(request: Request) -> bool:
    """Whether the rest of the construct is yet to be written."""
    point = request.point
    following = point.following
    return following.kind in (*CLOSERS, END) or not point.is_one_line(point.word.end, following.start)


def _kind(candidate: Candidate) -> ItemKind:
    match candidate.symbol:
        case Function(owner=owner):
            return ItemKind.METHOD if owner or candidate.is_after_dot else ItemKind.FUNCTION
        case Constant() | Local(kind=LocalKind.CONSTANT):
            return ItemKind.CONSTANT
        case Local() | Global():
            return ItemKind.VARIABLE
        case Field():
            return ItemKind.FIELD
        case Variant():
            return ItemKind.VARIANT
        case TypeSymbol(syntax=syntax):
            return ItemKind.TRAIT if syntax.is_trait else ItemKind.ENUM if syntax.is_enum else ItemKind.STRUCT
        case TypeAlias() | TypeParameter():
            return ItemKind.TYPE
        case Macro():
            return ItemKind.FUNCTION
    if candidate.distance is Distance.ARGUMENT_NAME:
        return ItemKind.ARGUMENT_NAME
    if candidate.owner is not None:
        return ItemKind.FIELD
    if candidate.is_module:
        return ItemKind.MODULE
    return ItemKind.SNIPPET if candidate.distance is Distance.SNIPPET else ItemKind.KEYWORD
