"""The cache of compiled code in the user's cache folder. A damaged or unreadable entry counts as absent."""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

MOST_BYTES = 128 << 20
MOST_ENTRIES = 400

_DIGEST_BYTES = 20


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=_DIGEST_BYTES).hexdigest()


def read(key: str) -> bytes | None:
    path = folder() / key
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[_DIGEST_BYTES:]
    if stored[:_DIGEST_BYTES] != _checksum(key, content):
        return None
    with suppress(OSError):
        os.utime(path)
    return content


def write(key: str, content: bytes) -> None:
    # Renamed once it is whole, so that another run never meets half of it.
    draft = folder() / f"{key}.{os.getpid()}"
    with suppress(OSError):
        draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_checksum(key, content) + content)
        draft.replace(draft.with_name(key))
    with suppress(OSError):
        draft.unlink()
    with suppress(OSError):
        _drop_least_recently_used(draft.parent)


def folder() -> Path:
    return user_cache_path("xero", appauthor=False) / "objects"


def _checksum(key: str, content: bytes) -> bytes:
    return blake2b(content, digest_size=_DIGEST_BYTES, key=key.encode()).digest()


def _drop_least_recently_used(folder: Path) -> None:
    entries = []
    for entry in list(os.scandir(folder)):
        # Another run may be dropping it too.
        with suppress(OSError):
            entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    total = 0
    for count, (_, size, path) in enumerate(sorted(entries, reverse=True), 1):
        total += size
        if total > MOST_BYTES or count > MOST_ENTRIES:
            with suppress(OSError):
                os.unlink(path)
