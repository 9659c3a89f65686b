"""A variable's type and initializer, which complete each other where the type is bare."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import bind_reference, coerce, lend_view, mismatch
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.types import ERROR, ReferenceType, Type
from xero_core.sema.rules.conversions import complete, conversion_targets
from xero_core.syntax import nodes


def check_initializer(checker: Checker, node: nodes.VariableDeclaration) -> tuple[Type, typed.Expression | None]:
    if node.type is None:
        if node.initializer is None:
            return ERROR, None
        value = checker.decided(checker.value(node.initializer))
        return value.resolved_type, lend_view(checker, value)
    written = checker.types.variable(node.type)
    if node.initializer is None:
        return _without_initializer(checker, node, written), None

    type = types.value_type(written)
    is_bare = types.has_bare_part(type)
    given = checker.argument(node.initializer, None if is_bare else type)
    if is_bare:
        given = checker.decided(given)
        completed = complete_from(type, referent_of(given))
        if completed is None:
            return ERROR, mismatch(checker, given, written)
        type = completed
    if isinstance(written, ReferenceType):
        reference = types.reference_to(type)
        return reference, bind_reference(checker, given, reference)
    return type, lend_view(checker, coerce(checker, referent_of(given), type))


def complete_from(bare: Type, value: typed.Expression) -> Type | None:
    for offered in conversion_targets(value.resolved_type):
        if completed := complete(bare, offered):
            return completed
    return None


def _without_initializer(checker: Checker, node: nodes.VariableDeclaration, written: Type) -> Type:
    is_view = types.is_view(written)
    is_bare = types.has_bare_part(written)
    if checker.is_damaged(node.start, node.end):
        return ERROR if is_bare else written
    if is_bare:
        advice = "write its type arguments, or give it an initializer"
        checker.report(Code.INCOMPLETE_TYPE, node.type or node, f"nothing completes the type `{written}`", help=advice)
        return ERROR
    if is_view or isinstance(written, ReferenceType):
        message = f"`{node.name.text}` is a {'view' if is_view else 'reference'}, so it needs an initializer"
        checker.report(Code.MISSING_INITIALIZER, node.name, message)
    return written
