"""The commands that run and stop a document, as a lens or a code action offers them."""

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_lsp.ide.entry_point import entry_point
from xero_lsp.server.session.state import Server

RUN = "xero.run"
RUN_WITH_LINE_COUNTS = "xero.runWithLineCounts"
STOP = "xero.stop"
RUN_KIND = "source.run"


def run_commands(server: Server, uri: str, module: Module, with_stop: bool) -> list[lsp.Command]:
    """Run, and during a run also Stop. Pass `with_stop` only if the client will ask again once the run has ended."""
    if entry_point(module) is None:
        return []
    commands = [lsp.Command(title="Run", command=RUN, arguments=[{"uri": uri}])]
    if with_stop and any(run.file == module.source.file for run in server.runs.values()):
        commands.append(lsp.Command(title="Stop", command=STOP, arguments=[{"uri": uri}]))
    return commands


def run_actions(server: Server, uri: str, module: Module) -> list[lsp.CodeAction]:
    commands = run_commands(server, uri, module, with_stop=True)
    if commands:
        commands.append(lsp.Command("Run with line counts", command=RUN_WITH_LINE_COUNTS, arguments=[{"uri": uri}]))
    return [lsp.CodeAction(title=command.title, kind=RUN_KIND, command=command) for command in commands]
