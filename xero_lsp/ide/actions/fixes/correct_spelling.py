"""Replaces an unknown name, member or type with a known one that resembles it."""

from collections.abc import Iterator

from xero_core.sema import typed
from xero_core.sema.lookup import declaration_behind
from xero_core.sema.members import member_names
from xero_core.sema.modules import Module
from xero_core.sema.spelling import FROM_OTHER_LANGUAGES, corrections
from xero_core.sema.symbols import Declared, LocalKind, TypeAlias, TypeSymbol, Variant
from xero_core.sema.types import Type, value_type
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.syntax_walk import last_name

_GENERIC = (nodes.TypeDeclaration, nodes.AliasDeclaration)


def correct_spelling(site: Site) -> Iterator[Fix]:
    """The trial weeds out a name of the wrong kind or type."""
    name = site.syntax_path[-1] if site.syntax_path else None
    if not isinstance(name, nodes.Name):
        return
    known = dict.fromkeys(_names_for(site, name))
    meant = [FROM_OTHER_LANGUAGES[name.text]] if FROM_OTHER_LANGUAGES.get(name.text) in known else []
    for spelling in [*meant, *_qualified(site, name.text), *corrections(name.text, known)]:
        yield Fix(f"Change to `{spelling}`", [site.replacing(name, spelling)])


def _names_for(site: Site, name: nodes.Name) -> list[str]:
    parent, prelude = site.syntax_path[-2], site.module.universe.prelude
    if qualifier := _qualifier_of(parent, name):
        named = site.checked.findings.named_symbols
        return [member for written, symbol in named if written is qualifier for member in _names_in(symbol)]
    if isinstance(parent, nodes.NamedArgument) and name is parent.name:
        call = innermost(site.path, typed.UnresolvedCall)
        return [parameter for one in (call.candidates if call else ()) for parameter in one.parameter_names]
    if isinstance(parent, nodes.Member | nodes.FieldValue | nodes.FieldPattern) and name is parent.name:
        return [member for owner in _owner_types(site, parent) for member in member_names(prelude, owner)]

    module, universe = site.module, site.module.universe
    outward = [module.path[:length] for length in range(len(module.path), -1, -1)]
    homes = [module, *filter(None, map(universe.find_module, outward[1:]))]
    names = [symbol.name for home in homes for symbol in home.names]
    if isinstance(parent, nodes.Path | nodes.Use):
        return names + [child for path in outward for child in universe.child_names(path)]
    declared = [node.type_parameters for node in site.syntax_path if isinstance(node, _GENERIC)]
    declared += [
        node.header.type_parameters for node in site.syntax_path if isinstance(node, nodes.FunctionDeclaration)
    ]
    names += [parameter.text for parameters in declared for parameter in parameters]
    return [*(local.name for local in site.visible_locals), *names, *prelude.names, "true", "false"]


def _qualifier_of(parent: nodes.Node, name: nodes.Name) -> nodes.Name | None:
    if isinstance(parent, nodes.Path) and name is not parent.segments[0]:
        return parent.segments[parent.segments.index(name) - 1]
    return last_name(parent.path) if isinstance(parent, nodes.Specialised) and name is parent.member else None


def _names_in(container: Declared | Module) -> list[str]:
    if isinstance(container, Module):
        return [*(symbol.name for symbol in container.names), *container.universe.child_names(container.path)]
    owner = declaration_behind(container) if isinstance(container, TypeSymbol | TypeAlias) else None
    return [member.name for member in owner.member_list.value] if owner else []


def _owner_types(site: Site, member: nodes.Member | nodes.FieldValue | nodes.FieldPattern) -> list[Type]:
    if isinstance(member, nodes.Member):
        failed = site.path[-1] if site.path else None
        return [base.resolved_type for base in failed.parts[:1]] if isinstance(failed, typed.Unresolved) else []
    literal = site.syntax_path[-3]
    assert isinstance(literal, nodes.StructLiteral | nodes.StructPattern)
    last = nodes.segments(literal.path)[-1]
    named = site.checked.findings.named_symbols
    return [symbol.type for written, symbol in named if written is last and isinstance(symbol, TypeSymbol)]


def _qualified(site: Site, name: str) -> Iterator[str]:
    """A member of `self` or a variant, written bare."""
    prelude = site.module.universe.prelude
    for local in site.visible_locals:
        if local.kind is LocalKind.SELF and name in member_names(prelude, value_type(local.type)):
            yield f"self.{name}"
    for symbol in site.module.names:
        if isinstance(symbol, TypeSymbol) and any(isinstance(one, Variant) for one in symbol.members.find(name)):
            yield f"{symbol.name}::{name}"
