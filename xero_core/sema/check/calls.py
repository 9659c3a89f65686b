"""Calls: of functions, methods and function values, and conversions written as `T(x)`."""

from xero_core.diagnostics.codes import Code
from xero_core.sema import typed, types
from xero_core.sema.check.access import find_methods, type_after_failure
from xero_core.sema.check.arguments import (
    accepts_arguments,
    choose_overload,
    expected_for,
    make_call,
    pass_argument,
    unresolved_call,
)
from xero_core.sema.check.changes import note_method_call
from xero_core.sema.check.checker import Checker, checks
from xero_core.sema.check.coercion import quotation
from xero_core.sema.check.initializers import complete_from
from xero_core.sema.check.module_values import constant_definition, global_type
from xero_core.sema.check.names import find_functions, find_module_value, report_undefined, use_local, use_module_value
from xero_core.sema.check.operators import finish_method_call, negated, operator_methods
from xero_core.sema.conversions import explicit_rule
from xero_core.sema.lookup import Meaning, meanings_of, note_use
from xero_core.sema.prelude import type_named_by
from xero_core.sema.symbols import Constant, Global, ModuleValue, Signature
from xero_core.sema.types import ERROR, FunctionType, Placeholder, Type
from xero_core.syntax import nodes


@checks(nodes.Call)
def check_call(checker: Checker, node: nodes.Call, expected: Type | None) -> typed.Expression:
    checker.expect(node, expected)
    callee = node.callee
    if isinstance(callee, (nodes.Name, nodes.Path)):
        return _call_by_name(checker, node, callee)
    if isinstance(callee, nodes.Member):
        return _call_method(checker, node, callee)
    return _call_value(checker, node, checker.value(callee))


def _call_by_name(checker: Checker, node: nodes.Call, name: nodes.Name | nodes.Path) -> typed.Expression:
    """A variable of function type, failing that a function, failing that a type."""
    local = checker.scope.find_variable(name.text, name.start) if isinstance(name, nodes.Name) else None
    if local and _holds_function(local[0].type):
        return _call_value(checker, node, use_local(checker, name, local[0], local[1]))
    meanings = meanings_of(checker.module, name, checker.findings)
    value = None if local else find_module_value(checker, name, meanings)
    if value and _holds_function(_type_of(checker, value[0])):
        return _call_value(checker, node, use_module_value(checker, name, value[0], value[1]))

    if overloads := find_functions(checker, name, meanings):
        candidates = overloads.signatures
        arguments = _check_arguments(checker, node, candidates)
        site = nodes.segments(name)[-1]
        signature = choose_overload(checker, site, candidates, arguments) if node.complete else None
        if signature is None:
            return unresolved_call(node, candidates, None, arguments)
        holder = overloads.holder_of(checker, signature, name)
        return make_call(checker, node, site, signature, holder, arguments, candidates)

    for meaning in meanings:
        if meaning.type is not None:
            return _convert(checker, node, name, meaning)
    if local:
        return _call_value(checker, node, use_local(checker, name, local[0], local[1]))
    if value:
        return _call_value(checker, node, use_module_value(checker, name, value[0], value[1]))
    if meanings and meanings[0].variant:
        checker.report(Code.NOT_CALLABLE, name, f"`{quotation(checker, name)}` is a variant, not a function")
    else:
        report_undefined(checker, name, meanings, "function")
    return typed.Unresolved(node, ERROR, _check_strays(checker, node, ERROR))


def _call_method(checker: Checker, node: nodes.Call, member: nodes.Member) -> typed.Expression:
    receiver = checker.decided(checker.value(member.base))
    candidates, is_negated = operator_methods(checker, receiver.resolved_type, member.name.text)
    if not candidates:
        candidates = find_methods(checker, receiver.resolved_type, member.name)
    if not candidates:
        type = type_after_failure(receiver)
        return typed.Unresolved(node, type, (receiver, *_check_strays(checker, node, type)))

    arguments = _check_arguments(checker, node, candidates)
    signature = choose_overload(checker, member.name, candidates, arguments) if node.complete else None
    if signature is None:
        return unresolved_call(node, candidates, receiver, arguments)
    call = make_call(checker, node, member.name, signature, receiver, arguments, candidates)
    return negated(checker, call) if is_negated else finish_method_call(checker, call)


def _call_value(checker: Checker, node: nodes.Call, callee: typed.Expression) -> typed.Expression:
    type = callee.resolved_type
    name = quotation(checker, callee.syntax)
    if not isinstance(type, FunctionType):
        if not isinstance(type, Placeholder):
            checker.report(Code.NOT_CALLABLE, callee.syntax, f"`{name}` is not a function", label=f"it is `{type}`")
        result = type_after_failure(callee)
        return typed.Unresolved(node, result, (callee, *_check_strays(checker, node, result)))

    wanted = iter(type.parameters)
    arguments = [checker.argument(argument, types.value_type(next(wanted, ERROR))) for argument in node.arguments]
    if node.complete and accepts_arguments(checker, callee.syntax, name, type.parameters, arguments):
        arguments = [pass_argument(checker, one, to) for one, to in zip(arguments, type.parameters, strict=True)]
    return typed.ValueCall(node, type.result, callee, tuple(arguments))


def _convert(checker: Checker, node: nodes.Call, path: nodes.Name | nodes.Path, meaning: Meaning) -> typed.Expression:
    assert meaning.type is not None
    note_use(meaning, checker.findings)
    checker.findings.named_symbols.append((nodes.segments(path)[-1], meaning.type))
    written = type_named_by(meaning.type)
    fallback = ERROR if written.is_vague or written is types.NONE else written
    operands = tuple([checker.decided(checker.value(argument)) for argument in node.arguments])
    if len(operands) != 1 or not node.complete:
        if node.complete:
            message = f"a conversion to `{written}` takes 1 argument, but is given {len(operands)}"
            checker.report(Code.ARGUMENT_COUNT, path, message)
        return typed.Unresolved(node, fallback, operands)

    value = operands[0]
    target = complete_from(written, value)
    rule = explicit_rule(value, target) if target else None
    if rule is None or target is None:
        checker.report(Code.INVALID_CAST, node, f"cannot convert `{value.resolved_type}` to `{written}`")
    if rule is None or target is None or rule.kind is None:
        return typed.Unresolved(node, fallback, operands)
    if rule.cast is not None:
        note_method_call(checker, rule.cast, value, path)
    return typed.Conversion(node, target, value, rule.kind, True, rule.cast)


def _check_arguments(checker: Checker, node: nodes.Call, candidates: tuple[Signature, ...]) -> list[typed.Expression]:
    if len(candidates) > 1:
        return [checker.argument(argument) for argument in node.arguments]
    return [checker.argument(one, expected_for(candidates[0], index)) for index, one in enumerate(node.arguments)]


def _check_strays(checker: Checker, node: nodes.Call, expected: Type) -> tuple[typed.Expression, ...]:
    """The arguments of a call whose callee is unknown."""
    return tuple([checker.argument(argument, expected) for argument in node.arguments])


def _holds_function(type: Type) -> bool:
    type = types.value_type(type)
    return isinstance(type, FunctionType) or (isinstance(type, types.BindingType) and type.binds_only_functions)


def _type_of(checker: Checker, value: ModuleValue) -> Type:
    if checker.computes_constant:
        return ERROR
    if isinstance(value, Global):
        return global_type(value)
    assert isinstance(value, Constant)
    return constant_definition(value).type
