"""Symbols as the client shows them in outlines, searches and hierarchies."""

from lsprotocol import types as lsp

from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.model.modules import Module
from xero_core.source import Span
from xero_lsp.ide.outline import Kind, kind_of

_KINDS = {
    Kind.MODULE: lsp.SymbolKind.Module,
    Kind.STRUCT: lsp.SymbolKind.Struct,
    Kind.ENUM: lsp.SymbolKind.Enum,
    Kind.TRAIT: lsp.SymbolKind.Interface,
    Kind.TYPE_ALIAS: lsp.SymbolKind.TypeParameter,
    Kind.MACRO: lsp.SymbolKind.Function,
    Kind.FIELD: lsp.SymbolKind.Field,
    Kind.VARIANT: lsp.SymbolKind.EnumMember,
    Kind.FUNCTION: lsp.SymbolKind.Function,
    Kind.METHOD: lsp.SymbolKind.Method,
    Kind.OPERATOR: lsp.SymbolKind.Operator,
    Kind.CONSTANT: lsp.SymbolKind.Constant,
    Kind.VARIABLE: lsp.SymbolKind.Variable,
}
# A client that lists no kinds knows only those of the protocol's first version.
_OLDER_KINDS = {
    lsp.SymbolKind.Struct: lsp.SymbolKind.Class,
    lsp.SymbolKind.EnumMember: lsp.SymbolKind.Constant,
    lsp.SymbolKind.TypeParameter: lsp.SymbolKind.Class,
    lsp.SymbolKind.Operator: lsp.SymbolKind.Method,
}


def symbol_kind(symbol: Symbol, known: tuple[object, ...]) -> lsp.SymbolKind:
    kind = _KINDS[kind_of(symbol)]
    return kind if kind in known else _OLDER_KINDS.get(kind, kind)


def extent_of(symbol: Symbol) -> Span:
    """The span of the symbol's whole declaration."""
    if isinstance(symbol, Module):
        return Span(symbol.source, 0, len(symbol.source.text))
    return symbol.unit.span_of(symbol.declaration)
