"""What upstream's lexer and parser refuse, and what else can be told from the syntax alone."""

import re
from collections.abc import Iterator

from xero_core.sema.portability import upstream
from xero_core.sema.portability.refusals import Refusal, in_words
from xero_core.syntax import nodes
from xero_core.syntax.lexer import BYTE_ORDER_MARK, comments, lex
from xero_core.syntax.tokens import CLOSERS

_ERRORS = (nodes.ErrorExpression, nodes.ErrorStatement)
_PARTS_OF_REFUSED = (
    *(nodes.FormatText, nodes.FormatHole, nodes.FormatSpecifier, nodes.LiteralArgument),
    *(nodes.ValueBranch, nodes.ValueArm, nodes.BindingPattern, nodes.BareEllipsis, nodes.MapPair),
)
"""The nodes that stand only inside something that has a warning of its own."""
_ADDED_FIELDS = {
    kind: [name for name in kind.FIELDS if name not in (*nodes.BaseNode.FIELDS, "complete", "ellipsis", *known)]
    for kind, known in upstream.SYNTAX.items()
}
"""For each node that upstream has, the fields that it lacks there."""
_SUSPECT_TEXT = re.compile(rf"[^!-~\w{upstream.BLANKS}]|,[{upstream.BLANKS}]*[#)\]=}}]")
"""Text without a match has no unusual blank and no comma before a closer, so it need not be cut into tokens."""


def refused_syntax(text: str, syntax: list[nodes.Node]) -> Iterator[Refusal]:
    if _SUSPECT_TEXT.search(text):
        yield from _between_nodes(text)
    for node in syntax:
        if type(node) in upstream.SYNTAX:
            yield from _in_fields(node)
            yield from _in_spelling(node, text)
            yield from _in_form(node)
        elif not isinstance(node, (*_ERRORS, *_PARTS_OF_REFUSED)):
            yield Refusal(_head_of(node), in_words(type(node).__name__))


def _between_nodes(text: str) -> Iterator[Refusal]:
    """The refusals that concern commas and blanks, which the tree does not keep."""
    tokens = lex(text)
    for kind, following, start in zip(tokens.kinds, tokens.kinds[1:], tokens.starts, strict=False):
        if kind == "," and following in CLOSERS:
            yield Refusal(nodes.TextRange(start, start + 1), "a comma at the end of a list")
    taken = sorted([*zip(tokens.starts, tokens.ends, strict=True), *comments(text)])
    gap_start = int(text.startswith(BYTE_ORDER_MARK))
    for start, end in taken:
        if strange := text[gap_start:start].lstrip(upstream.BLANKS):
            site = nodes.TextRange(start - len(strange), start - len(strange) + 1)
            yield Refusal(site, f"the blank U+{ord(strange[0]):04X}", "write a plain space")
        gap_start = end


def _in_fields(node: nodes.Node) -> Iterator[Refusal]:
    if isinstance(node, nodes.Break):
        return  # One with a value stands only in a `loop`, which has the warning.
    for name in _ADDED_FIELDS[type(node)]:
        if not (value := getattr(node, name)):
            continue
        part = value[0] if isinstance(value, tuple) else value
        if isinstance(part, nodes.Node) and not isinstance(node, nodes.Parameter | nodes.VariantDeclaration):
            yield Refusal(part, in_words(name))
        elif isinstance(part, nodes.Node) or part is True:
            yield Refusal(_head_of(node), in_words(name))


