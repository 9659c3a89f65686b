# Generated from nodes.schema by scripts/generate_trees.py. Read and change that file instead.
"""The syntax tree. Nodes are never changed once built, and their offsets are relative to their `Item`.

Broken text still gives a tree: an absent name is an empty `Name`, an absent or mangled expression is an
`ErrorExpression`, and a list that was cut short or had text skipped has `complete` false. Sema draws no conclusion
from any of these, so one mistake gives one diagnostic.
"""

from __future__ import annotations

from typing import ClassVar, final

from xero_core.diagnostics.record import Problem
from xero_core.source import Source


class BaseNode:
    """Runs from its first token to the end of its last."""

    start: int
    end: int
    __slots__ = ("end", "start")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end")
    NAMES: ClassVar[tuple[str, ...]] = ()
    OFFSETS: ClassVar[tuple[str, ...]] = ("start", "end")

    def __init__(self, start: int, end: int) -> None:
        self.start = start
        self.end = end

    def children(self) -> list[Node]:
        return []


@final
class TextRange(BaseNode):
    """In no tree: some text that has no node, such as an operator, as the site of a diagnostic or an edit."""

    __slots__ = ()


class BaseExpression(BaseNode):
    """What gives a value."""

    __slots__ = ()


class BaseStatement(BaseNode):
    """What a block holds."""

    __slots__ = ()


class BasePattern(BaseNode):
    """What a value is matched against, after `is` or in an arm."""

    __slots__ = ()


# Names and types


class Name(BaseExpression):
    """An identifier, used or declared. Where one is absent, `text` is empty and the span is the gap left for it.

    Sema extends it for the names that it copies out of a macro's body.
    """

    text: str
    __slots__ = ("text",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "text")

    def __init__(self, start: int, end: int, text: str) -> None:
        self.start = start
        self.end = end
        self.text = text


@final
class Path(BaseExpression):
    """`a::b::c`: at least two segments."""

    segments: tuple[Name, ...]
    __slots__ = ("segments",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "segments")
    NAMES: ClassVar[tuple[str, ...]] = ("segments",)

    def __init__(self, start: int, end: int, segments: tuple[Name, ...]) -> None:
        self.start = start
        self.end = end
        self.segments = segments

    def children(self) -> list[Node]:
        return [*self.segments]


class BaseWrittenType(BaseNode):
    """A type as it is written."""

    __slots__ = ()


@final
class TypeExpression(BaseWrittenType):
    """`array[=i32=]&`, with any parentheses around it. An absent type has an empty `Name`."""

    path: Name | Path
    arguments: tuple[WrittenType, ...]
    is_reference: bool
    complete: bool
    __slots__ = ("arguments", "complete", "is_reference", "path")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "path", "arguments", "is_reference", "complete")
    NAMES: ClassVar[tuple[str, ...]] = ("path",)

    def __init__(
        self,
        start: int,
        end: int,
        path: Name | Path,
        arguments: tuple[WrittenType, ...],
        is_reference: bool,
        complete: bool,
    ) -> None:
        self.start = start
        self.end = end
        self.path = path
        self.arguments = arguments
        self.is_reference = is_reference
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.path, *self.arguments]


@final
class FunctionTypeExpression(BaseWrittenType):
    """`fn(i32, f64) -> i32`. Its `arguments` are the parameters' types."""

    arguments: tuple[WrittenType, ...]
    result: WrittenType | None
    is_reference: bool
    complete: bool
    __slots__ = ("arguments", "complete", "is_reference", "result")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "arguments", "result", "is_reference", "complete")

    def __init__(
        self,
        start: int,
        end: int,
        arguments: tuple[WrittenType, ...],
        result: WrittenType | None,
        is_reference: bool,
        complete: bool,
    ) -> None:
        self.start = start
        self.end = end
        self.arguments = arguments
        self.result = result
        self.is_reference = is_reference
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.arguments, *((self.result,) if self.result else ())]


@final
class TupleTypeExpression(BaseWrittenType):
    """`(i32, string)`, or `()`. Its `arguments` are the parts' types."""

    arguments: tuple[WrittenType, ...]
    is_reference: bool
    complete: bool
    __slots__ = ("arguments", "complete", "is_reference")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "arguments", "is_reference", "complete")

    def __init__(
        self, start: int, end: int, arguments: tuple[WrittenType, ...], is_reference: bool, complete: bool
    ) -> None:
        self.start = start
        self.end = end
        self.arguments = arguments
        self.is_reference = is_reference
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.arguments]


@final
class LiteralArgument(BaseWrittenType):
    """The `3` of `array[=i32, 3=]`: a literal of any kind among type arguments."""

    value: Expression
    complete: bool
    __slots__ = ("complete", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value", "complete")

    def __init__(self, start: int, end: int, value: Expression, complete: bool) -> None:
        self.start = start
        self.end = end
        self.value = value
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.value]

    @property
    def is_reference(self) -> bool:
        return False


@final
class TypeParameter(BaseNode):
    """`T`, or `T: sized`."""

    name: Name
    bound: WrittenType | None
    __slots__ = ("bound", "name")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "bound")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name, bound: WrittenType | None) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.bound = bound

    def children(self) -> list[Node]:
        return [self.name, *((self.bound,) if self.bound else ())]

    @property
    def text(self) -> str:
        return self.name.text


@final
class Specialised(BaseExpression):
    """`largest[=f64=]`, `stack[=i32=]::new`, or with `member_arguments`, `stack[=i32=]::of[=f64=]`."""

    path: Name | Path
    arguments: tuple[WrittenType, ...]
    member: Name | None
    complete: bool
    member_arguments: tuple[WrittenType, ...]
    __slots__ = ("arguments", "complete", "member", "member_arguments", "path")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "path", "arguments", "member", "complete", "member_arguments")
    NAMES: ClassVar[tuple[str, ...]] = ("path", "member")

    def __init__(
        self,
        start: int,
        end: int,
        path: Name | Path,
        arguments: tuple[WrittenType, ...],
        member: Name | None,
        complete: bool,
        member_arguments: tuple[WrittenType, ...] = (),
    ) -> None:
        self.start = start
        self.end = end
        self.path = path
        self.arguments = arguments
        self.member = member
        self.complete = complete
        self.member_arguments = member_arguments

    def children(self) -> list[Node]:
        return [self.path, *self.arguments, *((self.member,) if self.member else ()), *self.member_arguments]


