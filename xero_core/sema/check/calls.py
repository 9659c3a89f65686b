"""Calls: of functions, methods and function values, and of what is only written like one."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.access import check_field, find_methods, names_a_part, type_after_failure
from xero_core.sema.check.arguments import (
    call_overload,
    with_type_arguments,
)
from xero_core.sema.check.bounds import call_through_bound
from xero_core.sema.check.call_errors import report_argument, report_count
from xero_core.sema.check.casts import check_cast
from xero_core.sema.check.changes import Change, note_change
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import pass_argument, quotation
from xero_core.sema.check.module_values import constant_definition, global_type, is_being_inferred
from xero_core.sema.check.names import find_functions, find_module_value, report_undefined, use_local, use_module_value
from xero_core.sema.check.operators import finish_method_call, negated, operator_methods
from xero_core.sema.check.paths import Resolved, WrittenPath, resolve
from xero_core.sema.check.variants import check_variant
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Constant, Global, ModuleValue, Signature
from xero_core.sema.model.types import ERROR, BasePlaceholder, FunctionType, ReferenceType, Type
from xero_core.sema.resolve.after_dot import changes_first_argument, functions_after_dot
from xero_core.sema.resolve.lookup import nearest, note_use
from xero_core.sema.resolve.members import field_named, field_type
from xero_core.sema.rules.overloads import rank_for
from xero_core.syntax import nodes


def check_call(checker: Checker, node: nodes.Call, expected: Type | None) -> typed.Expression:
    checker.expect(node, expected)
    callee = node.callee
    if isinstance(callee, (nodes.Name, nodes.Path, nodes.Specialised)):
        return _call_by_name(checker, node, callee, expected)
    if isinstance(callee, nodes.Member):
        return _call_method(checker, node, callee, expected)
    return _call_value(checker, node, checker.value(callee))


def _call_by_name(checker: Checker, node: nodes.Call, callee: WrittenPath, expected: Type | None) -> typed.Expression:
    """Checks `f(x)`, where `f` is looked for as a variable of function type, then a function, then a type."""
    local = checker.scope.variable_named(callee) if isinstance(callee, nodes.Name) else None
    if local and _holds_function(local[0].type):
        return _call_value(checker, node, use_local(checker, callee, local[0], local[1]))
    resolved = resolve(checker, callee)
    value = None if local or resolved.type_arguments else find_module_value(checker, resolved)
    if value and _holds_function(_type_of(checker, value[0])):
        return _call_value(checker, node, use_module_value(checker, callee, value[0], value[1]))

    if resolved.meanings and resolved.meanings[0].variant:
        return check_variant(checker, node, resolved, expected)
    if overloads := find_functions(checker, resolved):
        if not overloads.signatures:
            return typed.Unresolved(node, ERROR, _check_strays(checker, node, ERROR))
        start = len(checker.capture_uses)
        call = call_overload(checker, node, resolved.name, overloads.signatures, None, expected)
        if isinstance(call, typed.Call):
            middle = len(checker.capture_uses)
            call.receiver = overloads.holder_of(checker, call.signature, resolved.path)
            if call.receiver:
                checker.move_captures_ahead(start, middle)
        return call
    if target := _type_named(checker, resolved):
        return check_cast(checker, node, target)
    if local:
        return _call_value(checker, node, use_local(checker, callee, local[0], local[1]))
    if value:
        return _call_value(checker, node, use_module_value(checker, callee, value[0], value[1]))
    report_undefined(checker, resolved, "function", expected)
    return typed.Unresolved(node, resolved.unknown, _check_strays(checker, node, resolved.unknown))


def _type_named(checker: Checker, resolved: Resolved) -> Type | None:
    if resolved.local_name and not resolved.type_arguments and (type := checker.types.parameter_named(resolved.path)):
        return type
    meaning = nearest(resolved.meanings, "type")
    if meaning.type is None:
        return None
    note_use(meaning, checker.findings)
    checker.findings.named_symbols.append((resolved.name, meaning.type))
    return checker.types.named_by(meaning.type, resolved.type_arguments, resolved.path)


def _call_method(checker: Checker, node: nodes.Call, member: nodes.Member, expected: Type | None) -> typed.Expression:
    receiver = checker.decided(checker.value(member.base))
    type = receiver.resolved_type
    if through_bound := call_through_bound(checker, node, member.name, receiver, expected):
        return through_bound
    candidates, is_negated = operator_methods(checker, type, member.name.text)
    field = None if candidates else field_named(type, member.name.text)
    is_callable_field = field and (_holds_function(field_type(field, type)) or field_type(field, type) is ERROR)
    if is_callable_field or names_a_part(type, member.name):
        return _call_value(checker, node, check_field(checker, member, receiver))
    in_library = () if candidates else functions_after_dot(checker.module.universe, type, member.name.text)
    candidates = candidates or in_library or find_methods(checker, type, member.name)
    if member.type_arguments and candidates:
        candidates = with_type_arguments(checker, member.name, candidates, member.type_arguments)
    elif member.type_arguments:
        checker.types.arguments(member.type_arguments)
    if not candidates:
        type = type_after_failure(receiver)
        return typed.Unresolved(node, type, (receiver, *_check_strays(checker, node, type)))

    if in_library:
        return _call_after_dot(checker, node, member.name, candidates, receiver, expected)
    call = call_overload(checker, node, member.name, candidates, receiver, expected)
    if not isinstance(call, typed.Call):
        return call
    return negated(checker, call) if is_negated else finish_method_call(checker, call)


def _call_after_dot(
    checker: Checker,
    node: nodes.Call,
    name: nodes.Name,
    candidates: tuple[Signature, ...],
    first: typed.Expression,
    expected: Type | None,
) -> typed.Expression:
    """Checks `first.f(...)` as `f(first, ...)`. Like a method's receiver, any value may be lent, even a temporary."""
    checker.findings.imports.append(candidates[0].function.module)
    is_lent = any(isinstance(parameter, ReferenceType) for one in candidates for parameter in one.parameters[:1])
    given = typed.Borrow(first.syntax, types.reference_to(first.resolved_type), first) if is_lent else first
    call = call_overload(checker, node, name, candidates, None, expected, before_dot=given)
    if isinstance(call, typed.Call) and changes_first_argument(call.signature):
        note_change(checker, first, Change.METHOD_CALL, name.text)
    return call


