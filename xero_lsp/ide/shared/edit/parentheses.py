"""Whether an expression needs parentheses to keep its shape where it is put."""

from collections.abc import Sequence
from typing import assert_never

from xero_core.syntax import nodes
from xero_core.syntax.tokens import BINARY_PRECEDENCE, COMPARISON_PRECEDENCE

_OPEN_ENDED, _RANGE = -1, 0
_PREFIX = max(BINARY_PRECEDENCE.values()) + 1
_PRIMARY = _PREFIX + 1
_BRACED = (nodes.BlockExpression, nodes.MatchExpression, nodes.LoopExpression)


def in_place_of(path: Sequence[nodes.Node], value: nodes.Node, text: str, portable: bool = False) -> str:
    """`text`, which spells `value`, as it must be written instead of the last node of `path`."""
    *_, parent, child = path
    # Upstream takes no bare operator in a range's step or right side.
    is_refused = portable and isinstance(parent, nodes.Range) and child is not parent.left
    if starts_with_braces(value) and _would_be_misread(path, value):
        return f"({text})"
    least = _least_precedence(parent, child, value)
    return f"({text})" if _precedence(value) < (max(least, _PREFIX) if is_refused else least) else text


def takes_suffix(value: nodes.Node) -> bool:
    """Whether a `?` or a `.` that is written after it applies to all of it, wherever it stands."""
    return _precedence(value) == _PRIMARY and not isinstance(value, _BRACED)


def starts_with_braces(value: nodes.Node) -> bool:
    """Whether its first operand is a block, a `match` or a `loop`."""
    while not isinstance(value, _BRACED):
        first = next(iter(value.children()), None)
        if first is None or first.start != value.start:
            return False
        value = first
    return True


def _would_be_misread(path: Sequence[nodes.Node], value: nodes.Node) -> bool:
    """Whether the last of `path` starts a statement or an arm's body, where braces have other meanings."""
    index = len(path) - 1
    while isinstance(path[index - 1], nodes.BaseExpression) and path[index - 1].start == path[index].start:
        index -= 1
    owner, whole = path[index - 1], path[index]
    if isinstance(owner, nodes.ValueArm):
        return whole is owner.body and not (whole is path[-1] and isinstance(value, _BRACED))
    if isinstance(owner, nodes.ExpressionStatement | nodes.Assignment):
        return owner.start == whole.start
    return isinstance(owner, nodes.BlockExpression)


def _precedence(value: nodes.Node) -> int:
    if not isinstance(value, nodes.BaseExpression):
        return _PRIMARY
    match value:
        case nodes.IfExpression() | nodes.FunctionLiteral(body=nodes.BaseExpression()):
            return _OPEN_ENDED
        case nodes.Range() | nodes.OpenRange():
            return _RANGE
        case nodes.Is():
            return COMPARISON_PRECEDENCE
        case nodes.Binary():
            return BINARY_PRECEDENCE[value.operator]
        case nodes.Prefix() | nodes.IntegerLiteral() | nodes.FloatLiteral() | nodes.FunctionLiteral():
            return _PREFIX
        case nodes.Name() | nodes.Member() | nodes.Call() | nodes.Index() | nodes.Parenthesized():
            return _PRIMARY
        case nodes.StringLiteral() | nodes.BoolLiteral() | nodes.CharLiteral() | nodes.Path() | nodes.Specialised():
            return _PRIMARY
        case nodes.FormatString() | nodes.ArrayLiteral() | nodes.StructLiteral() | nodes.NamedArgument():
            return _PRIMARY
        case nodes.MacroCall() | nodes.ErrorExpression() | nodes.TupleLiteral() | nodes.MapLiteral() | nodes.Try():
            return _PRIMARY
        case nodes.BlockExpression() | nodes.MatchExpression() | nodes.LoopExpression():
            return _PRIMARY
        case _:
            assert_never(value)


def _least_precedence(parent: nodes.Node, child: nodes.Node, value: nodes.Node) -> int:
    if isinstance(parent, nodes.ExpressionStatement | nodes.BlockExpression) or (
        isinstance(parent, nodes.ValueBranch) and child is parent.value
    ):
        return _RANGE
    if not isinstance(parent, nodes.BaseExpression):
        return _OPEN_ENDED
    match parent:
        case nodes.Binary():
            return _precedence(parent) + (child is parent.right)
        case nodes.Is():
            return COMPARISON_PRECEDENCE + 1
        case nodes.Range() | nodes.OpenRange():
            # A pattern would take the `..=` that follows it.
            return _PRIMARY if isinstance(value, nodes.Is) else _RANGE + 1
        case nodes.Prefix():
            # A minus would become part of a number.
            return _PRIMARY if isinstance(value, nodes.IntegerLiteral | nodes.FloatLiteral) else _PREFIX
        case nodes.Member(base=first) | nodes.Index(base=first) | nodes.Call(callee=first) if first is child:
            return _PRIMARY
        case nodes.Try():
            return _PRIMARY
        case nodes.Name() | nodes.IntegerLiteral() | nodes.Member() | nodes.Call() | nodes.Index():
            return _OPEN_ENDED
        case nodes.Parenthesized() | nodes.StringLiteral() | nodes.FloatLiteral() | nodes.BoolLiteral():
            return _OPEN_ENDED
        case nodes.CharLiteral() | nodes.Path() | nodes.Specialised() | nodes.FormatString() | nodes.ArrayLiteral():
            return _OPEN_ENDED
        case nodes.StructLiteral() | nodes.FunctionLiteral() | nodes.NamedArgument() | nodes.MacroCall():
            return _OPEN_ENDED
        case nodes.IfExpression() | nodes.ErrorExpression() | nodes.TupleLiteral() | nodes.MapLiteral():
            return _OPEN_ENDED
        case nodes.MatchExpression() | nodes.LoopExpression():
            return _OPEN_ENDED
        case _:
            assert_never(parent)