# Expressions


@final
class ErrorExpression(BaseExpression):
    """An absent expression, an invalid literal, or well-formed `parts` amid text that could not be parsed."""

    parts: tuple[Expression, ...]
    __slots__ = ("parts",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "parts")

    def __init__(self, start: int, end: int, parts: tuple[Expression, ...]) -> None:
        self.start = start
        self.end = end
        self.parts = parts

    def children(self) -> list[Node]:
        return [*self.parts]


@final
class IntegerLiteral(BaseExpression):
    """Fits `i64` or `u64`, and includes a prefix minus unless a call, index or member follows."""

    value: int
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: int) -> None:
        self.start = start
        self.end = end
        self.value = value


@final
class FloatLiteral(BaseExpression):
    """`1.5`, with its prefix minus as for an integer."""

    value: float
    digits: str
    """As written, without the minus. An `f32` is rounded from these, since `value` has been rounded already."""
    __slots__ = ("digits", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value", "digits")

    def __init__(self, start: int, end: int, value: float, digits: str) -> None:
        self.start = start
        self.end = end
        self.value = value
        self.digits = digits


@final
class BoolLiteral(BaseExpression):
    """`true` or `false`."""

    value: bool
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: bool) -> None:
        self.start = start
        self.end = end
        self.value = value


@final
class CharLiteral(BaseExpression):
    """`value` is one code point, with any escape decoded."""

    value: str
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: str) -> None:
        self.start = start
        self.end = end
        self.value = value


@final
class StringLiteral(BaseExpression):
    """`value` has its escapes decoded."""

    value: str
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: str) -> None:
        self.start = start
        self.end = end
        self.value = value


@final
class FormatText(BaseNode):
    """The text between holes, with its escapes and doubled braces decoded."""

    value: str
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: str) -> None:
        self.start = start
        self.end = end
        self.value = value


@final
class FormatSpecifier(BaseNode):
    """What follows the `:` of a hole. What is not written is None; `align` is one of `<>^`, and `base` of `xbe?`."""

    fill: str | None
    align: str | None
    is_zero_padded: bool
    width: int | None
    precision: int | None
    base: str | None
    __slots__ = ("align", "base", "fill", "is_zero_padded", "precision", "width")
    FIELDS: ClassVar[tuple[str, ...]] = (
        "start",
        "end",
        "fill",
        "align",
        "is_zero_padded",
        "width",
        "precision",
        "base",
    )

    def __init__(
        self,
        start: int,
        end: int,
        fill: str | None,
        align: str | None,
        is_zero_padded: bool,
        width: int | None,
        precision: int | None,
        base: str | None,
    ) -> None:
        self.start = start
        self.end = end
        self.fill = fill
        self.align = align
        self.is_zero_padded = is_zero_padded
        self.width = width
        self.precision = precision
        self.base = base


@final
class FormatHole(BaseNode):
    """`{value}` or `{value:specifier}`. A malformed specifier has been reported, and is None."""

    value: Expression
    specifier: FormatSpecifier | None
    __slots__ = ("specifier", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value", "specifier")

    def __init__(self, start: int, end: int, value: Expression, specifier: FormatSpecifier | None) -> None:
        self.start = start
        self.end = end
        self.value = value
        self.specifier = specifier

    def children(self) -> list[Node]:
        return [self.value, *((self.specifier,) if self.specifier else ())]


@final
class FormatString(BaseExpression):
    """`f"{name} has {count:>4}"`"""

    parts: tuple[FormatText | FormatHole, ...]
    __slots__ = ("parts",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "parts")

    def __init__(self, start: int, end: int, parts: tuple[FormatText | FormatHole, ...]) -> None:
        self.start = start
        self.end = end
        self.parts = parts

    def children(self) -> list[Node]:
        return [*self.parts]


@final
class Parenthesized(BaseExpression):
    """`(inner)`"""

    inner: Expression
    __slots__ = ("inner",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "inner")

    def __init__(self, start: int, end: int, inner: Expression) -> None:
        self.start = start
        self.end = end
        self.inner = inner

    def children(self) -> list[Node]:
        return [self.inner]


@final
class ArrayLiteral(BaseExpression):
    """`[a, b]`"""

    elements: tuple[Expression, ...]
    complete: bool
    __slots__ = ("complete", "elements")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "elements", "complete")

    def __init__(self, start: int, end: int, elements: tuple[Expression, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.elements = elements
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.elements]


@final
class TupleLiteral(BaseExpression):
    """`(a, b)`, or `()`. Before the `=` of an assignment, its elements are the targets."""

    elements: tuple[Expression, ...]
    complete: bool
    __slots__ = ("complete", "elements")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "elements", "complete")

    def __init__(self, start: int, end: int, elements: tuple[Expression, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.elements = elements
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.elements]


@final
class MapPair(BaseNode):
    """`key: value` in a map literal."""

    key: Expression
    value: Expression
    __slots__ = ("key", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "key", "value")

    def __init__(self, start: int, end: int, key: Expression, value: Expression) -> None:
        self.start = start
        self.end = end
        self.key = key
        self.value = value

    def children(self) -> list[Node]:
        return [self.key, self.value]


@final
class MapLiteral(BaseExpression):
    """`["a": 1, "b": 2]`: at least one pair."""

    pairs: tuple[MapPair, ...]
    complete: bool
    __slots__ = ("complete", "pairs")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "pairs", "complete")

    def __init__(self, start: int, end: int, pairs: tuple[MapPair, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.pairs = pairs
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.pairs]


@final
class FieldValue(BaseNode):
    """`x = 1` in a struct literal."""

    name: Name
    value: Expression
    __slots__ = ("name", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "value")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name, value: Expression) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.value = value

    def children(self) -> list[Node]:
        return [self.name, self.value]


