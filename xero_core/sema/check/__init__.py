"""Builds the typed tree. Start at `units.py`. `checker.py` holds the state, and `dispatch.py` says which file checks
each kind of syntax.
"""

# This comes first because it imports every construct's file, each of which needs the whole of `checker.py`.
from xero_core.sema.check import dispatch
from xero_core.sema.check.units import CheckedUnit, check_specialisation, check_unit

__all__ = ["CheckedUnit", "check_specialisation", "check_unit", "dispatch"]
