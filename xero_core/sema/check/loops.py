"""`loop`, as a statement and as an expression, and the jumps out of any loop."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.blocks import check_block
from xero_core.sema.check.checker import Checker, Loop
from xero_core.sema.check.outcomes import check_outcome, require_an_end, settle
from xero_core.sema.model import typed
from xero_core.sema.model.types import ERROR, Type
from xero_core.syntax import nodes


def check_loop(checker: Checker, node: nodes.Loop) -> typed.Statement:
    return typed.Loop(node, _check_body(checker, node.body, Loop()))


def check_loop_value(checker: Checker, node: nodes.LoopExpression, expected: Type | None) -> typed.Expression:
    if checker.computes_constant:
        return typed.Unresolved(node, ERROR)
    was_reachable = checker.frame.is_reachable
    loop = Loop(gives_value=True, expected=expected)
    body = _check_body(checker, node.body, loop)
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


def _check_body(checker: Checker, body: nodes.Block, loop: Loop) -> typed.Block:
    frame = checker.frame
    outer, was_reachable, frame.loop = frame.loop, frame.is_reachable, loop
    block = check_block(checker, body)
    may_have_break = bool(loop.breaks) or checker.is_damaged(body.start, body.end)
    frame.loop, frame.is_reachable = outer, was_reachable and may_have_break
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
