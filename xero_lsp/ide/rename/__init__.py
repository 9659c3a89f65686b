"""Rename. `symbols.py` builds the edits, and `uses.py` those of a `use`; `files.py` follows a file or folder that is
renamed or moved. `proof.py` tries the edits of both."""

from xero_lsp.ide.rename.files import follow_moves
from xero_lsp.ide.rename.symbols import prepare_rename, rename
from xero_lsp.ide.shared.edit.refusals import Refusal

__all__ = ["Refusal", "follow_moves", "prepare_rename", "rename"]
