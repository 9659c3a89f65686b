"""The typed nodes that stand for a unit's own text.

A macro's body and a default argument are copied into the tree with the span of the call, and a macro's argument is
there as often as the macro uses it.
"""

from collections.abc import Iterator

from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.walk import children_around, descendants
from xero_core.sema.semantics import CheckedUnit, check_unit
from xero_core.syntax import nodes


def is_written(unit: Unit, node: typed.Node) -> bool:
    return node.syntax not in check_unit(unit).findings.origins


def written_nodes(unit: Unit) -> Iterator[typed.Node]:
    """The typed nodes of the unit's own text, each once and before its children."""
    checked = check_unit(unit)
    copies = checked.findings.origins
    if not copies:
        return descendants(checked.roots)
    written = (node for node in descendants(checked.roots) if node.syntax not in copies)
    return iter({(type(node), node.syntax, getattr(node, "resolved_type", None)): node for node in written}.values())


def nodes_covering(unit: Unit, start: int, end: int) -> list[typed.Node]:
    """The typed nodes that cover the stretch, outermost first. Copies appear only on the way to a macro's argument."""
    checked = check_unit(unit)
    copies = checked.findings.origins
    path: list[typed.Node] = []
    untried = [iter(checked.roots)]
    while True:
        node = next((one for one in untried[-1] if one.syntax.start <= start and end <= one.syntax.end), None)
        if node is not None:
            path.append(node)
            untried.append(iter(children_around(node, start, end)))
        elif path and path[-1].syntax in copies:
            del path[-1], untried[-1]
        else:
            return path


def checked_as(checked: CheckedUnit, syntax: nodes.Node) -> typed.Node | None:
    """What Sema made of `syntax`, without the conversions that it put around that."""
    while isinstance(syntax, nodes.Parenthesized):
        syntax = syntax.inner
    found = None
    pending = [*checked.findings.dropped, *checked.roots]
    while pending:
        node = pending.pop()
        if node.syntax.start <= syntax.start and syntax.end <= node.syntax.end:
            origin = checked.findings.origins.get(node.syntax)
            if origin and origin.expansion.call is syntax and isinstance(syntax, nodes.MacroCall):
                syntax = node.syntax
            found = node if node.syntax is syntax and not isinstance(node, typed.Body) else found
            pending += node.children()
    return found
