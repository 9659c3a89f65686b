"""Function bodies, with inner functions and function literals."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.blocks import check_statements
from xero_core.sema.check.checker import Checker, Frame
from xero_core.sema.check.coercion import coerce, pass_argument
from xero_core.sema.check.enum_advice import succeeds_with_nothing
from xero_core.sema.check.externs import check_extern_header
from xero_core.sema.model import typed, types
from xero_core.sema.model.expansion import key_of
from xero_core.sema.model.native_facts import NO_FACTS, NOTATION
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import Function, Local, LocalKind, Signature
from xero_core.sema.model.types import ERROR, NONE, Type
from xero_core.sema.resolve.signatures import read_signature, repeats_among, signature_of
from xero_core.sema.resolve.written_types import TypeReader
from xero_core.syntax import nodes


def check_function(checker: Checker, function: Function, repeated: Function | None = None) -> typed.Body:
    """Checks its header and its body. `repeated` is an earlier overload that has the same parameter types."""
    signature = read_signature(function, checker.findings)
    if function.type_parameters:
        checker.types.declare_parameters(function)
    if function.is_extern:
        check_extern_header(checker, signature)
    elif function.is_native and not checker.module.bundled_facts:
        _check_native_facts(checker, function)
    if repeated:
        message = f"`{function.name}` is already declared with these parameter types"
        related = ((repeated, "first declared here"),)
        checker.report(Code.DUPLICATE_NAME, function.name_syntax, message, related=related)
    first_use = len(checker.capture_uses)
    body = check_body(checker, signature)
    if (closure := function.closure) is not None:
        closure.body = body
        originals = {copy: local for local, copy in closure.copies.items()}
        closure.copies = {originals[copy]: copy for copy in checker.capture_uses[first_use:] if copy in originals}
    return body


def check_body(checker: Checker, signature: Signature) -> typed.Body:
    function = signature.function
    syntax = function.syntax
    outer, outer_types = checker.frame, checker.types
    frame = checker.frame = Frame(signature, outer.is_template or signature.is_generic)
    if type_scope := function.type_scope(dict(signature.bindings)):
        checker.types = TypeReader(checker.module, checker.findings, type_scope, checker.names_local)
    defaults = () if signature.template else _check_defaults(checker, signature)
    checker.enter_scope(syntax.header.start, syntax.end, function.closure)
    checker.scope.signature = signature
    receiver = _declare_self(checker, signature)
    parameters = _declare_parameters(checker, signature)
    body = syntax.body
    if isinstance(body, nodes.BaseExpression):
        block, function.inferred_result = _check_short_body(checker, body)
        signature = checker.scope.signature = signature._replace(result=function.inferred_result)
    else:
        block = check_statements(checker, body) if body else typed.Block(syntax, ())
    checker.leave_scope()
    checker.frame, checker.types = outer, outer_types

    needs_return = syntax.body is not None and signature.result is not NONE and syntax.header.result is not None
    is_intact = isinstance(body, nodes.Block) and body.complete and not checker.is_damaged(syntax.start, syntax.end)
    if needs_return and frame.is_reachable and not frame.may_loop_forever and is_intact:
        if function.name:
            message = f"`{function.name}` can end without returning a value"
        else:
            message = "this function can end without returning a value"
        checker.report(Code.MISSING_RETURN, function.name_syntax, message, help=_ending_advice(block, signature.result))
    return typed.Body(syntax, checker.unit, signature, receiver, parameters, block, defaults)


def check_test(checker: Checker, node: nodes.TestDeclaration) -> typed.Body:
    function = Function(checker.unit, node)
    function.live_with_running_query()
    return check_function(checker, function)


def _ending_advice(block: typed.Block, result: Type) -> str:
    """For a body that can end without a `return`."""
    match block.statements:
        case [*_, typed.ExpressionStatement(expression=last)] if last.resolved_type is result:
            return "a last expression is not the result; write `return` before it"
        case _ if succeeds_with_nothing(result):
            return "end it with `return result::ok(());`"
        case [*_, typed.Match(syntax=nodes.Match(arms=arms))]:
            if any(isinstance(arm.body, nodes.ExpressionStatement) for arm in arms):
                return "the last `match` is a statement; to give its value, write `return match (...) { ... };`"
    return ""


def _check_short_body(checker: Checker, node: nodes.Expression) -> tuple[typed.Block, Type]:
    """The block that the expression after `=>` stands for, and the function's result."""
    value = checker.decided(referent_of(checker.expression(node)))
    result = types.owning_type(value.resolved_type)
    if result is NONE:
        # A `return` has been reported as misplaced, and shows that a result was meant.
        has_return = isinstance(node, nodes.BlockExpression) and nodes.Return in map(type, node.statements)
        return typed.Block(node, (typed.ExpressionStatement(node, value),)), ERROR if has_return else NONE
    return typed.Block(node, (typed.Return(node, coerce(checker, value, result)),)), result


