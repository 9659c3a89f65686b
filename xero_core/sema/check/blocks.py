"""Blocks, and the simple statements in them."""

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.interruption import checkpoint
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.initializers import check_initializer
from xero_core.sema.check.macros import check_macro_statement
from xero_core.sema.check.outcomes import ends_path, settle, target_of
from xero_core.sema.constants.constant_folding import fold
from xero_core.sema.model import typed, types
from xero_core.sema.model.copies import may_change_copy
from xero_core.sema.model.outcomes import never_ends
from xero_core.sema.model.places import belongs_to_caller, referent_of
from xero_core.sema.model.symbols import Local, LocalKind
from xero_core.sema.model.types import ERROR, NONE, Type
from xero_core.syntax import nodes


def check_block(checker: Checker, node: nodes.Statement) -> typed.Block:
    """A block, or an unbraced body, in a scope of its own."""
    checker.enter_scope(node.start, node.end)
    block = check_statements(checker, node)
    checker.leave_scope()
    return block


def check_statements(checker: Checker, body: nodes.Statement) -> typed.Block:
    """A body in the current scope, which it shares with parameters or a loop's variable."""
    statements = body.statements if isinstance(body, nodes.Block) else (body,)
    return typed.Block(body, _check_in_turn(checker, body, statements))


def check_block_value(checker: Checker, node: nodes.BlockExpression, expected: Type | None) -> typed.Expression:
    if checker.computes_constant:
        return typed.Unresolved(node, ERROR)
    frame = checker.frame
    checker.enter_scope(node.start, node.end)
    with frame.as_if_reachable():
        was_in_doubt, frame.may_loop_forever = frame.may_loop_forever, False
        statements = _check_in_turn(checker, node, node.statements, node.value)
        value = checker.expression(node.value, expected) if node.value else None
        if value and (ends_path(value) or never_ends(value)):
            statements, value = (*statements, typed.ExpressionStatement(value.syntax, value)), None
            frame.is_reachable = False
        can_end, is_in_doubt = frame.is_reachable, frame.may_loop_forever
        frame.may_loop_forever |= was_in_doubt
    checker.leave_scope()
    if value and node.value:
        return settle(checker, typed.BlockValue(node, ERROR, statements, checker.as_value(node.value, value)), expected)
    if not can_end:
        return typed.BlockValue(node, target_of(expected) or NONE, statements, None)
    if not is_in_doubt:
        _report_no_value(checker, node)
    return typed.BlockValue(node, ERROR, statements, typed.Unresolved(nodes.TextRange(node.end, node.end), ERROR))


def _check_in_turn(
    checker: Checker, block: nodes.Node, statements: tuple[nodes.Statement, ...], value: nodes.Expression | None = None
) -> tuple[typed.Statement, ...]:
    """Checks the statements, and warns of those that cannot be reached, together with the `value` after them."""
    frame = checker.frame
    may_warn = frame.is_reachable and not frame.is_in_dead_code
    checked = []
    for part in (*statements, value) if value else statements:
        checkpoint()
        if may_warn and not frame.is_reachable and not isinstance(part, nodes.EmptyStatement):
            may_warn = False
            if not checker.is_damaged(block.start, block.end):
                checker.findings.problems.append(unreachable_code(part.start, (value or statements[-1]).end))
        if isinstance(part, nodes.BaseStatement):
            checked.append(checker.statement(part))
    return tuple(checked)


def _report_no_value(checker: Checker, block: nodes.BlockExpression) -> None:
    last = block.statements[-1] if block.statements else None
    is_misplaced_jump = isinstance(last, nodes.Break | nodes.Continue | nodes.Return)
    if is_misplaced_jump or not block.complete or checker.is_damaged(block.start, block.end):
        return
    advice = "end it with an expression that has no `;`"
    if isinstance(last, nodes.If | nodes.Match | nodes.Loop | nodes.Block):
        advice += "; a last `if`, `match`, `loop` or block needs parentheses to be one"
    brace = checker.site_of(block, block.start, block.start + 1)
    checker.report(Code.NONE_VALUE, brace, "this block can reach its end, and has no value there", help=advice)


def unreachable_code(start: int, end: int) -> Problem:
    return Problem(Code.UNREACHABLE_CODE, start, end, "this code can never run")


def check_empty(checker: Checker, node: nodes.EmptyStatement) -> typed.Statement:
    return typed.Block(node, ())


def check_skipped_text(checker: Checker, node: nodes.ErrorStatement) -> typed.Statement:
    if node.declared:
        checker.findings.misplaced_names += (node.declared,)
    was_reachable = checker.frame.is_reachable
    with checker.findings.unreported():
        parts = tuple([checker.statement(part) for part in node.parts])
    checker.frame.is_reachable = was_reachable
    return typed.Block(node, parts)


def check_expression_statement(checker: Checker, node: nodes.ExpressionStatement) -> typed.Statement:
    if type(node.expression) is nodes.MacroCall:
        return check_macro_statement(checker, node.expression)
    expression = checker.decided(referent_of(checker.expression(node.expression)))
    if ends_path(expression):
        checker.frame.is_reachable = False
    statement = typed.ExpressionStatement(node, expression)
    if expression.resolved_type is not NONE or (isinstance(expression, typed.Call) and may_change_copy(expression)):
        checker.doubt(statement)
    return statement


def check_local_declaration(checker: Checker, node: nodes.VariableDeclaration) -> typed.Statement:
    type, initializer = check_initializer(checker, node)
    local = Local(checker.unit, node, node.name, LocalKind.CONSTANT if node.is_constant else LocalKind.VARIABLE, type)
    local.visible_from, local.initializer = node.end, initializer
    if types.is_view(type):
        local.is_returnable = initializer is None or belongs_to_caller(initializer)
    elif node.is_constant and initializer is not None:
        local.value = fold(initializer)
    checker.declare(local)
    return typed.Declaration(node, local, type, initializer)
