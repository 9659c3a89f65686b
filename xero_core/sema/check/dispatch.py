"""Which function checks each kind of expression and statement. `Checker` asks once for each class of node."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, assert_never

from xero_core.sema.check import (
    access,
    arguments,
    assignments,
    blocks,
    calls,
    conditionals,
    conditions,
    control,
    destructuring,
    format_strings,
    functions,
    literals,
    loops,
    macros,
    matches,
    names,
    operators,
    propagation,
    tuples,
)
from xero_core.sema.model import typed
from xero_core.sema.model.types import Type
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.sema.check.checker import Checker

ExpressionHandler = Callable[["Checker", Any, Type | None], typed.Expression]
StatementHandler = Callable[["Checker", Any], typed.Statement]


def expression_handler(node: nodes.Expression) -> ExpressionHandler:
    match node:
        case nodes.Name() | nodes.Path() | nodes.Specialised():
            return names.check_name
        case nodes.IntegerLiteral():
            return literals.check_integer
        case nodes.FloatLiteral():
            return literals.check_float
        case nodes.BoolLiteral() | nodes.CharLiteral() | nodes.StringLiteral():
            return literals.check_plain_literal
        case nodes.ArrayLiteral():
            return literals.check_array
        case nodes.MapLiteral():
            return literals.check_map
        case nodes.StructLiteral():
            return literals.check_struct
        case nodes.TupleLiteral():
            return tuples.check_tuple
        case nodes.Range():
            return literals.check_range
        case nodes.OpenRange():
            return operators.check_open_range
        case nodes.Parenthesized():
            return literals.check_parenthesized
        case nodes.ErrorExpression():
            return literals.check_error
        case nodes.FormatString():
            return format_strings.check_format_string
        case nodes.FunctionLiteral():
            return functions.check_function_literal
        case nodes.Call():
            return calls.check_call
        case nodes.NamedArgument():
            return arguments.check_stray_name
        case nodes.MacroCall():
            return macros.check_macro_expression
        case nodes.Member():
            return access.check_member
        case nodes.Try():
            return propagation.check_try
        case nodes.Index():
            return operators.check_index
        case nodes.Prefix():
            return operators.check_prefix
        case nodes.Binary():
            return operators.check_binary
        case nodes.Is():
            return conditions.check_is
        case nodes.IfExpression():
            return conditionals.check_conditional
        case nodes.BlockExpression():
            return blocks.check_block_value
        case nodes.MatchExpression():
            return matches.check_match_value
        case nodes.LoopExpression():
            return loops.check_loop_value
        case _:
            assert_never(node)


def statement_handler(node: nodes.Statement) -> StatementHandler:
    match node:
        case nodes.Block():
            return blocks.check_block
        case nodes.EmptyStatement():
            return blocks.check_empty
        case nodes.ErrorStatement():
            return blocks.check_skipped_text
        case nodes.ExpressionStatement():
            return blocks.check_expression_statement
        case nodes.VariableDeclaration():
            return blocks.check_local_declaration
        case nodes.Destructuring():
            return destructuring.check_local_destructuring
        case nodes.FunctionDeclaration():
            return functions.check_inner_function
        case nodes.Assignment():
            return assignments.check_assignment
        case nodes.If():
            return control.check_if
        case nodes.While():
            return loops.check_while
        case nodes.Loop():
            return loops.check_loop
        case nodes.For():
            return loops.check_for
        case nodes.Break() | nodes.Continue():
            return loops.check_loop_jump
        case nodes.Return():
            return control.check_return
        case nodes.Match():
            return matches.check_match
        case _:
            assert_never(node)
