# Generated from typed.schema by scripts/generate_trees.py. Read and change that file instead.
"""The typed tree: a body with every decision of Sema written in.

`total += items[i]` becomes an `Assignment` whose `operation` is a `Call` of `number.@plus` specialised for
`i64`, on a `TargetValue` and a `Conversion` of an `Element`. Every node keeps the `syntax` that it came from, with
offsets relative to the unit of its body. An operand always has exactly the type that its parent wants.

A macro call leaves no node of its own, nor does a default argument: each is a copy of the syntax that it stands for,
placed at the call. See `expansion.py`.
"""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, final

from xero_core.sema.model.symbols import Constant, Field, Global, Local, Signature, Variant
from xero_core.sema.model.types import Type
from xero_core.sema.model.values import Value
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.sema.model.modules import Unit
    from xero_core.sema.model.scopes import Scope


class BaseNode:
    """Anything in the typed tree."""

    syntax: nodes.Node
    __slots__ = ("syntax",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax",)

    def __init__(self, syntax: nodes.Node) -> None:
        self.syntax = syntax

    def children(self) -> list[Node]:
        return []


# Expressions


class BaseExpression(BaseNode):
    """`resolved_type` is a reference type only on a `Borrow`: naming a reference gives its referent, as a place."""

    resolved_type: Type
    __slots__ = ("resolved_type",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type")

    def __init__(self, syntax: nodes.Node, resolved_type: Type) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type


@final
class Unresolved(BaseExpression):
    """Wrong, or in a generic body and dependent on `T`. Never in a body that is compiled."""

    parts: tuple[Expression, ...]
    __slots__ = ("parts",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "parts")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, parts: tuple[Expression, ...] = ()) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.parts = parts

    def children(self) -> list[Node]:
        return [*self.parts]


@final
class UnresolvedCall(BaseExpression):
    """A call for which no one overload could be chosen. Never in a body that is compiled."""

    candidates: tuple[Signature, ...]
    receiver: Expression | None
    arguments: tuple[Expression, ...]
    __slots__ = ("arguments", "candidates", "receiver")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "candidates", "receiver", "arguments")

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        candidates: tuple[Signature, ...],
        receiver: Expression | None,
        arguments: tuple[Expression, ...],
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.candidates = candidates
        self.receiver = receiver
        self.arguments = arguments

    def children(self) -> list[Node]:
        return [*((self.receiver,) if self.receiver else ()), *self.arguments]


@final
class Literal(BaseExpression):
    """A number, `bool`, `char` or `string`."""

    value: Value
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "value")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, value: Value) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.value = value


@final
class LocalUse(BaseExpression):
    """A place. The name of an inner function, as a value, is the use of the local that holds it."""

    local: Local
    __slots__ = ("local",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "local")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, local: Local) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.local = local


@final
class GlobalUse(BaseExpression):
    """A place."""

    variable: Global
    __slots__ = ("variable",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "variable")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, variable: Global) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.variable = variable


@final
class ConstantUse(BaseExpression):
    """A place that is only read, apart from what a `@print` or `@copy` may do."""

    constant: Constant
    value: Value | None
    __slots__ = ("constant", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "constant", "value")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, constant: Constant, value: Value | None) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.constant = constant
        self.value = value


@final
class VariantUse(BaseExpression):
    """`color::red`, or `shape::rect(w, h)`."""

    variant: Variant
    number: int
    payloads: tuple[Expression, ...]
    __slots__ = ("number", "payloads", "variant")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "variant", "number", "payloads")

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        variant: Variant,
        number: int,
        payloads: tuple[Expression, ...] = (),
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.variant = variant
        self.number = number
        self.payloads = payloads

    def children(self) -> list[Node]:
        return [*self.payloads]


@final
class FunctionUse(BaseExpression):
    """A module-level or native function as a value."""

    signature: Signature
    __slots__ = ("signature",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "signature")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, signature: Signature) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.signature = signature


@final
class FunctionLiteral(BaseExpression):
    """Creates a function value, with the captures of `body.signature.function.closure`."""

    body: Body
    __slots__ = ("body",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "body")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, body: Body) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.body = body

    def children(self) -> list[Node]:
        return [self.body]


@final
class FieldAccess(BaseExpression):
    """A place, also if `base` is a temporary. For a part of a tuple, `field` is its index."""

    base: Expression
    field: Field | int
    __slots__ = ("base", "field")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "base", "field")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, base: Expression, field: Field | int) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.base = base
        self.field = field

    def children(self) -> list[Node]:
        return [self.base]


