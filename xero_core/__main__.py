"""`python -m xero_core` is the `xero` command."""

from xero_core.cli import main

main()
