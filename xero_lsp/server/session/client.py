"""What the client can do. Only this file reads its capabilities; a client that declares none gets the plainest form."""

from lsprotocol import types as lsp

from xero_lsp.server.rpc.decoding import capability_at, position_encoding_for

_HELIX = "helix"
"""Helix 25.07 drops the line ends and tabs of a message, and serves `window/showDocument` without declaring it."""


class Client:
    def __init__(self, capabilities: lsp.ClientCapabilities, name: str = "") -> None:
        def has(path: str) -> bool:
            return bool(capability_at(capabilities, path))

        def listed(path: str) -> tuple[object, ...]:
            return tuple(capability_at(capabilities, path) or ())

        self.position_encoding = position_encoding_for(capabilities)
        self.shows_progress = has("window.work_done_progress")
        self.shows_lenses = has("text_document.code_lens")
        self.has_one_line_messages = name == _HELIX
        self.opens_documents = has("window.show_document.support") or name == _HELIX
        self.watches_files = has("workspace.did_change_watched_files.dynamic_registration")
        self.gives_configuration = has("workspace.configuration")
        self.registers_configuration = has("workspace.did_change_configuration.dynamic_registration")
        self.related_information = has("text_document.publish_diagnostics.related_information")
        self.diagnostic_tags = listed("text_document.publish_diagnostics.tag_support.value_set")
        self.hover_format = _preferred_markup(listed("text_document.hover.content_format"))
        self.refreshes_code_lenses = has("workspace.code_lens.refresh_support")
        self.refreshes_inlay_hints = has("workspace.inlay_hint.refresh_support")
        self.refreshes_semantic_tokens = has("workspace.semantic_tokens.refresh_support")
        self.has_own_colours = has("text_document.semantic_tokens.augments_syntax_tokens")
        completion = "text_document.completion.completion_item"
        self.completion_snippets = has(f"{completion}.snippet_support")
        self.completion_label_details = has(f"{completion}.label_details_support")
        self.completion_replaces = has(f"{completion}.insert_replace_support")
        self.completion_format = _preferred_markup(listed(f"{completion}.documentation_format"))
        self.any_completion_kind = has(f"{completion}_kind.value_set")
        signature = "text_document.signature_help.signature_information"
        self.signature_format = _preferred_markup(listed(f"{signature}.documentation_format"))
        self.signature_offsets = has(f"{signature}.parameter_information.label_offset_support")
        self.parameter_per_signature = has(f"{signature}.active_parameter_support")
        self.takes_no_active_parameter = has(f"{signature}.no_active_parameter_support")
        self.marks_preferred_actions = has("text_document.code_action.is_preferred_support")
        self.shows_disabled_actions = has("text_document.code_action.disabled_support")
        self.resolves_action_edits = "edit" in listed("text_document.code_action.resolve_support.properties")
        self.document_changes = has("workspace.workspace_edit.document_changes")
        self.nested_outline = has("text_document.document_symbol.hierarchical_document_symbol_support")
        self.document_symbol_kinds = listed("text_document.document_symbol.symbol_kind.value_set")
        self.workspace_symbol_kinds = listed("workspace.symbol.symbol_kind.value_set")
        self.most_folds: int | None = capability_at(capabilities, "text_document.folding_range.range_limit")
        experimental = capabilities.experimental
        self.hears_of_changed_files = isinstance(experimental, dict) and experimental.get("xeroFilesChanged") is True
        self.live_runs = isinstance(experimental, dict) and experimental.get("xeroLiveRun") is True
        self.starts_renames = isinstance(experimental, dict) and experimental.get("xeroStartRename") is True


def _preferred_markup(formats: tuple[object, ...]) -> lsp.MarkupKind:
    return next((format for format in formats if isinstance(format, lsp.MarkupKind)), lsp.MarkupKind.PlainText)
