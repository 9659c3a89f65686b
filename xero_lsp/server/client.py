"""What the client can do. Only this file reads its capabilities; a client that declares none gets the plainest form."""

from lsprotocol import types as lsp
from pygls.capabilities import ServerCapabilitiesBuilder, get_capability  # type: ignore[attr-defined]


class Client:
    def __init__(self, capabilities: lsp.ClientCapabilities) -> None:
        def has(path: str) -> bool:
            return bool(get_capability(capabilities, path))

        def listed(path: str) -> tuple[object, ...]:
            return tuple(get_capability(capabilities, path) or ())

        self.position_encoding = ServerCapabilitiesBuilder.choose_position_encoding(capabilities)
        self.watches_files = has("workspace.did_change_watched_files.dynamic_registration")
        self.gives_configuration = has("workspace.configuration")
        self.registers_configuration = has("workspace.did_change_configuration.dynamic_registration")
        self.related_information = has("text_document.publish_diagnostics.related_information")
        self.diagnostic_tags = listed("text_document.publish_diagnostics.tag_support.value_set")
        self.hover_format = _preferred_markup(listed("text_document.hover.content_format"))
        self.refreshes_code_lenses = has("workspace.code_lens.refresh_support")
        experimental = capabilities.experimental
        self.live_runs = isinstance(experimental, dict) and experimental.get("xeroLiveRun") is True


def _preferred_markup(formats: tuple[object, ...]) -> lsp.MarkupKind:
    return next((format for format in formats if isinstance(format, lsp.MarkupKind)), lsp.MarkupKind.PlainText)