@final
class Element(BaseExpression):
    """A place in a string, array or view, also a temporary one. `index` is an `i64`."""

    base: Expression
    index: Expression
    signature: Signature
    __slots__ = ("base", "index", "signature")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "base", "index", "signature")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, base: Expression, index: Expression, signature: Signature
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.base = base
        self.index = index
        self.signature = signature

    def children(self) -> list[Node]:
        return [self.base, self.index]


@final
class Entry(BaseExpression):
    """A place in a map, whose `index` is a key."""

    base: Expression
    index: Expression
    signature: Signature
    __slots__ = ("base", "index", "signature")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "base", "index", "signature")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, base: Expression, index: Expression, signature: Signature
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.base = base
        self.index = index
        self.signature = signature

    def children(self) -> list[Node]:
        return [self.base, self.index]


@final
class Pointee(BaseExpression):
    """`pointer[index]`: a place that belongs to no variable, and is not checked. `index` is an `i64`."""

    pointer: Expression
    index: Expression
    signature: Signature
    __slots__ = ("index", "pointer", "signature")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "pointer", "index", "signature")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, pointer: Expression, index: Expression, signature: Signature
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.pointer = pointer
        self.index = index
        self.signature = signature

    def children(self) -> list[Node]:
        return [self.pointer, self.index]


@final
class Slice(BaseExpression):
    """A view of a string, array or view. `range` is any expression of type `range[=i32=]` or `range[=i64=]`."""

    base: Expression
    range: Expression
    signature: Signature
    runs_to_end: bool
    """For `base[i..]`. Then `range` is a literal, whose right bound is replaced by the length of `base`."""
    __slots__ = ("base", "range", "runs_to_end", "signature")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "base", "range", "signature", "runs_to_end")

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        base: Expression,
        range: Expression,
        signature: Signature,
        runs_to_end: bool = False,
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.base = base
        self.range = range
        self.signature = signature
        self.runs_to_end = runs_to_end

    def children(self) -> list[Node]:
        return [self.base, self.range]


@final
class Borrow(BaseExpression):
    """A place given to a reference, with or without a written `&`. Before a dot it may be a constant or a temporary."""

    place: Expression
    __slots__ = ("place",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "place")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, place: Expression) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.place = place

    def children(self) -> list[Node]:
        return [self.place]


@final
class Call(BaseExpression):
    """A call of a known function, method or operator, native or not; `signature` is fully specialised.

    The `receiver` of a method is a place or a temporary, and is not wrapped in a `Borrow`. That of a named inner
    function is the `LocalUse` of the local that holds it. A static method has none. If its type is a trait,
    the content's method is called. There is an argument for each parameter, in their order: defaults are filled in, and
    a variadic parameter has an `ArrayLiteral`. But a native function's variadic and `any` arguments stay as they are,
    and so do those for a C function's `...`, where a `Borrow` is a pointer.
    A library function after a dot has no receiver: `a.swap(i, j)` is the call `seq::swap(&a, i, j)`.
    `x.@release()` names the user's method if there is one, and still means the whole release, leaving zero.
    """

    signature: Signature
    receiver: Expression | None
    arguments: tuple[Expression, ...]
    candidates: tuple[Signature, ...]
    """The overloads that it was chosen from."""
    folded: Value | None
    """The result of a built-in operator on scalar constants."""
    positions: tuple[int, ...] | None
    """The parameter that each written argument went to, unless they pair off in order."""
    __slots__ = ("arguments", "candidates", "folded", "positions", "receiver", "signature")
    FIELDS: ClassVar[tuple[str, ...]] = (
        "syntax",
        "resolved_type",
        "signature",
        "receiver",
        "arguments",
        "candidates",
        "folded",
        "positions",
    )

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        signature: Signature,
        receiver: Expression | None,
        arguments: tuple[Expression, ...],
        candidates: tuple[Signature, ...],
        folded: Value | None = None,
        positions: tuple[int, ...] | None = None,
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.signature = signature
        self.receiver = receiver
        self.arguments = arguments
        self.candidates = candidates
        self.folded = folded
        self.positions = positions

    def children(self) -> list[Node]:
        return [*((self.receiver,) if self.receiver else ()), *self.arguments]

    def with_operands(self, receiver: Expression | None, arguments: tuple[Expression, ...]) -> Call:
        return Call(
            self.syntax,
            self.resolved_type,
            self.signature,
            receiver,
            arguments,
            self.candidates,
            self.folded,
            self.positions,
        )

    @property
    def evaluation_order(self) -> list[int]:
        """The indices of `arguments`: those written, as written, and then the rest."""
        return list(dict.fromkeys([*(self.positions or ()), *range(len(self.arguments))]))


