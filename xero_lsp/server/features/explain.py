from xero_core.diagnostics.explanations import explain
from xero_lsp.server.handlers import command
from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.session.state import Server


@command("xero.explain")
async def explain_code(_: Server, arguments: Arguments) -> dict[str, str] | None:
    page = explain(arguments.required_text("code"))
    return None if page is None else {"markdown": page}