@final
class StructLiteral(BaseExpression):
    """`point { x = 1 }`, or `pair[=i32=] { x = 1 }`."""

    path: Name | Path
    type_arguments: tuple[WrittenType, ...]
    fields: tuple[FieldValue, ...]
    __slots__ = ("fields", "path", "type_arguments")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "path", "type_arguments", "fields")
    NAMES: ClassVar[tuple[str, ...]] = ("path",)

    def __init__(
        self,
        start: int,
        end: int,
        path: Name | Path,
        type_arguments: tuple[WrittenType, ...],
        fields: tuple[FieldValue, ...],
    ) -> None:
        self.start = start
        self.end = end
        self.path = path
        self.type_arguments = type_arguments
        self.fields = fields

    def children(self) -> list[Node]:
        return [self.path, *self.type_arguments, *self.fields]


@final
class Parameter(BaseNode):
    """`name: type`, followed by `= default`, or by `...` if it is variadic."""

    name: Name
    type: WrittenType
    is_variadic: bool
    default: Expression | None
    __slots__ = ("default", "is_variadic", "name", "type")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "type", "is_variadic", "default")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(
        self, start: int, end: int, name: Name, type: WrittenType, is_variadic: bool, default: Expression | None = None
    ) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.type = type
        self.is_variadic = is_variadic
        self.default = default

    def children(self) -> list[Node]:
        return [self.name, self.type, *((self.default,) if self.default else ())]


@final
class BareEllipsis(BaseNode):
    """The `...` that ends the parameters of a variadic C function."""

    __slots__ = ()


@final
class FunctionHeader(BaseNode):
    """From `fn`, or the word before it, to the end of the result type. A function literal's `name` is None."""

    name: Name | None
    type_parameters: tuple[TypeParameter, ...]
    parameters: tuple[Parameter, ...]
    ellipsis: BareEllipsis | None
    result: WrittenType | None
    complete: bool
    __slots__ = ("complete", "ellipsis", "name", "parameters", "result", "type_parameters")
    FIELDS: ClassVar[tuple[str, ...]] = (
        "start",
        "end",
        "name",
        "type_parameters",
        "parameters",
        "ellipsis",
        "result",
        "complete",
    )
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(
        self,
        start: int,
        end: int,
        name: Name | None,
        type_parameters: tuple[TypeParameter, ...],
        parameters: tuple[Parameter, ...],
        ellipsis: BareEllipsis | None,
        result: WrittenType | None,
        complete: bool,
    ) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.type_parameters = type_parameters
        self.parameters = parameters
        self.ellipsis = ellipsis
        self.result = result
        self.complete = complete

    def children(self) -> list[Node]:
        return [
            *((self.name,) if self.name else ()),
            *self.type_parameters,
            *self.parameters,
            *((self.ellipsis,) if self.ellipsis else ()),
            *((self.result,) if self.result else ()),
        ]


@final
class FunctionLiteral(BaseExpression):
    """`fn (x: i32) -> i32 { ... }`, or with an expression as its body, `fn (x: i32) => x * 2`."""

    header: FunctionHeader
    body: Block | Expression
    __slots__ = ("body", "header")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "header", "body")

    def __init__(self, start: int, end: int, header: FunctionHeader, body: Block | Expression) -> None:
        self.start = start
        self.end = end
        self.header = header
        self.body = body

    def children(self) -> list[Node]:
        return [self.header, self.body]


@final
class Call(BaseExpression):
    """`callee(a, b)`; a method call's callee is a `Member`. If unclosed, it ends where the parser gave it up."""

    callee: Expression
    arguments: tuple[Expression, ...]
    complete: bool
    __slots__ = ("arguments", "callee", "complete")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "callee", "arguments", "complete")

    def __init__(
        self, start: int, end: int, callee: Expression, arguments: tuple[Expression, ...], complete: bool
    ) -> None:
        self.start = start
        self.end = end
        self.callee = callee
        self.arguments = arguments
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.callee, *self.arguments]


@final
class NamedArgument(BaseExpression):
    """`name = value`, only among the arguments of a `Call`."""

    name: Name
    value: Expression
    __slots__ = ("name", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "value")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name, value: Expression) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.value = value

    def children(self) -> list[Node]:
        return [self.name, self.value]


@final
class MacroCall(BaseExpression):
    """`swap!(a, b)`"""

    path: Name | Path
    arguments: tuple[Expression, ...]
    complete: bool
    __slots__ = ("arguments", "complete", "path")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "path", "arguments", "complete")
    NAMES: ClassVar[tuple[str, ...]] = ("path",)

    def __init__(
        self, start: int, end: int, path: Name | Path, arguments: tuple[Expression, ...], complete: bool
    ) -> None:
        self.start = start
        self.end = end
        self.path = path
        self.arguments = arguments
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.path, *self.arguments]


@final
class Index(BaseExpression):
    """`base[index]`, with its `[` at `bracket_start`."""

    base: Expression
    index: Expression
    bracket_start: int
    __slots__ = ("base", "bracket_start", "index")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "base", "index", "bracket_start")
    OFFSETS: ClassVar[tuple[str, ...]] = ("start", "end", "bracket_start")

    def __init__(self, start: int, end: int, base: Expression, index: Expression, bracket_start: int) -> None:
        self.start = start
        self.end = end
        self.base = base
        self.index = index
        self.bracket_start = bracket_start

    def children(self) -> list[Node]:
        return [self.base, self.index]


