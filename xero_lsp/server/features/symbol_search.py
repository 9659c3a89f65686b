from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_core.source import FileId
from xero_core.workspace import UnreadableFile
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, real_path
from xero_lsp.ide.symbol_search import container_of, search_symbols
from xero_lsp.server.convert.symbols import symbol_kind
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.state import Server


@handles(lsp.WORKSPACE_SYMBOL)
def workspace_symbols(server: Server, params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    kinds = server.client.workspace_symbol_kinds
    return [
        lsp.SymbolInformation(
            server.location(symbol.span), symbol.name, symbol_kind(symbol, kinds), container_name=container_of(symbol)
        )
        for symbol in search_symbols(_modules(server), params.query)
    ]


def _modules(server: Server) -> list[Module]:
    """The modules that go with an open file, or with one at the top of a workspace folder, but not below."""
    modules: dict[FileId, Module] = {}
    for file in [*server.documents.files(), *_files_at_roots(server)]:
        if file not in modules and not (isinstance(file, Path) and file.name == PACKAGE_FILE):
            with suppress(UnreadableFile):
                modules |= {module.source.file: module for module in server.workspace.modules_with(file)}
    return list({server.documents.identity_of(file): module for file, module in modules.items()}.values())


def _files_at_roots(server: Server) -> Iterator[Path]:
    for root in server.folders:
        with suppress(OSError):
            files = sorted(real_path(root).iterdir())
            yield from (file for file in files if file.name == PROJECT_FILE or file.suffix == SOURCE_SUFFIX)
