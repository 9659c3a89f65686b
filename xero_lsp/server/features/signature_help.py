from lsprotocol import types as lsp

from xero_lsp.ide.signature_help import Overload, signature_help_at
from xero_lsp.server.handlers import handles
from xero_lsp.server.markup import markup
from xero_lsp.server.state import Server


@handles(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(["(", ","], retrigger_characters=[")"]))
def signature_help(server: Server, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    cursor = server.cursor(params.text_document, params.position)
    found = signature_help_at(*cursor) if cursor else None
    if found is None:
        return None
    signatures = [_information(server, overload) for overload in found.overloads]
    return lsp.SignatureHelp(signatures, found.best, found.overloads[found.best].active_parameter)


def _information(server: Server, overload: Overload) -> lsp.SignatureInformation:
    label, length = overload.label, server.positions.length
    takes_offsets = server.client.signature_offsets
    parameters = [
        lsp.ParameterInformation((length(label[:start]), length(label[:end])) if takes_offsets else label[start:end])
        for start, end in overload.parameters
    ]
    documentation = markup(server.client.signature_format, "", overload.documentation)
    is_plain = documentation.kind is lsp.MarkupKind.PlainText
    return lsp.SignatureInformation(
        label,
        (documentation.value if is_plain else documentation) if documentation.value else None,
        parameters,
        overload.active_parameter,
    )
