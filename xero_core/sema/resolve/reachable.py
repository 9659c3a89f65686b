"""What can be reached from a node of a graph, such as the types inside a type. The graph may have cycles.

One search answers for every node that it passes, so asking about all the nodes of a long chain takes linear time.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from xero_core.sema.model.queries import Query
from xero_core.sema.model.symbols import Declared
from xero_core.sema.resolve.cycles import Components

_Node = TypeVar("_Node", bound=Hashable)
_Find = TypeVar("_Find", bound=Hashable)


class Reachable(Generic[_Node, _Find]):
    """The finds at a node and at all that it leads to. They are kept until an edit changes what the search has read."""

    def __init__(
        self,
        examine: Callable[[_Node], tuple[Sequence[_Find], Sequence[_Node]]],
        keeper_of: Callable[[_Node], Declared | None],
    ) -> None:
        """`examine` gives a node's own finds and its successors. Each successor must have a keeper for its answer."""
        self._examine = examine
        self._keeper_of = keeper_of

    def finds(self, node: _Node) -> tuple[_Find, ...]:
        if keeper := self._keeper_of(node):
            return keeper.query((self, node), self._answer, node).get()
        own, successors = self._examine(node)
        return tuple(dict.fromkeys([*own, *[find for one in successors for find in self.finds(one)]]))

    def _answer(self, node: _Node) -> tuple[_Find, ...]:
        if (known := self._known(node)) is not None:
            return known
        search = Query(self._keeper(node).tracker, self._search_once, [node])
        try:
            answers = search.get()
        except BaseException:
            search.forget()
            raise
        for passed in answers:
            self._keeper(passed).queries[self, passed, "search"] = search
        return answers[node]

    def _known(self, node: _Node) -> tuple[_Find, ...] | None:
        """The answer of an earlier search that passed the node, if that still holds."""
        search: Query[dict[_Node, tuple[_Find, ...]]] | None = self._keeper(node).queries.get((self, node, "search"))
        return search.get().get(node) if search and not search.is_running else None

    def _search_once(self, starts: list[_Node]) -> dict[_Node, tuple[_Find, ...]]:
        """The answer for each new node. A search that is run again gives none, so it depends on no later search."""
        if not starts:
            return {}
        answers: dict[_Node, tuple[_Find, ...]] = {}
        examined: dict[_Node, tuple[Sequence[_Find], Sequence[_Node]]] = {}

        def successors_of(node: _Node) -> Sequence[_Node]:
            if (known := self._known(node)) is not None:
                answers[node] = known
                return ()
            examined[node] = self._examine(node)
            return examined[node][1]

        components = Components(successors_of)
        components.of(starts.pop())
        for members in components.found:
            if members[0] in examined:
                # The order of the finds must not depend on where a cycle was entered.
                steps = [examined[one] for one in sorted(members, key=lambda one: self._keeper(one).full_name)]
                own = [find for finds, _ in steps for find in finds]
                further = [find for _, successors in steps for one in successors for find in answers.get(one, ())]
                answers.update(dict.fromkeys(members, tuple(dict.fromkeys(own + further))))
        return {node: answers[node] for node in examined}

    def _keeper(self, node: _Node) -> Declared:
        keeper = self._keeper_of(node)
        assert keeper is not None
        return keeper
