"""`e?`, which gives what an `option` or `result` holds, or else passes the failure on."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker, FrameKind
from xero_core.sema.check.coercion import apply_rule, both_sides
from xero_core.sema.model import typed, types
from xero_core.sema.model.types import ERROR, I32, NONE, BasePlaceholder, Type
from xero_core.sema.rules.conversions import implicit_rule
from xero_core.syntax import nodes


def check_try(checker: Checker, node: nodes.Try, expected: Type | None) -> typed.Expression:
    checker.expect(node, expected)
    operand = checker.decided(checker.value(node.operand))
    type = operand.resolved_type
    mark = checker.site_of(node, node.end - 1, node.end)
    is_fallible = types.is_fallible(type)
    if not is_fallible and not isinstance(type, BasePlaceholder):
        _report_operand(checker, mark, type)
        return typed.Unresolved(node, ERROR, (operand,))
    value_type = type.parts[0] if is_fallible else types.unknown_like(type)
    if types.has_error(type) or checker.computes_constant:
        return typed.Try(node, value_type, operand, ERROR)
    returned = _returned_type(checker, mark, type)
    if returned is None or not (types.is_result(type) and types.is_result(returned)):
        return typed.Try(node, value_type, operand, returned)
    return typed.Try(node, value_type, operand, returned, _passed_error(checker, mark, type.parts[1], returned))


def _report_operand(checker: Checker, mark: nodes.Node, type: Type) -> None:
    is_namesake = isinstance(type, types.BaseNominalType) and type.symbol.name in ("option", "result")
    if is_namesake:
        message = f"`?` takes the built-in `option` or `result`, not the program's own `{type}`"
    else:
        message = f"`?` takes an `option` or a `result`, not `{type}`"
    advice = "take it apart with `match`" if isinstance(type, types.EnumType) else "leave out the `?`"
    checker.report(Code.INVALID_OPERANDS, mark, message, help=advice)


def _returned_type(checker: Checker, mark: nodes.Node, failed: Type) -> Type | None:
    """What a failure of the type `failed` is returned as: None if it is a fault, `ERROR` if it has nowhere to go."""
    frame = checker.frame
    advice = "take the value with `unwrap()` or `unwrap_or(...)`"
    if frame.is_in_default:
        if not checker.is_in_declared_default:
            return ERROR  # This is a call's copy of the default, whose declaration has the error.
        message = "`?` cannot leave a default argument"
    elif frame.signature is None or frame.kind is FrameKind.TEST or _is_main(checker):
        return None
    elif frame.kind is FrameKind.SHORT_FUNCTION:
        message = "`?` cannot leave a `=>` function, whose result is not yet known"
        advice = "write the function with `->`, its result and a block"
    else:
        result = frame.signature.result
        if isinstance(result, BasePlaceholder) or types.constructor_of(result) is types.constructor_of(failed):
            return result
        if isinstance(failed, BasePlaceholder):
            return result  # Each specialisation tells which of the two errors this is.
        message, advice = _unfit_result(frame.signature.name, result, failed)
    checker.report(Code.MISPLACED_JUMP, mark, message, help=advice)
    return ERROR


def _is_main(checker: Checker) -> bool:
    """Whether this function could start a program. `reports.py` objects if its module turns out to be imported."""
    signature = checker.frame.signature
    assert signature is not None
    function = signature.function
    is_plain = not (signature.passed_types or function.type_parameters) and signature.result in (NONE, I32)
    return function.name == "main" and function is checker.unit.symbol and is_plain


def _unfit_result(name: str, result: Type, failed: Type) -> tuple[str, str]:
    """The message and the help for a function whose result cannot hold the failure."""
    function = f"`{name}`" if name else "this function"
    returned = "`option::none`" if types.is_option(failed) else "a `result::error`"
    gives = "has no result" if result is NONE else f"gives `{result}`"
    if types.is_result(result):
        advice = "say which error it is, with `.ok_or(error)?`"
    elif types.is_option(result):
        advice = "drop the error, with `.to_option()?`"
    else:
        held = "()" if result is NONE else result
        fitting = f"option[={held}=]" if types.is_option(failed) else f"result[={held}, {failed.parts[1]}=]"
        advice = f"declare the result as `{fitting}`, or take the value with `unwrap()` or `unwrap_or(...)`"
    return f"`?` may return {returned}, but {function} {gives}", advice


def _passed_error(checker: Checker, mark: nodes.Node, found: Type, returned: Type) -> typed.Expression:
    error, wanted = typed.StandIn(mark, found, is_place=False), returned.parts[1]
    if rule := implicit_rule(error, wanted):
        return apply_rule(checker, error, rule, wanted)
    if not types.has_error(wanted):
        can_be_cast = isinstance(found, types.BaseNominalType) and not found.symbol.module.is_library
        cast = f"give `{found}` a method `fn @cast() -> {wanted}`, or " if can_be_cast else ""
        advice = f"{cast}take the error out with `match`, and return one of type `{wanted}`"
        message = f"`?` cannot return this error: {both_sides(wanted, found)}"
        checker.report(Code.TYPE_MISMATCH, mark, message, help=advice)
    return error
