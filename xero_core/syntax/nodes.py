"""The syntax tree. Nodes are never changed once built, and their offsets are relative to their `Item`.

Broken text still gives a tree: an absent name is an empty `Name`, an absent or mangled expression is an
`ErrorExpression`, and a list that was cut short or had text skipped has `complete` false. Sema draws no conclusion
from any of these, so one mistake gives one diagnostic.
"""

from __future__ import annotations

from xero_core.diagnostics.record import Problem
from xero_core.records import record
from xero_core.source import Source


@record
class Node:
    """Runs from its first token to the end of its last."""

    start: int
    end: int


class Expression(Node):
    __slots__ = ()


class Statement(Node):
    __slots__ = ()


class Pattern(Node):
    __slots__ = ()


# Names and types


@record
class Name(Expression):
    """An identifier, used or declared. Where one is absent, `text` is empty and the span is the gap left for it."""

    text: str


@record
class Path(Expression):
    """`a::b::c`: at least two segments."""

    segments: tuple[Name, ...]


@record
class TypeExpression(Node):
    """`array[=i32=]&`. An absent type has an empty `Name`."""

    path: Name | Path
    arguments: tuple[TypeExpression, ...]
    is_reference: bool
    complete: bool


# Expressions


@record
class ErrorExpression(Expression):
    """An absent expression, an invalid literal, or well-formed `parts` amid text that could not be parsed."""

    parts: tuple[Expression, ...]


@record
class IntegerLiteral(Expression):
    """Fits `i64`, and includes a prefix minus unless a call, index or member follows."""

    value: int


@record
class FloatLiteral(Expression):
    """`1.5`, with its prefix minus as for an integer."""

    value: float


@record
class BoolLiteral(Expression):
    """`true` or `false`."""

    value: bool


@record
class CharLiteral(Expression):
    """`value` is one code point, with any escape decoded."""

    value: str


@record
class StringLiteral(Expression):
    """`value` has its escapes decoded."""

    value: str


@record
class Parenthesized(Expression):
    """`(inner)`"""

    inner: Expression


@record
class ArrayLiteral(Expression):
    """`[a, b]`"""

    elements: tuple[Expression, ...]
    complete: bool


@record
class FieldValue(Node):
    """`x = 1` in a struct literal."""

    name: Name
    value: Expression


@record
class StructLiteral(Expression):
    """`point { x = 1 }`"""

    path: Name | Path
    fields: tuple[FieldValue, ...]


@record
class Parameter(Node):
    """`name: type`, followed by `...` if it is variadic."""

    name: Name
    type: TypeExpression
    is_variadic: bool


@record
class FunctionHeader(Node):
    """From `fn` or `native` to the end of the result type. A function literal's `name` is None."""

    name: Name | None
    type_parameters: tuple[Name, ...]
    parameters: tuple[Parameter, ...]
    result: TypeExpression | None
    complete: bool


@record
class FunctionLiteral(Expression):
    """`fn (x: i32) -> i32 { ... }`"""

    header: FunctionHeader
    body: Block


@record
class Call(Expression):
    """`callee(a, b)`; a method call's callee is a `Member`. If unclosed, it ends where the parser gave it up."""

    callee: Expression
    arguments: tuple[Expression, ...]
    complete: bool


@record
class Index(Expression):
    """`base[index]`, with its `[` at `bracket_start`."""

    base: Expression
    index: Expression
    bracket_start: int


@record
class Member(Expression):
    """`base.name`"""

    base: Expression
    name: Name


@record
class Prefix(Expression):
    """`-x`, `!x` or `&x`."""

    operator: str
    operand: Expression


@record
class Binary(Expression):
    """`left + right`, `&&` and `||` included."""

    left: Expression
    operator: str
    operator_start: int
    right: Expression


@record
class Range(Expression):
    """`left..right` or `left..step..right`; closed if the last operator is `..=`."""

    left: Expression
    step: Expression | None
    right: Expression
    is_closed: bool


# Patterns