def _in_spelling(node: nodes.Node, text: str) -> Iterator[Refusal]:
    span = node.start, node.end
    match node:
        case nodes.Name() if not upstream.NAME.fullmatch(node.text):
            yield Refusal(node, "a name that is not ASCII")
        case nodes.IntegerLiteral() | nodes.FloatLiteral() if not upstream.NUMBER.fullmatch(text, *span):
            yield Refusal(node, "this way to write a number", "write it in plain decimal digits")
        case nodes.CharLiteral() if not upstream.CHAR_LITERAL.fullmatch(text, *span):
            yield Refusal(node, "this way to write a `char`", r"its only escapes are `\n`, `\t`, `\r`, `\\` and `\'`")
        case nodes.StringLiteral() if not upstream.STRING_LITERAL.fullmatch(text, *span):
            yield Refusal(node, "this way to write a string", r"its only escapes are `\n`, `\t`, `\r`, `\\` and `\"`")
        case nodes.BaseWrittenType() if text.startswith("(", node.start):
            yield Refusal(node, "a type in parentheses")
        case nodes.Prefix() if node.operator not in upstream.PREFIX_OPERATORS:
            yield _operator(node.operator, node.start)
        case nodes.Binary() if node.operator not in upstream.BINARY_OPERATORS:
            yield _operator(node.operator, node.operator_start)
        case nodes.Assignment() if node.operator not in upstream.ASSIGNMENT_OPERATORS:
            yield _operator(node.operator, node.operator_start)


def _in_form(node: nodes.Node) -> Iterator[Refusal]:
    """Where upstream has the node, but takes less inside it."""
    match node:
        case nodes.VariableDeclaration(type=None):
            yield Refusal(node.name, "a declaration without a type")
        case nodes.VariableDeclaration(
            type=nodes.BaseWrittenType(is_reference=True), initializer=nodes.BaseNode() as value
        ) if not _is_name(value):
            yield Refusal(value, "binding a reference to anything but a plain name", "write it as `r: T& = name;`")
        case nodes.Prefix(operator="&") if not _is_name(node.operand):
            yield Refusal(node, "`&` before anything but a plain name", "a field or an element needs no `&`")
        case nodes.TypeExpression(path=nodes.Name(text="array"), arguments=[_, size]):
            yield Refusal(size, "an array of a fixed size")
        case nodes.TypeExpression():
            for argument in node.arguments:
                if isinstance(argument, nodes.TypeExpression) and isinstance(argument.path, nodes.Path):
                    yield Refusal(argument.path, "a path with `::` as a type argument")
        case nodes.FieldPattern(pattern=nodes.BindingPattern()):
            yield Refusal(node.pattern, "a binding in a pattern")
        case nodes.For(variables=[_, second]):
            yield Refusal(second, "a second variable in a `for`")
        case nodes.For(variables=[nodes.BindingPattern() as reference]):
            yield Refusal(reference, "a reference as the variable of a `for`", "go over the indices instead")
        case nodes.Arm(body=body) if not isinstance(body, (nodes.Block, *_ERRORS)):
            yield Refusal(_head_of(body), "an arm whose body is not a block", "put braces around it")
        case nodes.Range():
            for part in (node.step, node.right):
                if isinstance(part, nodes.Binary):
                    yield Refusal(part, "an operator here without parentheses around it")


def _is_name(node: nodes.Node) -> bool:
    while isinstance(node, nodes.Parenthesized):
        node = node.inner
    return isinstance(node, (nodes.Name, *_ERRORS))


def _operator(spelling: str, start: int) -> Refusal:
    return Refusal(nodes.TextRange(start, start + len(spelling)), f"the operator `{spelling}`")


def _head_of(node: nodes.Node) -> nodes.Node:
    """What stands for a declaration, so that a warning does not underline its whole body."""
    match node:
        case nodes.FunctionLiteral():
            return nodes.TextRange(node.start, node.start + len("fn"))
        case nodes.Try():
            return nodes.TextRange(node.end - 1, node.end)
        case nodes.Loop() | nodes.LoopExpression():
            return nodes.TextRange(node.start, node.start + len("loop"))
        case nodes.MatchExpression():
            return nodes.TextRange(node.start, node.start + len("match"))
        case nodes.BlockExpression():
            return nodes.TextRange(node.start, node.start + len("{"))
        case nodes.TestDeclaration():
            return node.header
        case (
            nodes.FunctionDeclaration() | nodes.TypeDeclaration() | nodes.AliasDeclaration() | nodes.MacroDeclaration()
        ):
            return node.name
    return node
