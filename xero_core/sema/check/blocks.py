"""Blocks, and the simple statements in them."""

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.interruption import checkpoint
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.initializers import check_initializer
from xero_core.sema.check.macros import check_macro_statement
from xero_core.sema.constants.constant_folding import fold
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import belongs_to_caller, referent_of
from xero_core.sema.model.symbols import Local, LocalKind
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
    frame = checker.frame
    may_warn = frame.is_reachable
    checked = []
    for statement in statements:
        checkpoint()
        if may_warn and not frame.is_reachable and not isinstance(statement, nodes.EmptyStatement):
            may_warn = False
            if not checker.is_damaged(body.start, body.end):
                checker.findings.problems.append(unreachable_code(statement.start, statements[-1].end))
        checked.append(checker.statement(statement))
    return typed.Block(body, tuple(checked))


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
    if _ends_path(expression):
        checker.frame.is_reachable = False
    return typed.ExpressionStatement(node, expression)


def check_local_declaration(checker: Checker, node: nodes.VariableDeclaration) -> typed.Statement:
    type, initializer = check_initializer(checker, node)
    local = Local(checker.unit, node, node.name, LocalKind.CONSTANT if node.is_constant else LocalKind.VARIABLE, type)
    local.visible_from = node.end
    if types.is_view(type):
        local.is_returnable = initializer is None or belongs_to_caller(initializer)
    elif node.is_constant and initializer is not None:
        local.value = fold(initializer)
    checker.declare(local)
    return typed.Declaration(node, local, type, initializer)


def _ends_path(expression: typed.Expression) -> bool:
    if not isinstance(expression, (typed.Call, typed.UnresolvedCall)):
        return False
    # Only a built-in counts: by the language's rules, the code after `os::exit` is reachable.
    called = [one.function for one in expression.candidates]
    return any(one.native_facts.never_returns and one.module.declares_builtins for one in called)
