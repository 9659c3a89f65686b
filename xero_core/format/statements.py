"""Breaks declarations and statements into lines. Each is left alone if it was written on one line and fits."""

from collections.abc import Sequence
from typing import Final, assert_never

from xero_core.format import expressions
from xero_core.format.outline import has_braces
from xero_core.format.page import Page
from xero_core.interruption import checkpoint
from xero_core.syntax import nodes

_Line = (
    nodes.TopLevelNode
    | nodes.FieldDeclaration
    | nodes.VariantDeclaration
    | nodes.Branch
    | nodes.Arm
    | nodes.ValueArm
    | nodes.Expression
)
"""A node that begins a line of its own when what is around it does not fit."""

_CONDITION_HANG: Final = 2
"""How many levels a wrapped condition is indented. One would line the rest of a condition up with the body."""


def lay_out_module(page: Page) -> None:
    for root in page.outline.roots():
        if page.outline.first(root) > 0:
            _start_statement(page, root, 0, allows_blank_line=True)
        _statement(page, root, 0)
    page.finish()


def lay_out_braces(page: Page, node: nodes.Node, members: Sequence[_Line], depth: int) -> None:
    """Give a line to each of `members`, which stand between the braces that end `node`."""
    outline = page.outline
    closer = outline.after(node) - 1
    opener = (outline.first(members[0]) if members else closer) - 1
    if not page.starts_line(opener):
        page.break_at_comment(opener, depth)
    for member in members:
        _start_statement(page, member, depth + 1, allows_blank_line=member is not members[0])
        _statement(page, member, depth + 1)
    if members or outline.was_broken(closer):
        page.break_before(closer, depth, allows_blank_line=bool(members))


def lay_out_block(page: Page, block: nodes.Block | nodes.BlockExpression, depth: int) -> None:
    value = [block.value] if isinstance(block, nodes.BlockExpression) and block.value else []
    lay_out_braces(page, block, [*block.statements, *value], depth)


def _start_statement(page: Page, node: nodes.Node, depth: int, allows_blank_line: bool) -> None:
    token = page.outline.first(node)
    if not page.outline.is_stray_semicolon(token):
        page.break_before(token, depth, allows_blank_line)


def _statement(page: Page, node: _Line, depth: int) -> None:
    checkpoint()
    if page.fits(page.outline.first(node), page.outline.after(node)):
        return
    match node:
        case nodes.Block():
            lay_out_block(page, node, depth)
        case nodes.TypeDeclaration():
            lay_out_braces(page, node, node.members, depth)
        case nodes.VariantDeclaration() | nodes.UseGroup() | nodes.BaseExpression():
            expressions.lay_out(page, node)
        case (
            nodes.MacroDeclaration(body=nodes.Block() as body)
            | nodes.Loop(body=body)
            | nodes.TestDeclaration(body=body)
        ):
            _body(page, body, depth)
        case nodes.FunctionDeclaration():
            expressions.lay_out(page, node.header)
            if node.body is not None:
                _body(page, node.body, depth)
        case nodes.Match():
            expressions.lay_out(page, node.subject, _CONDITION_HANG)
            lay_out_braces(page, node, node.arms, depth)
        case nodes.While(condition=head) | nodes.For(subject=head) | nodes.Branch(condition=head):
            expressions.lay_out(page, head, _CONDITION_HANG)
            _body(page, node.body, depth)
        case nodes.Arm() | nodes.ValueArm():
            _arm(page, node, depth)
        case nodes.If():
            _if(page, node, depth)
        case nodes.ExpressionStatement() | nodes.VariableDeclaration() | nodes.Assignment() | nodes.Return():
            _parts(page, node)
        case nodes.Break() | nodes.Continue() | nodes.EmptyStatement() | nodes.ErrorStatement():
            _parts(page, node)
        case nodes.Destructuring():
            _parts(page, node)
        case nodes.FieldDeclaration() | nodes.AliasDeclaration() | nodes.MacroDeclaration() | nodes.Use():
            _parts(page, node)
        case _:
            assert_never(node)


def _parts(page: Page, node: nodes.Node) -> None:
    for part in node.children():
        expressions.lay_out(page, part)


def _arm(page: Page, node: nodes.Arm | nodes.ValueArm, depth: int) -> None:
    """A body without braces stays where it was written: after the `=>`, or on the next line."""
    expressions.lay_out(page, node.pattern, _CONDITION_HANG)
    if node.guard:
        expressions.lay_out(page, node.guard, _CONDITION_HANG)
    if has_braces(node.body):
        lay_out_block(page, node.body, depth)
    elif page.outline.was_broken(page.outline.first(node.body)):
        _body(page, node.body, depth)
    else:
        _statement(page, node.body, depth)


def _if(page: Page, node: nodes.If, depth: int) -> None:
    outline = page.outline
    for branch in node.branches:
        _statement(page, branch, depth)
        if branch is not node.branches[-1] or node.otherwise is not None:
            _start_alternative(page, branch, depth)
    if isinstance(node.otherwise, nodes.If):
        page.break_at_comment(outline.first(node.otherwise), depth)
        _statement(page, node.otherwise, depth)
    elif node.otherwise is not None and not page.fits(outline.first(node.otherwise) - 1, outline.after(node)):
        _body(page, node.otherwise, depth)


def _start_alternative(page: Page, previous: nodes.Branch, depth: int) -> None:
    """`elif` and `else` follow a brace that has a line to itself, and otherwise begin a line."""
    keyword = page.outline.after(previous)
    if isinstance(previous.body, nodes.Block) and page.starts_line(keyword - 1):
        page.break_at_comment(keyword, depth)
    else:
        page.break_before(keyword, depth, allows_blank_line=page.outline.has_comment_break(keyword))


def _body(page: Page, body: _Line, depth: int) -> None:
    if isinstance(body, nodes.Block):
        lay_out_block(page, body, depth)
    else:
        _start_statement(page, body, depth + 1, allows_blank_line=False)
        _statement(page, body, depth + 1)