@final
class Member(BaseExpression):
    """`base.name`, or `base.name[=T=]`. In `pair.0`, the name is the digits."""

    base: Expression
    name: Name
    type_arguments: tuple[WrittenType, ...]
    __slots__ = ("base", "name", "type_arguments")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "base", "name", "type_arguments")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(
        self, start: int, end: int, base: Expression, name: Name, type_arguments: tuple[WrittenType, ...] = ()
    ) -> None:
        self.start = start
        self.end = end
        self.base = base
        self.name = name
        self.type_arguments = type_arguments

    def children(self) -> list[Node]:
        return [self.base, self.name, *self.type_arguments]


@final
class Try(BaseExpression):
    """`operand?`"""

    operand: Expression
    __slots__ = ("operand",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "operand")

    def __init__(self, start: int, end: int, operand: Expression) -> None:
        self.start = start
        self.end = end
        self.operand = operand

    def children(self) -> list[Node]:
        return [self.operand]


@final
class Prefix(BaseExpression):
    """`-x`, `!x`, `~x` or `&x`."""

    operator: str
    operand: Expression
    __slots__ = ("operand", "operator")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "operator", "operand")

    def __init__(self, start: int, end: int, operator: str, operand: Expression) -> None:
        self.start = start
        self.end = end
        self.operator = operator
        self.operand = operand

    def children(self) -> list[Node]:
        return [self.operand]


@final
class Binary(BaseExpression):
    """`left + right`, `&&` and `||` included."""

    left: Expression
    operator: str
    operator_start: int
    right: Expression
    __slots__ = ("left", "operator", "operator_start", "right")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "left", "operator", "operator_start", "right")
    OFFSETS: ClassVar[tuple[str, ...]] = ("start", "end", "operator_start")

    def __init__(
        self, start: int, end: int, left: Expression, operator: str, operator_start: int, right: Expression
    ) -> None:
        self.start = start
        self.end = end
        self.left = left
        self.operator = operator
        self.operator_start = operator_start
        self.right = right

    def children(self) -> list[Node]:
        return [self.left, self.right]


@final
class Range(BaseExpression):
    """`left..right` or `left..step..right`; closed if the last operator is `..=`."""

    left: Expression
    step: Expression | None
    right: Expression
    is_closed: bool
    __slots__ = ("is_closed", "left", "right", "step")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "left", "step", "right", "is_closed")

    def __init__(
        self, start: int, end: int, left: Expression, step: Expression | None, right: Expression, is_closed: bool
    ) -> None:
        self.start = start
        self.end = end
        self.left = left
        self.step = step
        self.right = right
        self.is_closed = is_closed

    def children(self) -> list[Node]:
        return [self.left, *((self.step,) if self.step else ()), self.right]


@final
class OpenRange(BaseExpression):
    """`left..`, `..right`, `..=right` or `..`, only as the whole index of an `Index`."""

    left: Expression | None
    right: Expression | None
    is_closed: bool
    __slots__ = ("is_closed", "left", "right")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "left", "right", "is_closed")

    def __init__(
        self, start: int, end: int, left: Expression | None, right: Expression | None, is_closed: bool
    ) -> None:
        self.start = start
        self.end = end
        self.left = left
        self.right = right
        self.is_closed = is_closed

    def children(self) -> list[Node]:
        return [*((self.left,) if self.left else ()), *((self.right,) if self.right else ())]


@final
class Is(BaseExpression):
    """`subject is pattern`"""

    subject: Expression
    pattern: Pattern
    __slots__ = ("pattern", "subject")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "subject", "pattern")

    def __init__(self, start: int, end: int, subject: Expression, pattern: Pattern) -> None:
        self.start = start
        self.end = end
        self.subject = subject
        self.pattern = pattern

    def children(self) -> list[Node]:
        return [self.subject, self.pattern]


@final
class ValueBranch(BaseNode):
    """`if (condition) value` or `elif (condition) value`."""

    condition: Expression
    value: Expression
    __slots__ = ("condition", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "condition", "value")

    def __init__(self, start: int, end: int, condition: Expression, value: Expression) -> None:
        self.start = start
        self.end = end
        self.condition = condition
        self.value = value

    def children(self) -> list[Node]:
        return [self.condition, self.value]


@final
class IfExpression(BaseExpression):
    """`if (a) b elif (c) d else e`"""

    branches: tuple[ValueBranch, ...]
    otherwise: Expression
    __slots__ = ("branches", "otherwise")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "branches", "otherwise")

    def __init__(self, start: int, end: int, branches: tuple[ValueBranch, ...], otherwise: Expression) -> None:
        self.start = start
        self.end = end
        self.branches = branches
        self.otherwise = otherwise

    def children(self) -> list[Node]:
        return [*self.branches, self.otherwise]


@final
class BlockExpression(BaseExpression):
    """`{ statements value }`, where a statement cannot start."""

    statements: tuple[Statement, ...]
    value: Expression | None
    complete: bool
    __slots__ = ("complete", "statements", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "statements", "value", "complete")

    def __init__(
        self, start: int, end: int, statements: tuple[Statement, ...], value: Expression | None, complete: bool
    ) -> None:
        self.start = start
        self.end = end
        self.statements = statements
        self.value = value
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.statements, *((self.value,) if self.value else ())]


@final
class ValueArm(BaseNode):
    """`pattern if (guard) => body;` in a `match` expression. It ends after its `;`, if it has one."""

    pattern: Pattern
    guard: Expression | None
    body: Expression | Return | Break | Continue
    __slots__ = ("body", "guard", "pattern")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "pattern", "guard", "body")

    def __init__(
        self,
        start: int,
        end: int,
        pattern: Pattern,
        guard: Expression | None,
        body: Expression | Return | Break | Continue,
    ) -> None:
        self.start = start
        self.end = end
        self.pattern = pattern
        self.guard = guard
        self.body = body

    def children(self) -> list[Node]:
        return [self.pattern, *((self.guard,) if self.guard else ()), self.body]


