"""A file as a row of tokens, with what its tree says about the gap before each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Final, TypeGuard, assert_never

from xero_core.format.gaps import has_line_end
from xero_core.interruption import checkpoint, with_checkpoints, with_rare_checkpoints
from xero_core.syntax import nodes
from xero_core.syntax.lexer import lex
from xero_core.syntax.tokens import Tokens
from xero_core.syntax.walk import comma_list

_SingleToken = nodes.Name | nodes.IntegerLiteral | nodes.FormatString

_NEVER_WRAPPED: Final = (nodes.BaseWrittenType, nodes.Specialised, nodes.MacroDeclaration)
_ITEMS_LEXED_AT_ONCE: Final = 200


class Outline:
    """Tokens are named by their index, and a gap by the token after it."""

    def __init__(self, tree: nodes.SyntaxTree) -> None:
        self.text = text = tree.source.text
        self.tokens = tokens = _tokens(tree)
        bounds = zip(chain([tokens.start], tokens.ends), tokens.starts, strict=False)
        self.gaps = [text[start:end] for start, end in with_rare_checkpoints(bounds)]
        """The white space and comments as written."""
        self._tree = tree
        self._item_start = 0
        self.fresh_starts: set[int] = set()
        """Tokens that begin a statement, member, arm, branch or pattern, although an operand seems to come before."""
        self.operators: set[int] = set()
        """The tokens that are binary operators."""
        self.tight: set[int] = set()
        """The `!` of a macro call, the `(` of a function type, and the first and last token in a grouped `use`."""
        gaps = enumerate(with_rare_checkpoints(self.gaps))
        self.comment_breaks = [token for token, gap in gaps if "#" in gap and has_line_end(gap)]
        """Gaps where a comment keeps the line from going on."""
        self.may_break = bytearray(len(self.gaps))
        self.is_split = bytearray(len(self.gaps))
        """Gaps that keep everything around them from being joined into one line."""
        self.may_break[-1] = True
        for token in self.comment_breaks:
            self.may_break[token] = self.is_split[token] = True
        for root in self.roots():
            self._mark_item(root)

    def roots(self) -> Iterator[nodes.TopLevelNode]:
        """The node of each item. Offsets are relative to an item, so `first` and `after` serve the latest one only."""
        for item, start in zip(self._tree.items, self._tree.starts, strict=True):
            if item.node is not None:
                self._item_start = start
                yield item.node

    def first(self, node: nodes.Node) -> int:
        return bisect_left(self.tokens.starts, self._item_start + node.start)

    def after(self, node: nodes.Node) -> int:
        return bisect_left(self.tokens.starts, self._item_start + node.end)

    def list_closer(self, elements: Sequence[nodes.Node]) -> int:
        token = self.after(elements[-1])
        return token + 1 if self.tokens.kinds[token] == "," else token

    def was_broken(self, token: int) -> bool:
        return has_line_end(self.gaps[token])

    def has_comment_break(self, token: int) -> bool:
        return "#" in self.gaps[token] and self.was_broken(token)

    def is_stray_semicolon(self, token: int) -> bool:
        """Whether the statement here is an empty one that trails another, as in `fn f() {};`."""
        kinds = self.tokens.kinds
        return kinds[token] == ";" and token > 0 and kinds[token - 1] != "{" and not self.was_broken(token)

    def _mark_item(self, root: nodes.Node) -> None:
        self._mark_statement(root)
        pending = [root]
        while pending:
            node = pending.pop()
            if not isinstance(node, _SingleToken):
                self._mark(node)
                pending += node.children()

    def _mark(self, node: nodes.Node) -> None:
        match node:
            case nodes.Binary():
                operator = self.after(node.left)
                self.may_break[operator] = True
                self.operators.add(operator)
            case nodes.Member():
                if continues_method_chain(node):
                    self.may_break[self.after(node.base)] = True
                elif isinstance(node.base, nodes.IntegerLiteral) and node.name.text.isdecimal():
                    self.operators.add(self.after(node.base))  # `1 .0` must not become a float.
            case nodes.TypeExpression() | nodes.ExpressionStatement() | nodes.VariableDeclaration():
                pass
            case nodes.Call() | nodes.FunctionHeader() | nodes.ArrayLiteral() | nodes.StructLiteral():
                self._mark_list(list_elements(node))
            case nodes.Block(statements=members) | nodes.TypeDeclaration(members=members):
                self._mark_braces(node, members)
            case nodes.Match() | nodes.MatchExpression():
                self._mark_braces(node, node.arms)
            case nodes.BlockExpression():
                self._mark_braces(node, node.children())
            case nodes.Arm() | nodes.ValueArm():
                if not has_braces(node.body) and self.was_broken(self.first(node.body)):
                    self._mark_statement(node.body)
            case nodes.UseGroup():
                self.tight.update((self.first(node.members[0]), self.list_closer(node.members)))
                self._mark_list(node.members)
            case nodes.Branch() | nodes.While() | nodes.For():
                self._mark_body(node.body)
            case nodes.If():
                for branch in node.branches[1:]:
                    self._keep_break(self.first(branch))
                if node.otherwise is not None:
                    self._keep_break(self.first(node.otherwise) - 1)
                    if not isinstance(node.otherwise, nodes.If):
                        self._mark_body(node.otherwise)
            case nodes.IfExpression():
                for choice in node.branches:
                    self.fresh_starts.add(self.first(choice.value))
                    self.may_break[self.after(choice)] = True
            case nodes.Is():
                self.fresh_starts.add(self.first(node.pattern))
            case nodes.AlternativesPattern():
                for alternative in node.alternatives[:-1]:
                    self.may_break[self.after(alternative)] = True
            case nodes.FunctionTypeExpression():
                self.tight.add(self.tokens.kinds.index("fn", self.first(node)) + 1)
            case nodes.MacroCall():
                self.tight.add(self.after(node.path))
                self._mark_list(node.arguments)
            case nodes.VariantDeclaration() | nodes.PayloadPattern() | nodes.StructPattern():
                self._mark_list(list_elements(node))
            case nodes.TupleLiteral() | nodes.TuplePattern() | nodes.MapLiteral():
                self._mark_list(list_elements(node))
            case nodes.Try() | nodes.OpenRange() | nodes.Destructuring() | nodes.Loop() | nodes.LoopExpression():
                pass
            case nodes.TupleTypeExpression() | nodes.LiteralArgument() | nodes.TestDeclaration():
                pass
            case nodes.Assignment() | nodes.Return() | nodes.Break() | nodes.Continue() | nodes.FunctionDeclaration():
                pass
            case nodes.EmptyStatement() | nodes.ErrorStatement() | nodes.Name() | nodes.IntegerLiteral():
                pass
            case nodes.Index() | nodes.Prefix() | nodes.Parenthesized() | nodes.StringLiteral() | nodes.FloatLiteral():
                pass
            case nodes.BoolLiteral() | nodes.CharLiteral() | nodes.Path() | nodes.Specialised() | nodes.Range():
                pass
            case nodes.FormatString() | nodes.FunctionLiteral() | nodes.NamedArgument() | nodes.ErrorExpression():
                pass
            case nodes.WildcardPattern() | nodes.ValuePattern() | nodes.BindingPattern() | nodes.RangePattern():
                pass
            case nodes.TypePattern() | nodes.Parameter() | nodes.TypeParameter() | nodes.BareEllipsis():
                pass
            case nodes.FieldValue() | nodes.FieldPattern() | nodes.FormatText() | nodes.FormatSpecifier():
                pass
            case nodes.FormatHole() | nodes.ValueBranch() | nodes.MapPair() | nodes.FieldDeclaration():
                pass
            case nodes.AliasDeclaration() | nodes.MacroDeclaration() | nodes.Use() | nodes.TextRange():
                pass
            case _:
                assert_never(node)

    def _mark_braces(self, node: nodes.Node, members: Sequence[nodes.Node]) -> None:
        for member in members:
            self._mark_statement(member)
        closer = self.after(node) - 1
        if members or self.was_broken(closer):
            self._keep_break(closer)

    def _mark_list(self, elements: Sequence[nodes.Node]) -> None:
        if elements:
            self._keep_break(self.first(elements[0]))
            for element in elements[1:]:
                self.may_break[self.first(element)] = True
            self.may_break[self.list_closer(elements)] = True

    def _mark_body(self, body: nodes.Statement) -> None:
        if not isinstance(body, nodes.Block):
            self._mark_statement(body)

    def _mark_statement(self, statement: nodes.Node) -> None:
        checkpoint()
        token = self.first(statement)
        self.fresh_starts.add(token)
        if not self.is_stray_semicolon(token):
            self._keep_break(token)

    def _keep_break(self, token: int) -> None:
        self.may_break[token] = True
        self.is_split[token] = self.was_broken(token)


def _tokens(tree: nodes.SyntaxTree) -> Tokens:
    """The file's tokens. The `&=` of `r: i32&= x;` is given as the two tokens that it stands for."""
    tokens = _lexed(tree)
    if "&=" not in tokens.kinds:
        return tokens
    type_ends = set()
    for item, start in with_checkpoints(zip(tree.items, tree.starts, strict=True)):
        pending: list[nodes.Node] = [item.node] if item.node and "&=" in item.text else []
        while pending:
            node = pending.pop()
            if isinstance(node, nodes.WrittenType):
                type_ends.add(start + node.end)
            pending += node.children()
    for token in with_rare_checkpoints(reversed(range(len(tokens.kinds)))):
        if tokens.kinds[token] == "&=" and (middle := tokens.starts[token] + 1) in type_ends:
            tokens.kinds[token : token + 1] = tokens.texts[token : token + 1] = ["&", "="]
            tokens.starts.insert(token + 1, middle)
            tokens.ends.insert(token, middle)
    return tokens


