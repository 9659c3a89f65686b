"""`for (b in a)` becomes `for (b& in a)`, and `a is some(b)` becomes `a is some(b&)`."""

from typing import NamedTuple

from xero_core.sema.effects import Location
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.order import Flow, flow_of
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import patterns_on_subject
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.walk import descendants
from xero_lsp.ide.actions.by_reference.uses import can_be_reference, is_last_use
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit


class Binding(NamedTuple):
    """A loop's variable or a pattern's binding that holds a copy of a part of `subject`."""

    local: Local
    subject: typed.Expression


def copies_bound_by(node: typed.Node) -> list[Binding]:
    return [
        Binding(inner.local, subject)
        for pattern, subject in patterns_on_subject(node)
        for inner in descendants([pattern])
        if isinstance(inner, typed.BindingPattern) and inner.local.subject is None
    ]


def pattern_edits(near: Site, binding: Binding) -> dict[Module, list[Edit]]:
    """The edit that makes the binding a reference, or none if the meaning might change."""
    local, subject = binding
    site, analysis = near.at(local.name_syntax), EffectAnalysis(near.module)
    # A binding is visible only in the innermost loop, branch or arm around it.
    scope = [node for node in site.path if flow_of(node) in (Flow.LOOP, Flow.ALTERNATIVE)][-1:]
    if not scope or site.is_in_macro or analysis.hooks.has_visible_lifetime(local.type):
        return {}
    if not can_be_reference(local, scope):
        return {}
    seen = {Location(local), *[Location(one.root) for one in analysis.locations(subject)]}
    if analysis.effects(*scope).changes(seen) and not is_last_use(near.at(subject.syntax), subject, analysis):
        return {}
    return {site.module: [site.inserting(local.name_syntax.end, "&")]}
