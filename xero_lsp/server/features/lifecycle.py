"""Starting up, and following the workspace folders.

pygls answers `initialize` and `shutdown`, and `connection.py` keeps their order.
"""

import asyncio
import gc

from lsprotocol import types as lsp

from xero_core.source import Source
from xero_core.workspace.project_search import SearchResult
from xero_lsp.server.convert.positions import Positions
from xero_lsp.server.features import configuration, watching
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.client import Client
from xero_lsp.server.session.settings import Settings
from xero_lsp.server.session.state import Server

_SECONDS_BEFORE_WORKERS = 0.1
_SECONDS_BEFORE_SEARCH = 1.0
"""The workers' start and the search for projects wait, so that they do not slow the first document's check."""
_STEPS_BETWEEN_MESSAGES = 20


@handles(lsp.INITIALIZE)
def initialize(server: Server, params: lsp.InitializeParams) -> None:
    server.client = Client(params.capabilities, params.client_info.name if params.client_info else "")
    server.positions = Positions(server.client.position_encoding)
    server.settings = server.initial_settings = Settings().overridden_by(params.initialization_options)
    server.folders.start_with(params)
    _search_folders(server)
    server.end_with_process(params.process_id)
    server.in_background(watching.poll(server))
    asyncio.get_running_loop().call_later(_SECONDS_BEFORE_WORKERS, server.workers.warm_up)
    _load_builtins(server)
    gc.freeze()


@handles(lsp.INITIALIZED)
def initialized(server: Server, _: lsp.InitializedParams) -> None:
    registrations = []
    if server.client.watches_files:
        registrations.append(watching.REGISTRATION)
    if server.client.registers_configuration:
        registrations.append(configuration.REGISTRATION)
    if registrations:
        server.connection.client_register_capability(lsp.RegistrationParams(registrations))
    if server.client.gives_configuration:
        server.in_background(configuration.fetch(server))


@handles(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def did_change_workspace_folders(server: Server, params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    server.folders.change(params.event)
    _search_folders(server)
    server.documents.forget_names()
    server.diagnostics.mark_stale()


def _search_folders(server: Server) -> None:
    """Start the search for projects, between messages. A request that needs them sooner finishes it itself."""

    async def search() -> None:
        await asyncio.sleep(_SECONDS_BEFORE_SEARCH)
        for count, _ in enumerate(server.workspace.search.steps(SearchResult())):
            if count % _STEPS_BETWEEN_MESSAGES == 0:
                await asyncio.sleep(0)

    server.workspace.search.set_folders(server.folders)
    server.in_background(search())


def _load_builtins(server: Server) -> None:
    """Load the built-ins by checking an empty buffer, so that the first real check does not wait for them."""
    source = Source("xero:empty", "")
    server.workspace.open(source)
    server.workspace.check(source.file)
    server.workspace.close(source.file)
