"""`python -m xero_core` is the `xero` command, apart from `check --fix`, which needs the editor's fixes."""

from xero_core.cli import main

main()
