"""The header of an `extern fn` and the arguments for its `...`, which may have only what C understands."""

from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import quotation
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import is_place
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import NONE, STRING
from xero_core.sema.resolve.members import has_payloads
from xero_core.sema.rules.type_rules import is_c_argument, is_c_data, is_c_scalar

_WHAT_C_TAKES: Final = "it takes a number, `bool`, `ptr` or `string`, or a reference to what a `ptr` can lead to"


def check_extern_header(checker: Checker, signature: Signature) -> None:
    header = signature.function.syntax.header
    if header.type_parameters:
        checker.report(Code.TYPE_MISMATCH, header.type_parameters[0], "a C function cannot be generic")
    for written, type in zip(header.parameters, signature.passed_types, strict=True):
        if written.is_variadic:
            message = "the extra arguments of a C function have no name and no type"
            advice = "write `...` alone, after a comma, as in `extern fn printf(format: string, ...) -> i32;`"
            checker.report(Code.TYPE_MISMATCH, written, message, help=advice)
        elif not is_c_argument(type):
            checker.report(Code.TYPE_MISMATCH, written.type, f"a C function cannot take `{type}`", help=_WHAT_C_TAKES)
    if header.result and signature.result is not NONE and not is_c_scalar(signature.result):
        message = f"a C function cannot return `{signature.result}`"
        checker.report(Code.TYPE_MISMATCH, header.result, message, help="it returns a number, a `bool` or a `ptr`")


def report_extra_argument(checker: Checker, argument: typed.Expression) -> None:
    message = f"a C function cannot take `{argument.resolved_type}`"
    checker.report(Code.TYPE_MISMATCH, argument.syntax, message, help=_advice_for(checker, argument))


def _advice_for(checker: Checker, argument: typed.Expression) -> str:
    type, text = argument.resolved_type, quotation(checker, argument.syntax)
    if type is types.CHAR:
        return f"write `i32({text})` for its code point, or `string({text})` for `%s`"
    if isinstance(type, types.EnumType) and not has_payloads(type):
        return f"write `i32({text})` for its number, or `string({text})` for `%s`"
    if types.is_view(type) and types.owning_type(type) is STRING:
        return f"write `string({text})`, since C needs a copy that ends in a NUL"
    if type is types.reference_to(STRING):
        return "C cannot write into a `string`: leave out the `&`, or give it a `ptr` to a block of memory"
    if is_place(argument) and is_c_data(type):
        return f"give it the fields one by one, or the address, `&{text}`"
    return _WHAT_C_TAKES
