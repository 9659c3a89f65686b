"""Run-time checks. The path that fails is one call, of a cold function that is written once for each message."""

from __future__ import annotations

from xero_core.codegen import call_list, conventions, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.codegen.options import Harness
from xero_core.diagnostics.codes import Fault
from xero_core.mir.failures import Failure
from xero_core.sema import layout
from xero_core.sema.model.types import Type

Shown = list[tuple[Type, Value | Address]]


def check(code: FunctionBuilder, condition: Value, failure: Failure, shown: Shown) -> None:
    with code.unless_as_expected(condition):
        fail(code, failure, shown)


def fail(code: FunctionBuilder, failure: Failure, shown: Shown, borrow_site: Value | None = None) -> None:
    types = tuple([type for type, _ in shown])
    if code.output.options.harness is not Harness.TESTS:
        failure = failure._replace(operator="")  # So that all comparisons share one report.

    def report(code: FunctionBuilder, parameters: list[Value]) -> None:
        code.runtime("xero.begin_fault", code.site, code.output.data.c_string(failure.fault))
        first, *rest = failure.texts
        given = parameters[: len(types)]
        code.write_text(first)
        for type, parameter, is_debug_form, text in zip(types, given, failure.debug_forms, rest, strict=True):
            code.prints_debug_form = is_debug_form
            _mark_value(code, failure)
            values.print_value(code, type, parameter if layout.is_scalar(type) else Address(parameter, type))
            _mark_value(code, failure)
            code.write_text(text)
        if borrow_site:
            code.runtime("xero.report_borrow", parameters[-1])
        if failure.operator:
            _mark_value(code, failure)
            code.write_text(failure.operator)
        code.runtime("xero.end_fault")
        code.end_block("unreachable")

    arguments = [conventions.passed(value) for _, value in shown] + ([borrow_site] if borrow_site else [])
    parameters = [argument.type for argument in arguments]
    attributes = "cold noreturn noinline optnone"
    symbol = code.output.helper(f"fault {failure.fault}", (failure, types), "void", parameters, report, attributes)
    code.call("void", symbol, *arguments, call_list.site_for_fault(code))
    code.end_block("unreachable")


def _mark_value(code: FunctionBuilder, failure: Failure) -> None:
    """For a test's harness, a NUL sets off each value of a failed `assert`, and its operator. No value prints one."""
    if code.output.options.harness is Harness.TESTS and failure.fault is Fault.ASSERTION_FAILED:
        code.runtime("xero.write_byte", Value("i8", "0"))
