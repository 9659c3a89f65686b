"""The completions at a place in a module, as LSP has them."""

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_core.source import Span
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.completion.items import Item, ItemKind
from xero_lsp.server.convert.markup import markup
from xero_lsp.server.session.state import Server

_Kind = lsp.CompletionItemKind
# Each kind in LSP, with a substitute among the kinds that every client knows.
_KINDS = {
    ItemKind.VARIABLE: (_Kind.Variable, _Kind.Variable),
    ItemKind.CONSTANT: (_Kind.Constant, _Kind.Variable),
    ItemKind.FUNCTION: (_Kind.Function, _Kind.Function),
    ItemKind.METHOD: (_Kind.Method, _Kind.Method),
    ItemKind.FIELD: (_Kind.Field, _Kind.Field),
    ItemKind.VARIANT: (_Kind.EnumMember, _Kind.Value),
    ItemKind.STRUCT: (_Kind.Struct, _Kind.Class),
    ItemKind.ENUM: (_Kind.Enum, _Kind.Enum),
    ItemKind.TRAIT: (_Kind.Interface, _Kind.Interface),
    ItemKind.TYPE: (_Kind.TypeParameter, _Kind.Class),
    ItemKind.ARGUMENT_NAME: (_Kind.Property, _Kind.Property),
    ItemKind.MODULE: (_Kind.Module, _Kind.Module),
    ItemKind.KEYWORD: (_Kind.Keyword, _Kind.Keyword),
    ItemKind.SNIPPET: (_Kind.Snippet, _Kind.Snippet),
}


def completion_list(server: Server, module: Module, offset: int) -> lsp.CompletionList | None:
    found = completions_at(module, offset, server.wants_portable(module))
    if found is None:
        return None
    writer = _ItemWriter(server, found.word, offset)
    items = [item for item in found.items if server.client.completion_snippets or item.kind is not ItemKind.SNIPPET]
    return lsp.CompletionList(found.is_partial, [writer.write(item, rank) for rank, item in enumerate(items)])


class _ItemWriter:
    def __init__(self, server: Server, word: Span, offset: int) -> None:
        self._client = server.client
        self._can_replace = offset < word.end and server.client.completion_replaces
        self._positions = server.positions
        self._word = word
        self._typed_range = server.positions.range(word._replace(end=offset))

    def write(self, item: Item, rank: int) -> lsp.CompletionItem:
        is_snippet = self._client.completion_snippets and bool(item.template)
        text = item.template if is_snippet else item.text
        other_edits = None
        if item.use and item.use.offset == self._word.start:
            text = item.use.text + text  # LSP forbids two edits at one place.
        elif item.use:
            place = Span(self._word.source, item.use.offset, item.use.offset)
            other_edits = [lsp.TextEdit(self._positions.range(place), item.use.text)]
        kind, stand_in = _KINDS[item.kind]
        return lsp.CompletionItem(
            label=item.label,
            label_details=self._label_details(item),
            kind=kind if self._client.any_completion_kind else stand_in,
            detail=_detail(item),
            documentation=self._documentation(item),
            sort_text=f"{rank:03}",
            filter_text=None if text.startswith(item.label) else item.label,
            insert_text_format=lsp.InsertTextFormat.Snippet if is_snippet else None,
            text_edit=self._edit(text),
            additional_text_edits=other_edits,
        )

    def _edit(self, text: str) -> lsp.TextEdit | lsp.InsertReplaceEdit:
        if self._can_replace:
            return lsp.InsertReplaceEdit(text, self._typed_range, self._positions.range(self._word))
        return lsp.TextEdit(self._typed_range, text)

    def _label_details(self, item: Item) -> lsp.CompletionItemLabelDetails | None:
        if not self._client.completion_label_details or not item.origin:
            return None
        return lsp.CompletionItemLabelDetails(description=f"use {item.origin}")

    def _documentation(self, item: Item) -> lsp.MarkupContent | str | None:
        overloads = "\n".join(item.declarations[1:])
        if not overloads and not item.documentation:
            return None
        content = markup(self._client.completion_format, overloads, item.documentation)
        return content.value if content.kind is lsp.MarkupKind.PlainText else content


def _detail(item: Item) -> str | None:
    if not item.declarations:
        return None
    headline = item.declarations[0].partition("\n")[0].removesuffix(" {")
    return f"{headline} (use {item.origin})" if item.origin else headline
