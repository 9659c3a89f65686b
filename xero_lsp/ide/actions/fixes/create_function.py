"""Declares the function or method that a call names, with a body that says that it is not written yet."""

from collections.abc import Iterator
from functools import reduce

from xero_core.sema.model import typed, types
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.symbols import TypeAlias, TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import common_type, declaration_behind, meanings_of_name
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.actions.stubs import stub_body, stub_methods
from xero_lsp.ide.shared.edit.lines import function_after
from xero_lsp.ide.shared.find.syntax_walk import last_name
from xero_lsp.ide.shared.show.headings import with_bound
from xero_lsp.ide.shared.show.type_text import type_list, written_type

_GUESSED_RESULTS = (types.I32, types.BOOL, types.array_of(types.I32), types.STRING)


def create_function(site: Site) -> Iterator[Fix]:
    failed = site.path[-1] if site.path else None
    if not isinstance(failed, typed.Unresolved) or not isinstance(call := failed.syntax, nodes.Call):
        return
    name = last_name(call.callee)
    if name is None or not site.is_exactly(name):
        return
    is_method = isinstance(call.callee, nodes.Member)
    owner = _owner(site, call, failed)
    stubs = [
        (header + (f" -> {result}" if result else ""), stub_body(site, f"{name.text} is not written yet", result))
        for header, result in _headers(site, call, name.text, failed.parts[is_method:], owner)
    ]
    if isinstance(call.callee, nodes.Name):
        statement = site.syntax_path[0]
        start, end = site.base + statement.start, site.base + statement.end
        for header, body in stubs:
            edit = function_after(site.source, start, end, header, body)
            yield Fix(f"Create function `{name.text}`", [edit])
    elif owner and not owner.module.is_library:
        modifier = "" if is_method else "static "
        for header, body in stubs:
            edit = stub_methods(owner, {modifier + header: body})
            yield Fix(f"Create {modifier}method `{name.text}`", [edit], owner.module)


def _owner(site: Site, call: nodes.Call, failed: typed.Unresolved) -> TypeSymbol | None:
    """The type on which the missing method was called."""
    match call.callee, failed.parts:
        case nodes.Member(), (typed.BaseExpression(resolved_type=types.BaseNominalType(symbol=symbol)), *_):
            return symbol
        case nodes.Path(segments=(*_, qualifier, _)) | nodes.Specialised(path=qualifier), _:
            named = dict(site.checked.findings.named_symbols).get(nodes.segments(qualifier)[-1])
            return declaration_behind(named) if isinstance(named, TypeSymbol | TypeAlias) else None
    return None


def _headers(
    site: Site, call: nodes.Call, name: str, arguments: tuple[typed.Expression, ...], owner: TypeSymbol | None
) -> Iterator[tuple[str, str | None]]:
    """The header without its result, and each result that it might have, the likeliest first."""
    parameters: dict[str, str] = {}
    for position, (syntax, argument) in enumerate(zip(call.arguments, arguments, strict=False), 1):
        is_bare = isinstance(argument.syntax, nodes.ArrayLiteral) and not site.portable
        written = "array" if is_bare else written_type(site.module, _own_type(argument), site.portable)
        if written is None:
            return
        wanted = _name_of(syntax if isinstance(syntax, nodes.NamedArgument) else referent_of(argument).syntax)
        parameters[f"{wanted}{position}" if wanted in parameters else wanted] = written
    mentioned = [part for argument in arguments for part in types.mentioned_in(argument.resolved_type)]
    declared = [part.declaration for part in mentioned if isinstance(part, types.BindingType) and part.declaration]
    generic = type_list([with_bound(one) for one in dict.fromkeys(declared) if one.owner is not owner])
    header = (
        f"fn {name}{generic}({', '.join([f'{parameter}: {written}' for parameter, written in parameters.items()])})"
    )
    for result in _likely_results(site, site.path):
        yield header, None if result is types.NONE else written_type(site.module, result, site.portable)


def _likely_results(site: Site, path: list[typed.Node]) -> list[Type]:
    """The types that the last node of `path` might have, the likeliest first."""
    match path:
        case [*_, typed.ExpressionStatement(), _]:
            return [types.NONE]
        case [*_, typed.Try(), _]:
            values = [types.tuple_of(()) if one is types.NONE else one for one in _likely_results(site, path[:-1])]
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


def _own_type(argument: typed.Expression) -> Type:
    """The argument's type. Sema leaves that of an array, map or tuple literal open while the parameter is unknown."""
    match argument:
        case typed.Unresolved(syntax=nodes.ArrayLiteral(), parts=parts):
            return types.array_of(_common_type_of(parts))
        case typed.Unresolved(syntax=nodes.MapLiteral(), parts=parts):
            return types.parametric(types.Constructor.MAP, (_common_type_of(parts[::2]), _common_type_of(parts[1::2])))
        case typed.Unresolved(syntax=nodes.TupleLiteral(), parts=parts):
            return types.tuple_of(tuple([types.owning_type(_own_type(part)) for part in parts]))
    return argument.resolved_type


def _common_type_of(values: tuple[typed.Expression, ...]) -> Type:
    first, *others = [_own_type(value) for value in values] or [types.ERROR]
    return reduce(lambda one, other: common_type(one, other) or types.ERROR, others, first)


def _name_of(argument: nodes.Node) -> str:
    if isinstance(argument, nodes.Member | nodes.NamedArgument):
        return argument.name.text
    return argument.text if isinstance(argument, nodes.Name) and argument.text != "self" else "value"


def _results_suggested(site: Site, path: list[typed.Node]) -> list[Type]:
    """The type that is expected of the call, or else that of the other operand."""
    if expected := site.checked.findings.expected_types.get(path[-1].syntax):
        return [expected]
    operations = [node for node in path[-2:-1] if isinstance(node.syntax, nodes.Binary | nodes.Assignment)]
    return [
        one.resolved_type for node in operations for one in node.children() if isinstance(one, typed.BaseExpression)
    ]