@final
class ValueCall(BaseExpression):
    """A call of a function value."""

    callee: Expression
    arguments: tuple[Expression, ...]
    __slots__ = ("arguments", "callee")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "callee", "arguments")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, callee: Expression, arguments: tuple[Expression, ...]
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.callee = callee
        self.arguments = arguments

    def children(self) -> list[Node]:
        return [self.callee, *self.arguments]


@final
class Logical(BaseExpression):
    """`&&` or `||`."""

    is_and: bool
    left: Expression
    right: Expression
    __slots__ = ("is_and", "left", "right")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "is_and", "left", "right")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, is_and: bool, left: Expression, right: Expression
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.is_and = is_and
        self.left = left
        self.right = right

    def children(self) -> list[Node]:
        return [self.left, self.right]


@final
class ValueBranch(BaseNode):
    """An `if` or `elif` of an expression."""

    condition: Expression
    value: Expression
    __slots__ = ("condition", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "condition", "value")

    def __init__(self, syntax: nodes.Node, condition: Expression, value: Expression) -> None:
        self.syntax = syntax
        self.condition = condition
        self.value = value

    def children(self) -> list[Node]:
        return [self.condition, self.value]


@final
class Conditional(BaseExpression):
    """`if (a) b else c`: a value and no place. It is a view only where one is expected, and then so is each branch."""

    branches: tuple[ValueBranch, ...]
    otherwise: Expression
    __slots__ = ("branches", "otherwise")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "branches", "otherwise")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, branches: tuple[ValueBranch, ...], otherwise: Expression
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.branches = branches
        self.otherwise = otherwise

    def children(self) -> list[Node]:
        return [*self.branches, self.otherwise]

    @property
    def values(self) -> list[Expression]:
        return [*[branch.value for branch in self.branches], self.otherwise]


@final
class BlockValue(BaseExpression):
    """`{ statements value }`: a scope, and a temporary that is never a view.

    `value` is taken, and its temporaries are released, before the block's variables are. If it is one of those
    variables, as it is or made a trait value, that is moved. Without a `value` the block cannot end, and has whatever
    type is wanted, even a view's, or else `none`. Any branch, arm or `break` value that cannot end is wrapped in
    such a block.
    """

    statements: tuple[Statement, ...]
    value: Expression | None
    __slots__ = ("statements", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "statements", "value")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, statements: tuple[Statement, ...], value: Expression | None
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.statements = statements
        self.value = value

    def children(self) -> list[Node]:
        return [*self.statements, *((self.value,) if self.value else ())]

    @property
    def values(self) -> list[Expression]:
        return [self.value] if self.value else []


@final
class ValueArm(BaseNode):
    """An arm of an expression. `value` is taken as a block's is; the bindings, the guard's too, are its variables."""

    pattern: Pattern
    guard: Expression | None
    value: Expression
    __slots__ = ("guard", "pattern", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "pattern", "guard", "value")

    def __init__(self, syntax: nodes.Node, pattern: Pattern, guard: Expression | None, value: Expression) -> None:
        self.syntax = syntax
        self.pattern = pattern
        self.guard = guard
        self.value = value

    def children(self) -> list[Node]:
        return [self.pattern, *((self.guard,) if self.guard else ()), self.value]


@final
class MatchValue(BaseExpression):
    """Chooses an arm as a `Match` does. A temporary `subject` lasts as long as the others of its statement."""

    subject: Expression
    arms: tuple[ValueArm, ...]
    __slots__ = ("arms", "subject")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "subject", "arms")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, subject: Expression, arms: tuple[ValueArm, ...]
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.subject = subject
        self.arms = arms

    def children(self) -> list[Node]:
        return [self.subject, *self.arms]

    @property
    def values(self) -> list[Expression]:
        return [arm.value for arm in self.arms]


@final
class LoopValue(BaseExpression):
    """`loop { ... }`, whose value is that of the one of its `breaks` that leaves it."""

    body: Block
    breaks: tuple[Break, ...]
    __slots__ = ("body", "breaks")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "body", "breaks")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, body: Block, breaks: tuple[Break, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.body = body
        self.breaks = breaks

    def children(self) -> list[Node]:
        return [self.body]

    @property
    def values(self) -> list[Expression]:
        return [jump.value for jump in self.breaks if jump.value]


@final
class Is(BaseExpression):
    """`subject is pattern`. Only in a condition does the pattern have bindings that anything uses."""

    subject: Expression
    pattern: Pattern
    __slots__ = ("pattern", "subject")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "subject", "pattern")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, subject: Expression, pattern: Pattern) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.subject = subject
        self.pattern = pattern

    def children(self) -> list[Node]:
        return [self.subject, self.pattern]


