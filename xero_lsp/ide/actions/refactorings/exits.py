"""Statements that may jump out of a selection. Once in a function of their own, they tell its caller to jump.

`if (n < 0) continue;` becomes `if (n < 0) return true; return false;`, called as `if (extracted(n)) { continue; }`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xero_core.sema.effects.order import jumps_out_of
from xero_core.sema.model import typed
from xero_lsp.ide.actions.site import Site, is_unbraced_body
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import separator_at

KEYWORDS: dict[type, str] = {typed.Break: "break", typed.Continue: "continue", typed.Return: "return"}
"""The jumps that can be rewritten. Statements that hold any other way out are not extracted."""


class Exit(NamedTuple):
    jump: typed.Node
    is_unbraced: bool
    """Whether it is the whole body of a branch or loop, where a second statement needs braces."""


def exits_from(statements: Sequence[typed.Node]) -> list[Exit]:
    return [Exit(jump, parent is not None and is_unbraced_body(parent)) for jump, parent in jumps_out_of(statements)]


def replacing_jumps(site: Site, exits: list[Exit], statement: str) -> list[Edit]:
    return [site.replacing(jump.syntax, statement) for jump, _ in exits]


def storing_results(site: Site, exits: list[Exit], name: str) -> Iterator[Edit]:
    """Each `return value;` becomes `name = value; return true;`."""
    for jump, is_unbraced in exits:
        start = site.base + jump.syntax.start
        opening, closing = ("{ ", " }") if is_unbraced else ("", "")
        separator = " " if is_unbraced else separator_at(site.source, start)
        yield Edit(start, start + len("return"), f"{opening}{name} =")
        yield site.inserting(jump.syntax.end, f"{separator}return true;{closing}")
