from lsprotocol import types as lsp

from xero_core.bulk_work import bulk_work
from xero_core.sema.model.modules import Module
from xero_lsp.ide.inlay_hints import (
    HintKind,
    Producer,
    bare_type_hints,
    conversion_hints,
    inlay_hints,
    loop_variable_hints,
    parameter_name_hints,
    type_argument_hints,
    variable_type_hints,
)
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.settings import Settings
from xero_lsp.server.session.state import Server

_KINDS = {HintKind.TYPE: lsp.InlayHintKind.Type, HintKind.PARAMETER: lsp.InlayHintKind.Parameter}


@handles(lsp.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hint(server: Server, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    module = server.module(params.text_document.uri)
    if module is None:
        return []
    _, start, end = server.positions.span(module.source, params.range)
    with bulk_work():
        hints = _hints_from_sema(server, module, start, end)
    hints += await server.insights.hints(module, start, end)
    return sorted(hints, key=lambda hint: (hint.position.line, hint.position.character))


def _hints_from_sema(server: Server, module: Module, start: int, end: int) -> list[lsp.InlayHint]:
    return [
        lsp.InlayHint(
            server.positions.position(module.source, hint.offset),
            hint.label,
            _KINDS[hint.kind],
            padding_right=hint.kind is HintKind.PARAMETER or None,
        )
        for hint in inlay_hints(module, start, end, _producers(server.settings))
    ]


def _producers(settings: Settings) -> list[Producer]:
    switches: dict[Producer, bool] = {
        variable_type_hints: settings.hints_variable_types,
        type_argument_hints: settings.hints_type_arguments,
        bare_type_hints: settings.hints_bare_types,
        loop_variable_hints: settings.hints_loop_variables,
        parameter_name_hints: settings.hints_parameter_names,
        conversion_hints: settings.hints_conversions,
    }
    return [producer for producer, is_on in switches.items() if is_on]
