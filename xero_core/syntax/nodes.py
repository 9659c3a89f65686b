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
    """`array[=i32=]&`, with any parentheses around it. An absent type has an empty `Name`."""

    path: Name | Path
    arguments: tuple[TypeExpression, ...]
    is_reference: bool
    complete: bool


@record
class FunctionTypeExpression(TypeExpression):
    """`fn(i32, f64) -> i32`. Its `path` is an empty `Name` at `fn`, and its `arguments` are the parameters' types."""

    result: TypeExpression | None


@record
class TypeParameter(Node):
    """`T`, or `T: sized`."""

    name: Name
    bound: TypeExpression | None

    @property
    def text(self) -> str:
        return self.name.text


@record
class Specialised(Expression):
    """`largest[=f64=]`, `stack[=i32=]::new`, or with `member_arguments`, `stack[=i32=]::of[=f64=]`."""

    path: Name | Path
    arguments: tuple[TypeExpression, ...]
    member: Name | None
    complete: bool
    member_arguments: tuple[TypeExpression, ...] = ()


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
    digits: str
    """As written, without the minus. An `f32` is rounded from these, since `value` has been rounded already."""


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
class FormatText(Node):
    """The text between holes, with its escapes and doubled braces decoded."""

    value: str


@record
class FormatSpecifier(Node):
    """What follows the `:` of a hole. What is not written is None; `align` is one of `<>^`, and `base` of `xb`."""

    fill: str | None
    align: str | None
    is_zero_padded: bool
    width: int | None
    precision: int | None
    base: str | None


@record
class FormatHole(Node):
    """`{value}` or `{value:specifier}`. A malformed specifier has been reported, and is None."""

    value: Expression
    specifier: FormatSpecifier | None


@record
class FormatString(Expression):
    """`f"{name} has {count:>4}"`"""

    parts: tuple[FormatText | FormatHole, ...]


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
    """`point { x = 1 }`, or `pair[=i32=] { x = 1 }`."""

    path: Name | Path
    fields: tuple[FieldValue, ...]
    type_arguments: tuple[TypeExpression, ...] = ()


@record
class Parameter(Node):
    """`name: type`, followed by `= default`, or by `...` if it is variadic."""

    name: Name
    type: TypeExpression
    is_variadic: bool
    default: Expression | None = None


@record
class BareEllipsis(Node):
    """The `...` that ends the parameters of a variadic C function."""


@record
class FunctionHeader(Node):
    """From `fn`, or the word before it, to the end of the result type. A function literal's `name` is None."""

    name: Name | None
    type_parameters: tuple[TypeParameter, ...]
    parameters: tuple[Parameter, ...]
    result: TypeExpression | None
    complete: bool
    ellipsis: BareEllipsis | None = None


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
class NamedArgument(Expression):
    """`name = value`, only among the arguments of a `Call`."""

    name: Name
    value: Expression


@record
class MacroCall(Expression):
    """`swap!(a, b)`"""

    path: Name | Path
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
    """`base.name`, or `base.name[=T=]`."""

    base: Expression
    name: Name
    type_arguments: tuple[TypeExpression, ...] = ()


@record
class Prefix(Expression):
    """`-x`, `!x`, `~x` or `&x`."""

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


@record
class Is(Expression):
    """`subject is pattern`"""

    subject: Expression
    pattern: Pattern


@record
class ValueBranch(Node):
    """`if (condition) value` or `elif (condition) value`."""

    condition: Expression
    value: Expression


@record
class IfExpression(Expression):
    """`if (a) b elif (c) d else e`"""

    branches: tuple[ValueBranch, ...]
    otherwise: Expression


# Patterns


@record
class WildcardPattern(Pattern):
    """`_`, or `else` for a whole arm."""


@record
class ValuePattern(Pattern):
    """A literal, a `Name`, `Path` or `Specialised`, a `Prefix` minus on what is no number, or an `ErrorExpression`."""

    value: Expression


@record
class BindingPattern(Pattern):
    """A bare name inside a payload or struct pattern."""

    name: Name


@record
class RangePattern(Pattern):
    """`'a'..='z'`. Each bound is what a `ValuePattern` may hold."""

    left: Expression
    right: Expression


@record
class AlternativesPattern(Pattern):
    """`1 | 2`: at least two."""

    alternatives: tuple[Pattern, ...]


@record
class TypePattern(Pattern):
    """`name: type`. For `_: type`, `name` is None."""

    name: Name | None
    type: TypeExpression


@record
class PayloadPattern(Pattern):
    """`shape::rect(w, _)`"""

    path: Name | Path | Specialised
    payloads: tuple[Pattern, ...]
    complete: bool


@record
class FieldPattern(Node):
    """`x = 0` in a struct pattern."""

    name: Name
    pattern: Pattern


@record
class StructPattern(Pattern):
    """`point { x = 0 }`, or `pair[=i32=] { x = 0 }`."""

    path: Name | Path
    fields: tuple[FieldPattern, ...]
    type_arguments: tuple[TypeExpression, ...] = ()


# Statements


@record
class ErrorStatement(Statement):
    """Text that was skipped, with any well-formed statements found in it."""

    parts: tuple[Statement, ...]
    declared: str = ""
    """If it is a declaration that belongs at module level, the name that it would have declared."""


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
    """`name: type = initializer;`, after `const` for a constant, which always has an initializer.

    `name := initializer;` and `const name = initializer;` have no `type`.
    """

    name: Name
    type: TypeExpression | None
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
    """A function, method or named inner function. A `native fn`, an `extern fn` and a trait's method have no body."""

    header: FunctionHeader
    body: Block | None
    is_static: bool = False
    is_extern: bool = False
    is_native: bool = False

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
    """`red;` or `circle(f64);` in an enum."""

    name: Name
    payloads: tuple[TypeExpression, ...] = ()


@record
class TypeDeclaration(Node):
    """A struct, an enum or a trait, with its members in the order written."""

    is_enum: bool
    name: Name
    type_parameters: tuple[TypeParameter, ...]
    members: tuple[FieldDeclaration | VariantDeclaration | FunctionDeclaration, ...]
    complete: bool
    is_trait: bool = False


@record
class AliasDeclaration(Node):
    """`type grid[=T=] = array[=array[=T=]=];`"""

    name: Name
    type_parameters: tuple[TypeParameter, ...]
    type: TypeExpression


@record
class MacroDeclaration(Node):
    """`macro swap(a, b) { ... }` or `macro squared(x) => x * x;`. `complete` speaks of all before the body."""

    name: Name
    parameters: tuple[Name, ...]
    body: Block | Expression
    complete: bool


@record
class Use(Node):
    """`use a::b`, or `use a::b as c`."""

    path: Name | Path
    alias: Name | None = None


ModuleNode = Use | TypeDeclaration | AliasDeclaration | MacroDeclaration | Statement


# Files


@record
class Item:
    """One top-level declaration or statement, with the blanks and comments before it: the unit of reuse.

    A file's last item has no node, and holds whatever follows the last token.
    """

    text: str
    node: ModuleNode | None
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
    untouched: tuple[int, int] = (0, 0)
    """At least so many items at the start, and so many at the end, are those of the tree that it was parsed from."""


def segments(path: Name | Path) -> tuple[Name, ...]:
    return (path,) if isinstance(path, Name) else path.segments
