"""The outline. Editors ask for it after each key, so each unit's part is remembered, and is sent as plain JSON."""

from typing import NamedTuple

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Unit
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_lsp.ide.outline import Entry, detail_of, name_of, outline_of_unit
from xero_lsp.server.convert.positions import Positions
from xero_lsp.server.convert.symbols import symbol_kind
from xero_lsp.server.handlers import handles
from xero_lsp.server.rpc.decoding import PlainJson
from xero_lsp.server.session.state import Server

_Json = dict[str, object]
_Place = tuple[int, int]


class _Symbol(NamedTuple):
    """An entry of the outline. Its positions are relative to the start of its unit."""

    name: str
    kind: int
    detail: str
    extent: tuple[_Place, _Place]
    selection: tuple[_Place, _Place]
    children: list["_Symbol"]


class _Describer(NamedTuple):
    positions: Positions
    known_kinds: tuple[object, ...]

    def symbols_of(self, unit: Unit) -> list[_Symbol]:
        return self._described(Source("", unit.item.get().text), outline_of_unit(unit))

    def _described(self, text: Source, entries: list[Entry]) -> list[_Symbol]:
        return [
            _Symbol(
                name_of(symbol),
                symbol_kind(symbol, self.known_kinds).value,
                detail_of(symbol),
                self._ends(text, symbol.declaration),
                self._ends(text, symbol.name_syntax),
                self._described(text, children),
            )
            for symbol, children in entries
        ]

    def _ends(self, text: Source, node: nodes.Node) -> tuple[_Place, _Place]:
        return self.positions.line_and_character(text, node.start), self.positions.line_and_character(text, node.end)


@handles(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbols(server: Server, params: lsp.DocumentSymbolParams) -> PlainJson:
    module = server.module_for_whole_document(params.text_document.uri)
    if module is None:
        return PlainJson([])
    describer = _Describer(server.positions, server.client.document_symbol_kinds)
    uri = server.documents.uri_of(module.source.file)
    found: list[_Json] = []
    for unit, start in zip(module.units, module.tree.starts, strict=True):
        if symbols := unit.query(describer, describer.symbols_of, unit).get():
            origin = server.positions.line_and_character(module.source, start)
            found += _tree(symbols, origin) if server.client.nested_outline else _flat(symbols, origin, uri, None)
    return PlainJson(found)


def _tree(symbols: list[_Symbol], origin: _Place) -> list[_Json]:
    found = []
    for name, kind, detail, extent, selection, children in symbols:
        entry: _Json = {"name": name, "kind": kind, "range": _range(extent, origin)}
        entry["selectionRange"] = _range(selection, origin)
        if detail:
            entry["detail"] = detail
        if children:
            entry["children"] = _tree(children, origin)
        found.append(entry)
    return found


def _flat(symbols: list[_Symbol], origin: _Place, uri: str, parent: str | None) -> list[_Json]:
    found = []
    for symbol in symbols:
        location = {"uri": uri, "range": _range(symbol.extent, origin)}
        entry: _Json = {"name": symbol.name, "kind": symbol.kind, "location": location}
        if parent is not None:
            entry["containerName"] = parent
        found += [entry, *_flat(symbol.children, origin, uri, symbol.name)]
    return found


def _range(ends: tuple[_Place, _Place], origin: _Place) -> _Json:
    (start_line, start), (end_line, end) = ends
    line, character = origin
    return {
        "start": {"line": line + start_line, "character": start if start_line else character + start},
        "end": {"line": line + end_line, "character": end if end_line else character + end},
    }
