"""Rename. `symbols.py` builds the edits, `uses.py` those of a `use`, and `proof.py` tries them; `files.py` follows a
file or folder that is renamed."""

from xero_lsp.ide.rename.files import follow_moves
from xero_lsp.ide.rename.proof import Refusal
from xero_lsp.ide.rename.symbols import prepare_rename, rename

__all__ = ["Refusal", "follow_moves", "prepare_rename", "rename"]
