"""Implicit conversions, shown as they would be written: `half: f64 = ‹f64(›count / 2‹)›;`."""

from xero_core.sema import typed
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_core.syntax import nodes
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind, is_known
from xero_lsp.ide.written import written_nodes


@query
def conversion_hints(unit: Unit) -> list[Hint]:
    hints = []
    for node in written_nodes(unit):
        if isinstance(node, typed.Conversion) and _is_shown(node):
            hints.append(Hint(node.syntax.start, f"{node.resolved_type}(", HintKind.TYPE))
            hints.append(Hint(node.syntax.end, ")", HintKind.TYPE))
    return hints


def _is_shown(conversion: typed.Conversion) -> bool:
    """What `a += b` converts on its own, `a` and the result, has no place in the text."""
    is_written = isinstance(conversion.syntax, nodes.Expression) and not isinstance(
        conversion.operand, typed.TargetValue
    )
    return is_written and not conversion.is_explicit and is_known(conversion.resolved_type)
