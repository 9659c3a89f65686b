"""The typed tree: a body with every decision of Sema written in.

`total += items[i]` becomes a `CompoundAssignment` whose `operation` is a `Call` of `number.@plus` specialised for
`i64`, on a `TargetValue` and a `Conversion` of an `Element`. Every node keeps the `syntax` that it came from, with
offsets relative to the unit of its body. An operand always has exactly the type that its parent wants.

A macro call leaves no node of its own, nor does a default argument: each is a copy of the syntax that it stands for,
placed at the call. See `expansion.py`.
"""

from __future__ import annotations

from dataclasses import field
from enum import Enum, auto
from typing import TYPE_CHECKING

from xero_core.records import record
from xero_core.sema.model.symbols import Constant, Field, Global, Local, Signature, Variant
from xero_core.sema.model.types import Type
from xero_core.sema.model.values import Value
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.sema.model.modules import Unit
    from xero_core.sema.model.scopes import Scope


@record
class Node:
    """Anything in the typed tree."""

    syntax: nodes.Node


# Expressions


@record
class Expression(Node):
    """`resolved_type` is a reference type only on a `Borrow`: naming a reference gives its referent, as a place."""

    resolved_type: Type


@record
class Unresolved(Expression):
    """Wrong, or in a generic body and dependent on `T`. Never in a body that is compiled."""

    parts: tuple[Expression, ...] = ()


@record
class UnresolvedCall(Expression):
    """A call for which no one overload could be chosen. Never in a body that is compiled."""

    candidates: tuple[Signature, ...]
    receiver: Expression | None
    arguments: tuple[Expression, ...]


@record
class Literal(Expression):
    """A number, `bool`, `char` or `string`."""

    value: Value


@record
class LocalUse(Expression):
    """A place. The name of an inner function, as a value, is the use of the local that holds it."""

    local: Local


@record
class GlobalUse(Expression):
    """A place."""

    variable: Global


@record
class ConstantUse(Expression):
    """A place that is only read, apart from what a `@print` or `@copy` may do."""

    constant: Constant
    value: Value | None


@record
class VariantUse(Expression):
    """`color::red`, or `shape::rect(w, h)`."""

    variant: Variant
    number: int
    payloads: tuple[Expression, ...] = ()


@record
class FunctionUse(Expression):
    """A module-level or native function as a value."""

    signature: Signature


@record
class FunctionLiteral(Expression):
    """Creates a function value, with the captures of `body.signature.function.closure`."""

    body: Body


@record
class FieldAccess(Expression):
    """A place, also if `base` is a temporary."""

    base: Expression
    field: Field


@record
class Element(Expression):
    """A place in a string, array or view, also a temporary one. `index` is an `i64`."""

    base: Expression
    index: Expression
    signature: Signature


@record
class Entry(Element):
    """A place in a map, whose `index` is a key."""


@record
class Pointee(Expression):
    """`pointer[index]`: a place that belongs to no variable, and is not checked. `index` is an `i64`."""

    pointer: Expression
    index: Expression
    signature: Signature


@record
class Slice(Expression):
    """A view of a string, array or view. `range` is any expression of type `range[=i32=]` or `range[=i64=]`."""

    base: Expression
    range: Expression
    signature: Signature


@record
class Borrow(Expression):
    """A place given to a reference, with or without a written `&`."""

    place: Expression


@record
class Call(Expression):
    """A call of a known function, method or operator, native or not; `signature` is fully specialised.

    The `receiver` of a method is a place or a temporary, and is not wrapped in a `Borrow`. That of a named inner
    function is the `LocalUse` of the local that holds it. A static method has none. If its type is a trait,
    the content's method is called. There is an argument for each parameter, in their order: defaults are filled in, and
    a variadic parameter has an `ArrayLiteral`. But a native function's variadic and `any` arguments stay as they are,
    and so do those for a C function's `...`, where a `Borrow` is a pointer.
    `x.@release()` names the user's method if there is one, and still means the whole release, leaving zero.
    """

    signature: Signature
    receiver: Expression | None
    arguments: tuple[Expression, ...]
    candidates: tuple[Signature, ...]
    """The overloads that it was chosen from."""
    folded: Value | None = None
    """The result of a built-in operator on scalar constants."""
    positions: tuple[int, ...] | None = None
    """The parameter that each written argument went to, unless they pair off in order."""

    @property
    def evaluation_order(self) -> list[int]:
        """The indices of `arguments`: those written, as written, and then the rest."""
        return list(dict.fromkeys([*(self.positions or ()), *range(len(self.arguments))]))


@record
class ValueCall(Expression):
    """A call of a function value."""

    callee: Expression
    arguments: tuple[Expression, ...]


@record
class Logical(Expression):
    """`&&` or `||`."""

    is_and: bool
    left: Expression
    right: Expression


@record
class ValueBranch(Node):
    """An `if` or `elif` of an expression."""

    condition: Expression
    value: Expression


@record
class Conditional(Expression):
    """`if (a) b else c`: a value and no place. It is a view only where one is expected, and then so is each branch."""

    branches: tuple[ValueBranch, ...]
    otherwise: Expression

    @property
    def values(self) -> list[Expression]:
        return [*[branch.value for branch in self.branches], self.otherwise]


@record
class Is(Expression):
    """`subject is pattern`. Only in a condition does the pattern have bindings that anything uses."""

    subject: Expression
    pattern: Pattern


