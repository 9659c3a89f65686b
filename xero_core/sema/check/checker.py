"""The state of one check: its scopes, its findings and the function that it is in."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final

from xero_core.diagnostics.codes import Code, Severity
from xero_core.sema.check import dispatch
from xero_core.sema.model import typed, types
from xero_core.sema.model.expansion import Expansion, key_of
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.operator_names import EQUALITIES, ORDERINGS
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import Local, LocalKind, Macro, Signature
from xero_core.sema.model.types import ERROR, NONE, Type
from xero_core.sema.resolve.findings import Findings, GenericUse
from xero_core.sema.resolve.members import ordering_methods
from xero_core.sema.resolve.written_types import TypeReader
from xero_core.syntax import nodes

_EXPRESSION_HANDLERS: Final[dict[type, dispatch.ExpressionHandler]] = {}
_STATEMENT_HANDLERS: Final[dict[type, dispatch.StatementHandler]] = {}
"""The answers of `dispatch.py` for each class of node, since a look-up is much quicker than its long `match`."""

_MAY_BE_UNUSED: Final = (LocalKind.VARIABLE, LocalKind.CONSTANT, LocalKind.LOOP_VARIABLE, LocalKind.BINDING)


@dataclass(slots=True)
class Loop:
    gives_value: bool = False
    expected: Type | None = None
    breaks: list[typed.Break] = field(default_factory=list)


class FrameKind(Enum):
    TOP_LEVEL = auto()
    FUNCTION = auto()
    SHORT_FUNCTION = auto()
    """A `=>` literal, whose result is not known until its expression has been checked."""
    TEST = auto()


@dataclass(slots=True)
class Frame:
    """What belongs to the innermost function, or to a top-level statement, which has no `signature`."""

    signature: Signature | None = None
    is_template: bool = False
    """Whether this function, or one around it, is generic and not specialised."""
    loop: Loop | None = None
    is_reachable: bool = True
    may_loop_forever: bool = False
    """Whether the condition of a `while` is wrong, and so might have been meant as `true`."""
    is_in_default: bool = False
    is_in_dead_code: bool = False
    """Whether `is_reachable` holds only by `as_if_reachable`."""

    @contextmanager
    def as_if_reachable(self) -> Iterator[None]:
        """Surrounds code, so that at its end `is_reachable` tells whether it can end, even if it never starts."""
        was_reachable, was_in_dead_code = self.is_reachable, self.is_in_dead_code
        self.is_reachable, self.is_in_dead_code = True, was_in_dead_code or not was_reachable
        yield
        self.is_reachable &= was_reachable
        self.is_in_dead_code = was_in_dead_code

    @property
    def kind(self) -> FrameKind:
        if self.signature is None:
            return FrameKind.TOP_LEVEL
        if isinstance(self.signature.function.syntax.body, nodes.BaseExpression):
            return FrameKind.SHORT_FUNCTION
        return FrameKind.TEST if self.signature.function.is_test else FrameKind.FUNCTION


@dataclass(slots=True)
class Expanding:
    """How far the outermost macro call or default argument has come."""

    calls: list[nodes.Node] = field(default_factory=list)
    size: int = 0
    is_refused: bool = False
    refusal: str = ""
    """The message, if a limit is why it is refused."""
    untried: list[tuple[Expansion, nodes.Node]] = field(default_factory=list)
    """The calls in the unit's own text whose macro or default has had no trial, each with what it copies."""
    is_trial: bool = False