@record
class WildcardPattern(Pattern):
    """`_`, or `else` for a whole arm."""


@record
class ValuePattern(Pattern):
    """A literal, a `Name` or `Path`, a `Prefix` minus on a literal that is no number, or an `ErrorExpression`."""

    value: Expression


@record
class FieldPattern(Node):
    """`x = 0` in a struct pattern."""

    name: Name
    pattern: Pattern


@record
class StructPattern(Pattern):
    """`point { x = 0 }`"""

    path: Name | Path
    fields: tuple[FieldPattern, ...]


# Statements


@record
class ErrorStatement(Statement):
    """Text that was skipped, with any well-formed statements found in it."""

    parts: tuple[Statement, ...]


@record
class EmptyStatement(Statement):
    """A lone `;`."""


@record
class Block(Statement):
    """`{ ... }`; not complete if a brace is absent, and then it ends where the parser gave it up."""

    statements: tuple[Statement, ...]
    complete: bool


@record
class VariableDeclaration(Statement):
    """`name: type = initializer;`, after `const` for a constant, which always has an initializer."""

    name: Name
    type: TypeExpression
    initializer: Expression | None
    is_constant: bool


@record
class ExpressionStatement(Statement):
    """`expression;`"""

    expression: Expression


@record
class Assignment(Statement):
    """`target = value;`, or with an `operator` such as `+=`."""

    target: Expression
    operator: str
    operator_start: int
    value: Expression


@record
class Branch(Node):
    """`if (condition) body` or `elif (condition) body`."""

    condition: Expression
    body: Statement


@record
class If(Statement):
    """An `if` with all of its `elif`s, and the body of its `else`."""

    branches: tuple[Branch, ...]
    otherwise: Statement | None


@record
class While(Statement):
    """`while (condition) body`"""

    condition: Expression
    body: Statement


@record
class For(Statement):
    """`for (name in subject) body`"""

    name: Name
    subject: Expression
    body: Statement


@record
class Arm(Node):
    """`pattern => { ... }`"""

    pattern: Pattern
    body: Block


@record
class Match(Statement):
    """`match (subject) { arms }`"""

    subject: Expression
    arms: tuple[Arm, ...]
    complete: bool


@record
class Break(Statement):
    """`break;`"""


@record
class Continue(Statement):
    """`continue;`"""


@record
class Return(Statement):
    """`return value;`"""

    value: Expression | None


# Declarations


@record
class FunctionDeclaration(Statement):
    """A function, method or named inner function. Only a `native fn` has no body."""

    header: FunctionHeader
    body: Block | None

    @property
    def name(self) -> Name:
        assert self.header.name is not None
        return self.header.name


@record
class FieldDeclaration(Node):
    """`x: i32;` in a struct."""

    name: Name
    type: TypeExpression


@record
class VariantDeclaration(Node):
    """`red;` in an enum."""

    name: Name


@record
class TypeDeclaration(Node):
    """A struct or an enum, with its members in the order written."""

    is_enum: bool
    name: Name
    type_parameters: tuple[Name, ...]
    members: tuple[FieldDeclaration | VariantDeclaration | FunctionDeclaration, ...]
    complete: bool


@record
class Use(Node):
    """`use a::b`"""

    path: Name | Path


# Files


@record
class Item:
    """One top-level declaration or statement, with the blanks and comments before it: the unit of reuse.

    A file's last item has no node, and holds whatever follows the last token.
    """

    text: str
    node: Use | TypeDeclaration | Statement | None
    problems: tuple[Problem, ...]


@record
class SyntaxTree:
    """A parsed file. The texts of its items, joined, are the source; item `i` begins at `starts[i]`."""

    source: Source
    items: list[Item]
    starts: list[int]
    is_builtins: bool = False
    loose_braces: tuple[tuple[int, str], ...] = ()
    """The offset and kind of each brace that has no partner within its item, for the next parse of the file."""


def segments(path: Name | Path) -> tuple[Name, ...]:
    return (path,) if isinstance(path, Name) else path.segments
