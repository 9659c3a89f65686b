from heapq import nlargest

from lsprotocol import types as lsp

from xero_lsp.ide.folding_ranges import FoldKind, folds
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
