"""Structs, enums, traits and aliases: their members, the shapes of special methods, and that they are finite."""

from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.functions import check_function
from xero_core.sema.model import typed
from xero_core.sema.model.operator_names import COMPARISONS, EVERY_TYPES_METHODS, SPECIAL_METHODS
from xero_core.sema.model.symbols import Field, Function, Signature, TypeAlias, TypeSymbol, Variant
from xero_core.sema.model.types import BOOL, ERROR, NONE
from xero_core.sema.resolve.cycles import cycle_led_by
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.self_holding import inline_types
from xero_core.sema.resolve.signatures import repeated_overload
from xero_core.sema.resolve.sizes import LARGEST_STRUCT, endless_parts, flat_size, has_usable_size
from xero_core.sema.resolve.written_types import TypeReader, alias_target

_ENUMS_OWN: Final = frozenset({"@eq", "@neq", "@copy", "@release", "@cast"})
_WITHOUT_RESULT: Final = frozenset({"@print", "@release", "@assign"})


def check_type_declaration(checker: Checker, symbol: TypeSymbol) -> list[typed.Node]:
    reader = TypeReader.inside(symbol, checker.findings)
    reader.declare_parameters(symbol)
    read_held_types(symbol, reader)
    bodies: list[typed.Node] = []
    for member in symbol.member_list.get():
        namesakes = symbol.members.find(member.name)
        if isinstance(member, Function):
            body = check_function(checker, member, repeated_overload(member, namesakes))
            _check_special_method(checker, symbol, body.signature)
            if member.is_required and body.signature.type_parameters:
                message = "a trait's method cannot be generic"
                checker.report(Code.INCOMPLETE_TYPE, member.name_syntax, message, help="write its types out in full")
            bodies.append(body)
        elif (first := next((other for other in namesakes if type(other) is type(member)), member)) is not member:
            checker.findings.report_repeat(member.name_syntax, first)
    _check_size(checker, symbol)
    return bodies


def read_held_types(symbol: TypeSymbol, reader: TypeReader) -> None:
    for member in symbol.member_list.get():
        if isinstance(member, Field):
            reader.field(member.syntax.type)
        elif isinstance(member, Variant):
            for payload in member.syntax.payloads:
                reader.field(payload, "a payload")


def check_type_alias(checker: Checker, alias: TypeAlias) -> None:
    reader = TypeReader.inside(alias, checker.findings)
    reader.declare_parameters(alias)
    reader.aliased(alias.syntax.type)
    if alias_target(alias) is not ERROR:
        return
    if cycle := cycle_led_by(alias, _wrong_aliases_in):
        related = tuple((member, f"`{member.name}` is part of the cycle") for member in cycle[1:])
        advice = "an alias is only another name; a struct or an enum may hold itself"
        checker.report(
            Code.RECURSIVE_TYPE, alias.name_syntax, f"`{alias.name}` names itself", help=advice, related=related
        )


def _wrong_aliases_in(alias: TypeAlias) -> list[TypeAlias]:
    findings = Findings()
    TypeReader.inside(alias, findings).aliased(alias.syntax.type)
    return [one for _, one in findings.named_symbols if isinstance(one, TypeAlias) and alias_target(one) is ERROR]


def _check_special_method(checker: Checker, owner: TypeSymbol, method: Signature) -> None:
    if method.name not in SPECIAL_METHODS or method.function.is_native or not method.function.syntax.header.complete:
        return
    if fault := _shape_fault(owner, method):
        checker.report(Code.INVALID_SPECIAL_METHOD, method.function.name_syntax, f"`{method.name}` {fault}")


def _shape_fault(owner: TypeSymbol, method: Signature) -> str | None:
    name, result = method.name, method.result
    if owner.syntax.is_enum and name in _ENUMS_OWN:
        return "cannot be defined for an enum"
    if method.function.is_static:
        return "cannot be `static`"
    if method.type_parameters and name in EVERY_TYPES_METHODS | {"@cast"}:
        return "cannot have type parameters"
    if method.variadic or len(method.parameters) != SPECIAL_METHODS[name]:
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
        if endless_parts(symbol) and (cycle := cycle_led_by(symbol, endless_parts)):
            checker.report(
                Code.RECURSIVE_TYPE,
                symbol.name_syntax,
                f"`{symbol.name}` holds itself, so it would have no end",
                help=_way_to_end(symbol),
                related=tuple((member, f"`{member.name}` is part of the cycle") for member in cycle[1:]),
            )
    elif not has_usable_size(symbol.type) and all(map(has_usable_size, inline_types(symbol.type))):
        message = f"`{symbol.name}` has more than {LARGEST_STRUCT} fields, counting those of its fields"
        checker.report(Code.LIMIT_EXCEEDED, symbol.name_syntax, message, help="keep large parts in an array")


def _way_to_end(symbol: TypeSymbol) -> str:
    if symbol.syntax.is_enum:
        return f"add a variant that does not hold `{symbol.name}`, such as `end;`"
    return f"hold it through something that may be empty, such as `option[={symbol.name}=]` or `array[={symbol.name}=]`"
