"""The warnings about statements that come to nothing: `unused-result`, `lost-change` and `no-effect`.

The checker notes the few statements that could deserve one, so no other code is looked at again. Each statement gets
at most one of them, and wherever the effects of code are not known it gets none.
"""

from xero_core.diagnostics.record import Problem
from xero_core.sema.check import CheckedUnit
from xero_core.sema.model.modules import Module
from xero_core.sema.warnings.dropped_values import no_effect, unused_result
from xero_core.sema.warnings.lost_changes import lost_changes


def statement_warnings(module: Module, checked: CheckedUnit) -> list[Problem]:
    """For a unit without errors."""
    found: list[Problem] = []
    statements = []
    for statement in checked.findings.doubtful_statements:
        if problem := unused_result(statement) or no_effect(module, statement):
            found.append(problem)
        else:
            statements.append(statement)
    return found + lost_changes(module, checked.roots, statements)
