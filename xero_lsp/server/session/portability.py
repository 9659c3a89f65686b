"""Whether what the editor writes into a file should be what upstream Xero accepts."""

from xero_core.sema.model.modules import Module
from xero_lsp.server.session.state import Server


def wants_portable(server: Server, module: Module) -> bool:
    """`lint.portable` may be set in the editor or in the project file."""
    if server.settings.portable:
        return True
    project = server.workspace.inputs(module.source.file, asked=()).project
    return project is not None and project.portable
