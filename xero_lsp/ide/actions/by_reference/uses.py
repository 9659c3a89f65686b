"""Whether the uses of a variable allow it to be passed by reference, or to become a reference."""

from collections.abc import Sequence
from itertools import pairwise

from xero_core.sema.effects import Location
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import subject_lent_by
from xero_core.sema.model.modules import Module, Unit, can_be_imported
from xero_core.sema.model.places import Variable, is_place, root_of, variable_named_by
from xero_core.sema.model.symbols import Global, Local, LocalKind, Signature
from xero_core.sema.model.types import ReferenceType, is_reference_or_view
from xero_core.sema.model.walk import AnyLoop, descendants
from xero_core.sema.semantics import check_unit, global_type
from xero_core.workspace import Workspace
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.actions.variables import units_using, uses_of

_OWNING = (LocalKind.VARIABLE, LocalKind.PARAMETER, LocalKind.LOOP_VARIABLE, LocalKind.BINDING)


def variable_under(value: typed.Expression) -> Variable | None:
    """The variable that `value` is, or is a part of. A capture counts as a separate variable."""
    if not is_place(value):
        return None
    root = root_of(value)
    return root.local if isinstance(root, typed.LocalUse) else variable_named_by(root)


def has_alias(variable: Variable, roots: Sequence[typed.Node]) -> bool:
    """Whether a reference or view that is declared under `roots` may look at it."""
    declarations = [node for node in descendants(roots) if isinstance(node, typed.Declaration)]
    lending = [one for one in declarations if is_reference_or_view(one.type) or one.type.is_vague]
    return bool(uses_of(variable, [*lending, *filter(None, map(subject_lent_by, descendants(roots)))]))


def is_last_use(site: Site, place: typed.Expression, analysis: EffectAnalysis) -> bool:
    """Whether nothing can look at the variable under `place`, which is at `site`, once it has been read there."""
    root, variable = root_of(place), variable_under(place)
    statement = _unfinished_statement(site.path)
    if variable is None or statement is None or is_reference_or_view(root.resolved_type):
        return False
    if analysis.hooks.has_visible_lifetime(root.resolved_type):
        return False
    if isinstance(variable, Local) and (variable.kind not in _OWNING or is_reference_or_view(variable.type)):
        return False
    if isinstance(variable, Global) and isinstance(global_type(variable), ReferenceType):
        return False
    loops = [node for node in site.path if isinstance(node, AnyLoop)]
    # The subject of a `for` is read once, before the first round.
    loops = [loop for loop in loops if not (isinstance(loop, typed.For) and loop.subject is place)]
    if loops and variable.span.start < site.base + loops[-1].syntax.start:
        return False
    boundary = site.base + statement.syntax.start
    units = [variable.unit] if isinstance(variable, Local) else units_using(variable)
    return units is not None and all(_is_done_with(variable, unit, root, boundary) for unit in units)


def holders_of(place: typed.Expression, analysis: EffectAnalysis) -> set[Location]:
    """What must stay as it is while a reference to `place` lives, because the reference borrows a part of it."""
    part = place
    while isinstance(part, typed.FieldAccess):
        part = part.base
    return (
        {Location(one.root) for one in analysis.locations(place)}
        if isinstance(part, typed.Element | typed.Entry)
        else set()
    )


def can_be_reference(variable: Variable, roots: Sequence[typed.Node]) -> bool:
    """Whether it may become a reference: not if it is returned, which would copy it, or may pick another overload."""
    uses = set(uses_of(variable, roots))
    for node in descendants(roots):
        match node:
            case typed.Return() | typed.Assignment(store=typed.Store.USER) if node.value in uses:
                return False
            case typed.Call() if not uses.isdisjoint(node.arguments) and _has_choice(node.candidates):
                return False
            case typed.UnresolvedCall() if not uses.isdisjoint(node.arguments):
                if not node.candidates or _has_choice(node.candidates):
                    return False
    return True


def modules_that_may_use(workspace: Workspace, module: Module) -> list[Module]:
    return workspace.modules_with(module.source.file) if can_be_imported(module) else [module]


def _unfinished_statement(path: list[typed.Node]) -> typed.BaseStatement | None:
    """The outermost statement of the function whose expression is being evaluated at the end of `path`."""
    found = None
    for parent, child in pairwise(path):
        if isinstance(parent, typed.Body):
            found = None
        elif isinstance(child, typed.BaseExpression):
            found = found or innermost(path[: path.index(child)], typed.BaseStatement)
    return found


def _has_choice(candidates: tuple[Signature, ...]) -> bool:
    """Whether there are overloads that may differ. The library's do the same for a value and for a reference."""
    return len(candidates) > 1 and not all(one.function.module.is_library for one in candidates)


def _is_done_with(variable: Variable, unit: Unit, last: typed.Node, boundary: int) -> bool:
    """Whether all of its uses in `unit`, apart from `last`, are over by the offset `boundary`."""
    roots, base = check_unit(unit).roots, unit.start
    if has_alias(variable, roots):
        return False
    return all(use is last or base + use.syntax.start < boundary for use in uses_of(variable, roots))
