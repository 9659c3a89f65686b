"""`primes: array = [2, 3];` becomes `primes: array[=i32=] = [2, 3];`."""

from collections.abc import Iterator

from xero_core.sema import typed, types
from xero_core.sema.check.module_values import constant_definition
from xero_core.sema.symbols import Constant
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.type_spelling import written_type


def write_out_type(site: Site) -> Iterator[Proposal]:
    syntax = innermost(site.syntax_path, nodes.VariableDeclaration)
    if syntax is None or site.end > syntax.type.end or not site.is_intact(syntax):
        return
    declaration = innermost(site.path, typed.Declaration)
    symbol = site.unit.symbol
    if declaration is not None:
        type = declaration.type
    elif isinstance(symbol, Constant):
        type = constant_definition(symbol).type
    else:
        return

    # Only the innermost part can be bare, and what is written around it stays as it is.
    written = syntax.type
    type = types.value_type(type)
    while written.arguments and type.parts:
        written, type = written.arguments[0], type.parts[0]
    if isinstance(type, types.ParametricType) and (element := written_type(site.module, type.element)):
        edit = site.inserting(written.path.end, f"[={element}=]")
        yield Proposal(Action(f"Write out `{type.constructor}[={element}=]`", Kind.REWRITE, [edit]))