class Checker:
    def __init__(
        self, unit: Unit, scope: Scope | None = None, *, computes_constant: bool = False, wants_only_type: bool = False
    ) -> None:
        self.unit = unit
        self.item = unit.item.get()
        self.module = unit.module
        self.prelude = unit.module.universe.prelude
        self.findings = Findings()
        self.report = self.findings.report
        self.types = TypeReader(self.module, self.findings, None, self.names_local)
        self.scope = scope or Scope(0, len(self.item.text), None, None)
        self.frame = Frame()
        self.computes_constant = computes_constant
        """If true, variables and function literals are not looked into: they may depend on the constant in turn."""
        self.wants_only_type = wants_only_type or computes_constant
        """If true, default arguments are not looked into, for the same reason."""
        self.is_in_declared_default = False
        self.calls_as_written: dict[Hashable, tuple[Signature, ...]] = {}
        """For a specialisation with a bound, the `calls_through_bounds` of the generic code as written."""
        self.capture_uses: list[Local] = []
        """A capture for each use of one, in the order of the text."""
        self.expanding = Expanding()
        self.constant_uses: list[typed.ConstantUse] = []

    def statement(self, node: nodes.Statement) -> typed.Statement:
        handler = _STATEMENT_HANDLERS.get(type(node))
        if handler is None:
            handler = _STATEMENT_HANDLERS[type(node)] = dispatch.statement_handler(node)
        return handler(self, node)

    def expression(self, node: nodes.Expression, expected: Type | None = None) -> typed.Expression:
        """Checks any expression, even a call without a result. `expected` only guides literals and overloaded names."""
        return (_EXPRESSION_HANDLERS.get(type(node)) or _find_handler(node))(self, node, expected)

    def argument(self, node: nodes.Expression, expected: Type | None = None) -> typed.Expression:
        """Checks an expression that must give a value or a `Borrow`."""
        expression = (_EXPRESSION_HANDLERS.get(type(node)) or _find_handler(node))(self, node, expected)
        return self._without_result(node, expression) if expression.resolved_type is NONE else expression

    def value(self, node: nodes.Expression, expected: Type | None = None) -> typed.Expression:
        """Checks an expression that must give a value. It may be a `[]` or `option::none` that is still undecided."""
        expression = (_EXPRESSION_HANDLERS.get(type(node)) or _find_handler(node))(self, node, expected)
        if expression.resolved_type is NONE:
            return self._without_result(node, expression)
        return expression.place if type(expression) is typed.Borrow else expression

    @contextmanager
    def aside(self, is_in_default: bool = False) -> Iterator[None]:
        """Surrounds code whose jumps mean nothing here: a default argument, or one that a macro drops."""
        outer = self.frame
        self.frame = Frame(outer.signature, outer.is_template, is_in_default=is_in_default)
        yield
        self.frame = outer

    def as_value(self, node: nodes.Expression, expression: typed.Expression) -> typed.Expression:
        """What `value` makes of an expression that has been checked already."""
        return self._without_result(node, expression) if expression.resolved_type is NONE else referent_of(expression)

    def decided(self, value: typed.Expression) -> typed.Expression:
        if not value.resolved_type.is_vague or not types.is_undecided(value.resolved_type):
            return value
        example = types.substitute(value.resolved_type, {types.UNDECIDED: types.I32})
        if isinstance(value, typed.ArrayLiteral) and not value.elements:
            message = "nothing says what this empty array holds"
        else:
            message = f"nothing says what the `_` in `{value.resolved_type}` is"
        advice = f"give it to a variable with a full type, such as `{example}`"
        self.report(Code.INCOMPLETE_TYPE, value.syntax, message, help=advice)
        return typed.Unresolved(value.syntax, ERROR, (value,))

    def require(self, signature: Signature, site: nodes.Node) -> None:
        """Notes that the function may run here, so that the body of a specialisation gets checked."""
        self.findings.used_symbols.add(signature.function)
        if (
            signature.bindings
            and signature.function.syntax.body
            and not (self.frame.is_template or signature.is_generic)
        ):
            self.findings.generic_uses.append(GenericUse(signature, site))

    def doubt(self, statement: typed.Statement) -> None:
        """Notes that the statement may come to nothing. A macro's may be of use in its other expansions."""
        if self.frame.is_reachable and not self.expanding.calls and not isinstance(self.unit.symbol, Macro):
            self.findings.doubtful_statements.append(statement)

    def note_printed(self, value: typed.Expression) -> None:
        self._note_special_use(value.resolved_type, "@print", value.syntax)

    def note_comparison(self, type: Type, method: str, site: nodes.Node) -> None:
        """Notes the user's methods that this built-in method of the type runs on its parts, if it compares."""
        if method in EQUALITIES:
            self._note_special_use(type, "@eq", site)
        elif method in ORDERINGS:
            for less in ordering_methods(type).values():
                self.require(less, site)

    def _note_special_use(self, type: Type, method: str, site: nodes.Node) -> None:
        """Notes that a built-in operation may run that special method on the value or its parts."""
        if not isinstance(type, types.SimpleType) and not type.is_vague and not self.frame.is_template:
            self.findings.note_type(type, site, method)

    def site_of(self, node: nodes.Node, start: int, end: int) -> nodes.Node:
        """A part of `node` that is no node itself, such as its operator. In an expansion, all has one place."""
        return node if node in self.findings.origins else nodes.TextRange(start, end)

    def expect(self, node: nodes.Expression, expected: Type | None) -> None:
        if expected is not None:
            self.findings.expected_types[node] = expected

    def move_captures_ahead(self, start: int, middle: int) -> None:
        """For code that was checked after what follows it: puts the `capture_uses` from `middle` on at `start`."""
        uses = self.capture_uses
        if start < middle < len(uses):
            uses[start:] = uses[middle:] + uses[start:middle]

    def enter_scope(self, start: int, end: int, closure: typed.Closure | None = None) -> None:
        scope = Scope(start, end, self.scope, closure or self.scope.closure)
        self.scope.children.append(scope)
        self.scope = scope

    def leave_scope(self) -> None:
        scope = self.scope
        for local in scope.variables.values():
            if local.is_used or local.kind not in _MAY_BE_UNUSED:
                continue
            if not local.name.startswith("_") and not self.is_damaged(local.syntax.start, scope.end):
                advice = f"if that is intended, call it `_{local.name}`"
                self.report(Code.UNUSED_NAME, local.name_syntax, f"`{local.name}` is never used", help=advice)
        assert scope.parent is not None
        self.scope = scope.parent

    def declare(self, local: Local) -> None:
        if not local.name:
            return
        key = key_of(local.name_syntax)
        first = self.scope.variables.get(key)
        if first and local.name == "_" and local.kind is LocalKind.VARIABLE:
            local.hidden = first
        elif first:
            advice = "only an inner block may hide a variable; assign to it with `=`, or choose another name"
            self.findings.report_repeat(local.name_syntax, first, advice if local.kind is LocalKind.VARIABLE else "")
            local.is_used = True
        self.scope.variables[key] = local

    def names_local(self, name: nodes.Name) -> bool:
        """Whether the name stands for a local here, which then counts as used."""
        found = self.scope.variable_named(name)
        if found:
            found[0].is_used = True
        return found is not None

    def is_damaged(self, start: int, end: int) -> bool:
        """Whether the parser found an error there, and so may have dropped a use or a `return`."""
        problems = self.item.problems
        return bool(problems) and any(
            start <= one.start <= end and one.code.severity is Severity.ERROR for one in problems
        )

    def text_of(self, node: nodes.Node) -> str:
        return self.item.text[node.start : node.end]

    def _without_result(self, node: nodes.Expression, call: typed.Expression) -> typed.Expression:
        message = "this call has no result"
        if isinstance(call, typed.BlockValue):
            message = "this block cannot end, and nothing says what type it stands for"
            self.frame.is_reachable = self.frame.may_loop_forever = True
        self.report(Code.NONE_VALUE, node, message, label="a value is needed here")
        return typed.Unresolved(node, ERROR, (call,))


def _find_handler(node: nodes.Expression) -> dispatch.ExpressionHandler:
    return _EXPRESSION_HANDLERS.setdefault(type(node), dispatch.expression_handler(node))