@final
class Try(BaseExpression):
    """`operand?`, on a built-in `option` or `result`, which it takes by value. It gives the payload of `some` or `ok`,
    moved out, as a temporary. Otherwise it leaves the function as a `return` does, with `option::none` or
    `result::error(error)`."""

    operand: Expression
    returned: Type | None
    """The function's result type, or None where a failure is the fault `unhandled-error`, which releases nothing."""
    error: Expression | None
    """Where a `result` is returned: a `StandIn` for the operand's error, moved out, or one `Conversion` of that. An
    error that a `@cast` has converted is released before anything else."""
    __slots__ = ("error", "operand", "returned")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "operand", "returned", "error")

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        operand: Expression,
        returned: Type | None,
        error: Expression | None = None,
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.operand = operand
        self.returned = returned
        self.error = error

    def children(self) -> list[Node]:
        return [self.operand]


@final
class FormatText(BaseNode):
    """The text between holes."""

    text: str
    __slots__ = ("text",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "text")

    def __init__(self, syntax: nodes.Node, text: str) -> None:
        self.syntax = syntax
        self.text = text


@final
class FormatHole(BaseNode):
    """`value` keeps its own type, and is read as `print` reads it."""

    value: Expression
    specifier: nodes.FormatSpecifier | None
    __slots__ = ("specifier", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "value", "specifier")

    def __init__(self, syntax: nodes.Node, value: Expression, specifier: nodes.FormatSpecifier | None) -> None:
        self.syntax = syntax
        self.value = value
        self.specifier = specifier

    def children(self) -> list[Node]:
        return [self.value]


@final
class FormatString(BaseExpression):
    """`f"{count:>4} items"`"""

    parts: tuple[FormatText | FormatHole, ...]
    __slots__ = ("parts",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "parts")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, parts: tuple[FormatText | FormatHole, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.parts = parts

    def children(self) -> list[Node]:
        return [*self.parts]


class ConversionKind(Enum):
    NUMERIC = auto()
    """Between numeric types: narrowing keeps the low bits, and float to integer saturates."""
    LENGTH = auto()
    """A length to `i32`, which faults if it does not fit."""
    CHAR_TO_STRING = auto()
    VIEW_TO_OWNED = auto()
    ENUM_TO_INTEGER = auto()
    CHAR_TO_INTEGER = auto()
    INTEGER_TO_CHAR = auto()
    """Faults unless it is a code point and no surrogate."""
    PRINTED = auto()
    """`string(x)`: what `print` would write."""
    TO_TRAIT = auto()
    """The operand, never a view, becomes the content; if it is a trait value itself, its content does."""
    POINTER = auto()
    USER = auto()
    """A call of the `@cast` in `signature`, with the operand as its receiver."""
    IDENTITY = auto()
    """`T(x)` of a `T`: the operand as a value, no longer a place."""


@final
class Conversion(BaseExpression):
    """An implicit conversion shares the `syntax` of its operand; an explicit one has that of `T(x)`."""

    operand: Expression
    kind: ConversionKind
    is_explicit: bool
    signature: Signature | None
    __slots__ = ("is_explicit", "kind", "operand", "signature")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "operand", "kind", "is_explicit", "signature")

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        operand: Expression,
        kind: ConversionKind,
        is_explicit: bool = False,
        signature: Signature | None = None,
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.operand = operand
        self.kind = kind
        self.is_explicit = is_explicit
        self.signature = signature

    def children(self) -> list[Node]:
        return [self.operand]