def check_function_literal(checker: Checker, node: nodes.FunctionLiteral, expected: Type | None) -> typed.Expression:
    if checker.computes_constant:
        return typed.Unresolved(node, ERROR)
    body = check_function(checker, _inner_function(checker, node))
    for written, local in zip(node.header.parameters, body.parameters, strict=True):
        if types.contains(local.type, body.signature.type_parameters.__contains__):
            message = "a function literal cannot have a bare parameter"
            checker.report(
                Code.INCOMPLETE_TYPE, written.type, message, help="write its type arguments, or name the function"
            )
            break
        if written.is_variadic or written.default:
            message = f"a function literal cannot have a {'variadic parameter' if written.is_variadic else 'default'}"
            checker.report(Code.TYPE_MISMATCH, written, message, help="its type could not say so; name the function")
            break
    is_whole = node.header.complete and not types.has_error(body.signature.function.inferred_result or NONE)
    is_valid = is_whole and not (body.signature.type_parameters or body.signature.variadic)
    return typed.FunctionLiteral(node, body.signature.type if is_valid else ERROR, body)


def check_inner_function(checker: Checker, node: nodes.FunctionDeclaration) -> typed.Statement:
    function = _inner_function(checker, node)
    assert function.closure is not None
    holder, function.closure.own_local = _holder_of(function), _holder_of(function)
    overloads = checker.scope.functions.setdefault(key_of(function.name_syntax), []) if function.name else []
    overloads.append(holder)
    repeats = repeats_among([local.function for local in overloads if local.function]) if len(overloads) > 1 else {}
    body = check_function(checker, function, repeats.get(function))
    if body.signature.type_parameters:  # Its specialisations are checked once the scopes around it are complete.
        function.closure.scope = checker.scope.frozen_within(node)
        function.closure.calls_through_bounds = checker.findings.calls_through_bounds
    return typed.FunctionDeclaration(node, holder, body)


def _check_native_facts(checker: Checker, function: Function) -> None:
    if function.native_facts is NO_FACTS and not checker.is_damaged(function.syntax.start, function.syntax.end):
        checker.report(Code.SYNTAX, function.name_syntax, "this `native fn` does not say what it does", help=NOTATION)


def _inner_function(checker: Checker, node: nodes.FunctionDeclaration | nodes.FunctionLiteral) -> Function:
    function = Function(checker.unit, node)
    function.closure = typed.Closure(None, checker.scope)
    function.enclosing_types = checker.types.scope
    function.live_with_running_query()
    return function


def _holder_of(function: Function) -> Local:
    type = signature_of(function).type if function.syntax.header.complete else ERROR
    local = Local(function.unit, function.syntax, function.name_syntax, LocalKind.FUNCTION, type)
    local.function = function
    return local


def _check_defaults(checker: Checker, signature: Signature) -> tuple[typed.Expression, ...]:
    """Checks each default argument, in a scope from which no local can be seen."""
    outer, was_in_default = checker.scope, checker.is_in_declared_default
    checker.is_in_declared_default = True
    defaults = []
    for node, type in zip(signature.function.syntax.header.parameters, signature.parameters, strict=False):
        if node.default is not None:
            checker.scope = Scope(node.type.end, node.default.end, None, None)
            checker.scope.signature = signature
            outer.children.append(checker.scope)
            with checker.aside(is_in_default=True):
                defaults.append(pass_argument(checker, checker.argument(node.default, types.value_type(type)), type))
    checker.scope, checker.is_in_declared_default = outer, was_in_default
    return tuple(defaults)


def _declare_self(checker: Checker, signature: Signature) -> Local | None:
    if signature.receiver is None:
        return None
    name = signature.function.name_syntax
    type = types.reference_to(signature.receiver)
    local = Local(checker.unit, name, nodes.Name(name.start, name.end, "self"), LocalKind.SELF, type)
    local.is_returnable = True
    checker.declare(local)
    return local


def _declare_parameters(checker: Checker, signature: Signature) -> tuple[Local, ...]:
    parameters = []
    for node, type in zip(signature.function.syntax.header.parameters, signature.passed_types, strict=True):
        local = Local(checker.unit, node, node.name, LocalKind.PARAMETER, type)
        local.is_returnable = types.is_reference_or_view(type)
        checker.declare(local)
        parameters.append(local)
    return tuple(parameters)
