"""Replaces a costly copy with a reference, where no run could tell the difference.

The compiler has already skipped each copy that is only read while its source stays as it is, and moves at a last use.
A variable's copy can also go if it is only read, and is not used once the source has changed.
"""

from collections.abc import Iterator
from typing import NamedTuple

from xero_core.mir.costly_copies import CostlyCopy
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module
from xero_core.sema.model.types import STRING, BaseNominalType, TupleType, Type, has_keys, is_array
from xero_core.sema.reports import module_diagnostics
from xero_core.workspace import Workspace
from xero_lsp.ide.actions.by_reference.bindings import binding_edits
from xero_lsp.ide.actions.by_reference.parameters import Parameter, changed_parameter_at, parameter_edits
from xero_lsp.ide.actions.by_reference.patterns import Binding, copies_bound_by, pattern_edits
from xero_lsp.ide.actions.by_reference.uses import modules_that_may_use, variable_under
from xero_lsp.ide.actions.comments import keeping_comments
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit, trial
from xero_lsp.ide.shared.find.written import written_nodes


class ReferenceAction(NamedTuple):
    title: str
    edits: dict[Module, list[Edit]]


def may_avoid_copy(module: Module, start: int, end: int) -> bool:
    """Whether `reference_actions` might offer anything. It is quick, since it needs no list of the copies."""
    site = Site(module, start, end)
    return any(_bindings_near(site)) or changed_parameter_at(site) is not None


def reference_actions(
    workspace: Workspace, module: Module, start: int, end: int, copies: list[CostlyCopy], portable: bool = False
) -> list[ReferenceAction]:
    """The actions for the selection's first line, and for the parameter under it, in a program without errors."""
    site = Site(module, start, end, portable)
    copied = {(copy.start, copy.end) for copy in copies}
    receivers: list[typed.Declaration | Binding | Parameter]
    receivers = [one for one, span in _bindings_near(site) if span in copied]
    receivers += filter(None, [changed_parameter_at(site)])
    # A trial replaces typed nodes, so everything is proposed before anything is tried.
    proposals = []
    for receiver in receivers:
        if isinstance(receiver, Parameter):
            title, edits = f"Pass `{receiver.name}` by reference", parameter_edits(workspace, receiver)
        elif isinstance(receiver, Binding):
            title, edits = f"Bind `{receiver.local.name}` by reference", pattern_edits(site, receiver)
        else:
            title, edits = f"Bind `{receiver.variable.name}` by reference", binding_edits(site, receiver)
        kept = {edited: safe for edited, own in edits.items() if (safe := keeping_comments(edited, own))}
        if edits and len(kept) == len(edits):
            proposals.append(ReferenceAction(title, kept))
    return [proposal for proposal in proposals if _adds_no_error(workspace, module, proposal.edits)]


def _bindings_near(site: Site) -> Iterator[tuple[typed.Declaration | Binding, tuple[int, int]]]:
    """Each variable or binding on the site's line that is given a copy of a place, with that copy's start and end."""
    line = site.source.line_of(site.base + site.start)
    for node in written_nodes(site.unit):
        if isinstance(node, typed.Declaration) and (value := node.initializer):
            start, end = site.base + value.syntax.start, site.base + value.syntax.end
            is_place = _may_be_costly(value.resolved_type) and variable_under(value) is not None
            if is_place and site.source.line_of(start) <= line <= site.source.line_of(end):
                yield node, (start, end)
        for binding in copies_bound_by(node):
            if _may_be_costly(binding.local.type) and site.source.line_of(binding.local.span.start) == line:
                # The copy into a loop's only variable is placed at the subject, and any other at its name.
                is_only = (
                    isinstance(node, typed.For) and not node.position and isinstance(node.item, typed.BindingPattern)
                )
                copied = binding.subject.syntax if is_only else binding.local.name_syntax
                yield binding, (site.base + copied.start, site.base + copied.end)


def _may_be_costly(type: Type) -> bool:
    return type is STRING or is_array(type) or has_keys(type) or isinstance(type, BaseNominalType | TupleType)


def _adds_no_error(workspace: Workspace, module: Module, edits: dict[Module, list[Edit]]) -> bool:
    """Whether the edits add no error to any module. They would if a constant came to be passed by reference."""
    modules = list(dict.fromkeys([*edits, *modules_that_may_use(workspace, module)]))
    before = _error_count(modules)
    with trial(edits):
        return _error_count(modules) <= before


def _error_count(modules: list[Module]) -> int:
    return sum(diagnostic.is_error for module in modules for diagnostic in module_diagnostics(module))