@final
class ArrayLiteral(BaseExpression):
    """`[a, b]`. If its type is a set, each element is added as soon as it is evaluated."""

    elements: tuple[Expression, ...]
    __slots__ = ("elements",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "elements")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, elements: tuple[Expression, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.elements = elements

    def children(self) -> list[Node]:
        return [*self.elements]


@final
class MapPair(BaseNode):
    """`key: value` in a map literal."""

    key: Expression
    value: Expression
    __slots__ = ("key", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "key", "value")

    def __init__(self, syntax: nodes.Node, key: Expression, value: Expression) -> None:
        self.syntax = syntax
        self.key = key
        self.value = value

    def children(self) -> list[Node]:
        return [self.key, self.value]


@final
class MapLiteral(BaseExpression):
    """`["a": 1, "b": 2]`. Pair by pair, it evaluates the key, then the value, and inserts them.

    A repeated key keeps its first place; its earlier value is released as soon as the later one is stored.
    """

    pairs: tuple[MapPair, ...]
    __slots__ = ("pairs",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "pairs")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, pairs: tuple[MapPair, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.pairs = pairs

    def children(self) -> list[Node]:
        return [*self.pairs]


@final
class RangeLiteral(BaseExpression):
    """Without a step, it counts by 1."""

    left: Expression
    step: Expression | None
    right: Expression
    is_closed: bool
    __slots__ = ("is_closed", "left", "right", "step")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "left", "step", "right", "is_closed")

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        left: Expression,
        step: Expression | None,
        right: Expression,
        is_closed: bool,
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.left = left
        self.step = step
        self.right = right
        self.is_closed = is_closed

    def children(self) -> list[Node]:
        return [self.left, *((self.step,) if self.step else ()), self.right]


@final
class FieldValue(BaseNode):
    """`x = 1` in a struct literal."""

    field: Field
    value: Expression
    __slots__ = ("field", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "field", "value")

    def __init__(self, syntax: nodes.Node, field: Field, value: Expression) -> None:
        self.syntax = syntax
        self.field = field
        self.value = value

    def children(self) -> list[Node]:
        return [self.value]


@final
class StructLiteral(BaseExpression):
    """`fields` are in the order written; those left out are zero."""

    fields: tuple[FieldValue, ...]
    __slots__ = ("fields",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "fields")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, fields: tuple[FieldValue, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.fields = fields

    def children(self) -> list[Node]:
        return [*self.fields]


@final
class TupleLiteral(BaseExpression):
    """`(a, b)`, or `()`. Its elements are evaluated left to right."""

    elements: tuple[Expression, ...]
    __slots__ = ("elements",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "elements")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, elements: tuple[Expression, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.elements = elements

    def children(self) -> list[Node]:
        return [*self.elements]


@final
class TakenPart(BaseExpression):
    """A part of the value of the `Destructuring` around it, as a temporary. The indices in `path` lead to it."""

    path: tuple[int, ...]
    __slots__ = ("path",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "path")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, path: tuple[int, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.path = path


@final
class TargetValue(BaseExpression):
    """The place that `target op= operand;` has already found, as the left operand of its operation."""

    __slots__ = ()


@final
class StandIn(BaseExpression):
    """A value that has been evaluated already: the error in a `Try` or, in lowering alone, the operand of a call."""

    is_place: bool
    __slots__ = ("is_place",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "is_place")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, is_place: bool) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.is_place = is_place


# Patterns


class BasePattern(BaseNode):
    """`resolved_type` is that of the value that it is matched against."""

    resolved_type: Type
    __slots__ = ("resolved_type",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type")

    def __init__(self, syntax: nodes.Node, resolved_type: Type) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type


@final
class WildcardPattern(BasePattern):
    """Fits anything."""

    __slots__ = ()


@final
class ValuePattern(BasePattern):
    """Fits an equal value. That of a struct or variant fits part by part."""

    value: Value | None
    written: Expression
    __slots__ = ("value", "written")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "value", "written")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, value: Value | None, written: Expression) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.value = value
        self.written = written

    def children(self) -> list[Node]:
        return [self.written]


@final
class BindingPattern(BasePattern):
    """Fits anything, and copies it into `local`.

    If `local` has a reference type, it names the place instead. Until it goes out of scope, it borrows each sequence,
    map and enum on the way there, and keeps the temporaries of a subject that is a part or a view of one.
    """

    local: Local
    __slots__ = ("local",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "local")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, local: Local) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.local = local


@final
class RangePattern(BasePattern):
    """Fits an integer or `char` from `low` to `high`, both included."""

    low: Value | None
    high: Value | None
    written: tuple[Expression, Expression]
    __slots__ = ("high", "low", "written")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "low", "high", "written")

    def __init__(
        self,
        syntax: nodes.Node,
        resolved_type: Type,
        low: Value | None,
        high: Value | None,
        written: tuple[Expression, Expression],
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.low = low
        self.high = high
        self.written = written

    def children(self) -> list[Node]:
        return [*self.written]


@final
class AlternativesPattern(BasePattern):
    """Fits if any of them does. None binds a name."""

    alternatives: tuple[Pattern, ...]
    __slots__ = ("alternatives",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "alternatives")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, alternatives: tuple[Pattern, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.alternatives = alternatives

    def children(self) -> list[Node]:
        return [*self.alternatives]


@final
class VariantPattern(BasePattern):
    """`shape::rect(w, _)`. A variant without payloads is a `ValuePattern`."""

    variant: Variant
    number: int
    payloads: tuple[Pattern, ...]
    __slots__ = ("number", "payloads", "variant")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "variant", "number", "payloads")

    def __init__(
        self, syntax: nodes.Node, resolved_type: Type, variant: Variant, number: int, payloads: tuple[Pattern, ...]
    ) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.variant = variant
        self.number = number
        self.payloads = payloads

    def children(self) -> list[Node]:
        return [*self.payloads]


@final
class TypePattern(BasePattern):
    """Fits a trait value whose content has exactly the type `tested`, and copies that into `local`."""

    tested: Type
    local: Local | None
    __slots__ = ("local", "tested")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "tested", "local")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, tested: Type, local: Local | None) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.tested = tested
        self.local = local


