"""Signature help: the overloads of the innermost call around the cursor."""

from collections.abc import Sequence
from typing import NamedTuple

from xero_core.sema.modules import Module
from xero_core.sema.prelude import type_named_by
from xero_core.sema.symbols import Signature, TypeSymbol
from xero_core.sema.types import NONE, NUMERIC_TYPES, FunctionType, IntegerType, Type
from xero_core.syntax import nodes
from xero_lsp.ide.descriptions import documentation_of
from xero_lsp.ide.function_values import FunctionVariable
from xero_lsp.ide.open_calls import OpenCall, open_call
from xero_lsp.ide.typing_point import typing_point


class Overload(NamedTuple):
    label: str
    parameters: list[tuple[int, int]]
    """Where each stands in `label`."""
    active_parameter: int
    """Past the last one if the call has too many arguments."""
    documentation: str = ""


class SignatureHelp(NamedTuple):
    overloads: list[Overload]
    best: int


def signature_help_at(module: Module, offset: int) -> SignatureHelp | None:
    point = typing_point(module, offset)
    previous = point.previous
    path = point.nodes_around(point.before)
    for node in reversed(path):
        if isinstance(node, nodes.Block):
            break
        if not isinstance(node, nodes.Call) or previous.start < node.callee.end:
            continue
        is_closed = previous.kind == ")" and node is path[-1]
        if not is_closed and (call := open_call(point, node, point.before)):
            return _help(call)
    return None


def _help(call: OpenCall) -> SignatureHelp:
    if call.value_type is not None:
        return SignatureHelp([_of_value(call.value_type, call.variable, call.position)], 0)
    if call.target is not None:
        return SignatureHelp([_of_conversion(call.target, call.position)], 0)
    chosen = call.chosen
    shown = [chosen if chosen and chosen.function is one.function else one for one in call.overloads]
    return SignatureHelp([_of_signature(one, call.position) for one in shown], call.best_overload())


def _of_signature(signature: Signature, position: int) -> Overload:
    types = [*map(str, signature.parameters)]
    if signature.variadic is not None:
        position = min(position, len(types))
        types.append(f"{signature.variadic}...")
    parameters = [f"{name}: {type}" for name, type in zip(signature.parameter_names, types, strict=True)]
    label, places = _spelt(f"fn {signature.name}", parameters, signature.result)
    return Overload(label, places, position, documentation_of(signature.function))


def _of_value(type: FunctionType, variable: FunctionVariable | None, position: int) -> Overload:
    if variable is None:
        return Overload(*_spelt("fn", [*map(str, type.parameters)], type.result), position)
    parameters = [f"{name}: {type}" for name, type in zip(variable.parameter_names, type.parameters, strict=True)]
    label, places = _spelt(f"fn {variable.symbol.name}", parameters, type.result)
    return Overload(label, places, position, documentation_of(variable.symbol))


def _of_conversion(target: TypeSymbol, position: int) -> Overload:
    type = type_named_by(target)
    if isinstance(type, IntegerType):
        summary = "Converts a number or a variant. An integer keeps its low bits; a float truncates and saturates."
    elif type in NUMERIC_TYPES:
        summary = "Converts any number."
    else:
        summary = "Spells out an implicit conversion, such as a `@cast`."
    return Overload(*_spelt(target.name, ["value"], type), position, summary)


def _spelt(head: str, parameters: Sequence[str], result: Type) -> tuple[str, list[tuple[int, int]]]:
    places = []
    start = len(head) + len("(")
    for parameter in parameters:
        places.append((start, start + len(parameter)))
        start += len(parameter) + len(", ")
    return f"{head}({', '.join(parameters)}){'' if result is NONE else f' -> {result}'}", places
