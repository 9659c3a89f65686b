"""Text that a message cannot hold, as files for the client to open."""

import logging
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

_FILES_KEPT = 20

_logger = logging.getLogger(__name__)


class OutputFiles:
    """Keeps the files in a private temporary folder, until `close`."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._count = 0

    def add(self, text: str) -> Path | None:
        """Write `text` to a new file, since Helix does not read an open one again. None if that fails."""
        self._count += 1
        try:
            if self._folder is None or not self._folder.is_dir():
                self._folder = Path(mkdtemp(prefix="xero-"))
            file = self._folder / _name(self._count)
            file.write_bytes(f"{text}\n".encode(errors="replace"))
        except OSError as error:
            _logger.warning("cannot write a program's output to a file: %s", error)
            return None
        with suppress(OSError):
            file.with_name(_name(self._count - _FILES_KEPT)).unlink()
        return file

    def close(self) -> None:
        if self._folder is not None:
            rmtree(self._folder, ignore_errors=True)


def _name(number: int) -> str:
    return f"output-{number}.txt"
