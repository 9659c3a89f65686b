"""Where a program starts, which is where an editor offers to run it."""

from xero_core.sema.model.modules import Module
from xero_core.sema.program import automatic_main, has_entry_point, top_level_statements
from xero_core.source import Span


def entry_point(module: Module) -> Span | None:
    """The name of the `main` that runs by itself, or else the start of the first top-level statement."""
    if not has_entry_point(module):
        return None
    if main := automatic_main(module):
        return main.function.span
    for unit, statement in top_level_statements(module):
        start = unit.span_of(statement.syntax).start
        return Span(module.source, start, start)
    return module.span
