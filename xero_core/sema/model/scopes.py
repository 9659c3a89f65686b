"""The tree of local scopes."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from xero_core.sema.model.expansion import ExpandedName, key_of
from xero_core.sema.model.symbols import Local, Signature
from xero_core.sema.model.typed import Closure
from xero_core.syntax import nodes


class Scope:
    """A block, or at the root a whole unit. Offsets are relative to the unit."""

    __slots__ = ("_outer", "children", "closure", "end", "functions", "parent", "signature", "start", "variables")

    def __init__(self, start: int, end: int, parent: Scope | None, closure: Closure | None) -> None:
        self.start = start
        self.end = end
        self.parent = parent
        self._outer: Scope | None = parent and (parent if parent.variables or parent.functions else parent._outer)
        """The nearest outer scope that has names. It is a short cut, since each `else if` nests one more scope."""
        self.closure = closure
        """The closure of the inner function that the scope belongs to; None in an outermost body."""
        self.signature: Signature | None = None
        """The function, if this is the scope of its parameters or of one of their defaults."""
        self.children: list[Scope] = []
        self.variables: dict[str, Local] = {}
        self.functions: dict[str, list[Local]] = {}

    def variable_named(self, name: nodes.Name) -> tuple[Local, Scope] | None:
        # All of an expansion has one span, and is checked in order.
        key, offset = (key_of(name), sys.maxsize) if type(name) is ExpandedName else (name.text, name.start)
        scope: Scope | None = self
        while scope is not None:
            local = scope.variables.get(key)
            while local is not None:
                if local.visible_from <= offset:
                    return local, scope
                local = local.hidden
            scope = scope._outer
        return None

    def functions_named(self, name: nodes.Name) -> tuple[list[Local], Scope] | None:
        return self.find_functions(key_of(name), sys.maxsize if type(name) is ExpandedName else name.start)

    def find_functions(self, name: str, offset: int) -> tuple[list[Local], Scope] | None:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.functions:
                visible = [local for local in scope.functions[name] if local.visible_from <= offset]
                if visible:
                    return visible, scope
            scope = scope._outer
        return None

    def frozen_within(self, expanded: nodes.Node) -> Scope:
        """The scope with only the names that it has by now, for checking code of a macro again later.

        Offsets hide the later names elsewhere, but all of an expansion has one span. So the scopes in it are copied.
        """
        if self.start < expanded.start or self.end > expanded.end or self.parent is None:
            return self
        frozen = Scope(self.start, self.end, self.parent.frozen_within(expanded), self.closure)
        frozen.signature = self.signature
        frozen.variables = dict(self.variables)
        frozen.functions = {key: list(overloads) for key, overloads in self.functions.items()}
        return frozen

    def innermost_at(self, offset: int) -> Scope:
        for child in self.children:
            if child.start < offset <= child.end:
                return child.innermost_at(offset)
        return self

    def visible_locals(self, offset: int) -> Iterator[Local]:
        """Variables and inner functions from the innermost outwards, those that are shadowed included."""
        scope: Scope | None = self
        while scope is not None:
            functions = [local for overloads in scope.functions.values() for local in overloads]
            for local in (*scope.variables.values(), *functions):
                if local.visible_from <= offset and type(local.name_syntax) is not ExpandedName:
                    yield local
            scope = scope._outer
