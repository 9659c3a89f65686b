"""The `xero` command as it is installed: the compiler's command line, given the editor's quick fixes for `check --fix`.

It starts here since the compiler may not import the editor's features.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from xero_core import cli

if TYPE_CHECKING:
    from xero_core.sema.model.modules import Module


def main() -> NoReturn:
    cli.main(_with_all_fixed)


def _with_all_fixed(module: Module, portable: bool) -> str:
    # Imported late, so that no other command pays for it.
    from xero_lsp.ide.actions.whole_file.fix_all import with_all_fixed

    return with_all_fixed(module, portable)


if __name__ == "__main__":
    main()
