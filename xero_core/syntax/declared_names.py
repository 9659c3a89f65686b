"""Which local names each kind of node declares, and where they can be seen. Macro hygiene rests on this."""

from typing import Final, NamedTuple, assert_never

from xero_core.syntax import nodes


class DeclaredNames(NamedTuple):
    is_scope: bool = False
    """Whether the names that are declared inside the node end with it."""
    afterwards: tuple[nodes.Name, ...] = ()
    """Those that can be seen from the node's end on, like the `x` of `x := 1;`."""
    in_body: tuple[nodes.Name, ...] = ()
    """Those that can be seen in `body` alone, like the `x` of `for (x in xs) body`."""
    body: nodes.Node | None = None


_NOTHING: Final = DeclaredNames()
_SCOPE: Final = DeclaredNames(is_scope=True)


def names_declared_by(node: nodes.Node) -> DeclaredNames:
    if isinstance(node, nodes.BaseExpression):
        return _of_expression(node)
    if isinstance(node, nodes.BaseStatement):
        return _of_statement(node)
    if isinstance(node, nodes.BasePattern):
        return _of_pattern(node)
    match node:
        case nodes.Parameter():
            return DeclaredNames(afterwards=(node.name,))
        case nodes.Branch() | nodes.ValueBranch() | nodes.Arm() | nodes.ValueArm():
            return _SCOPE
        case nodes.BaseWrittenType() | nodes.TypeParameter() | nodes.FunctionHeader() | nodes.BareEllipsis():
            return _NOTHING
        case nodes.FormatText() | nodes.FormatSpecifier() | nodes.FormatHole() | nodes.TextRange():
            return _NOTHING
        case nodes.FieldValue() | nodes.FieldPattern() | nodes.FieldDeclaration() | nodes.VariantDeclaration():
            return _NOTHING
        case nodes.TypeDeclaration() | nodes.AliasDeclaration() | nodes.MacroDeclaration() | nodes.Use():
            return _NOTHING
        case nodes.MapPair() | nodes.UseGroup() | nodes.TestDeclaration():
            return _NOTHING
        case _:
            assert_never(node)


def names_in(*variables: nodes.Node) -> tuple[nodes.Name, ...]:
    """The names in a loop's variables or before `:=`, in order: `a` and `b` for `(a, (_, b&))`."""
    found = [(one,) if isinstance(one, nodes.Name) else names_in(*one.children()) for one in variables]
    return tuple([name for names in found for name in names])


def _of_expression(node: nodes.Expression) -> DeclaredNames:
    match node:
        case nodes.Binary() | nodes.Call() | nodes.Member() | nodes.Index() | nodes.Prefix() | nodes.Range():
            return _NOTHING
        case nodes.IntegerLiteral() | nodes.FloatLiteral() | nodes.BoolLiteral() | nodes.CharLiteral():
            return _NOTHING
        case nodes.StringLiteral() | nodes.FormatString() | nodes.ArrayLiteral() | nodes.StructLiteral():
            return _NOTHING
        case nodes.Name() | nodes.Path() | nodes.Specialised() | nodes.Parenthesized() | nodes.NamedArgument():
            return _NOTHING
        case nodes.MacroCall() | nodes.Is() | nodes.IfExpression() | nodes.ErrorExpression():
            return _NOTHING
        case nodes.TupleLiteral() | nodes.MapLiteral() | nodes.Try() | nodes.OpenRange():
            return _NOTHING
        case nodes.MatchExpression() | nodes.LoopExpression():
            return _NOTHING
        case nodes.FunctionLiteral() | nodes.BlockExpression():
            return _SCOPE
        case _:
            assert_never(node)


def _of_statement(node: nodes.Statement) -> DeclaredNames:
    match node:
        case nodes.ExpressionStatement() | nodes.Assignment() | nodes.If() | nodes.Match() | nodes.Return():
            return _NOTHING
        case nodes.Break() | nodes.Continue() | nodes.EmptyStatement() | nodes.ErrorStatement() | nodes.Loop():
            return _NOTHING
        case nodes.Block() | nodes.While():
            return _SCOPE
        case nodes.VariableDeclaration():
            return DeclaredNames(afterwards=(node.name,))
        case nodes.Destructuring():
            return DeclaredNames(afterwards=names_in(node.pattern))
        case nodes.FunctionDeclaration():
            return DeclaredNames(is_scope=True, afterwards=(node.name,))
        case nodes.For():
            return DeclaredNames(is_scope=True, in_body=names_in(*node.variables), body=node.body)
        case _:
            assert_never(node)


def _of_pattern(node: nodes.Pattern) -> DeclaredNames:
    match node:
        case nodes.BindingPattern() | nodes.TypePattern():
            return DeclaredNames(afterwards=(node.name,)) if node.name else _NOTHING
        case nodes.WildcardPattern() | nodes.ValuePattern() | nodes.RangePattern() | nodes.AlternativesPattern():
            return _NOTHING
        case nodes.PayloadPattern() | nodes.StructPattern() | nodes.TuplePattern():
            return _NOTHING
        case _:
            assert_never(node)
