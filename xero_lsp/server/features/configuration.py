"""Following changes to the user's settings."""

from lsprotocol import types as lsp

from xero_lsp.server.handlers import handles
from xero_lsp.server.settings import SECTION
from xero_lsp.server.state import Server

REGISTRATION = lsp.Registration("configuration", lsp.WORKSPACE_DID_CHANGE_CONFIGURATION, {"section": SECTION})


@handles(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
def did_change_configuration(server: Server, params: lsp.DidChangeConfigurationParams) -> None:
    if params.settings:
        _apply(server, params.settings)
    elif server.client.gives_configuration:
        server.in_background(fetch(server))


async def fetch(server: Server) -> None:
    request = lsp.ConfigurationParams([lsp.ConfigurationItem(section=SECTION)])
    match await server.connection.workspace_configuration_async(request):
        case [values]:
            _apply(server, values)


def _apply(server: Server, values: object) -> None:
    settings = server.initial_settings.overridden_by(values)
    if settings == server.settings:
        return
    server.settings = settings
    server.diagnostics.mark_stale()
    server.diagnostics.publish()
