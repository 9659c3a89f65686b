"""Conversions that are written as `T(x)`."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import apply_rule, coerce
from xero_core.sema.check.initializers import complete_from
from xero_core.sema.model import typed, types
from xero_core.sema.model.types import ERROR, Type
from xero_core.sema.rules.conversions import explicit_rule
from xero_core.syntax import nodes


def check_cast(checker: Checker, node: nodes.Call, written: Type) -> typed.Expression:
    fallback = ERROR if types.has_bare_part(written) or written is types.NONE else written
    operands = tuple([checker.decided(checker.value(argument)) for argument in node.arguments])
    if len(operands) != 1 or not node.complete or written is ERROR:
        if node.complete and written is not ERROR:
            message = f"a conversion to `{written}` takes 1 argument, but is given {len(operands)}"
            checker.report(Code.ARGUMENT_COUNT, node.callee, message)
        return typed.Unresolved(node, fallback, operands)

    value = operands[0]
    target = complete_from(written, value)
    rule = explicit_rule(value, target) if target else None
    if rule is None and isinstance(target, types.TraitType):
        return coerce(checker, value, target)
    if rule is None or target is None:
        checker.report(Code.INVALID_CAST, node, f"cannot convert `{value.resolved_type}` to `{written}`")
    if rule is None or target is None or rule.kind is None:
        return typed.Unresolved(node, fallback, operands)
    conversion = apply_rule(checker, value, rule, target)
    assert isinstance(conversion, typed.Conversion)
    conversion.syntax, conversion.is_explicit = node, True
    return conversion
