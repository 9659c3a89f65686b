"""Steps: the marks before a program's statements, which count lines and at which a debugger stops."""

from __future__ import annotations

from enum import Enum, auto
from typing import Final

from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Constant, Macro
from xero_core.syntax import nodes

_NO_STEPS: Final = (nodes.Block, nodes.EmptyStatement, nodes.FunctionDeclaration)


class Tracing(Enum):
    """Why a program has steps."""

    NONE = auto()
    COUNTS = auto()
    DEBUGGER = auto()
    EXPRESSION = auto()
    """The code of a watch or a condition, which the debugger must be able to give up."""


@query
def statement_starts(unit: Unit) -> frozenset[int]:
    """Where each of the unit's statements starts. A macro's body and a default argument are part of each call's."""
    root = unit.item.get().node
    starts: set[int] = set()
    pending: list[nodes.Node] = [] if root is None or isinstance(unit.symbol, Macro | Constant) else [root]
    while pending:
        node = pending.pop()
        if isinstance(node, nodes.BaseStatement) and not isinstance(node, _NO_STEPS):
            starts.add(node.start)
        pending += () if isinstance(node, nodes.Parameter) else node.children()
    return frozenset(starts)


def counted_lines(module: Module) -> dict[int, int]:
    """For the first statement of each line outside the tests: its offset in the file, and that line, from 1."""
    first: dict[int, int] = {}
    for unit, unit_start in zip(module.units, module.tree.starts, strict=True):
        for start in () if unit in module.test_units else sorted(statement_starts(unit)):
            first.setdefault(module.source.line_of(unit_start + start) + 1, unit_start + start)
    return {offset: line for line, offset in first.items()}
