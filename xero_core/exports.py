"""Names that the code generator defines and the loader looks for. A run from the cache imports no code generator."""

HOT_CODE = "xero.hot_code"
"""The variable in which a hot part has the address of its code."""
ROOTS, STATE = "xero.roots", "xero.state"
"""The tables of `codegen/harness.py`."""
