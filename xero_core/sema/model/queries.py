"""Remembered answers that are worked out again only when something that they asked has changed.

    @query
    def signature_of(function: Function) -> Signature: ...

A `Cell` is an input. While a query runs, every cell and query that it reads becomes one of its dependencies. Setting a
cell makes its readers stale, and their readers suspect. A suspect query is run again only if one of its dependencies
turns out to give a different answer.

Work may be interrupted before any query runs. Those that were running then stay stale or suspect, and those that had
finished keep their answers.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Final, Generic, TypeVar

from mypy_extensions import mypyc_attr

from xero_core.interruption import checkpoint, with_checkpoints

_Value = TypeVar("_Value")
_Owner = TypeVar("_Owner", bound="QueryOwner")

_FRESH: Final = 0
_SUSPECT: Final = 1
_STALE: Final = 2
_NO_VALUE: Final[Any] = object()


class Tracker:
    """Knows which query of one group of modules is running."""

    __slots__ = ("running",)

    def __init__(self) -> None:
        self.running: Query[Any] | None = None


class Cell(Generic[_Value]):
    __slots__ = ("readers", "tracker", "value")

    def __init__(self, tracker: Tracker, value: _Value) -> None:
        self.tracker = tracker
        self.value = value
        self.readers: set[Query[Any]] = set()

    def get(self) -> _Value:
        reader = self.tracker.running
        if reader is not None and reader not in self.readers:
            self.readers.add(reader)
            reader.dependencies.append(self)
        return self.value

    def set(self, value: _Value) -> None:
        if value != self.value:
            self.value = value
            if self.readers:
                self.invalidate_readers()

    def invalidate_readers(self) -> None:
        pending = [(reader, _STALE) for reader in self.readers]
        while pending:
            reader, state = pending.pop()
            if reader.state == _FRESH:
                pending.extend((next_reader, _SUSPECT) for next_reader in reader.readers)
                if reader.on_doubt is not None:
                    reader.on_doubt(reader.argument)
            reader.state = max(reader.state, state)


class CycleError(Exception):
    """A query was asked while it was being worked out."""


class Query(Cell[_Value]):
    __slots__ = ("argument", "compute", "dependencies", "is_running", "on_doubt", "owned", "state")

    def __init__(self, tracker: Tracker, compute: Callable[[Any], _Value], argument: Any) -> None:
        Cell.__init__(self, tracker, _NO_VALUE)
        self.compute = compute
        self.argument = argument
        self.dependencies: list[Cell[Any]] = []
        self.owned: tuple[QueryOwner, ...] = ()
        """The owners that this query made, which are of no use once it has run again."""
        self.state = _STALE
        self.is_running = False
        self.on_doubt: Callable[[Any], None] | None = None
        """A function that is called with the argument when the answer may no longer hold."""

    def get(self) -> _Value:
        if self.state != _FRESH:
            if self.is_running:
                Cell.get(self)
                raise CycleError
            self._refresh()
        return Cell.get(self)

    def forget(self) -> None:
        """Let go of the dependencies, so that they no longer keep this query alive."""
        for dependency in self.dependencies:
            dependency.readers.discard(self)
        self.dependencies = []
        self.state = _STALE
        owned, self.owned = self.owned, ()
        for owner in owned:
            owner.forget_queries()

    def _refresh(self) -> None:
        checkpoint()
        outer = self.tracker.running
        self.is_running = True
        try:
            if self.state == _SUSPECT:
                self._verify()
            if self.state == _STALE:
                if self.dependencies or self.owned:
                    self.forget()
                self.tracker.running = self
                self._accept(self.compute(self.argument))
            self.state = _FRESH
        finally:
            self.tracker.running = outer
            self.is_running = False

    def _verify(self) -> None:
        for dependency in self.dependencies:
            if isinstance(dependency, Query):
                if dependency.is_running:
                    self.state = _STALE
                elif dependency.state != _FRESH:
                    dependency._refresh()
            if self.state == _STALE:
                return

    def _accept(self, value: _Value) -> None:
        if value != self.value:
            self.value = value
            # A fresh reader here is one that met this query in a cycle, and so has not used its value.
            for reader in self.readers:
                if reader.state == _SUSPECT:
                    reader.state = _STALE


class Readings:
    """Notes what some work outside Sema reads, and tells later whether any of that has changed."""

    __slots__ = ("_first", "_query")

    def __init__(self, tracker: Tracker | None) -> None:
        """Without a tracker it notes nothing, for work that is done only once."""
        self._query = Query(tracker, lambda _: object(), None) if tracker else None
        self._first = self._query and self._query.get()

    @contextmanager
    def noting(self) -> Iterator[None]:
        if self._query is None:
            yield
            return
        tracker = self._query.tracker
        outer, tracker.running = tracker.running, self._query
        try:
            yield
        finally:
            tracker.running = outer

    def have_changed(self) -> bool:
        return self._query is None or self._query.get() is not self._first

    def forget(self) -> None:
        if self._query is not None:
            self._query.forget()
        self._query = None


@mypyc_attr(weakrefs=True)
class QueryOwner:
    """Something that questions are asked about, and that keeps their answers."""

    __slots__ = ("queries", "tracker")

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.queries: dict[Hashable, Query[Any]] = {}

    def query(self, key: Hashable, compute: Callable[[Any], _Value], argument: Any) -> Query[_Value]:
        found = self.queries.get(key)
        if found is None:
            found = self.queries[key] = Query(self.tracker, compute, argument)
        return found

    def answer(self, compute: Callable[[Any], _Value], question: Hashable) -> _Value:
        """The answer of `compute` to the question, which this keeps."""
        return self.query((compute, question), compute, question).get()

    def live_with_running_query(self) -> None:
        if self.tracker.running is not None:
            self.tracker.running.owned += (self,)

    def forget_unread_queries(self) -> None:
        for key in [key for key, owned in self.queries.items() if not owned.readers]:
            self.queries.pop(key).forget()

    def forget_queries(self) -> None:
        for owned in self.queries.values():
            owned.invalidate_readers()
            owned.forget()
        self.queries.clear()


def query(compute: Callable[[_Owner], _Value]) -> Callable[[_Owner], _Value]:
    """Remember the answer of a function of one `QueryOwner`."""

    def ask(owner: _Owner) -> _Value:
        answer: _Value = (owner.queries.get(compute) or owner.query(compute, compute, owner)).get()
        return answer

    return ask


def dependents_of(cells: Iterable[Cell[Any]]) -> list[Query[Any]]:
    """The queries that setting `cells` would put in doubt."""
    found: dict[Query[Any], None] = {}
    pending = list(cells)
    for cell in with_checkpoints(pending):
        readers = [reader for reader in cell.readers if reader not in found]
        found.update(dict.fromkeys(readers))
        pending += readers
    return list(found)