@final
class FieldPattern(BaseNode):
    """`x = 0` in a struct pattern."""

    field: Field
    pattern: Pattern
    __slots__ = ("field", "pattern")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "field", "pattern")

    def __init__(self, syntax: nodes.Node, field: Field, pattern: Pattern) -> None:
        self.syntax = syntax
        self.field = field
        self.pattern = pattern

    def children(self) -> list[Node]:
        return [self.pattern]


@final
class StructPattern(BasePattern):
    """Fits if each of its fields does."""

    fields: tuple[FieldPattern, ...]
    __slots__ = ("fields",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "fields")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, fields: tuple[FieldPattern, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.fields = fields

    def children(self) -> list[Node]:
        return [*self.fields]


@final
class TuplePattern(BasePattern):
    """Fits if each of its parts does."""

    parts: tuple[Pattern, ...]
    __slots__ = ("parts",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "resolved_type", "parts")

    def __init__(self, syntax: nodes.Node, resolved_type: Type, parts: tuple[Pattern, ...]) -> None:
        self.syntax = syntax
        self.resolved_type = resolved_type
        self.parts = parts

    def children(self) -> list[Node]:
        return [*self.parts]


# Statements


class BaseStatement(BaseNode):
    """What a block holds."""

    __slots__ = ()


@final
class Block(BaseStatement):
    """A scope. An unbraced body is wrapped in one, and a lone `;` is an empty one."""

    statements: tuple[Statement, ...]
    __slots__ = ("statements",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "statements")

    def __init__(self, syntax: nodes.Node, statements: tuple[Statement, ...]) -> None:
        self.syntax = syntax
        self.statements = statements

    def children(self) -> list[Node]:
        return [*self.statements]


@final
class Declaration(BaseStatement):
    """A local or top-level variable, or a local constant. A reference's initializer is a `Borrow`."""

    variable: Local | Global
    type: Type
    initializer: Expression | None
    __slots__ = ("initializer", "type", "variable")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "variable", "type", "initializer")

    def __init__(
        self, syntax: nodes.Node, variable: Local | Global, type: Type, initializer: Expression | None
    ) -> None:
        self.syntax = syntax
        self.variable = variable
        self.type = type
        self.initializer = initializer

    def children(self) -> list[Node]:
        return [*((self.initializer,) if self.initializer else ())]


@final
class FunctionDeclaration(BaseStatement):
    """A named inner function: creates its value, with its captures, in `local`. `body` may be a template."""

    local: Local
    body: Body
    __slots__ = ("body", "local")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "local", "body")

    def __init__(self, syntax: nodes.Node, local: Local, body: Body) -> None:
        self.syntax = syntax
        self.local = local
        self.body = body

    def children(self) -> list[Node]:
        return [self.body]


@final
class ExpressionStatement(BaseStatement):
    """`expression;`"""

    expression: Expression
    __slots__ = ("expression",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "expression")

    def __init__(self, syntax: nodes.Node, expression: Expression) -> None:
        self.syntax = syntax
        self.expression = expression

    def children(self) -> list[Node]:
        return [self.expression]


class Store(Enum):
    REPLACE = auto()
    """Store the value and release the old one."""
    SPLICE = auto()
    """The target is a view, and the value has its owning type."""
    FILL = auto()
    """The target is a view, and the value has its element type."""
    USER = auto()
    """Call the `@assign` in `signature`, with the value as its argument."""
    INSERT = auto()
    """The target is an `Entry`: replace its value, or add it."""


@final
class Assignment(BaseStatement):
    """`target = value;`, or with an `operation`, `target op= operand;`."""

    target: Expression
    value: Expression
    store: Store
    signature: Signature | None
    operation: Expression | None
    """`value` is this, perhaps converted. Its receiver is a `TargetValue`, perhaps converted, and its one argument is
    evaluated before the target."""
    __slots__ = ("operation", "signature", "store", "target", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "target", "value", "store", "signature", "operation")

    def __init__(
        self,
        syntax: nodes.Node,
        target: Expression,
        value: Expression,
        store: Store,
        signature: Signature | None,
        operation: Expression | None = None,
    ) -> None:
        self.syntax = syntax
        self.target = target
        self.value = value
        self.store = store
        self.signature = signature
        self.operation = operation

    def children(self) -> list[Node]:
        return [self.target, self.value]


