"""Writing a file all at once or not at all, so that a full disk or Ctrl+C leaves the older one as it was."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Gives the path of a draft to write, which then takes the place of `file`."""
    folder = file.parent / f".xero-{os.urandom(6).hex()}"
    # On Windows, a private folder would hand its access list on to the draft, and lock others out of the result.
    folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
    try:
        draft = folder / "draft"
        yield draft
        if not _replace_keeping_access(draft, file):
            draft.replace(file)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _replace_keeping_access(draft: Path, file: Path) -> bool:
    """Replace `file` on Windows, keeping its access list and attributes, and tell whether that was done. The call gets
    a name for the old file, since without one a failure may lose it."""
    if sys.platform == "win32" and file.is_file() and not file.is_symlink():
        from ctypes import windll

        old = draft.with_name("old")
        try:
            return bool(windll.kernel32.ReplaceFileW(str(file), str(draft), str(old), 0, None, None))
        finally:
            if old.exists() and not file.exists():
                old.rename(file)
    return False
