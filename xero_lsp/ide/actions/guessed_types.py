"""The types that code suggests for something which is yet to be declared."""

from functools import reduce

from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import common_type, meanings_of_name
from xero_core.syntax import nodes
from xero_lsp.ide.actions.site import Site, innermost

_GUESSED_RESULTS = (types.I32, types.BOOL, types.array_of(types.I32), types.STRING)


def likely_results(site: Site, path: list[typed.Node]) -> list[Type]:
    """The types that the last node of `path` might have, the likeliest first."""
    match path:
        case [*_, typed.ExpressionStatement(), _]:
            return [types.NONE]
        case [*_, typed.Try(), _]:
            values = [types.tuple_of(()) if one is types.NONE else one for one in likely_results(site, path[:-1])]
            passed_on = _passed_on(site)
            return [passed_on.with_parts((value, *passed_on.parts[1:])) for value in values] if passed_on else []
    guesses = dict.fromkeys([*_results_suggested(site, path), *_GUESSED_RESULTS])
    return [types.owning_type(guess) for guess in guesses if not guess.is_vague]


def _passed_on(site: Site) -> Type | None:
    """A type whose failure a `?` at the site can pass on: its function's result, or else a `result` of text."""
    function = innermost(site.path, typed.Body)
    if function and types.is_fallible(function.signature.result):
        return function.signature.result
    symbols = [symbol for meaning in meanings_of_name(site.module, "result") for symbol in meaning.symbols]
    built_in = next((one.type for one in symbols if isinstance(one, TypeSymbol) and types.is_result(one.type)), None)
    return built_in and built_in.with_parts((types.I32, types.STRING))


def own_type(argument: typed.Expression) -> Type:
    """The argument's type. Sema leaves that of an array, map or tuple literal open while the parameter is unknown."""
    match argument:
        case typed.Unresolved(syntax=nodes.ArrayLiteral(), parts=parts):
            return types.array_of(_common_type_of(parts))
        case typed.Unresolved(syntax=nodes.MapLiteral(), parts=parts):
            return types.parametric(types.Constructor.MAP, (_common_type_of(parts[::2]), _common_type_of(parts[1::2])))
        case typed.Unresolved(syntax=nodes.TupleLiteral(), parts=parts):
            return types.tuple_of(tuple([types.owning_type(own_type(part)) for part in parts]))
    return argument.resolved_type


def _common_type_of(values: tuple[typed.Expression, ...]) -> Type:
    first, *others = [own_type(value) for value in values] or [types.ERROR]
    return reduce(lambda one, other: common_type(one, other) or types.ERROR, others, first)


def _results_suggested(site: Site, path: list[typed.Node]) -> list[Type]:
    """The type that is expected of the call, or else that of the other operand."""
    if expected := site.checked.findings.expected_types.get(path[-1].syntax):
        return [expected]
    operations = [node for node in path[-2:-1] if isinstance(node.syntax, nodes.Binary | nodes.Assignment)]
    return [
        one.resolved_type for node in operations for one in node.children() if isinstance(one, typed.BaseExpression)
    ]
