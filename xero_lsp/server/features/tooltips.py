"""Hover and signature help."""

from lsprotocol import types as lsp

from xero_lsp.ide.hover import hover_at
from xero_lsp.ide.signature_help import Overload, signature_help_at
from xero_lsp.server.convert.markup import markup
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.client import Client
from xero_lsp.server.session.manifests import manifest_hover, open_manifest
from xero_lsp.server.session.state import Server


@handles(lsp.TEXT_DOCUMENT_HOVER)
def hover(server: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    if manifest := open_manifest(server, params.text_document.uri):
        return manifest_hover(server, manifest, params.position)
    cursor = server.cursor(params.text_document, params.position)
    found = hover_at(*cursor) if cursor else None
    if found is None:
        return None
    contents = markup(server.client.hover_format, found.code, found.note, found.documentation)
    return lsp.Hover(contents, server.positions.range(found.span))


@handles(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(["(", ","], retrigger_characters=[")"]))
def signature_help(server: Server, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    cursor = server.cursor(params.text_document, params.position)
    found = signature_help_at(*cursor) if cursor else None
    if found is None:
        return None
    best = found.overloads[found.best]
    signatures = [_information(server, overload, best) for overload in found.overloads]
    return lsp.SignatureHelp(signatures, found.best, signatures[found.best].active_parameter)


def _information(server: Server, overload: Overload, best: Overload) -> lsp.SignatureInformation:
    label, length = overload.label, server.positions.length
    takes_offsets = server.client.signature_offsets
    marked, active = _marking(server.client, overload, best)
    parameters = [
        lsp.ParameterInformation((length(label[:start]), length(label[:end])) if takes_offsets else label[start:end])
        for start, end in marked
    ]
    documentation = markup(server.client.signature_format, "", overload.documentation)
    is_plain = documentation.kind is lsp.MarkupKind.PlainText
    return lsp.SignatureInformation(
        label,
        (documentation.value if is_plain else documentation) if documentation.value else None,
        parameters,
        active,
    )


def _marking(client: Client, overload: Overload, best: Overload) -> tuple[list[tuple[int, int]], int | None]:
    """The parameters to list, and the active one. LSP takes an index that is out of range for 0, so a client that
    would mark a wrong parameter is told of none."""
    active = _active_parameter(overload)
    if not client.parameter_per_signature and active != _active_parameter(best):
        return [], 0
    if active is None and not client.takes_no_active_parameter:
        return [], 0
    return overload.parameters, active


def _active_parameter(overload: Overload) -> int | None:
    return overload.active_parameter if overload.active_parameter < len(overload.parameters) else None
