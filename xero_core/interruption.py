"""Stopping long work part of the way through.

    with interruptible(has_user_typed):
        for unit in units:
            checkpoint()  # Raises `Interrupted` once the user has typed.

Work that is stopped is not undone. So a checkpoint belongs only where all that outlives the work is whole: before a
query is worked out, or while the work builds something of its own.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

_Element = TypeVar("_Element")

_ELEMENTS_IN_A_BATCH = 500

_should_stop: Callable[[], bool] | None = None


class Interrupted(BaseException):
    """Raised by `checkpoint`. It is no `Exception`, so code that recovers from failures does not catch it."""


@contextmanager
def interruptible(should_stop: Callable[[], bool] | None) -> Iterator[None]:
    """Each checkpoint in the block asks `should_stop`, which must be quick. With None, the block cannot be stopped."""
    global _should_stop
    outer, _should_stop = _should_stop, should_stop
    try:
        yield
    finally:
        _should_stop = outer


def is_interruptible() -> bool:
    return _should_stop is not None


def checkpoint() -> None:
    if _should_stop is not None and _should_stop():
        raise Interrupted


def with_checkpoints(elements: Iterable[_Element]) -> Iterator[_Element]:
    """The elements, with a checkpoint before each."""
    for element in elements:
        checkpoint()
        yield element


def with_rare_checkpoints(elements: Iterable[_Element]) -> Iterator[_Element]:
    """The elements, with a checkpoint before each batch, for cheap ones such as tokens. It reads ahead."""
    remaining = iter(elements)
    batches = iter(lambda: list(islice(remaining, _ELEMENTS_IN_A_BATCH)), [])
    return chain.from_iterable(with_checkpoints(batches))
