"""Generic access to the parts of a node."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import assert_never

from xero_core.syntax import nodes
from xero_core.syntax.declared_names import names_declared_by
from xero_core.syntax.nodes import Node


def field_names(node: Node) -> tuple[str, ...]:
    """The fields of a node, besides its span."""
    return node.FIELDS[len(nodes.BaseNode.FIELDS) :]


def comma_list(node: Node) -> Sequence[Node]:
    """The parts between the commas of the node's main list, like the `a` and `b` of `f(a, b)`. Most nodes have none."""
    match node:
        case nodes.Call() | nodes.MacroCall() | nodes.Specialised():
            return node.arguments
        case nodes.TypeExpression() | nodes.FunctionTypeExpression() | nodes.TupleTypeExpression():
            return node.arguments
        case nodes.FunctionHeader():
            return (*node.parameters, node.ellipsis) if node.ellipsis else node.parameters
        case nodes.ArrayLiteral() | nodes.TupleLiteral():
            return node.elements
        case nodes.MapLiteral():
            return node.pairs
        case nodes.TuplePattern():
            return node.parts
        case nodes.UseGroup():
            return node.members
        case nodes.StructLiteral() | nodes.StructPattern():
            return node.fields
        case nodes.VariantDeclaration() | nodes.PayloadPattern():
            return node.payloads
        case nodes.MacroDeclaration():
            return node.parameters
        case nodes.Name() | nodes.IntegerLiteral() | nodes.Binary() | nodes.Member() | nodes.Index() | nodes.Prefix():
            return ()
        case nodes.Parenthesized() | nodes.StringLiteral() | nodes.FloatLiteral() | nodes.BoolLiteral():
            return ()
        case nodes.CharLiteral() | nodes.Path() | nodes.Range() | nodes.FormatString() | nodes.FunctionLiteral():
            return ()
        case nodes.NamedArgument() | nodes.Is() | nodes.IfExpression() | nodes.ErrorExpression():
            return ()
        case nodes.ExpressionStatement() | nodes.VariableDeclaration() | nodes.Assignment() | nodes.Return():
            return ()
        case nodes.Block() | nodes.If() | nodes.While() | nodes.For() | nodes.Match() | nodes.Break():
            return ()
        case nodes.Continue() | nodes.FunctionDeclaration() | nodes.EmptyStatement() | nodes.ErrorStatement():
            return ()
        case nodes.WildcardPattern() | nodes.ValuePattern() | nodes.BindingPattern() | nodes.RangePattern():
            return ()
        case nodes.AlternativesPattern() | nodes.TypePattern() | nodes.Parameter() | nodes.TypeParameter():
            return ()
        case nodes.BareEllipsis() | nodes.FieldValue() | nodes.FieldPattern() | nodes.FormatText():
            return ()
        case nodes.FormatSpecifier() | nodes.FormatHole() | nodes.Branch() | nodes.ValueBranch() | nodes.Arm():
            return ()
        case nodes.FieldDeclaration() | nodes.TypeDeclaration() | nodes.AliasDeclaration() | nodes.Use():
            return ()
        case nodes.Try() | nodes.OpenRange() | nodes.BlockExpression() | nodes.MatchExpression() | nodes.ValueArm():
            return ()
        case nodes.LoopExpression() | nodes.Loop() | nodes.Destructuring() | nodes.MapPair() | nodes.LiteralArgument():
            return ()
        case nodes.TestDeclaration() | nodes.TextRange():
            return ()
        case _:
            assert_never(node)


def first_binding(patterns: Sequence[Node]) -> nodes.Name | None:
    """The first name that the patterns bind, apart from those under a further `|`."""
    pending = list(reversed(patterns))
    while pending:
        node = pending.pop()
        if isinstance(node, nodes.BasePattern) and (bound := names_declared_by(node).afterwards):
            return bound[0]
        if not isinstance(node, nodes.AlternativesPattern):
            pending += reversed(node.children())
    return None


def is_same_tree(first: Node | None, second: Node | None) -> bool:
    """Whether the two have the same shape, values and spans."""
    pending: list[tuple[object, object]] = [(first, second)]
    while pending:
        left, right = pending.pop()
        if type(left) is not type(right):
            return False
        if isinstance(left, nodes.BaseNode):
            pending += [(getattr(left, name), getattr(right, name)) for name in left.FIELDS]
        elif isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
            pending += zip(left, right, strict=True)
        elif left != right:
            return False
    return True


def nodes_under(root: nodes.Node) -> Iterator[nodes.Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children())


def syntax_covering(item: nodes.Item, start: int, end: int) -> list[nodes.Node]:
    """The nodes that cover the stretch, outermost first."""
    path: list[nodes.Node] = []
    candidates: list[nodes.Node] = [item.node] if item.node else []
    while node := next((node for node in candidates if node.start <= start and end <= node.end), None):
        path.append(node)
        candidates = node.children()
        if isinstance(node, nodes.Block):  # It may hold thousands of statements.
            first = bisect_left(candidates, end, key=lambda statement: statement.end)
            candidates = candidates[first : first + 1]
    return path
