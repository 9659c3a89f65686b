"""The header of an `extern fn`, which may have only what C understands."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.symbols import Signature
from xero_core.sema.type_rules import is_c_data, is_c_scalar
from xero_core.sema.types import NONE, STRING, ReferenceType


def check_extern_header(checker: Checker, signature: Signature) -> None:
    header = signature.function.syntax.header
    if header.type_parameters:
        checker.report(Code.TYPE_MISMATCH, header.type_parameters[0], "a C function cannot be generic")
    for written, type in zip(header.parameters, signature.passed_types, strict=True):
        fits = is_c_data(type.referent) if isinstance(type, ReferenceType) else is_c_scalar(type) or type is STRING
        if written.is_variadic:
            checker.report(Code.TYPE_MISMATCH, written, "a C function cannot be variadic")
        elif not fits:
            advice = "it takes a number, `bool`, `ptr` or `string`, or a reference to what a `ptr` can lead to"
            checker.report(Code.TYPE_MISMATCH, written.type, f"a C function cannot take `{type}`", help=advice)
    if header.result and signature.result is not NONE and not is_c_scalar(signature.result):
        message = f"a C function cannot return `{signature.result}`"
        checker.report(Code.TYPE_MISMATCH, header.result, message, help="it returns a number, a `bool` or a `ptr`")
