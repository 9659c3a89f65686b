"""`while`, `for` and `loop`, and the jumps out of them."""

from collections.abc import Callable

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.blocks import check_block, check_statements
from xero_core.sema.check.checker import Checker, Loop
from xero_core.sema.check.conditions import check_guarded
from xero_core.sema.check.loop_variables import check_variables
from xero_core.sema.check.outcomes import check_outcome, require_an_end, settle
from xero_core.sema.model import typed
from xero_core.sema.model.types import ERROR, Type
from xero_core.syntax import nodes


def check_while(checker: Checker, node: nodes.While) -> typed.Statement:
    loop = Loop()
    condition, body = check_guarded(
        checker, node.condition, node.body, lambda _, body: _check_body(checker, body, loop)
    )
    if isinstance(condition, typed.Literal) and condition.value is True and not loop.breaks:
        checker.frame.is_reachable = False
    checker.frame.may_loop_forever |= condition.resolved_type is ERROR and not loop.breaks
    return typed.While(node, condition, body)


def check_for(checker: Checker, node: nodes.For) -> typed.Statement:
    subject = checker.decided(checker.value(node.subject))
    checker.enter_scope(node.subject.end, node.body.end)
    position, item, subject = check_variables(checker, node, subject)
    body = _check_body(checker, node.body, Loop(), check_statements)
    checker.leave_scope()
    return typed.For(node, subject, position, item, body)


def check_loop(checker: Checker, node: nodes.Loop) -> typed.Statement:
    return typed.Loop(node, _check_endless_body(checker, node.body, Loop()))


def check_loop_value(checker: Checker, node: nodes.LoopExpression, expected: Type | None) -> typed.Expression:
    if checker.computes_constant:
        return typed.Unresolved(node, ERROR)
    was_reachable = checker.frame.is_reachable
    loop = Loop(gives_value=True, expected=expected)
    body = _check_endless_body(checker, node.body, loop)
    whole = typed.LoopValue(node, ERROR, body, tuple(loop.breaks))
    require_an_end(checker, whole, was_reachable)
    return settle(checker, whole, expected)


def check_loop_jump(checker: Checker, node: nodes.Break | nodes.Continue) -> typed.Statement:
    loop = checker.frame.loop
    jump = _check_break(checker, node, loop) if isinstance(node, nodes.Break) else typed.Continue(node)
    if loop is None:
        keyword = "break" if isinstance(node, nodes.Break) else "continue"
        checker.report(Code.MISPLACED_JUMP, node, f"`{keyword}` is outside a loop")
    else:
        checker.frame.is_reachable = False
    return jump


def _check_body(
    checker: Checker,
    body: nodes.Statement,
    loop: Loop,
    check: Callable[[Checker, nodes.Statement], typed.Block] = check_block,
) -> typed.Block:
    frame = checker.frame
    outer, was_reachable, frame.loop = frame.loop, frame.is_reachable, loop
    block = check(checker, body)
    frame.loop, frame.is_reachable = outer, was_reachable
    return block


def _check_endless_body(checker: Checker, body: nodes.Block, loop: Loop) -> typed.Block:
    """Only a `break` leads to what follows a `loop`. The parser may have dropped one from damaged text."""
    block = _check_body(checker, body, loop)
    checker.frame.is_reachable &= bool(loop.breaks) or checker.is_damaged(body.start, body.end)
    return block


def _check_break(checker: Checker, node: nodes.Break, loop: Loop | None) -> typed.Break:
    value: typed.Expression | None = None
    if loop is None or not loop.gives_value:
        value = checker.expression(node.value, ERROR) if node.value else None
        if loop and value and not checker.is_damaged(node.start, node.end):
            advice = "only a `loop` that is an expression has a value, as in `x := loop { ... };`"
            checker.report(
                Code.MISPLACED_JUMP, node, "this loop is a statement, so `break` takes no value", help=advice
            )
    elif node.value:
        value = check_outcome(checker, node.value, loop.expected)
    else:
        value = checker.value(nodes.ErrorExpression(node.end - 1, node.end - 1, ()), loop.expected)
        if not checker.is_damaged(node.start, node.end):
            message = "this `loop` is an expression, so `break` needs a value"
            checker.report(Code.MISPLACED_JUMP, node, message, help="write `break value;`")
    jump = typed.Break(node, value)
    if loop:
        loop.breaks.append(jump)
    return jump
