"""The head of a `for`: what it goes over, and the variables that it declares in the current scope."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.access import type_after_failure
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.enum_advice import unwrapping_advice
from xero_core.sema.check.patterns import check_pattern, declare_binding
from xero_core.sema.check.references import bind_references
from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import bindings_in
from xero_core.sema.model.symbols import LocalKind
from xero_core.sema.model.types import ERROR, I32, I64, BasePlaceholder, Type
from xero_core.sema.resolve.members import methods_named
from xero_core.sema.rules.conversions import as_written, is_length
from xero_core.sema.rules.type_rules import is_iterable
from xero_core.syntax import nodes

_Variable = nodes.Name | nodes.BindingPattern | nodes.TuplePattern


def check_variables(
    checker: Checker, node: nodes.For, subject: typed.Expression
) -> tuple[typed.Pattern | None, typed.Pattern, typed.Expression]:
    """The `position`, `item` and `subject` of a `typed.For`."""
    if not is_iterable(subject.resolved_type):
        _report_not_iterable(checker, subject)
    if len(node.variables) > 1:
        return *_check_pair(checker, node, subject), subject
    refusal = ""
    if types.is_range(subject.resolved_type):
        refusal = "a range only counts, so it has no elements that a reference could name"
    elif types.is_map(subject.resolved_type):
        refusal = "one variable goes over a map's keys, which cannot be changed; `for (key, value& in ...)` can"
        subject = _collected(checker, subject, "keys")
        if _takes_keys_for_pairs(checker, node.variables[0], subject):
            return None, _declare(checker, node, node.variables[0], ERROR), subject
    elif types.is_set(subject.resolved_type):
        refusal = "a set's elements are its keys, which cannot be changed"
        subject = _collected(checker, subject, "to_array")
    type = types.element_type(subject.resolved_type) or type_after_failure(subject)
    item = _declare(checker, node, node.variables[0], type, _counts_lengths(subject))
    bind_references(checker, item, subject, refusal)
    return None, item, subject


def _takes_keys_for_pairs(checker: Checker, variable: _Variable, keys: typed.Expression) -> bool:
    """Whether this is `for ((key, value) in map)` over keys that are no tuples. If so, it is reported."""
    key = keys.resolved_type.parts[0]
    if not isinstance(variable, nodes.TuplePattern) or isinstance(key, types.TupleType) or key.is_vague:
        return False
    if variable.complete:
        message = f"this takes a tuple apart, but the map's keys have the type `{key}`"
        advice = "for the keys and the values, write two variables, as in `for (key, value in ...)`"
        checker.report(Code.TYPE_MISMATCH, variable, message, help=advice)
    return True


def _check_pair(checker: Checker, node: nodes.For, subject: typed.Expression) -> tuple[typed.Pattern, typed.Pattern]:
    type = subject.resolved_type
    element = None if types.is_range(type) else types.element_type(type)
    refusal = "an index only counts the rounds, so it cannot be a reference"
    if types.is_map(type):
        position_type, item_type = type.parts
        refusal = "a map's key cannot be changed, so it cannot be a reference"
    elif element:
        position_type, item_type = I64, element
    else:
        position_type = item_type = type_after_failure(subject)
        if is_iterable(type):
            message = f"`for` with two variables goes over an array, a string, a view or a map, not `{type}`"
            checker.report(Code.NOT_ITERABLE, subject.syntax, message, help="use one variable")
    position = _declare(checker, node, node.variables[0], position_type, is_length=not types.is_map(type))
    item = _declare(checker, node, node.variables[1], item_type)
    source = typed.Unresolved(subject.syntax, ERROR) if item_type is ERROR else subject
    bind_references(checker, position, source, refusal)
    bind_references(checker, item, source)
    return position, item


def _declare(checker: Checker, loop: nodes.For, node: _Variable, type: Type, is_length: bool = False) -> typed.Pattern:
    pattern: typed.Pattern
    if isinstance(node, nodes.Name):
        pattern = typed.BindingPattern(node, type, declare_binding(checker, node, node, type))
        pattern.local.is_length = is_length
    else:
        pattern = check_pattern(checker, node, type)
    for local in bindings_in(pattern):
        local.kind, local.visible_from = LocalKind.LOOP_VARIABLE, loop.subject.end
    return pattern


def _collected(checker: Checker, subject: typed.Expression, method: str) -> typed.Expression:
    """A call of the built-in method that gives the array to go over."""
    found = methods_named(checker.prelude, subject.resolved_type, method)
    return typed.Call(subject.syntax, found[0].result, found[0], subject, (), found)


def _report_not_iterable(checker: Checker, subject: typed.Expression) -> None:
    type = subject.resolved_type
    if isinstance(type, BasePlaceholder):
        return
    advice = "to count, write a range such as `0..n`" if isinstance(type, types.IntegerType) else ""
    message = f"`for` goes over a range, an array, a string, a view, a map or a set, not `{type}`"
    checker.report(Code.NOT_ITERABLE, subject.syntax, message, help=advice or unwrapping_advice(type))


def _counts_lengths(subject: typed.Expression) -> bool:
    if not isinstance(subject, typed.RangeLiteral) or subject.resolved_type.parts[0] is not I64:
        return False
    bounds = [as_written(bound) for bound in (subject.left, subject.step, subject.right) if bound is not None]
    return all(bound.resolved_type is I32 or is_length(bound) for bound in bounds)