@final
class MatchExpression(BaseExpression):
    """`match (subject) { arms }`, where a statement cannot start. In `match (a, b)`, the subject is a tuple."""

    subject: Expression
    arms: tuple[ValueArm, ...]
    complete: bool
    __slots__ = ("arms", "complete", "subject")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "subject", "arms", "complete")

    def __init__(self, start: int, end: int, subject: Expression, arms: tuple[ValueArm, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.subject = subject
        self.arms = arms
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.subject, *self.arms]


@final
class LoopExpression(BaseExpression):
    """`loop { ... }`, where a statement cannot start. Its value is that of a `break`."""

    body: Block
    __slots__ = ("body",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "body")

    def __init__(self, start: int, end: int, body: Block) -> None:
        self.start = start
        self.end = end
        self.body = body

    def children(self) -> list[Node]:
        return [self.body]


# Patterns


@final
class WildcardPattern(BasePattern):
    """`_`, or `else` for a whole arm."""

    __slots__ = ()


@final
class ValuePattern(BasePattern):
    """A literal, a `Name`, `Path` or `Specialised`, a `Prefix` minus on what is no number, or an `ErrorExpression`."""

    value: Expression
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: Expression) -> None:
        self.start = start
        self.end = end
        self.value = value

    def children(self) -> list[Node]:
        return [self.value]


@final
class BindingPattern(BasePattern):
    """A bare name inside a payload, struct or tuple pattern; or `name&`, there or as a loop's variable."""

    name: Name
    is_reference: bool
    __slots__ = ("is_reference", "name")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "is_reference")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name, is_reference: bool = False) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.is_reference = is_reference

    def children(self) -> list[Node]:
        return [self.name]


@final
class TuplePattern(BasePattern):
    """`(p, q)`, or `()`. Before `:=` and in a `for`, its parts are only bindings, wildcards and such tuples."""

    parts: tuple[Pattern, ...]
    complete: bool
    __slots__ = ("complete", "parts")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "parts", "complete")

    def __init__(self, start: int, end: int, parts: tuple[Pattern, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.parts = parts
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.parts]


@final
class RangePattern(BasePattern):
    """`'a'..='z'`. Each bound is what a `ValuePattern` may hold."""

    left: Expression
    right: Expression
    __slots__ = ("left", "right")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "left", "right")

    def __init__(self, start: int, end: int, left: Expression, right: Expression) -> None:
        self.start = start
        self.end = end
        self.left = left
        self.right = right

    def children(self) -> list[Node]:
        return [self.left, self.right]


@final
class AlternativesPattern(BasePattern):
    """`1 | 2`: at least two."""

    alternatives: tuple[Pattern, ...]
    __slots__ = ("alternatives",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "alternatives")

    def __init__(self, start: int, end: int, alternatives: tuple[Pattern, ...]) -> None:
        self.start = start
        self.end = end
        self.alternatives = alternatives

    def children(self) -> list[Node]:
        return [*self.alternatives]


@final
class TypePattern(BasePattern):
    """`name: type`. For `_: type`, `name` is None."""

    name: Name | None
    type: WrittenType
    __slots__ = ("name", "type")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "type")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name | None, type: WrittenType) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.type = type

    def children(self) -> list[Node]:
        return [*((self.name,) if self.name else ()), self.type]


@final
class PayloadPattern(BasePattern):
    """`shape::rect(w, _)`"""

    path: Name | Path | Specialised
    payloads: tuple[Pattern, ...]
    complete: bool
    __slots__ = ("complete", "path", "payloads")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "path", "payloads", "complete")
    NAMES: ClassVar[tuple[str, ...]] = ("path",)

    def __init__(
        self, start: int, end: int, path: Name | Path | Specialised, payloads: tuple[Pattern, ...], complete: bool
    ) -> None:
        self.start = start
        self.end = end
        self.path = path
        self.payloads = payloads
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.path, *self.payloads]


@final
class FieldPattern(BaseNode):
    """`x = 0` in a struct pattern."""

    name: Name
    pattern: Pattern
    __slots__ = ("name", "pattern")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "pattern")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name, pattern: Pattern) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.pattern = pattern

    def children(self) -> list[Node]:
        return [self.name, self.pattern]


@final
class StructPattern(BasePattern):
    """`point { x = 0 }`, or `pair[=i32=] { x = 0 }`."""

    path: Name | Path
    type_arguments: tuple[WrittenType, ...]
    fields: tuple[FieldPattern, ...]
    __slots__ = ("fields", "path", "type_arguments")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "path", "type_arguments", "fields")
    NAMES: ClassVar[tuple[str, ...]] = ("path",)

    def __init__(
        self,
        start: int,
        end: int,
        path: Name | Path,
        type_arguments: tuple[WrittenType, ...],
        fields: tuple[FieldPattern, ...],
    ) -> None:
        self.start = start
        self.end = end
        self.path = path
        self.type_arguments = type_arguments
        self.fields = fields

    def children(self) -> list[Node]:
        return [self.path, *self.type_arguments, *self.fields]


# Statements


@final
class ErrorStatement(BaseStatement):
    """Text that was skipped, with any well-formed statements found in it."""

    parts: tuple[Statement, ...]
    declared: str
    """If it is a declaration that belongs at module level, the name that it would have declared."""
    __slots__ = ("declared", "parts")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "parts", "declared")

    def __init__(self, start: int, end: int, parts: tuple[Statement, ...], declared: str = "") -> None:
        self.start = start
        self.end = end
        self.parts = parts
        self.declared = declared

    def children(self) -> list[Node]:
        return [*self.parts]


@final
class EmptyStatement(BaseStatement):
    """A lone `;`."""

    __slots__ = ()