@final
class Destructuring(BaseStatement):
    """`(a, (b, _)) := value;` or `(x, y[i]) = value;`, with a step that gives each name or target a `TakenPart`.

    First all those parts are taken: copied left to right if `value` is a place, and otherwise moved. Then the steps run
    in order. What is left of a temporary is released at the end of the statement, as a temporary is. A step's `syntax`
    spans only its name or target.
    """

    value: Expression
    steps: tuple[Declaration | Assignment, ...]
    __slots__ = ("steps", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "value", "steps")

    def __init__(self, syntax: nodes.Node, value: Expression, steps: tuple[Declaration | Assignment, ...]) -> None:
        self.syntax = syntax
        self.value = value
        self.steps = steps

    def children(self) -> list[Node]:
        return [self.value, *self.steps]


@final
class Branch(BaseNode):
    """An `if` or `elif`."""

    condition: Expression
    body: Block
    __slots__ = ("body", "condition")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "condition", "body")

    def __init__(self, syntax: nodes.Node, condition: Expression, body: Block) -> None:
        self.syntax = syntax
        self.condition = condition
        self.body = body

    def children(self) -> list[Node]:
        return [self.condition, self.body]


@final
class If(BaseStatement):
    """Runs the first branch whose condition holds."""

    branches: tuple[Branch, ...]
    otherwise: Block | None
    __slots__ = ("branches", "otherwise")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "branches", "otherwise")

    def __init__(self, syntax: nodes.Node, branches: tuple[Branch, ...], otherwise: Block | None) -> None:
        self.syntax = syntax
        self.branches = branches
        self.otherwise = otherwise

    def children(self) -> list[Node]:
        return [*self.branches, *((self.otherwise,) if self.otherwise else ())]


@final
class While(BaseStatement):
    """`while (condition) body`"""

    condition: Expression
    body: Block
    __slots__ = ("body", "condition")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "condition", "body")

    def __init__(self, syntax: nodes.Node, condition: Expression, body: Block) -> None:
        self.syntax = syntax
        self.condition = condition
        self.body = body

    def children(self) -> list[Node]:
        return [self.condition, self.body]


@final
class Loop(BaseStatement):
    """`loop { ... }`"""

    body: Block
    __slots__ = ("body",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "body")

    def __init__(self, syntax: nodes.Node, body: Block) -> None:
        self.syntax = syntax
        self.body = body

    def children(self) -> list[Node]:
        return [self.body]


@final
class For(BaseStatement):
    """Each round binds `position` and then `item`, which always fit. A plain name is a `BindingPattern`, even `_`.

    `subject` is a range, array, string or view, whose length is read once, and `item` is given each element in its
    round. With a `position`, which is given the index, it is no range, and may be a map: then the two are given each
    key and value, and the map is borrowed throughout. With one variable, a map becomes a call of `keys`, with the map's
    own syntax.
    """

    subject: Expression
    position: Pattern | None
    item: Pattern
    body: Block
    __slots__ = ("body", "item", "position", "subject")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "subject", "position", "item", "body")

    def __init__(
        self, syntax: nodes.Node, subject: Expression, position: Pattern | None, item: Pattern, body: Block
    ) -> None:
        self.syntax = syntax
        self.subject = subject
        self.position = position
        self.item = item
        self.body = body

    def children(self) -> list[Node]:
        return [self.subject, *((self.position,) if self.position else ()), self.item, self.body]


@final
class Arm(BaseNode):
    """`pattern if (guard) => body`. Once the pattern fits, its bindings are made, and then the guard runs.

    The guard is a condition. If it fails, the bindings are released in reverse, and the next arm is tried.
    """

    pattern: Pattern
    guard: Expression | None
    body: Block
    __slots__ = ("body", "guard", "pattern")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "pattern", "guard", "body")

    def __init__(self, syntax: nodes.Node, pattern: Pattern, guard: Expression | None, body: Block) -> None:
        self.syntax = syntax
        self.pattern = pattern
        self.guard = guard
        self.body = body

    def children(self) -> list[Node]:
        return [self.pattern, *((self.guard,) if self.guard else ()), self.body]


