"""Builds the typed tree. Start at `units.py`; `checker.py` holds the state and dispatches on the kind of syntax.

Importing a file is what registers its constructs, so a new one is added to the list below.
"""

from xero_core.sema.check import (
    access,
    assignments,
    blocks,
    calls,
    conditionals,
    control,
    format_strings,
    functions,
    literals,
    matches,
    names,
    operators,
)
from xero_core.sema.check.units import CheckedUnit, check_specialisation, check_unit

__all__ = [
    "CheckedUnit",
    "access",
    "assignments",
    "blocks",
    "calls",
    "check_specialisation",
    "check_unit",
    "conditionals",
    "control",
    "format_strings",
    "functions",
    "literals",
    "matches",
    "names",
    "operators",
]
