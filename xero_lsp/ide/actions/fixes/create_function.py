"""Declares the function or method that a call names, with a `panic` for its body."""

from collections.abc import Iterator

from xero_core.sema import typed, types
from xero_core.sema.places import referent_of
from xero_core.sema.symbols import TypeSymbol
from xero_core.sema.types import Type
from xero_core.sema.walk import children
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.lines import function_after, indentation_at, indentation_step, on_new_lines
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.type_spelling import written_type

_GUESSED_RESULTS = (types.I32, types.BOOL, types.array_of(types.I32), types.STRING)


def create_function(site: Site) -> Iterator[Fix]:
    match site.path[-1:]:
        case [typed.Unresolved(syntax=nodes.Call(callee=nodes.Name() as name), parts=parts)] if site.is_exactly(name):
            statement = site.syntax_path[0]
            start, end = site.base + statement.start, site.base + statement.end
            for header in _headers(site, name.text, parts):
                edit = function_after(site.source, start, end, header, [_panic(name.text)])
                yield Fix(f"Create function `{name.text}`", [edit])
        case [typed.Unresolved(syntax=nodes.Call(callee=nodes.Member(name=name)), parts=(receiver, *arguments))]:
            owner = receiver.resolved_type
            if isinstance(owner, types.NominalType) and owner.symbol.module is site.module:
                for header in _headers(site, name.text, tuple(arguments)):
                    yield Fix(f"Create method `{name.text}`", [_last_member(owner.symbol, header, _panic(name.text))])


def _panic(name: str) -> str:
    return f'panic("{name} is not written yet");'


def _headers(site: Site, name: str, arguments: tuple[typed.Expression, ...]) -> Iterator[str]:
    """One for each result that it might have, the likeliest first."""
    parameters: dict[str, str] = {}
    for position, argument in enumerate(arguments, 1):
        is_literal = isinstance(argument.syntax, nodes.ArrayLiteral)
        written = "array" if is_literal else written_type(site.module, argument.resolved_type)
        if written is None:
            return
        wanted = _name_of(referent_of(argument).syntax)
        parameters[f"{wanted}{position}" if wanted in parameters else wanted] = written
    header = f"fn {name}({', '.join([f'{parameter}: {written}' for parameter, written in parameters.items()])})"
    if len(site.path) > 1 and isinstance(site.path[-2], typed.ExpressionStatement):
        yield header
        return
    for result in dict.fromkeys([*_results_suggested(site), *_GUESSED_RESULTS]):
        if not result.is_vague:
            yield f"{header} -> {written_type(site.module, types.owning_type(result))}"


def _name_of(argument: nodes.Node) -> str:
    if isinstance(argument, nodes.Member):
        return argument.name.text
    return argument.text if isinstance(argument, nodes.Name) and argument.text != "self" else "value"


def _results_suggested(site: Site) -> list[Type]:
    """The type that is expected of the call, or else that of the other operand."""
    if expected := site.checked.findings.expected_types.get(site.path[-1].syntax):
        return [expected]
    operations = [node for node in site.path[-2:-1] if isinstance(node.syntax, nodes.Binary | nodes.Assignment)]
    return [one.resolved_type for node in operations for one in children(node) if isinstance(one, typed.Expression)]


def _last_member(owner: TypeSymbol, header: str, body: str) -> Edit:
    source, start, end = owner.unit.span_of(owner.syntax)
    step, outer = indentation_step(source), indentation_at(source, start)
    method = on_new_lines(source, ["", f"{header} {{", step + body, "}"], outer + step)
    end_of_content = start + len(source.text[start : end - 1].rstrip())
    return Edit(end_of_content, end, method + on_new_lines(source, ["}"], outer))
