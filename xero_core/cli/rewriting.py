"""Giving a source file a new text, all at once, with its byte order mark, owner and permissions kept."""

import codecs
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from xero_core.atomic_writes import replacing
from xero_core.cli.console import writing
from xero_core.diagnostics.rendering import display_name
from xero_core.source import Source
from xero_core.workspace.files import SIZE_LIMIT, real_path


def rewrite(file: Path, source: Source, text: str, work: str) -> None:
    """Replace `source`, which was read from `file`, with `text`. `work` is what was done, such as "formatted"."""
    target = real_path(file)
    with writing(Path(display_name(file))):
        # Renaming alone would pay no heed to a file's being read-only.
        with target.open("r+b") as original:
            present = original.read(SIZE_LIMIT + 1)
            status = os.fstat(original.fileno())
        if present != encoded_like(present, source.text):
            raise OSError(f"it was changed while it was being {work}")
        with replacing(target) as draft:
            with draft.open("wb") as stream:
                stream.write(encoded_like(present, text))
                stream.flush()
                os.fsync(stream.fileno())
            if sys.platform != "win32":
                with suppress(OSError):  # Only the superuser may give a file away.
                    os.chown(draft, status.st_uid, status.st_gid)
            _copy_attributes(target, draft)
            shutil.copymode(target, draft)


def _copy_attributes(file: Path, draft: Path) -> None:
    """On Linux an access list is an extended attribute, and the draft may have got another from its folder."""
    if sys.platform == "linux":
        with suppress(OSError):  # The disk may have none.
            names = os.listxattr(file)
            for name in {*names, *os.listxattr(draft)}:
                with suppress(PermissionError):
                    if name in names:
                        os.setxattr(draft, name, os.getxattr(file, name))
                    else:
                        os.removexattr(draft, name)


def encoded_like(original: bytes, text: str) -> bytes:
    return text.encode("utf-8-sig" if original.startswith(codecs.BOM_UTF8) else "utf-8")
