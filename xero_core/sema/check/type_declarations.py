"""Structs and enums: their members, the shapes of their special methods, and that they are finite."""

from xero_core.diagnostics.codes import Code
from xero_core.sema import typed
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.functions import check_function
from xero_core.sema.cycles import cycle_led_by
from xero_core.sema.members import LARGEST_STRUCT, field_type, fields_of, flat_size, has_usable_size
from xero_core.sema.operator_names import COMPARISONS, SPECIAL_METHODS
from xero_core.sema.symbols import Field, Function, Signature, TypeSymbol
from xero_core.sema.types import BOOL, ERROR, NONE, StructType, Type

_ENUMS_OWN = frozenset({"@eq", "@neq", "@copy", "@release", "@cast"})
_WITHOUT_RESULT = frozenset({"@print", "@release", "@assign"})


def check_type_declaration(checker: Checker, symbol: TypeSymbol) -> list[typed.Node]:
    bodies: list[typed.Node] = []
    for member in symbol.member_list.get():
        namesakes = [other for other in symbol.members.find(member.name) if type(other) is type(member)]
        if isinstance(member, Function):
            body = check_function(checker, member, [other for other in namesakes if isinstance(other, Function)])
            _check_special_method(checker, symbol, body.signature)
            bodies.append(body)
            continue
        if namesakes and namesakes[0] is not member:
            checker.findings.report_repeat(member.name_syntax, namesakes[0])
        if isinstance(member, Field):
            checker.types.field(member.syntax.type)
    _check_size(checker, symbol)
    return bodies


def _check_special_method(checker: Checker, owner: TypeSymbol, method: Signature) -> None:
    if method.name not in SPECIAL_METHODS or method.function.is_native or not method.function.syntax.header.complete:
        return
    if fault := _shape_fault(owner, method):
        checker.report(Code.INVALID_SPECIAL_METHOD, method.function.name_syntax, f"`{method.name}` {fault}")


def _shape_fault(owner: TypeSymbol, method: Signature) -> str | None:
    name, result = method.name, method.result
    if owner.syntax.is_enum and name in _ENUMS_OWN:
        return "cannot be defined for an enum"
    if len(method.parameters) != SPECIAL_METHODS[name]:
        return "takes one parameter" if SPECIAL_METHODS[name] else "takes no parameters"
    if result is ERROR:
        return None
    if name in _WITHOUT_RESULT:
        return None if result is NONE else "returns nothing"
    required = BOOL if name in COMPARISONS else owner.type if name == "@copy" else None
    if required is not None and result is not required:
        return f"must return `{required}`"
    return "must return a value" if result is NONE else None


def _check_size(checker: Checker, symbol: TypeSymbol) -> None:
    if flat_size(symbol.type) is None:
        if cycle := cycle_led_by(symbol, _endless_fields):
            checker.report(
                Code.RECURSIVE_TYPE,
                symbol.name_syntax,
                f"`{symbol.name}` holds itself, so it would have no end",
                help=f"a type may hold itself through an array, as in `array[={symbol.name}=]`",
                related=tuple((member, f"`{member.name}` is part of the cycle") for member in cycle[1:]),
            )
    elif not has_usable_size(symbol.type) and all(map(has_usable_size, _field_types(symbol))):
        message = f"`{symbol.name}` has more than {LARGEST_STRUCT} fields, counting those of its fields"
        checker.report(Code.LIMIT_EXCEEDED, symbol.name_syntax, message, help="keep large parts in an array")


def _field_types(symbol: TypeSymbol) -> list[Type]:
    return [field_type(field) for field in fields_of(symbol.type)]


def _endless_fields(symbol: TypeSymbol) -> list[TypeSymbol]:
    return [held.symbol for held in _field_types(symbol) if isinstance(held, StructType) and flat_size(held) is None]
