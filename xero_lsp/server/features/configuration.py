"""Following changes to the user's settings."""

from weakref import WeakKeyDictionary

from lsprotocol import types as lsp

from xero_lsp.server.handlers import handles
from xero_lsp.server.session.settings import SECTION, Settings, concerns_xero
from xero_lsp.server.session.state import Server

REGISTRATION = lsp.Registration("configuration", lsp.WORKSPACE_DID_CHANGE_CONFIGURATION, {"section": SECTION})

_latest_fetch: WeakKeyDictionary[Server, object] = WeakKeyDictionary()


@handles(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
def did_change_configuration(server: Server, params: lsp.DidChangeConfigurationParams) -> None:
    """Apply new settings. A client that can be asked may push only some of them, or none, so it is then asked."""
    if server.client.gives_configuration:
        _apply(server, server.settings.overridden_by(params.settings))
        server.in_background(fetch(server, pushed=params.settings))
    elif concerns_xero(params.settings):
        _apply(server, server.initial_settings.overridden_by(params.settings))


async def fetch(server: Server, pushed: object = None) -> None:
    """Ask the client for the settings. Answers may come in any order, so only that to the latest request counts."""
    request = _latest_fetch[server] = lsp.ConfigurationParams([lsp.ConfigurationItem(section=SECTION)])
    match await server.connection.workspace_configuration_async(request):
        case [values] if _latest_fetch[server] is request:
            _apply(server, server.initial_settings.overridden_by(pushed).overridden_by(values))


def _apply(server: Server, settings: Settings) -> None:
    if settings == server.settings:
        return
    server.settings = settings
    server.diagnostics.mark_stale()
    server.diagnostics.publish()
