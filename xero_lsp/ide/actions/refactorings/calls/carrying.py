"""Spells the names in a function's text so that they mean the same at a call, which may be in another module."""

from collections.abc import Iterator

from xero_core.sema.analysis.mentions import Symbol, mentions_of
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Constant, Signature, TypeParameter
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import containers_at_path, meanings_of_name
from xero_core.syntax import nodes
from xero_core.syntax.walk import nodes_under
from xero_lsp.ide.actions.refactorings.calls.code import Code, Splice, respelt
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.imports import Nameable
from xero_lsp.ide.shared.edit.refusals import Refusal
from xero_lsp.ide.shared.find.occurrences import home_of
from xero_lsp.ide.shared.show.type_text import is_writable, written_type


def carried_names(unit: Unit, code: nodes.Node, target: Site, specialisation: Signature | None) -> Iterator[Splice]:
    """A path for each name in `code` that `target` does not see, and the argument for each type parameter."""
    paths = [node for node in nodes_under(code) if isinstance(node, nodes.Path)]
    qualified = {segment.start for path in paths for segment in path.segments[1:]}
    qualified |= {node.name.start for node in nodes_under(code) if isinstance(node, nodes.Member)}
    bindings = dict(specialisation.bindings) if specialisation else {}
    for start, end, symbol, *_ in mentions_of(unit):
        if not code.start <= start < code.end or start in qualified:
            continue
        name = nodes.Name(start, end, unit.item.value.text[start:end])
        if isinstance(symbol, TypeParameter) and symbol.type in bindings:
            yield Splice(start, end, Code(type_at(target.module, bindings[symbol.type], target.portable)))
        elif not _is_module_level(symbol):
            continue
        elif not _sees(target.module, name.text, symbol) or (
            isinstance(symbol, Constant) and target.has_local(name.text)
        ):
            yield Splice(start, end, respelt(_path_to(target.module, symbol), unit, name, specialisation))


def type_at(module: Module, type: Type, portable: bool) -> str:
    written = written_type(module, type, portable) if is_writable(type) else None
    if written is None:
        raise Refusal(f"the type `{type}` cannot be written out")
    return written


def _is_module_level(symbol: Symbol) -> bool:
    if isinstance(symbol, Module):
        return True
    return isinstance(symbol, Nameable) and symbol in symbol.unit.symbols and not symbol.module.declares_builtins


def _sees(module: Module, name: str, symbol: Symbol) -> bool:
    if isinstance(symbol, Module):
        return any(one.module is symbol for one in containers_at_path(module, (nodes.Name(0, 0, name),)))
    alike = [one.symbols for one in meanings_of_name(module, name) if type(symbol) in map(type, one.symbols)]
    return bool(alike) and symbol in alike[0]


def _path_to(module: Module, symbol: Symbol) -> str:
    home = home_of(symbol)
    start = home.name if _sees(module, home.name, home) else "::".join(home.path)
    return start if symbol is home else f"{start}::{symbol.name}"
