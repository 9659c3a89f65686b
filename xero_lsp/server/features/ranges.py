"""Folding ranges and selection ranges, which need only the syntax tree."""

from heapq import nlargest

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_lsp.ide.folding_ranges import FoldKind, folds
from xero_lsp.ide.selection import selections_at
from xero_lsp.server.handlers import handles
from xero_lsp.server.rpc.decoding import PlainJson
from xero_lsp.server.session.state import Server

_KINDS = {FoldKind.CODE: {}, FoldKind.COMMENT: {"kind": "comment"}, FoldKind.USES: {"kind": "imports"}}


@handles(lsp.TEXT_DOCUMENT_FOLDING_RANGE)
def folding_ranges(server: Server, params: lsp.FoldingRangeParams) -> PlainJson:
    module = server.module_for_whole_document(params.text_document.uri)
    found = folds(module) if module else []
    limit = server.client.most_folds
    if limit and len(found) > limit:
        found = sorted(nlargest(limit, found, key=lambda fold: fold.last_line - fold.first_line))
    return PlainJson([{"startLine": first, "endLine": last, **_KINDS[kind]} for first, last, kind in found])


@handles(lsp.TEXT_DOCUMENT_SELECTION_RANGE)
def selection_ranges(server: Server, params: lsp.SelectionRangeParams) -> list[lsp.SelectionRange] | None:
    module = server.module(params.text_document.uri)
    return [_chain(server, module, position) for position in params.positions] if module else None


def _chain(server: Server, module: Module, position: lsp.Position) -> lsp.SelectionRange:
    *inner, whole = selections_at(module, server.positions.offset(module.source, position))
    chain = lsp.SelectionRange(server.positions.range(whole))
    for span in reversed(inner):
        chain = lsp.SelectionRange(server.positions.range(span), chain)
    return chain
