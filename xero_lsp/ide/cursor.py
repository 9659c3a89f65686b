"""What stands under a cursor."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

from xero_core.sema import typed
from xero_core.sema.check import check_unit
from xero_core.sema.mentions import Mention, Role, mentions_of
from xero_core.sema.modules import Module, Unit
from xero_core.sema.walk import children
from xero_core.source import Span
from xero_core.syntax import nodes

_START = attrgetter("start")


class Pointed(NamedTuple):
    """A name, operator or bracket. It has several mentions if it stands for several overloads, as in a `use`."""

    span: Span
    mentions: list[Mention]


def mentions_at(module: Module, offset: int) -> Pointed | None:
    """What covers `offset`, or else the name that ends there."""
    if found := _mentions_covering(module, offset):
        return found
    found = _mentions_covering(module, offset - 1) if offset > 0 else None
    return found if found and _is_name(found.span.text) else None


def candidates_at(module: Module, offset: int) -> Pointed | None:
    """On the name in a call for which no one overload could be chosen, all that it might have meant."""
    unit = module.unit_at(offset)
    for node in reversed(nodes_at(unit, offset)):
        if not isinstance(node, typed.UnresolvedCall) or not node.candidates:
            continue
        name = _called_name(node.syntax)
        if name is not None and name.start <= offset - unit.start <= name.end:
            mentions = [Mention(name.start, name.end, each.function, Role.READ, each) for each in node.candidates]
            return Pointed(unit.span_of(name), mentions)
    return None


def nodes_at(unit: Unit, offset: int) -> list[typed.Node]:
    """The typed nodes that cover the character at `offset` in the file, outermost first."""
    relative = offset - unit.start
    path: list[typed.Node] = []
    candidates = check_unit(unit).roots
    while node := next((node for node in candidates if node.syntax.start <= relative < node.syntax.end), None):
        path.append(node)
        candidates = children(node)
    return path


def _mentions_covering(module: Module, offset: int) -> Pointed | None:
    unit = module.unit_at(offset)
    base = unit.start
    mentions = mentions_of(unit)
    after = bisect_right(mentions, offset - base, key=_START)
    if after == 0 or mentions[after - 1].end <= offset - base:
        return None
    last = mentions[after - 1]
    span = Span(module.source, base + last.start, base + last.end)
    return Pointed(span, mentions[bisect_left(mentions, last.start, key=_START) : after])


def _called_name(call: nodes.Node) -> nodes.Name | None:
    match call:
        case nodes.Call(callee=nodes.Member(name=name)):
            return name
        case nodes.Call(callee=nodes.Name() | nodes.Path() as path):
            return nodes.segments(path)[-1]
    return None


def _is_name(token: str) -> bool:
    return token[0].isalpha() or token[0] in "_@"
