"""Branches, loops and jumps, and which statements they leave reachable."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check import not_yet
from xero_core.sema.check.access import type_after_failure
from xero_core.sema.check.blocks import check_block, check_statements
from xero_core.sema.check.changes import Change, note_change
from xero_core.sema.check.checker import Checker, FrameKind, Loop
from xero_core.sema.check.coercion import check_against
from xero_core.sema.check.conditions import check_branches, check_guarded
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import belongs_to_caller
from xero_core.sema.model.symbols import Local, LocalKind
from xero_core.sema.model.types import ERROR, I32, I64, NONE, BasePlaceholder
from xero_core.sema.resolve.members import methods_named
from xero_core.sema.rules.conversions import as_written, is_length
from xero_core.sema.rules.type_rules import is_iterable
from xero_core.syntax import nodes


def check_if(checker: Checker, node: nodes.If) -> typed.Statement:
    written = [(branch.condition, branch.body) for branch in node.branches]
    checked, otherwise = check_branches(checker, written, node.otherwise, check_block)
    branches = [typed.Branch(branch, *parts) for branch, parts in zip(node.branches, checked, strict=True)]
    return typed.If(node, tuple(branches), otherwise)


def check_while(checker: Checker, node: nodes.While) -> typed.Statement:
    condition, (body, loop) = check_guarded(checker, node.condition, node.body, _check_loop_body)
    if isinstance(condition, typed.Literal) and condition.value is True and not loop.breaks:
        checker.frame.is_reachable = False
    checker.frame.may_loop_forever |= condition.resolved_type is ERROR and not loop.breaks
    return typed.While(node, condition, body)


def check_for(checker: Checker, node: nodes.For) -> typed.Statement:
    name, *others = node.variables
    if others or not isinstance(name, nodes.Name):
        return not_yet.statement(checker, node)
    subject = checker.decided(checker.value(node.subject))
    if not is_iterable(subject.resolved_type):
        _report_not_iterable(checker, subject)
    elif types.has_keys(subject.resolved_type):
        name_of_keys = "keys" if types.is_map(subject.resolved_type) else "to_array"
        keys = methods_named(checker.prelude, subject.resolved_type, name_of_keys)
        subject = typed.Call(subject.syntax, keys[0].result, keys[0], subject, (), keys)
    item_type = types.element_type(subject.resolved_type) or type_after_failure(subject)
    variable = Local(checker.unit, name, name, LocalKind.LOOP_VARIABLE, item_type)
    variable.visible_from = node.subject.end
    variable.is_length = _counts_lengths(subject)
    return typed.For(node, variable, subject, _check_loop_body(checker, node.body, variable)[0])


def check_return(checker: Checker, node: nodes.Return) -> typed.Statement:
    signature = checker.frame.signature
    if signature is None:
        checker.report(Code.MISPLACED_JUMP, node, "`return` is outside a function")
        return typed.Return(node, checker.expression(node.value, ERROR) if node.value else None)
    checker.frame.is_reachable = False
    if checker.frame.kind is FrameKind.SHORT_FUNCTION:
        advice = "give the function a result type and a block, as in `fn (x: i32) -> i32 { ... }`"
        checker.report(Code.MISPLACED_JUMP, node, "a function with `=>` cannot hold a `return`", help=advice)
    result = signature.result
    if node.value is None:
        if result is not NONE and result is not ERROR and not checker.is_damaged(node.start, node.end):
            checker.report(Code.TYPE_MISMATCH, node, f"expected a value of type `{result}` after `return`")
        return typed.Return(node, None)
    if result is NONE:
        return typed.Return(node, _check_unwanted_result(checker, node.value))

    value = check_against(checker, node.value, result)
    if types.is_view(result):
        _check_returned_view(checker, value)
    return typed.Return(node, value)


def _check_loop_body(
    checker: Checker, body: nodes.Statement, variable: Local | None = None
) -> tuple[typed.Block, Loop]:
    frame = checker.frame
    outer, was_reachable = frame.loop, frame.is_reachable
    loop = frame.loop = Loop()
    checker.enter_scope(variable.visible_from if variable else body.start, body.end)
    if variable is not None:
        checker.declare(variable)
    block = check_statements(checker, body)
    checker.leave_scope()
    frame.loop, frame.is_reachable = outer, was_reachable
    return block, loop


def _report_not_iterable(checker: Checker, subject: typed.Expression) -> None:
    type = subject.resolved_type
    if isinstance(type, BasePlaceholder):
        return
    advice = "to count, write a range such as `0..n`" if isinstance(type, types.IntegerType) else ""
    message = f"`for` goes over a range, an array, a string, a view or a map, not `{type}`"
    checker.report(Code.NOT_ITERABLE, subject.syntax, message, help=advice)


def _counts_lengths(subject: typed.Expression) -> bool:
    if not isinstance(subject, typed.RangeLiteral) or subject.resolved_type.parts[0] is not I64:
        return False
    bounds = [as_written(bound) for bound in (subject.left, subject.step, subject.right) if bound is not None]
    return all(bound.resolved_type is I32 or is_length(bound) for bound in bounds)


def _check_unwanted_result(checker: Checker, node: nodes.Expression) -> typed.Expression:
    value = checker.expression(node)
    if not types.has_error(value.resolved_type):
        is_value = value.resolved_type is not NONE and not value.resolved_type.is_vague
        advice = f"declare the result with `-> {types.value_type(value.resolved_type)}`" if is_value else ""
        checker.report(Code.TYPE_MISMATCH, node, "this function has no result, so `return` takes no value", help=advice)
    return value


def _check_returned_view(checker: Checker, view: typed.Expression) -> None:
    if belongs_to_caller(view):
        note_change(checker, view, Change.RETURNED_VIEW)
        return
    checker.report(
        Code.BORROW_ESCAPES,
        view.syntax,
        "this view could outlive what it looks at",
        help="a returned view must slice a reference or view parameter, `self`, or a field of one; or return a copy",
    )