@final
class Match(BaseStatement):
    """Its arms without a guard cover every value.

    A scalar `subject` is read once. Any other is matched where it is, and borrowed while a guard runs. If a guard
    changes a part of it so that no arm is left, that is the fault `changed-while-borrowed`.
    """

    subject: Expression
    arms: tuple[Arm, ...]
    __slots__ = ("arms", "subject")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "subject", "arms")

    def __init__(self, syntax: nodes.Node, subject: Expression, arms: tuple[Arm, ...]) -> None:
        self.syntax = syntax
        self.subject = subject
        self.arms = arms

    def children(self) -> list[Node]:
        return [self.subject, *self.arms]


@final
class Break(BaseStatement):
    """`break;`, or in a `LoopValue`, `break value;`.

    `value` is taken as a block's is; the variables that may be moved are those declared inside the loop.
    """

    value: Expression | None
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "value")

    def __init__(self, syntax: nodes.Node, value: Expression | None = None) -> None:
        self.syntax = syntax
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
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "value")

    def __init__(self, syntax: nodes.Node, value: Expression | None) -> None:
        self.syntax = syntax
        self.value = value

    def children(self) -> list[Node]:
        return [*((self.value,) if self.value else ())]


# Bodies


@final
class Closure:
    """What an inner function takes from around it. All specialisations of a generic one share it."""

    own_local: Local | None
    """A named function's name inside its own body, where it stands for the running function value."""
    scope: Scope
    """Where the function is written."""
    copies: dict[Local, Local]
    """The capture of each local that it uses from the body directly around."""
    body: Body | None
    """As written, so a template's if the function is generic."""
    calls_through_bounds: dict[Hashable, tuple[Signature, ...]]
    """For a generic function, those that were found where it is written. Its specialisations go by them."""
    __slots__ = ("body", "calls_through_bounds", "copies", "own_local", "scope")

    def __init__(
        self,
        own_local: Local | None,
        scope: Scope,
        copies: dict[Local, Local] | None = None,
        body: Body | None = None,
        calls_through_bounds: dict[Hashable, tuple[Signature, ...]] | None = None,
    ) -> None:
        self.own_local = own_local
        self.scope = scope
        self.copies = {} if copies is None else copies
        self.body = body
        self.calls_through_bounds = {} if calls_through_bounds is None else calls_through_bounds

    @property
    def captures(self) -> list[Local]:
        """In order of first use."""
        return list(self.copies.values())


@final
class Body(BaseNode):
    """A function's typed tree for one signature. If it has a result, its end is never reached."""

    unit: Unit
    signature: Signature
    receiver: Local | None
    parameters: tuple[Local, ...]
    block: Block
    defaults: tuple[Expression, ...]
    """As written, for the editor. Each call has its own copy."""
    __slots__ = ("block", "defaults", "parameters", "receiver", "signature", "unit")
    FIELDS: ClassVar[tuple[str, ...]] = ("syntax", "unit", "signature", "receiver", "parameters", "block", "defaults")

    def __init__(
        self,
        syntax: nodes.Node,
        unit: Unit,
        signature: Signature,
        receiver: Local | None,
        parameters: tuple[Local, ...],
        block: Block,
        defaults: tuple[Expression, ...] = (),
    ) -> None:
        self.syntax = syntax
        self.unit = unit
        self.signature = signature
        self.receiver = receiver
        self.parameters = parameters
        self.block = block
        self.defaults = defaults

    def children(self) -> list[Node]:
        return [self.block, *self.defaults]


Statement = (
    Block
    | Declaration
    | FunctionDeclaration
    | ExpressionStatement
    | Assignment
    | Destructuring
    | If
    | While
    | Loop
    | For
    | Match
    | Break
    | Continue
    | Return
)
Pattern = (
    WildcardPattern
    | ValuePattern
    | BindingPattern
    | RangePattern
    | AlternativesPattern
    | VariantPattern
    | TypePattern
    | StructPattern
    | TuplePattern
)
Expression = (
    Unresolved
    | UnresolvedCall
    | Literal
    | LocalUse
    | GlobalUse
    | ConstantUse
    | VariantUse
    | FunctionUse
    | FunctionLiteral
    | FieldAccess
    | Element
    | Entry
    | Pointee
    | Slice
    | Borrow
    | Call
    | ValueCall
    | Logical
    | Conditional
    | BlockValue
    | MatchValue
    | LoopValue
    | Is
    | Try
    | FormatString
    | Conversion
    | ArrayLiteral
    | MapLiteral
    | RangeLiteral
    | StructLiteral
    | TupleLiteral
    | TakenPart
    | TargetValue
    | StandIn
)
Node = (
    Expression
    | ValueBranch
    | ValueArm
    | FormatText
    | FormatHole
    | MapPair
    | FieldValue
    | Pattern
    | FieldPattern
    | Statement
    | Branch
    | Arm
    | Body
)
