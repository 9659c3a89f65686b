"""The `not-portable` warnings: what this toolchain accepts and upstream Xero 2026.2 refuses.

`upstream.py` lists what upstream has. The other files hold a unit's syntax, names and typed tree to those lists, so
whatever is added to the language warns without being mentioned here.
"""

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.queries import query
from xero_core.sema.portability.in_names import refused_names
from xero_core.sema.portability.in_syntax import refused_syntax
from xero_core.sema.portability.in_typed_tree import refused_meanings
from xero_core.sema.portability.refusals import Refusal
from xero_core.syntax import nodes


@query
def portability_problems(unit: Unit) -> tuple[Problem, ...]:
    """The unit's warnings. Of several that start at one place, as in `option::some(n)`, the widest is kept."""
    item = unit.item.get()
    syntax: list[nodes.Node] = [item.node] if item.node else []
    for node in syntax:
        syntax += node.children()
    widest: dict[int, Refusal] = {}
    for refusal in (*refused_syntax(item.text, syntax), *refused_names(unit, syntax), *refused_meanings(unit)):
        if refusal.site.end > widest.setdefault(refusal.site.start, refusal).site.end:
            widest[refusal.site.start] = refusal
    return tuple(
        Problem(Code.NOT_PORTABLE, site.start, site.end, f"upstream Xero 2026.2 refuses {what}", help=advice)
        for site, what, advice in widest.values()
    )
