"""The type of a loop's variable: `for (name‹: string› in names)`."""

from xero_core.sema import typed
from xero_core.sema.check import check_unit
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_core.sema.walk import descendants
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind, is_known


@query
def loop_variable_hints(unit: Unit) -> list[Hint]:
    variables = [node.variable for node in descendants(check_unit(unit).roots) if isinstance(node, typed.For)]
    return [
        Hint(variable.name_syntax.end, f": {variable.type}", HintKind.TYPE)
        for variable in variables
        if variable.name and is_known(variable.type)
    ]
