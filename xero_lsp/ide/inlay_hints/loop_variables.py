"""The type of a loop's variable: `for (name‹: string› in names)`."""

from xero_core.sema import typed
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind, is_known
from xero_lsp.ide.written import written_nodes


@query
def loop_variable_hints(unit: Unit) -> list[Hint]:
    variables = [node.variable for node in written_nodes(unit) if isinstance(node, typed.For)]
    return [
        Hint(variable.name_syntax.end, f": {variable.type}", HintKind.TYPE)
        for variable in variables
        if variable.name and is_known(variable.type)
    ]