def _call_value(checker: Checker, node: nodes.Call, callee: typed.Expression) -> typed.Expression:
    type = callee.resolved_type
    name = quotation(checker, callee.syntax)
    if not isinstance(type, FunctionType):
        if not isinstance(type, BasePlaceholder):
            checker.report(Code.NOT_CALLABLE, callee.syntax, f"`{name}` is not a function", label=f"it is `{type}`")
        result = type_after_failure(callee)
        return typed.Unresolved(node, result, (callee, *_check_strays(checker, node, result)))

    wanted = iter(type.parameters)
    arguments = [checker.argument(argument, types.value_type(next(wanted, ERROR))) for argument in node.arguments]
    if node.complete and _accepts(checker, callee.syntax, name, type.parameters, arguments):
        arguments = [pass_argument(checker, one, to) for one, to in zip(arguments, type.parameters, strict=True)]
    return typed.ValueCall(node, type.result, callee, tuple(arguments))


def _accepts(
    checker: Checker, site: nodes.Node, name: str, parameters: tuple[Type, ...], arguments: list[typed.Expression]
) -> bool:
    if len(parameters) != len(arguments):
        report_count(checker, site, name, len(parameters), len(parameters), len(arguments))
        return False
    for position, (parameter, argument) in enumerate(zip(parameters, arguments, strict=True), 1):
        if rank_for(parameter, argument) is None:
            report_argument(checker, name, f"argument {position}", parameter, argument)
            return False
    return True


def _check_strays(checker: Checker, node: nodes.Call, expected: Type) -> tuple[typed.Expression, ...]:
    """The arguments of a call whose callee is unknown."""
    return tuple([checker.argument(argument, expected) for argument in node.arguments])


def _holds_function(type: Type) -> bool:
    """Whether it is a function type, or in a generic body, might be one."""
    type = types.value_type(type)
    return isinstance(type, (FunctionType, types.BindingType)) or type is types.DEPENDENT


def _type_of(checker: Checker, value: ModuleValue) -> Type:
    if checker.computes_constant:
        return ERROR
    if isinstance(value, Global):
        return ERROR if is_being_inferred(checker, value) else global_type(value)
    assert isinstance(value, Constant)
    return constant_definition(value).type
