from heapq import nlargest

from lsprotocol import types as lsp

from xero_lsp.ide.folding import FoldKind, folds
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server

_KINDS = {FoldKind.COMMENT: lsp.FoldingRangeKind.Comment, FoldKind.USES: lsp.FoldingRangeKind.Imports}


@handles(lsp.TEXT_DOCUMENT_FOLDING_RANGE)
def folding_ranges(server: Server, params: lsp.FoldingRangeParams) -> list[lsp.FoldingRange]:
    module = server.module(params.text_document.uri)
    found = folds(module) if module else []
    limit = server.client.most_folds
    if limit and len(found) > limit:
        found = sorted(nlargest(limit, found, key=lambda fold: fold.last_line - fold.first_line))
    return [lsp.FoldingRange(first, last, kind=_KINDS.get(kind)) for first, last, kind in found]
