from itertools import compress, count
from operator import ne
from weakref import WeakKeyDictionary

from lsprotocol import types as lsp

from xero_lsp.ide.semantic_tokens import Modifier, TokenType
from xero_lsp.server.convert.token_encoding import TokenEncoder
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.documents import Document
from xero_lsp.server.session.state import Server

_MODIFIER_NAMES = {
    Modifier.DECLARATION: "declaration",
    Modifier.READONLY: "readonly",
    Modifier.MODIFICATION: "modification",
    Modifier.DEFAULT_LIBRARY: "defaultLibrary",
    Modifier.STATIC: "static",
}
_LEGEND = lsp.SemanticTokensLegend([type.value for type in TokenType], [_MODIFIER_NAMES[one] for one in Modifier])
_NUMBERS_PER_TOKEN = 5

_result_ids = count(1)
_last_sent: WeakKeyDictionary[Document, tuple[str, list[int]]] = WeakKeyDictionary()


@handles(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _LEGEND)
def full(server: Server, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    result_id, data = _new_result(server, params.text_document.uri)
    return lsp.SemanticTokens(data, result_id)


@handles(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA, _LEGEND)
def delta(server: Server, params: lsp.SemanticTokensDeltaParams) -> lsp.SemanticTokens | lsp.SemanticTokensDelta:
    document = server.documents.find(params.text_document.uri)
    last = _last_sent.get(document) if document else None
    result_id, data = _new_result(server, params.text_document.uri)
    if last is None or last[0] != params.previous_result_id:
        return lsp.SemanticTokens(data, result_id)
    return lsp.SemanticTokensDelta(_edits(last[1], data), result_id)


@handles(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, _LEGEND)
def in_range(server: Server, params: lsp.SemanticTokensRangeParams) -> lsp.SemanticTokens:
    module = server.module(params.text_document.uri)
    if module is None:
        return lsp.SemanticTokens([])
    _, start, end = server.positions.span(module.source, params.range)
    return lsp.SemanticTokens(_encoder(server).between(module, start, end))


def _encoder(server: Server) -> TokenEncoder:
    return TokenEncoder(server.positions, with_lexical=not server.client.has_own_colours)


def _new_result(server: Server, uri: str) -> tuple[str, list[int]]:
    module = server.module_for_whole_document(uri)
    result = str(next(_result_ids)), _encoder(server).whole(module) if module else []
    if document := server.documents.find(uri):
        _last_sent[document] = result
    return result


def _edits(old: list[int], new: list[int]) -> list[lsp.SemanticTokensEdit]:
    if old == new:
        return []
    start = _common_start(old, new)
    kept_at_end = _common_start(old[start:][::-1], new[start:][::-1])
    return [lsp.SemanticTokensEdit(start, len(old) - start - kept_at_end, new[start : len(new) - kept_at_end])]


def _common_start(first: list[int], second: list[int]) -> int:
    """How many numbers, in whole tokens, both start with."""
    same = next(compress(count(), map(ne, first, second)), min(len(first), len(second)))
    return same - same % _NUMBERS_PER_TOKEN
