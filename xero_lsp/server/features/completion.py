from lsprotocol import types as lsp

from xero_lsp.server.handlers import handles
from xero_lsp.server.session.manifests import manifest_completion, open_manifest
from xero_lsp.server.session.state import Server


@handles(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", ":", "@", "="]))
def completion(server: Server, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    from xero_lsp.server.session.completion_list import completion_list

    if manifest := open_manifest(server, params.text_document.uri):
        return manifest_completion(server, manifest, params.position)
    cursor = server.cursor(params.text_document, params.position)
    if cursor is None:
        return None
    module, offset = cursor
    if params.context and _is_false_trigger(
        params.context.trigger_character, module.source.text[max(offset - 2, 0) : offset]
    ):
        return None
    return completion_list(server, module, offset)


def _is_false_trigger(trigger: str | None, typed: str) -> bool:
    """Whether to ignore the trigger character: `:` counts only in `::`, `=` only in `[=`, and `.` not in `..`."""
    return typed not in ("::", "[=") if trigger in (":", "=") else trigger == "." and typed == ".."
