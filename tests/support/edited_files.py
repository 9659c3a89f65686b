"""Applying a feature's edits to files on disk."""

from xero_core.workspace import Workspace
from xero_lsp.ide.shared.edit.edits import apply_edits


def save_edits(edits):
    for source, own in edits.items():
        source.file.write_bytes(apply_edits(source, own).text.encode())


def diagnostics_on_disk(file):
    """Those of the program that `file` is in, from a check that starts afresh."""
    return [found for report in Workspace().check(file).values() for found in report]