@final
class Block(BaseStatement):
    """`{ ... }`; not complete if a brace is absent, and then it ends where the parser gave it up."""

    statements: tuple[Statement, ...]
    complete: bool
    __slots__ = ("complete", "statements")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "statements", "complete")

    def __init__(self, start: int, end: int, statements: tuple[Statement, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.statements = statements
        self.complete = complete

    def children(self) -> list[Node]:
        return [*self.statements]


@final
class VariableDeclaration(BaseStatement):
    """`name: type = initializer;`, after `const` for a constant, which always has an initializer.

    `name := initializer;` and `const name = initializer;` have no `type`.
    """

    name: Name
    type: WrittenType | None
    initializer: Expression | None
    is_constant: bool
    __slots__ = ("initializer", "is_constant", "name", "type")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "type", "initializer", "is_constant")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(
        self,
        start: int,
        end: int,
        name: Name,
        type: WrittenType | None,
        initializer: Expression | None,
        is_constant: bool,
    ) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.type = type
        self.initializer = initializer
        self.is_constant = is_constant

    def children(self) -> list[Node]:
        return [self.name, *((self.type,) if self.type else ()), *((self.initializer,) if self.initializer else ())]


@final
class Destructuring(BaseStatement):
    """`(a, (b, _)) := initializer;`"""

    pattern: TuplePattern
    initializer: Expression
    __slots__ = ("initializer", "pattern")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "pattern", "initializer")

    def __init__(self, start: int, end: int, pattern: TuplePattern, initializer: Expression) -> None:
        self.start = start
        self.end = end
        self.pattern = pattern
        self.initializer = initializer

    def children(self) -> list[Node]:
        return [self.pattern, self.initializer]


@final
class ExpressionStatement(BaseStatement):
    """`expression;`"""

    expression: Expression
    __slots__ = ("expression",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "expression")

    def __init__(self, start: int, end: int, expression: Expression) -> None:
        self.start = start
        self.end = end
        self.expression = expression

    def children(self) -> list[Node]:
        return [self.expression]


@final
class Assignment(BaseStatement):
    """`target = value;`, or with an `operator` such as `+=`."""

    target: Expression
    operator: str
    operator_start: int
    value: Expression
    __slots__ = ("operator", "operator_start", "target", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "target", "operator", "operator_start", "value")
    OFFSETS: ClassVar[tuple[str, ...]] = ("start", "end", "operator_start")

    def __init__(
        self, start: int, end: int, target: Expression, operator: str, operator_start: int, value: Expression
    ) -> None:
        self.start = start
        self.end = end
        self.target = target
        self.operator = operator
        self.operator_start = operator_start
        self.value = value

    def children(self) -> list[Node]:
        return [self.target, self.value]


@final
class Branch(BaseNode):
    """`if (condition) body` or `elif (condition) body`."""

    condition: Expression
    body: Statement
    __slots__ = ("body", "condition")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "condition", "body")

    def __init__(self, start: int, end: int, condition: Expression, body: Statement) -> None:
        self.start = start
        self.end = end
        self.condition = condition
        self.body = body

    def children(self) -> list[Node]:
        return [self.condition, self.body]


@final
class If(BaseStatement):
    """An `if` with all of its `elif`s, and the body of its `else`."""

    branches: tuple[Branch, ...]
    otherwise: Statement | None
    __slots__ = ("branches", "otherwise")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "branches", "otherwise")

    def __init__(self, start: int, end: int, branches: tuple[Branch, ...], otherwise: Statement | None) -> None:
        self.start = start
        self.end = end
        self.branches = branches
        self.otherwise = otherwise

    def children(self) -> list[Node]:
        return [*self.branches, *((self.otherwise,) if self.otherwise else ())]


@final
class While(BaseStatement):
    """`while (condition) body`"""

    condition: Expression
    body: Statement
    __slots__ = ("body", "condition")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "condition", "body")

    def __init__(self, start: int, end: int, condition: Expression, body: Statement) -> None:
        self.start = start
        self.end = end
        self.condition = condition
        self.body = body

    def children(self) -> list[Node]:
        return [self.condition, self.body]


@final
class For(BaseStatement):
    """`for (item in subject) body`, or with two variables. A `BindingPattern` among them is a reference, `item&`."""

    variables: tuple[Name | BindingPattern | TuplePattern, ...]
    subject: Expression
    body: Statement
    __slots__ = ("body", "subject", "variables")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "variables", "subject", "body")
    NAMES: ClassVar[tuple[str, ...]] = ("variables",)

    def __init__(
        self,
        start: int,
        end: int,
        variables: tuple[Name | BindingPattern | TuplePattern, ...],
        subject: Expression,
        body: Statement,
    ) -> None:
        self.start = start
        self.end = end
        self.variables = variables
        self.subject = subject
        self.body = body

    def children(self) -> list[Node]:
        return [*self.variables, self.subject, self.body]


@final
class Loop(BaseStatement):
    """`loop { ... }`"""

    body: Block
    __slots__ = ("body",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "body")

    def __init__(self, start: int, end: int, body: Block) -> None:
        self.start = start
        self.end = end
        self.body = body

    def children(self) -> list[Node]:
        return [self.body]


@final
class Arm(BaseNode):
    """`pattern if (guard) => body` in a `match` statement."""

    pattern: Pattern
    guard: Expression | None
    body: Statement
    __slots__ = ("body", "guard", "pattern")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "pattern", "guard", "body")

    def __init__(self, start: int, end: int, pattern: Pattern, guard: Expression | None, body: Statement) -> None:
        self.start = start
        self.end = end
        self.pattern = pattern
        self.guard = guard
        self.body = body

    def children(self) -> list[Node]:
        return [self.pattern, *((self.guard,) if self.guard else ()), self.body]


@final
class Match(BaseStatement):
    """`match (subject) { arms }`"""

    subject: Expression
    arms: tuple[Arm, ...]
    complete: bool
    __slots__ = ("arms", "complete", "subject")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "subject", "arms", "complete")

    def __init__(self, start: int, end: int, subject: Expression, arms: tuple[Arm, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.subject = subject
        self.arms = arms
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.subject, *self.arms]


@final
class Break(BaseStatement):
    """`break;`, or `break value;`."""

    value: Expression | None
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: Expression | None) -> None:
        self.start = start
        self.end = end
        self.value = value

    def children(self) -> list[Node]:
        return [*((self.value,) if self.value else ())]


