"""Replaces an unknown name, member or type with a known one that resembles it."""

from collections.abc import Iterator

from xero_core.diagnostics.record import facts_of
from xero_core.sema.model.symbols import LocalKind, TypeSymbol, Variant
from xero_core.sema.model.types import value_type
from xero_core.sema.semantics import Choices, UnknownName, corrections, member_names
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site


def correct_spelling(site: Site) -> Iterator[Fix]:
    """Proposes each similar name. Verification then drops those of the wrong kind or type."""
    name = site.syntax_path[-1] if site.syntax_path else None
    if not isinstance(name, nodes.Name):
        return
    choices = next((one.choices for one in facts_of(site.facts, UnknownName) if one.name == name.text), Choices())
    known = dict.fromkeys([*choices.nearby(), *choices.remote()])
    for spelling in dict.fromkeys([*_qualified(site, name.text), *corrections(name.text, known)]):
        yield Fix(f"Change to `{spelling}`", [site.replacing(name, spelling)])


def _qualified(site: Site, name: str) -> Iterator[str]:
    """The full spellings of `name`, if it is a member of `self` or a variant that was written bare."""
    prelude = site.module.universe.prelude
    for local in site.visible_locals:
        if local.kind is LocalKind.SELF and name in member_names(prelude, value_type(local.type)):
            yield f"self.{name}"
    for symbol in site.module.names:
        if isinstance(symbol, TypeSymbol) and any(isinstance(one, Variant) for one in symbol.members.find(name)):
            yield f"{symbol.name}::{name}"
