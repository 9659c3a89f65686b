"""The cache of compiled code in the user's cache folder. A damaged or unreadable entry counts as absent."""

import os
from _blake2 import blake2b  # The same as `hashlib`'s, which would first load OpenSSL.
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_dir

from xero_core.version import VERSION

MOST_BYTES = 256 << 20
MOST_ENTRIES = 5_000
WRITES_BETWEEN_TRIMS = 64
"""On average. Looking at every entry takes longer than compiling a part."""

_DIGEST_BYTES = 20


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=_DIGEST_BYTES).hexdigest()


@cache
def compiler_stamp() -> str:
    """A digest of the compiler's files, which tells apart two checkouts, or two states of one, of one version."""
    files, folders = [], [str(Path(__file__).parents[1])]
    for folder in folders:
        for entry in os.scandir(folder):
            if not entry.is_dir():
                files.append(f"{entry.name} {entry.stat().st_mtime_ns} {entry.stat().st_size}")
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return digest(VERSION, sorted(files))


def read(key: str) -> bytes | None:
    path = os.path.join(_folder(), key)
    try:
        with open(path, "rb", buffering=0) as stream:
            stored = stream.read()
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
    draft = folder() / f"{key}.{os.urandom(8).hex()}"
    checksum = _checksum(key, content)
    with suppress(OSError):
        draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(checksum + content)
        draft.replace(draft.with_name(key))
    with suppress(OSError):
        draft.unlink()
    if checksum[0] % WRITES_BETWEEN_TRIMS == 0:
        with suppress(OSError):
            _drop_least_recently_used(draft.parent)


def folder() -> Path:
    return Path(_folder())


def _folder() -> str:
    return os.path.join(user_cache_dir("xero", appauthor=False), "objects")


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
