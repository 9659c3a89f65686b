"""Bounds what a lasting worker keeps up to date through edits."""

from collections.abc import Callable, Hashable
from typing import Generic, Protocol, TypeVar

_MOST_KEPT = 6


class _Closable(Protocol):
    def close(self) -> None: ...


_Kept = TypeVar("_Kept", bound=_Closable)


class Latest(Generic[_Kept]):
    """Keeps the few that were used last, and closes the others."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, _Kept] = {}

    def get(self, key: Hashable, make: Callable[[], _Kept]) -> _Kept:
        found = self._kept[key] = self._kept.pop(key) if key in self._kept else make()
        if len(self._kept) > _MOST_KEPT:
            self.drop(next(iter(self._kept)))
        return found

    def drop(self, key: Hashable) -> None:
        self._kept.pop(key).close()
