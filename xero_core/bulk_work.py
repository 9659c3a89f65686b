"""Interpreter settings for passes over whole trees."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_RECURSION_LIMIT = 100_000_000
_USUAL_RECURSION_LIMIT = 1_000


@contextmanager
def bulk_work() -> Iterator[None]:
    """Pause the collector, and let a pass recurse once for each term of a long sum.

    Calls from Python to Python use no C stack, so depth costs only heap. A pass must therefore not recurse through C:
    through `map`, `partial`, a generator, a context manager, a property, a constructor, or a call with `*arguments`.
    """
    was_collecting = gc.isenabled()
    limit = sys.getrecursionlimit()
    gc.disable()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if was_collecting:
            gc.enable()


@contextmanager
def shallow_work() -> Iterator[None]:
    """Restore the usual recursion limit inside `bulk_work`, for code that recurses through C, as `json` does."""
    depth, frame = 0, sys._getframe().f_back
    while frame is not None:
        depth, frame = depth + 1, frame.f_back
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(min(limit, depth + _USUAL_RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