@record
class FormatText(Node):
    """The text between holes."""

    text: str


@record
class FormatHole(Node):
    """`value` keeps its own type, and is read as `print` reads it."""

    value: Expression
    specifier: nodes.FormatSpecifier | None


@record
class FormatString(Expression):
    """`f"{count:>4} items"`"""

    parts: tuple[FormatText | FormatHole, ...]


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


@record
class Conversion(Expression):
    """An implicit conversion shares the `syntax` of its operand; an explicit one has that of `T(x)`."""

    operand: Expression
    kind: ConversionKind
    is_explicit: bool = False
    signature: Signature | None = None


@record
class ArrayLiteral(Expression):
    """`[a, b]`"""

    elements: tuple[Expression, ...]


@record
class RangeLiteral(Expression):
    """Without a step, it counts by 1."""

    left: Expression
    step: Expression | None
    right: Expression
    is_closed: bool


@record
class FieldValue(Node):
    """`x = 1` in a struct literal."""

    field: Field
    value: Expression


@record
class StructLiteral(Expression):
    """`fields` are in the order written; those left out are zero."""

    fields: tuple[FieldValue, ...]


@record
class TargetValue(Expression):
    """The place that a `CompoundAssignment` has already found, as the left operand of its operation."""


# Patterns


@record
class Pattern(Node):
    """`resolved_type` is that of the value that it is matched against."""

    resolved_type: Type


@record
class WildcardPattern(Pattern):
    """Fits anything."""


@record
class ValuePattern(Pattern):
    """Fits an equal value. That of a struct or variant fits part by part."""

    value: Value | None
    written: Expression


@record
class BindingPattern(Pattern):
    """Fits anything, and copies it into `local`."""

    local: Local


@record
class RangePattern(Pattern):
    """Fits an integer or `char` from `low` to `high`, both included."""

    low: Value | None
    high: Value | None
    written: tuple[Expression, Expression]


@record
class AlternativesPattern(Pattern):
    """Fits if any of them does. None binds a name."""

    alternatives: tuple[Pattern, ...]


@record
class VariantPattern(Pattern):
    """`shape::rect(w, _)`. A variant without payloads is a `ValuePattern`."""

    variant: Variant
    number: int
    payloads: tuple[Pattern, ...]


@record
class TypePattern(Pattern):
    """Fits a trait value whose content has exactly the type `tested`, and copies that into `local`."""

    tested: Type
    local: Local | None


@record
class FieldPattern(Node):
    """`x = 0` in a struct pattern."""

    field: Field
    pattern: Pattern


@record
class StructPattern(Pattern):
    """Fits if each of its fields does."""

    fields: tuple[FieldPattern, ...]


# Statements


class Statement(Node):
    __slots__ = ()


@record
class Block(Statement):
    """A scope. An unbraced body is wrapped in one, and a lone `;` is an empty one."""

    statements: tuple[Statement, ...]


@record
class Declaration(Statement):
    """A local or top-level variable, or a local constant. A reference's initializer is a `Borrow`."""

    variable: Local | Global
    type: Type
    initializer: Expression | None


@record
class FunctionDeclaration(Statement):
    """A named inner function: creates its value, with its captures, in `local`. `body` may be a template."""

    local: Local
    body: Body


@record
class ExpressionStatement(Statement):
    """`expression;`"""

    expression: Expression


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


@record
class Assignment(Statement):
    """`target = value;`"""

    target: Expression
    value: Expression
    store: Store
    signature: Signature | None


@record
class CompoundAssignment(Assignment):
    """`target op= operand;`. `value` is `operation`, perhaps converted.

    The receiver of `operation` is a `TargetValue`, perhaps converted; its one argument is evaluated before the target.
    """

    operation: Expression


@record
class Branch(Node):
    """An `if` or `elif`."""

    condition: Expression
    body: Block


@record
class If(Statement):
    """Runs the first branch whose condition holds."""

    branches: tuple[Branch, ...]
    otherwise: Block | None


@record
class While(Statement):
    """`while (condition) body`"""

    condition: Expression
    body: Block


@record
class For(Statement):
    """`subject` is a range, array, string or view. For a map, it is a call of `keys` with the map's own syntax."""

    variable: Local
    subject: Expression
    body: Block


@record
class Arm(Node):
    """`pattern => { ... }`"""

    pattern: Pattern
    body: Block


@record
class Match(Statement):
    """Its arms cover every value."""

    subject: Expression
    arms: tuple[Arm, ...]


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


# Bodies


@record
class Closure:
    """What an inner function takes from around it. All specialisations of a generic one share it."""

    own_local: Local | None
    """A named function's name inside its own body, where it stands for the running function value."""
    scope: Scope
    """Where the function is written."""
    copies: dict[Local, Local] = field(default_factory=dict)
    """The capture of each local that it uses from the body directly around."""
    body: Body | None = None
    """As written, so a template's if the function is generic."""

    @property
    def captures(self) -> list[Local]:
        """In order of first use."""
        return list(self.copies.values())


@record
class Body(Node):
    """A function's typed tree for one signature. If it has a result, its end is never reached."""

    unit: Unit
    signature: Signature
    receiver: Local | None
    parameters: tuple[Local, ...]
    block: Block
    defaults: tuple[Expression, ...] = ()
    """As written, for the editor. Each call has its own copy."""
