"""Hover, completion and the quick fix that concern project and package files, as LSP has them."""

from __future__ import annotations

from lsprotocol import types as lsp

from xero_core.diagnostics.codes import Code
from xero_core.sema.model.modules import Module
from xero_core.sema.reports import module_diagnostics
from xero_core.source import Source
from xero_lsp.ide.shared.find.diagnostics import diagnostics_near
from xero_lsp.server.convert.markup import markup
from xero_lsp.server.session.documents import is_manifest
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.workspace_edits import workspace_edit


def open_manifest(server: Server, uri: str) -> Source | None:
    document = server.documents.find(uri)
    return document.source if document and is_manifest(document.file) else None


def manifest_hover(server: Server, source: Source, position: lsp.Position) -> lsp.Hover | None:
    from xero_lsp.ide.manifests.explanations import explanation_at

    found = explanation_at(source, server.positions.offset(source, position))
    return found and lsp.Hover(markup(server.client.hover_format, "", found[1]), server.positions.range(found[0]))


def manifest_completion(server: Server, source: Source, position: lsp.Position) -> lsp.CompletionList | None:
    from xero_lsp.ide.manifests.offers import offers_at

    found = offers_at(source, server.positions.offset(source, position))
    if found is None:
        return None
    word, offers = found
    items = []
    for rank, offer in enumerate(offers):
        is_snippet = server.client.completion_snippets and bool(offer.template)
        meaning = markup(server.client.completion_format, "", offer.meaning)
        item = lsp.CompletionItem(
            offer.label,
            kind=lsp.CompletionItemKind.Property if offer.is_key else lsp.CompletionItemKind.Value,
            documentation=(meaning.value or None) if meaning.kind is lsp.MarkupKind.PlainText else meaning,
            sort_text=f"{rank:03}",
            insert_text_format=lsp.InsertTextFormat.Snippet if is_snippet else None,
            text_edit=lsp.TextEdit(server.positions.range(word), offer.template if is_snippet else offer.text),
        )
        items.append(item)
    return lsp.CompletionList(False, items)


def listing_actions(server: Server, module: Module, start: int, end: int) -> list[lsp.CodeAction]:
    """The fixes that list a file in the project. Only the workspace's diagnostics know of such files."""
    from xero_lsp.ide.manifests.listing import listing_fix

    source = module.source
    plain = module_diagnostics(module, advise=range(0))
    if not diagnostics_near([one for one in plain if one.code is Code.UNDEFINED_NAME], start, end):
        return []
    found = server.workspace.check(source.file, server.settings.portable).get(source.file, [])
    unknown = diagnostics_near([one for one in found if one.code is Code.UNDEFINED_NAME], start, end)
    actions = {
        fix[0]: lsp.CodeAction(
            fix[0],
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[server.diagnostics.to_lsp(diagnostic)],
            is_preferred=True if server.client.marks_preferred_actions else None,
            edit=workspace_edit(server, fix[1]),
        )
        for diagnostic in reversed(unknown)
        if (fix := listing_fix(module, diagnostic))
    }
    return list(actions.values())
