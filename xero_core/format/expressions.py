"""Wraps expressions, patterns and function headers, from the outside in, until they fit.

Formatting twice changes nothing, because a break that is made here and kept the next time lies only within things
that did not fit this time either.
"""

from collections.abc import Sequence

from xero_core.format import statements
from xero_core.format.outline import continues_method_chain, has_braces, list_elements
from xero_core.format.page import Page
from xero_core.syntax import nodes
from xero_core.syntax.tokens import BINARY_PRECEDENCE

_Suffixed = nodes.Call | nodes.Index | nodes.Member | nodes.Try


def lay_out(page: Page, node: nodes.Node, hang: int = 1) -> None:
    """A chain goes on `hang` levels deeper than the line on which it starts."""
    first = page.outline.first(node)
    if page.fits(first, page.outline.after(node)) or isinstance(node, nodes.FormatString):
        return
    depth = page.depth_at(first)
    if isinstance(node, nodes.Binary):
        _operator_chain(page, node, hang)
    elif isinstance(node, _Suffixed):
        _suffix_chain(page, node, depth + hang)
    elif isinstance(node, nodes.IfExpression):
        _choice(page, node, depth if has_braces(node.branches[0].value) else depth + hang)
    elif isinstance(node, nodes.AlternativesPattern):
        _alternatives(page, node, depth + hang)
    elif isinstance(node, nodes.FunctionLiteral):
        lay_out(page, node.header)
        if has_braces(node.body):
            statements.lay_out_block(page, node.body, depth)
        else:
            lay_out(page, node.body, hang)
    elif isinstance(node, nodes.BlockExpression):
        statements.lay_out_block(page, node, depth)
    elif isinstance(node, nodes.LoopExpression):
        statements.lay_out_block(page, node.body, depth)
    elif isinstance(node, nodes.MatchExpression):
        lay_out(page, node.subject, hang + 1)
        statements.lay_out_braces(page, node, node.arms, depth)
    elif elements := list_elements(node):
        is_table = isinstance(node, nodes.ArrayLiteral) and all(_is_plain(element) for element in elements)
        _list(page, elements, fills_lines=is_table)
    else:
        for part in node.children():
            lay_out(page, part, hang)


def _operator_chain(page: Page, node: nodes.Binary, hang: int) -> None:
    """Fill lines with the operands of one precedence, breaking before an operator."""
    outline = page.outline
    precedence = BINARY_PRECEDENCE[node.operator]
    operands = []
    previous: nodes.Expression = node
    while isinstance(previous, nodes.Binary) and BINARY_PRECEDENCE[previous.operator] == precedence:
        operands.append(previous.right)
        previous = previous.left
    depth = page.depth_at(outline.first(node)) + hang
    lay_out(page, previous, hang + 1)
    for operand in reversed(operands):
        operator = outline.after(previous)
        if outline.has_comment_break(operator + 1):
            page.break_at_comment(operator, depth)
            page.break_before(operator + 1, depth)
        elif isinstance(previous, nodes.Binary) and page.depth_at(operator - 1) > depth:
            # At the end of a tighter chain's line, the operator would seem to belong to that chain.
            page.break_before(operator, depth)
        else:
            page.break_unless_fitting(operator, outline.after(operand), depth)
        lay_out(page, operand)
        previous = operand


def _choice(page: Page, node: nodes.Expression, depth: int) -> None:
    """Each `elif` and `else` begins a line, unless it follows a brace that has a line to itself."""
    while isinstance(node, nodes.IfExpression):
        for branch in node.branches:
            lay_out(page, branch, 2)
            keyword = page.outline.after(branch)
            if has_braces(branch.value) and page.starts_line(keyword - 1):
                page.break_at_comment(keyword, depth)
            else:
                page.break_before(keyword, depth)
        node = node.otherwise
    lay_out(page, node)


def _alternatives(page: Page, node: nodes.AlternativesPattern, depth: int) -> None:
    outline = page.outline
    lay_out(page, node.alternatives[0])
    for alternative in node.alternatives[1:]:
        page.break_unless_fitting(outline.first(alternative) - 1, outline.after(alternative), depth)
        lay_out(page, alternative)


def _suffix_chain(page: Page, node: nodes.Expression, depth: int) -> None:
    """Calls, indices and members. Method calls that follow one another fill lines, breaking before a dot."""
    outline = page.outline
    suffixes: list[tuple[_Suffixed, int]] = []
    link_end = outline.after(node)
    while isinstance(node, _Suffixed):
        suffixes.append((node, link_end))
        if continues_method_chain(node):
            link_end = outline.after(node.base)
        node = (
            node.callee if isinstance(node, nodes.Call) else node.operand if isinstance(node, nodes.Try) else node.base
        )
    lay_out(page, node)
    for suffix, link_end in reversed(suffixes):
        if isinstance(suffix, nodes.Call):
            _arguments(page, suffix)
        elif isinstance(suffix, nodes.Index):
            lay_out(page, suffix.index)
        elif isinstance(suffix, nodes.Try):
            continue
        elif continues_method_chain(suffix):
            page.break_unless_fitting(outline.after(suffix.base), link_end, depth)
        else:
            page.break_at_comment(outline.after(suffix.base), depth)


def _arguments(page: Page, call: nodes.Call) -> None:
    outline = page.outline
    opener, closer = outline.after(call.callee), outline.after(call) - 1
    if not call.arguments or page.fits(opener, closer + 1):
        return
    inner_opener = _trailing_literal_opener(page, call)
    if inner_opener is not None and page.fits(opener, inner_opener + 1):
        outline.may_break[closer] = False
        lay_out(page, call.arguments[-1])
    else:
        _list(page, call.arguments, fills_lines=False)


def _trailing_literal_opener(page: Page, call: nodes.Call) -> int | None:
    """The bracket of a last argument that can spread over lines while the call's own brackets stay beside it."""
    outline = page.outline
    closer = outline.after(call) - 1
    if not call.arguments or outline.after(call.arguments[-1]) != closer or outline.has_comment_break(closer):
        return None
    last: nodes.Node = call.arguments[-1]
    if isinstance(last, nodes.NamedArgument):
        last = last.value
    if isinstance(last, nodes.Call):
        return _trailing_literal_opener(page, last) if isinstance(last.callee, nodes.Name | nodes.Path) else None
    if isinstance(last, nodes.FunctionLiteral):
        last = last.body
    if isinstance(last, nodes.LoopExpression):
        last = last.body
    if has_braces(last):
        return outline.first(last)
    if isinstance(last, nodes.MatchExpression):
        return (outline.first(last.arms[0]) if last.arms else outline.after(last) - 1) - 1
    elements = list_elements(last)
    return outline.first(elements[0]) - 1 if elements else None


def _list(page: Page, elements: Sequence[nodes.Node], fills_lines: bool) -> None:
    """Put the elements on lines between those of their brackets. A list that was written so keeps its rows."""
    outline = page.outline
    start = outline.first(elements[0])
    depth = page.depth_at(start - 1)
    keeps_rows = outline.was_broken(start)
    for element in elements:
        first = outline.first(element)
        if first == start or not (keeps_rows or fills_lines) or (keeps_rows and outline.was_broken(first)):
            page.break_before(first, depth + 1, allows_blank_line=keeps_rows and first != start)
        else:
            page.break_unless_fitting(first, outline.after(element), depth + 1)
        lay_out(page, element)
    page.break_before(outline.list_closer(elements), depth)


def _is_plain(element: nodes.Node) -> bool:
    """A literal or a name."""
    return isinstance(element, nodes.Path) or not element.children()
