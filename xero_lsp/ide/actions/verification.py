"""Tries each proposal on the module, and keeps those that do what they promise."""

import sys
from collections import Counter
from collections.abc import Hashable
from enum import Enum, auto

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic, MissingSemicolon, Replacement, facts_of
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Function
from xero_core.sema.reports import module_diagnostics
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Action, Proposal
from xero_lsp.ide.actions.comments import keeping_comments
from xero_lsp.ide.actions.decisions import unit_decisions
from xero_lsp.ide.shared.edit.edits import Edit, Movement, trial
from xero_lsp.ide.shared.find.occurrences import functions_of

EVERYWHERE = range(sys.maxsize)
"""Asks for advice on every error. Were it only on the first ones, each fix would seem to change one further down."""

_ADVICE_MARGIN = 2_000
"""How many characters around the proposals get advice in a trial. Other errors are compared as the checker has them."""


class Hidden(Enum):
    """Which errors a mistake may have hidden. A trial does not blame its fix for bringing them up."""

    NOTHING = auto()
    MISSING_SEMICOLONS = auto()
    """Hidden by an invalid character."""
    ADVISED = auto()
    """Those with a replacement, hidden by a statement that has no end."""
    ALL_BUT_SYNTAX = auto()
    """If the statement surely ends here, only how it parses can speak against the fix."""
    ALL = auto()
    """The advice is sure, and needs no trial."""


def hidden_by(action: Action) -> Hidden:
    if action.diagnostic is None:
        return Hidden.NOTHING
    facts = action.diagnostic.facts
    if any(one.uncovers and one.title == action.title for one in facts_of(facts, Replacement)):
        return Hidden.ALL
    if facts_of(facts, MissingSemicolon):
        return Hidden.ALL_BUT_SYNTAX if action.keeps_meaning else Hidden.ADVISED
    return Hidden.MISSING_SEMICOLONS if action.diagnostic.code is Code.INVALID_CHARACTER else Hidden.NOTHING


def verified(module: Module, proposals: list[Proposal]) -> list[Action]:
    if not proposals:
        return []
    places = [one.diagnostic.span.start if one.diagnostic else one.edits[0].start for one, _ in proposals]
    near = range(min(places) - _ADVICE_MARGIN, max(places) + _ADVICE_MARGIN)
    before = module_diagnostics(module, advise=near)
    offered: dict[Hashable, Action] = {}
    for proposal in proposals:
        action = proposal.action
        key = action.title, action.diagnostic and action.diagnostic.span
        edits = None if key in offered else keeping_comments(action.module or module, action.edits)
        if edits is None or any(other.edits == edits for other in offered.values()):
            continue
        action = action._replace(edits=edits)
        if hidden_by(action) is Hidden.ALL or _holds(module, proposal._replace(action=action), before, near):
            offered[key] = action
    return list(offered.values())


def mends(
    module: Module,
    edits: list[Edit],
    before: list[Diagnostic],
    fixed: list[Diagnostic],
    hidden: Hidden = Hidden.NOTHING,
) -> bool:
    """Whether the edits remove each of `fixed`, and add no error. `before` has been advised `EVERYWHERE`."""
    if hidden is Hidden.ALL:
        return True
    with trial({module: edits}):
        return _is_mended(before, edits, module_diagnostics(module, advise=EVERYWHERE), fixed, hidden)


def _holds(module: Module, proposal: Proposal, before: list[Diagnostic], near: range) -> bool:
    action, old_items = proposal.action, module.tree.items
    target = action.module or module
    before_in_target = [] if target is module else module_diagnostics(target)
    own_edits = action.edits if target is module else []
    movement = Movement(own_edits)
    with trial({target: action.edits}):
        fixed = [action.diagnostic] if action.diagnostic else []
        after = module_diagnostics(module, advise=range(movement.of(near.start), movement.of(near.stop)))
        if not _is_mended(before, own_edits, after, fixed, hidden_by(action)):
            return False
        if target is not module and not _is_mended(before_in_target, action.edits, module_diagnostics(target), []):
            return False
        if action.diagnostic is not None:
            return True
        new_items = module.tree.items
        edited = _units_without(module, old_items)
        old_names = {node.name.text for item in set(old_items).difference(new_items) for node in _functions_in(item)}
        added = [function for unit in edited for function in functions_of(unit) if function.name not in old_names]
        decided = _decisions(edited, added)
    return decided == _decisions(_units_without(module, new_items), []) + (proposal.added_decisions or Counter())


def _is_mended(
    before: list[Diagnostic],
    edits: list[Edit],
    after: list[Diagnostic],
    fixed: list[Diagnostic],
    hidden: Hidden = Hidden.NOTHING,
) -> bool:
    """Whether the edits of one module bring no new error, and remove each of `fixed`.

    A diagnostic is known by its code and its place. One that the edits touch may have moved anywhere with its code,
    so it is known by its code alone.
    """
    if hidden in (Hidden.ADVISED, Hidden.ALL_BUT_SYNTAX):
        after = [one for one in after if not facts_of(one.facts, Replacement)]
    if hidden is Hidden.ALL_BUT_SYNTAX:
        after = [one for one in after if one.code is Code.SYNTAX]
    if hidden is Hidden.MISSING_SEMICOLONS:
        after = [one for one in after if not facts_of(one.facts, MissingSemicolon)]
        before = [one for one in before if not facts_of(one.facts, MissingSemicolon)]
    movement = Movement(edits)
    untouched: Counter[tuple[Code, int, int]] = Counter()
    touched: Counter[Code] = Counter()
    gone = {(one.code, one.span.start, one.span.end, one.message) for one in fixed}
    for old in before:
        _, start, end = old.span
        if (old.code, start, end, old.message) in gone:
            continue
        if movement.touches(start, end):
            touched[old.code] += 1
        else:
            untouched[old.code, movement.of(start), movement.of(end)] += 1
    places = [(one.code, movement.around(one.span.start), movement.around(one.span.end)) for one in fixed]
    for code, start, end in (Counter((new.code, new.span.start, new.span.end) for new in after) - untouched).elements():
        if any(code is old and start in starts and end in ends for old, starts, ends in places):
            return False
        touched[code] -= 1
        if touched[code] < 0 and code.severity is Severity.ERROR:
            return False
    return True


def _units_without(module: Module, items: list[nodes.Item]) -> list[Unit]:
    others = set(items)
    return [unit for unit, item in zip(module.units, module.tree.items, strict=True) if item not in others]


def _decisions(units: list[Unit], new_functions: list[Function]) -> Counter[Hashable]:
    total: Counter[Hashable] = Counter()
    for unit in units:
        total.update(unit_decisions(unit, new_functions))
    return total


def _functions_in(item: nodes.Item) -> list[nodes.FunctionDeclaration]:
    declared = item.node.members if isinstance(item.node, nodes.TypeDeclaration) else [item.node]
    return [node for node in declared if isinstance(node, nodes.FunctionDeclaration)]