@final
class Continue(BaseStatement):
    """`continue;`"""

    __slots__ = ()


@final
class Return(BaseStatement):
    """`return value;`"""

    value: Expression | None
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "value")

    def __init__(self, start: int, end: int, value: Expression | None) -> None:
        self.start = start
        self.end = end
        self.value = value

    def children(self) -> list[Node]:
        return [*((self.value,) if self.value else ())]


# Declarations


@final
class FunctionDeclaration(BaseStatement):
    """A function, method or named inner function. A `native fn`, an `extern fn` and a trait's method have no body."""

    header: FunctionHeader
    body: Block | None
    is_static: bool
    is_extern: bool
    is_native: bool
    facts: StringLiteral | None
    """What a `native fn` says that it does, after its `=`."""
    __slots__ = ("body", "facts", "header", "is_extern", "is_native", "is_static")
    FIELDS: ClassVar[tuple[str, ...]] = (
        "start",
        "end",
        "header",
        "body",
        "is_static",
        "is_extern",
        "is_native",
        "facts",
    )

    def __init__(
        self,
        start: int,
        end: int,
        header: FunctionHeader,
        body: Block | None,
        is_static: bool = False,
        is_extern: bool = False,
        is_native: bool = False,
        facts: StringLiteral | None = None,
    ) -> None:
        self.start = start
        self.end = end
        self.header = header
        self.body = body
        self.is_static = is_static
        self.is_extern = is_extern
        self.is_native = is_native
        self.facts = facts

    def children(self) -> list[Node]:
        return [self.header, *((self.body,) if self.body else ()), *((self.facts,) if self.facts else ())]

    @property
    def name(self) -> Name:
        assert self.header.name is not None
        return self.header.name


@final
class FieldDeclaration(BaseNode):
    """`x: i32;` in a struct."""

    name: Name
    type: WrittenType
    __slots__ = ("name", "type")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "type")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name, type: WrittenType) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.type = type

    def children(self) -> list[Node]:
        return [self.name, self.type]


@final
class VariantDeclaration(BaseNode):
    """`red;` or `circle(f64);` in an enum."""

    name: Name
    payloads: tuple[WrittenType, ...]
    __slots__ = ("name", "payloads")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "payloads")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, start: int, end: int, name: Name, payloads: tuple[WrittenType, ...] = ()) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.payloads = payloads

    def children(self) -> list[Node]:
        return [self.name, *self.payloads]


@final
class TypeDeclaration(BaseNode):
    """A struct, an enum or a trait, with its members in the order written."""

    is_enum: bool
    name: Name
    type_parameters: tuple[TypeParameter, ...]
    members: tuple[FieldDeclaration | VariantDeclaration | FunctionDeclaration, ...]
    complete: bool
    is_trait: bool
    __slots__ = ("complete", "is_enum", "is_trait", "members", "name", "type_parameters")
    FIELDS: ClassVar[tuple[str, ...]] = (
        "start",
        "end",
        "is_enum",
        "name",
        "type_parameters",
        "members",
        "complete",
        "is_trait",
    )
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(
        self,
        start: int,
        end: int,
        is_enum: bool,
        name: Name,
        type_parameters: tuple[TypeParameter, ...],
        members: tuple[FieldDeclaration | VariantDeclaration | FunctionDeclaration, ...],
        complete: bool,
        is_trait: bool = False,
    ) -> None:
        self.start = start
        self.end = end
        self.is_enum = is_enum
        self.name = name
        self.type_parameters = type_parameters
        self.members = members
        self.complete = complete
        self.is_trait = is_trait

    def children(self) -> list[Node]:
        return [self.name, *self.type_parameters, *self.members]


@final
class AliasDeclaration(BaseNode):
    """`type grid[=T=] = array[=array[=T=]=];`"""

    name: Name
    type_parameters: tuple[TypeParameter, ...]
    type: WrittenType
    __slots__ = ("name", "type", "type_parameters")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "type_parameters", "type")
    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(
        self, start: int, end: int, name: Name, type_parameters: tuple[TypeParameter, ...], type: WrittenType
    ) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.type_parameters = type_parameters
        self.type = type

    def children(self) -> list[Node]:
        return [self.name, *self.type_parameters, self.type]


@final
class MacroDeclaration(BaseNode):
    """`macro swap(a, b) { ... }` or `macro squared(x) => x * x;`. `complete` speaks of all before the body."""

    name: Name
    parameters: tuple[Name, ...]
    body: Block | Expression
    complete: bool
    __slots__ = ("body", "complete", "name", "parameters")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "parameters", "body", "complete")
    NAMES: ClassVar[tuple[str, ...]] = ("name", "parameters")

    def __init__(
        self, start: int, end: int, name: Name, parameters: tuple[Name, ...], body: Block | Expression, complete: bool
    ) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.parameters = parameters
        self.body = body
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.name, *self.parameters, self.body]


@final
class Use(BaseNode):
    """`use a::b`, or `use a::b as c`."""

    path: Name | Path
    alias: Name | None
    __slots__ = ("alias", "path")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "path", "alias")
    NAMES: ClassVar[tuple[str, ...]] = ("path", "alias")

    def __init__(self, start: int, end: int, path: Name | Path, alias: Name | None = None) -> None:
        self.start = start
        self.end = end
        self.path = path
        self.alias = alias

    def children(self) -> list[Node]:
        return [self.path, *((self.alias,) if self.alias else ())]


