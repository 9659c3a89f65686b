"""Inlay hints over the wire."""

from tests.support.lsp_client import lsp_range

HINTS_REFRESH = "workspace/inlayHint/refresh"
REFRESHING_HINTS = {"workspace": {"inlayHint": {"refreshSupport": True}}}


def insights(client, uri):
    """The line and label of each hint that is neither a type nor a parameter's name."""
    hints = client.request("textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": lsp_range(0, 0, 10**6, 0)})
    return [(hint["position"]["line"], hint["label"]) for hint in hints if "kind" not in hint]


def code_actions(client, uri, line, **context):
    where = {"textDocument": {"uri": uri}, "range": lsp_range(line, 0, line, 0)}
    return client.request("textDocument/codeAction", {**where, "context": {"diagnostics": [], **context}})
