"""What Sema left open: a call that no one overload fits, and whatever depends on a generic function's `T`."""

from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import DEPENDENT, contains
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_lsp.ide.shared.edit.edits import Edit, apply_edits
from xero_lsp.ide.shared.find.syntax_walk import last_name
from xero_lsp.ide.shared.find.written import is_written, written_nodes

_LONGEST_SPELLING = 200


@query
def undecided_names(unit: Unit) -> dict[nodes.Name, typed.Expression]:
    """The names that stand for no one symbol, each with its call or member access."""
    return {
        name: node
        for node in written_nodes(unit)
        if isinstance(node, typed.Unresolved | typed.UnresolvedCall) and (name := _undecided_name(node))
    }


def in_terms_of_operands(unit: Unit, expression: typed.Expression) -> str:
    """Spells a type that only a specialisation can name. That of `a[0].x + 1` is `T.x + i32`."""
    start = expression.syntax.start
    edits = []
    pending: list[typed.Node] = [expression]
    for node in pending:
        if not is_written(unit, node):
            continue
        if isinstance(node, typed.BaseExpression) and not contains(node.resolved_type, lambda part: part is DEPENDENT):
            edits.append(Edit(node.syntax.start - start, node.syntax.end - start, str(node.resolved_type)))
        else:
            pending += node.children()
    spelt = " ".join(apply_edits(Source("", unit.text_of(expression.syntax)), edits).text.split())
    return spelt if len(spelt) <= _LONGEST_SPELLING else f"{spelt[:_LONGEST_SPELLING]}..."


def dependent_initializer(local: Local) -> typed.Expression | None:
    """The initializer of a variable whose type only a specialisation can name."""
    if not contains(local.type, lambda part: part is DEPENDENT) or isinstance(local.syntax, nodes.BindingPattern):
        return None
    declarations = (node for node in written_nodes(local.unit) if isinstance(node, typed.Declaration))
    return next((node.initializer for node in declarations if node.syntax is local.syntax), None)


def _undecided_name(node: typed.Unresolved | typed.UnresolvedCall) -> nodes.Name | None:
    named = node.syntax.callee if isinstance(node.syntax, nodes.Call) else node.syntax
    is_overloaded = isinstance(node, typed.UnresolvedCall) and len(node.candidates) > 1
    if isinstance(named, nodes.Member):
        is_dependent = isinstance(node, typed.Unresolved) and node.resolved_type is DEPENDENT
        return named.name if named.name.text and (is_overloaded or is_dependent) else None
    return last_name(named) if is_overloaded else None