@final
class UseGroup(BaseNode):
    """`use a::{b, c::d as e};`. The path of each member goes on from `prefix`."""

    prefix: Name | Path
    members: tuple[Use, ...]
    complete: bool
    __slots__ = ("complete", "members", "prefix")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "prefix", "members", "complete")
    NAMES: ClassVar[tuple[str, ...]] = ("prefix",)

    def __init__(self, start: int, end: int, prefix: Name | Path, members: tuple[Use, ...], complete: bool) -> None:
        self.start = start
        self.end = end
        self.prefix = prefix
        self.members = members
        self.complete = complete

    def children(self) -> list[Node]:
        return [self.prefix, *self.members]


@final
class TestDeclaration(BaseNode):
    """`test "name" { ... }`"""

    name: StringLiteral
    body: Block
    __slots__ = ("body", "name")
    FIELDS: ClassVar[tuple[str, ...]] = ("start", "end", "name", "body")

    def __init__(self, start: int, end: int, name: StringLiteral, body: Block) -> None:
        self.start = start
        self.end = end
        self.name = name
        self.body = body

    def children(self) -> list[Node]:
        return [self.name, self.body]

    @property
    def header(self) -> FunctionHeader:
        """A test is checked as a function without a name, parameters or a result."""
        return FunctionHeader(self.start, self.name.end, None, (), (), None, None, True)


WrittenType = TypeExpression | FunctionTypeExpression | TupleTypeExpression | LiteralArgument
Pattern = (
    WildcardPattern
    | ValuePattern
    | BindingPattern
    | TuplePattern
    | RangePattern
    | AlternativesPattern
    | TypePattern
    | PayloadPattern
    | StructPattern
)
Statement = (
    ErrorStatement
    | EmptyStatement
    | Block
    | VariableDeclaration
    | Destructuring
    | ExpressionStatement
    | Assignment
    | If
    | While
    | For
    | Loop
    | Match
    | Break
    | Continue
    | Return
    | FunctionDeclaration
)
Expression = (
    Name
    | Path
    | Specialised
    | ErrorExpression
    | IntegerLiteral
    | FloatLiteral
    | BoolLiteral
    | CharLiteral
    | StringLiteral
    | FormatString
    | Parenthesized
    | ArrayLiteral
    | TupleLiteral
    | MapLiteral
    | StructLiteral
    | FunctionLiteral
    | Call
    | NamedArgument
    | MacroCall
    | Index
    | Member
    | Try
    | Prefix
    | Binary
    | Range
    | OpenRange
    | Is
    | IfExpression
    | BlockExpression
    | MatchExpression
    | LoopExpression
)
Node = (
    TextRange
    | Expression
    | Statement
    | Pattern
    | WrittenType
    | TypeParameter
    | FormatText
    | FormatSpecifier
    | FormatHole
    | MapPair
    | FieldValue
    | Parameter
    | BareEllipsis
    | FunctionHeader
    | ValueBranch
    | ValueArm
    | FieldPattern
    | Branch
    | Arm
    | FieldDeclaration
    | VariantDeclaration
    | TypeDeclaration
    | AliasDeclaration
    | MacroDeclaration
    | Use
    | UseGroup
    | TestDeclaration
)


TopLevelNode = Use | UseGroup | TestDeclaration | TypeDeclaration | AliasDeclaration | MacroDeclaration | Statement


# Files


@final
class Item:
    """One top-level declaration or statement, with the blanks and comments before it: the unit of reuse.

    A file's last item has no node, and holds whatever follows the last token.
    """

    text: str
    node: TopLevelNode | None
    problems: tuple[Problem, ...]
    __slots__ = ("node", "problems", "text")

    def __init__(self, text: str, node: TopLevelNode | None, problems: tuple[Problem, ...]) -> None:
        self.text = text
        self.node = node
        self.problems = problems


@final
class SyntaxTree:
    """A parsed file. The texts of its items, joined, are the source; item `i` begins at `starts[i]`."""

    source: Source
    items: list[Item]
    starts: list[int]
    is_builtins: bool
    loose_braces: tuple[tuple[int, str], ...]
    """The offset and kind of each brace that has no partner within its item, for the next parse of the file."""
    untouched: tuple[int, int]
    """At least so many items at the start, and so many at the end, are those of the tree that it was parsed from."""
    glances: tuple[tuple[int, int], ...]
    """For each item whose recovery looked far past its end, its start and that of the last token that it looked at."""
    __slots__ = ("glances", "is_builtins", "items", "loose_braces", "source", "starts", "untouched")

    def __init__(
        self,
        source: Source,
        items: list[Item],
        starts: list[int],
        is_builtins: bool = False,
        loose_braces: tuple[tuple[int, str], ...] = (),
        untouched: tuple[int, int] = (0, 0),
        glances: tuple[tuple[int, int], ...] = (),
    ) -> None:
        self.source = source
        self.items = items
        self.starts = starts
        self.is_builtins = is_builtins
        self.loose_braces = loose_braces
        self.untouched = untouched
        self.glances = glances


def copy_of_type(written: WrittenType, start: int, end: int, is_reference: bool, complete: bool) -> WrittenType:
    """The same type as it is with parentheses or a mistake around it."""
    match written:
        case TypeExpression():
            return TypeExpression(start, end, written.path, written.arguments, is_reference, complete)
        case FunctionTypeExpression():
            return FunctionTypeExpression(start, end, written.arguments, written.result, is_reference, complete)
        case TupleTypeExpression():
            return TupleTypeExpression(start, end, written.arguments, is_reference, complete)
        case LiteralArgument():
            return LiteralArgument(start, end, written.value, complete)


def pattern_of_name(name: Name) -> WildcardPattern | BindingPattern:
    """What a lone name is inside a pattern."""
    return WildcardPattern(name.start, name.end) if name.text == "_" else BindingPattern(name.start, name.end, name)


def unparenthesized(node: Expression) -> Expression:
    while isinstance(node, Parenthesized):
        node = node.inner
    return node


def segments(path: Name | Path) -> tuple[Name, ...]:
    return (path,) if isinstance(path, Name) else path.segments
