"""The statements `if` and `return`."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.blocks import check_block
from xero_core.sema.check.changes import Change, note_change
from xero_core.sema.check.checker import Checker, FrameKind
from xero_core.sema.check.coercion import check_against
from xero_core.sema.check.conditions import check_branches
from xero_core.sema.check.enum_advice import succeeds_with_nothing
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import belongs_to_caller
from xero_core.sema.model.types import ERROR, NONE
from xero_core.syntax import nodes


def check_if(checker: Checker, node: nodes.If) -> typed.Statement:
    written = [(branch.condition, branch.body) for branch in node.branches]
    checked, otherwise = check_branches(checker, written, node.otherwise, check_block)
    branches = [typed.Branch(branch, *parts) for branch, parts in zip(node.branches, checked, strict=True)]
    return typed.If(node, tuple(branches), otherwise)


def check_return(checker: Checker, node: nodes.Return) -> typed.Statement:
    signature = checker.frame.signature
    if signature is None:
        checker.report(Code.MISPLACED_JUMP, node, "`return` is outside a function")
        return typed.Return(node, checker.expression(node.value, ERROR) if node.value else None)
    checker.frame.is_reachable = False
    if checker.frame.is_in_default:
        checker.report(Code.MISPLACED_JUMP, node, "`return` cannot leave a default argument")
        return typed.Return(node, checker.expression(node.value, ERROR) if node.value else None)
    if checker.frame.kind is FrameKind.SHORT_FUNCTION:
        advice = "give the function a result type and a block, as in `fn (x: i32) -> i32 { ... }`"
        checker.report(Code.MISPLACED_JUMP, node, "a function with `=>` cannot hold a `return`", help=advice)
    result = signature.result
    if node.value is None:
        if result is not NONE and result is not ERROR and not checker.is_damaged(node.start, node.end):
            advice = "write `return result::ok(());`" if succeeds_with_nothing(result) else ""
            checker.report(Code.TYPE_MISMATCH, node, f"expected a value of type `{result}` after `return`", help=advice)
        return typed.Return(node, None)
    if result is NONE:
        return typed.Return(node, _check_unwanted_result(checker, node.value))

    value = check_against(checker, node.value, result)
    if types.is_view(result):
        _check_returned_view(checker, value)
    return typed.Return(node, value)


def _check_unwanted_result(checker: Checker, node: nodes.Expression) -> typed.Expression:
    value = checker.expression(node)
    if not types.has_error(value.resolved_type):
        is_value = value.resolved_type is not NONE and not value.resolved_type.is_vague
        could_have_result = is_value and checker.frame.kind is not FrameKind.TEST
        advice = f"declare the result with `-> {types.value_type(value.resolved_type)}`" if could_have_result else ""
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
