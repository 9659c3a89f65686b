"""Reads a condition as a pattern with a guard: `c >= '0' && c <= '9' && is_last` is `'0'..='9' if (is_last)`."""

from typing import NamedTuple, TypeGuard

from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import conjuncts
from xero_core.syntax import nodes
from xero_core.syntax.lexer import lex
from xero_lsp.ide.actions.site import Site

_MIRRORED = {"==": "==", "<=": ">=", ">=": "<="}


class Test(NamedTuple):
    subject: typed.Expression
    pattern: str
    kept: list[typed.Node]
    """What the pattern is written with: constants, or the patterns of `is`."""
    replaced: list[typed.Expression]
    """The parts of the condition that the subject and the pattern stand for."""
    guards: list[typed.Expression]

    def guard_text(self, site: Site) -> str:
        def written(guard: typed.Expression) -> str:
            needs_parentheses = isinstance(guard, typed.Logical | typed.Conditional) and len(self.guards) > 1
            return f"({site.text_of(guard.syntax)})" if needs_parentheses else site.text_of(guard.syntax)

        return " && ".join(map(written, self.guards))

    def copies(self, offset: int) -> bool:
        """Whether the text at that offset is in the pattern or the guard."""
        return any(node.syntax.start <= offset < node.syntax.end for node in (*self.kept, *self.guards))


def test_in(site: Site, condition: typed.Expression) -> Test | None:
    if not site.is_written(condition):
        return None
    first, *guards = conjuncts(condition)
    if guards and (bounded := _range(site, first, guards[0])):
        return bounded._replace(guards=guards[1:])
    test = _alternatives(site, first)
    return test and test._replace(guards=guards)


def same_subject(site: Site, one: typed.Expression, other: typed.Expression) -> bool:
    return lex(site.text_of(one.syntax)).texts == lex(site.text_of(other.syntax)).texts


def _alternatives(site: Site, condition: typed.Expression) -> Test | None:
    if not site.is_written(condition):
        return None
    if isinstance(condition, typed.Is):
        return Test(condition.subject, site.text_of(condition.pattern.syntax), [condition.pattern], [condition], [])
    if not isinstance(condition, typed.Logical):
        return _comparison(site, condition, "==")
    if condition.is_and:
        return _range(site, condition.left, condition.right)
    left, right = _alternatives(site, condition.left), _alternatives(site, condition.right)
    return _joined(site, left, " | ", right)


def _range(site: Site, first: typed.Expression, second: typed.Expression) -> Test | None:
    return _joined(site, _comparison(site, first, ">="), "..=", _comparison(site, second, "<="), is_range=True)


def _joined(site: Site, left: Test | None, between: str, right: Test | None, is_range: bool = False) -> Test | None:
    if left is None or right is None or not same_subject(site, left.subject, right.subject):
        return None
    type = left.subject.resolved_type
    if is_range and type is not types.CHAR and not isinstance(type, types.IntegerType):
        return None
    pattern = left.pattern + between + right.pattern
    return Test(left.subject, pattern, left.kept + right.kept, left.replaced + right.replaced, [])


def _comparison(site: Site, condition: typed.Expression, operator: str) -> Test | None:
    """For `subject operator constant`, or its mirror image, with a built-in operator on the subject's own type."""
    syntax = condition.syntax
    if not (isinstance(condition, typed.Call) and isinstance(syntax, nodes.Binary) and site.is_written(condition)):
        return None
    if not condition.signature.function.is_native or condition.receiver is None or not condition.arguments:
        return None
    left, right = condition.receiver, condition.arguments[0]
    for subject, other, wanted in ((left, right, operator), (right, left, _MIRRORED[operator])):
        constant = _constant(site, other)
        if syntax.operator == wanted and constant and not _is_converted(subject) and not _constant(site, subject):
            return Test(subject, site.text_of(constant.syntax), [constant], [condition], [])
    return None


def _constant(site: Site, value: typed.Expression) -> typed.Expression | None:
    """The value as a pattern would have it, if one can. There an integer is not widened."""
    if _is_converted(value) and isinstance(value.resolved_type, types.IntegerType):
        value = value.operand
    is_variant = isinstance(value, typed.VariantUse) and not value.payloads
    is_constant = isinstance(value, typed.ConstantUse) and not value.resolved_type.parts
    return value if site.is_written(value) and (is_variant or is_constant or isinstance(value, typed.Literal)) else None


def _is_converted(value: typed.Expression) -> TypeGuard[typed.Conversion]:
    return isinstance(value, typed.Conversion) and not value.is_explicit