def _lexed(tree: nodes.SyntaxTree) -> Tokens:
    """Lexes the file some items at a time, since the lexer cannot be interrupted."""
    text = tree.source.text
    cuts = [*tree.starts[_ITEMS_LEXED_AT_ONCE::_ITEMS_LEXED_AT_ONCE], len(text)]
    tokens = lex(text, 0, cuts[0])
    for start, end in with_checkpoints(pairwise(cuts)):
        further = lex(text, start, end)
        # Each takes the place of the `END` before it.
        tokens.kinds[-1:], tokens.texts[-1:] = further.kinds, further.texts
        tokens.starts[-1:], tokens.ends[-1:] = further.starts, further.ends
    return tokens


def list_elements(node: nodes.Node) -> Sequence[nodes.Node]:
    """The parts between the commas, if `node` holds a list that may be wrapped."""
    return () if isinstance(node, _NEVER_WRAPPED) else comma_list(node)


def has_braces(body: nodes.Node) -> TypeGuard[nodes.Block | nodes.BlockExpression]:
    return isinstance(body, nodes.Block | nodes.BlockExpression)


def continues_method_chain(node: nodes.Node) -> TypeGuard[nodes.Member]:
    """Whether it is a member that follows a method call, like the `.c` in `a.b().c` or `a.b()?.c`."""
    if not isinstance(node, nodes.Member) or node.name.text.isdecimal():
        return False
    base = node.base.operand if isinstance(node.base, nodes.Try) else node.base
    return isinstance(base, nodes.Call) and isinstance(base.callee, nodes.Member)
