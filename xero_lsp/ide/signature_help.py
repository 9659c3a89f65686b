"""Signature help: the overloads of the innermost call around the cursor."""

from typing import NamedTuple

from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Macro, Signature, TypeSymbol, Variant
from xero_core.sema.model.types import CHAR, NUMERIC_TYPES, STRING, IntegerType, Type
from xero_core.sema.semantics import type_named
from xero_core.syntax import nodes
from xero_lsp.ide.shared.find.declared_types import FunctionVariable
from xero_lsp.ide.shared.find.while_typing.open_calls import (
    Construction,
    OverloadedCall,
    ValueCall,
    matched_type,
    open_call,
)
from xero_lsp.ide.shared.find.while_typing.typing_point import TypingPoint, typing_point
from xero_lsp.ide.shared.show.descriptions import documentation_of
from xero_lsp.ide.shared.show.headings import Heading, function_heading, macro_heading, variant_heading

_CONVERSIONS: dict[Type, str] = {STRING: "What `print` would write.", CHAR: "The character with this code point."}


class Overload(NamedTuple):
    label: str
    parameters: list[tuple[int, int]]
    """Where each parameter stands in `label`."""
    active_parameter: int
    """The index of the argument's parameter; past the last one if it has none."""
    documentation: str = ""


class SignatureHelp(NamedTuple):
    overloads: list[Overload]
    best: int


def signature_help_at(module: Module, offset: int) -> SignatureHelp | None:
    point = typing_point(module, offset)
    path = point.nodes_around(point.before)
    for depth, node in reversed(list(enumerate(path))):
        if isinstance(node, nodes.Block | nodes.BlockExpression | nodes.ValueArm):
            break
        if not isinstance(node, nodes.Call | nodes.MacroCall | nodes.PayloadPattern):
            continue
        head = node.callee if isinstance(node, nodes.Call) else node.path
        is_closed = point.previous.kind == ")" and node is path[-1]
        if point.previous.start < head.end or is_closed:
            continue
        if (
            found := _of_call(point, node)
            if isinstance(node, nodes.Call)
            else _of_look_alike(point, node, path[:depth])
        ):
            return found
    return None


def _of_call(point: TypingPoint, syntax: nodes.Call) -> SignatureHelp | None:
    match call := open_call(point, syntax, point.before):
        case OverloadedCall(chosen=chosen):
            shown = [chosen if chosen and chosen.function is one.function else one for one in call.overloads]
            # Overloads that differ only in what stands before the dot look the same, and are shown once.
            overloads = [_of_function(call, one) for one in shown]
            best = overloads[call.best_overload()]
            by_label = {one.label: one for one in (*overloads, best)}
            return SignatureHelp(list(by_label.values()), list(by_label).index(best.label))
        case ValueCall(position, type, None):
            return _only(Heading("fn", [*map(str, type.parameters)], type.result), position, "")
        case ValueCall(position, type, FunctionVariable(symbol, names)):
            parameters = [f"{name}: {taken}" for name, taken in zip(names, type.parameters, strict=True)]
            return _only(Heading(f"fn {symbol.name}", parameters, type.result), position, documentation_of(symbol))
        case Construction(position, Variant() as variant, owner):
            return _only(variant_heading(variant, owner), position, documentation_of(variant))
        case Construction(position, TypeSymbol() as target, _):
            result = type_named(target)
            return _only(Heading(target.name, ["value"], result), position, _about_conversion(result))
    return None


def _of_function(call: OverloadedCall, signature: Signature) -> Overload:
    parameter = call.parameter_for(signature, call.position)
    position = None if parameter is None else parameter - call.is_after_dot
    return _overload(function_heading(signature, call.is_after_dot), position, documentation_of(signature.function))


def _of_look_alike(
    point: TypingPoint, syntax: nodes.MacroCall | nodes.PayloadPattern, around: list[nodes.Node]
) -> SignatureHelp | None:
    entries = syntax.arguments if isinstance(syntax, nodes.MacroCall) else syntax.payloads
    position = point.position_among(entries, syntax.path.end, point.before)
    match symbol := point.symbol_named(syntax.path):
        case Macro():
            return _only(macro_heading(symbol), position, documentation_of(symbol))
        case Variant():
            owner = matched_type(point, around, point.before)
            return _only(variant_heading(symbol, owner), position, documentation_of(symbol))
    return None


def _about_conversion(target: Type) -> str:
    if isinstance(target, IntegerType):
        return (
            "Converts a number, a `char` or a variant. An integer keeps its low bits; a float truncates and saturates."
        )
    if target in NUMERIC_TYPES:
        return "Converts any number."
    return _CONVERSIONS.get(target, "Spells out an implicit conversion, such as a `@cast`.")


def _only(heading: Heading, position: int, documentation: str) -> SignatureHelp:
    return SignatureHelp([_overload(heading, position, documentation)], 0)


def _overload(heading: Heading, position: int | None, documentation: str) -> Overload:
    places = []
    start = len(heading.before) + len("(")
    for parameter in heading.parameters:
        places.append((start, start + len(parameter)))
        start += len(parameter) + len(", ")
    return Overload(str(heading), places, len(places) if position is None else position, documentation)
