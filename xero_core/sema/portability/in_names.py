"""The built-ins and library members that upstream lacks, and the ways to name things that it does not know."""

from collections.abc import Iterator

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Alias, Declared, Field, Function, Local, TypeSymbol, Variant
from xero_core.sema.portability import upstream
from xero_core.sema.portability.refusals import Refusal
from xero_core.sema.resolve.prelude import type_named_by
from xero_core.sema.resolve.signatures import signature_of
from xero_core.syntax import nodes


def refused_names(unit: Unit, syntax: list[nodes.Node]) -> Iterator[Refusal]:
    paths = [node for node in syntax if isinstance(node, nodes.Path)]
    heads = {path.start: path.segments[0].text for path in paths}
    later_segments = {segment.start for path in paths for segment in path.segments[1:]}
    later_segments |= {alias.syntax.start for alias in unit.aliases if alias.prefix}
    members = {node.name.start for node in syntax if isinstance(node, nodes.Member)}
    bare_types = {
        nodes.segments(node.path)[-1].start
        for node in syntax
        if isinstance(node, nodes.TypeExpression) and not node.arguments
    }
    is_in_use = unit.is_use
    mentions = [
        (nodes.TextRange(one.start, one.end), one.symbol)
        for one in mentions_of(unit)
        if not isinstance(one.symbol, Local)
    ]
    lacking = {symbol: _lacking(symbol, is_in_use) for symbol in {symbol for _, symbol in mentions}}
    for site, symbol in mentions:
        if site.start in members and isinstance(symbol, Function) and symbol.owner is None:
            continue  # The call after a dot has the warning.
        if what := lacking[symbol]:
            yield Refusal(site, what)
        elif site.start in bare_types and _is_generic_type(symbol):
            yield Refusal(site, f"the bare type `{symbol.name}`")
        elif site.start in later_segments:
            continue
        elif isinstance(symbol, Module):
            if len(symbol.path) > 1 and (is_in_use or not _has_alias(unit.module, heads.get(site.start, ""))):
                yield Refusal(site, "a path that starts inside a package", f"write `{symbol.full_name}`")
        elif site.start not in heads and _needs_path(symbol, unit.module):
            yield Refusal(site, "a name from a `use` that stands alone", f"write `{symbol.full_name}`")


def overload_key(function: Function) -> tuple[str, str]:
    """The key under which `upstream.FUNCTIONS` lists the overload."""
    signature = signature_of(function)
    parameters = [*map(str, signature.parameters), *([f"{signature.variadic}..."] if signature.variadic else [])]
    return function.full_name, ", ".join(parameters)


def _lacking(symbol: Declared | Module, is_in_use: bool) -> str | None:
    if isinstance(symbol, Module):
        # Outside a `use`, its member has the warning.
        is_lacking = is_in_use and _is_bundled(symbol) and symbol.full_name not in upstream.NAMES
        return f"`{symbol.full_name}`" if is_lacking else None
    if isinstance(symbol, Function) and symbol.is_native:
        return None if symbol.native_facts.is_upstream else _named(symbol)
    if not _is_bundled(symbol.module):
        return None
    if isinstance(symbol, Field | Variant):
        name = f"{symbol.owner.full_name}::{symbol.name}"
        return f"`{name}`" if symbol.owner.full_name in upstream.NAMES and name not in upstream.NAMES else None
    if symbol.full_name not in upstream.NAMES:
        return _named(symbol)
    if isinstance(symbol, Function) and not is_in_use and (key := overload_key(symbol)) not in upstream.FUNCTIONS:
        return f"the overload `{key[0]}({key[1]})`"
    return None


def _named(symbol: Declared) -> str:
    if symbol.full_name in ("structure::@eq", "structure::@neq"):
        return "comparing structs that have no `@eq`"
    is_method = isinstance(symbol, Function) and symbol.owner
    return f"the method `{symbol.full_name}`" if is_method else f"`{symbol.full_name}`"


def _is_bundled(module: Module) -> bool:
    """Whether the module ships with this toolchain. A project's own package `xero` does not."""
    file, builtins = module.source.file, module.universe.prelude.module.source.file
    return not isinstance(file, str) and not isinstance(builtins, str) and file.is_relative_to(builtins.parent)


def _is_generic_type(symbol: Declared | Module) -> bool:
    return isinstance(symbol, TypeSymbol) and isinstance(type_named_by(symbol), types.BareType)


def _has_alias(module: Module, name: str) -> bool:
    return any(isinstance(symbol, Alias) for symbol in module.names.find(name))


def _needs_path(symbol: Declared, reader: Module) -> bool:
    """Upstream looks for a plain name only in the module, its parents and the built-ins."""
    home = symbol.module
    is_member = isinstance(symbol, Field | Variant) or (isinstance(symbol, Function) and symbol.owner is not None)
    return not (is_member or home.declares_builtins or reader.path[: len(home.path)] == home.path)
