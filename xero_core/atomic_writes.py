"""Writing a file all at once or not at all, so that a full disk or Ctrl+C leaves the older one as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Gives the path of a draft to write, which then takes the place of `file`."""
    with TemporaryDirectory(prefix=".xero-", dir=file.parent, ignore_cleanup_errors=True) as folder:
        draft = Path(folder, "draft")
        yield draft
        draft.replace(file)
