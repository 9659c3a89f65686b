"""Declares the function or method that a call names, with a body that says that it is not written yet."""

from collections.abc import Iterator

from xero_core.sema.model import typed, types
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.symbols import TypeAlias, TypeSymbol
from xero_core.sema.semantics import declaration_behind
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.guessed_types import likely_results, own_type
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.actions.stubs import stub_body, stub_methods
from xero_lsp.ide.shared.edit.lines import function_after
from xero_lsp.ide.shared.find.syntax_walk import last_name
from xero_lsp.ide.shared.show.headings import with_bound
from xero_lsp.ide.shared.show.type_text import type_list, written_type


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
        written = "array" if is_bare else written_type(site.module, own_type(argument), site.portable)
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
    for result in likely_results(site, site.path):
        yield header, None if result is types.NONE else written_type(site.module, result, site.portable)


def _name_of(argument: nodes.Node) -> str:
    if isinstance(argument, nodes.Member | nodes.NamedArgument):
        return argument.name.text
    return argument.text if isinstance(argument, nodes.Name) and argument.text != "self" else "value"
