"""Format strings: each hole is printed, and its specifier has to suit its type."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.model import typed, types
from xero_core.sema.model.types import BasePlaceholder, FloatType, IntegerType, Type
from xero_core.syntax import nodes


def check_format_string(checker: Checker, node: nodes.FormatString, expected: Type | None) -> typed.Expression:
    parts = [
        typed.FormatText(part, part.value) if isinstance(part, nodes.FormatText) else _check_hole(checker, part)
        for part in node.parts
    ]
    return typed.FormatString(node, types.STRING, tuple(parts))


def _check_hole(checker: Checker, hole: nodes.FormatHole) -> typed.FormatHole:
    value = checker.decided(checker.value(hole.value))
    checker.note_printed(value)
    if hole.specifier is not None:
        _check_specifier(checker, hole.specifier, value.resolved_type)
    return typed.FormatHole(hole, value, hole.specifier)


def _check_specifier(checker: Checker, specifier: nodes.FormatSpecifier, type: Type) -> None:
    if specifier.base == "?":
        if specifier.precision is not None:
            advice = "leave out the precision or the `?`"
            checker.report(Code.INVALID_FORMAT, specifier, "the debug form takes no precision", help=advice)
    elif isinstance(type, BasePlaceholder):
        return
    elif (specifier.precision is not None or specifier.base == "e") and not isinstance(type, FloatType):
        what = "`e`" if specifier.base == "e" else "a precision"
        advice = "convert it with `f64(...)`" if isinstance(type, IntegerType) else ""
        checker.report(Code.INVALID_FORMAT, specifier, f"{what} is for floats, not `{type}`", help=advice)
    elif specifier.base in ("x", "b") and not isinstance(type, IntegerType):
        checker.report(Code.INVALID_FORMAT, specifier, f"`{specifier.base}` is for integers, not `{type}`")
