"""Changes to a copy that nothing reads afterwards.

A local gets one warning, and only if none of its changes is read: otherwise it is a working copy, whose last change
may well be left over.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.sema.effects import Effects, Location, Part
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.hooks import PlainHooks, WaryHooks
from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import bindings_in, references_in
from xero_core.sema.model.copies import copy_holding, lent_operands, may_change_copy
from xero_core.sema.model.modules import Module
from xero_core.sema.model.places import referent_of, root_of
from xero_core.sema.model.problem_facts import ChangedCopy
from xero_core.sema.model.symbols import Local, LocalKind, Signature
from xero_core.sema.model.walk import AnyLoop, descendants
from xero_core.sema.warnings.conduct import captured_types, conduct_of
from xero_core.syntax import nodes

_MOST_SEARCHED: Final = 50_000
"""How many nodes of one unit are searched for reads. Each copy has its own search, which would be quadratic."""


class _Change(NamedTuple):
    """A statement that is there only to change `place`."""

    statement: typed.Statement
    place: typed.Expression


def lost_changes(module: Module, roots: list[typed.Node], statements: list[typed.Statement]) -> list[Problem]:
    by_copy: defaultdict[Local | typed.Expression, list[_Change]] = defaultdict(list)
    for statement in statements:
        if (place := _changed_by(module, statement)) and (copy := copy_holding(place)):
            by_copy[copy].append(_Change(statement, place))
    found = []
    searched = count()
    for copy, changes in by_copy.items():
        if isinstance(copy, Local):
            is_lost = _meant_original(copy, changes) and not _Reader(module, changes, searched).reads_any(roots, copy)
            is_lost = is_lost and not any(_releases_early(module, roots, copy, change) for change in changes)
        else:
            is_lost = True
        if is_lost and not _is_released_visibly(module, copy, changes):
            found.append(_problem(copy, changes[0].statement))
    return found


def _is_released_visibly(module: Module, copy: Local | typed.Expression, changes: list[_Change]) -> bool:
    """A `@release` is a last reader: the copy's own, or that of what a change puts into a trait value or closure."""
    parts = list(descendants([change.statement for change in changes]))
    stored = [one.operand.resolved_type for one in parts if isinstance(one, typed.Conversion)]
    stored += [held for one in parts if isinstance(one, typed.FunctionLiteral) for held in captured_types(one.body)]
    type = copy.type if isinstance(copy, Local) else copy.resolved_type
    return any(map(PlainHooks(module).has_visible_lifetime, [type, *stored]))


def _releases_early(module: Module, roots: list[typed.Node], local: Local, change: _Change) -> bool:
    """Whether it may be there to run an unknown `@release` ahead of what follows, as in `locks.clear(); work();`."""
    type = types.value_type(change.place.resolved_type)
    if not _discards(change.statement, type) or not WaryHooks(module).has_visible_lifetime(type):
        return False
    later = descendants(list(_run_after(_path_to(roots, change.statement), local)))
    return any(
        isinstance(node, typed.ValueCall | typed.UnresolvedCall | typed.Unresolved)
        or (isinstance(node, typed.Call) and conduct_of(node, module).acts)
        for node in later
    )


def _discards(statement: typed.Statement, changed: types.Type) -> bool:
    """Whether it replaces the whole variable, or is a built-in method that stores no element, and so removes some."""
    match statement:
        case typed.Assignment(target=typed.LocalUse(), syntax=nodes.Assignment(operator="=")):
            return True
        case typed.ExpressionStatement(expression=typed.Call(signature=signature)):
            return signature.function.is_native and set(signature.parameters).isdisjoint(changed.parts[-1:])
    return False


def _changed_by(module: Module, statement: typed.Statement) -> typed.Expression | None:
    match statement:
        case typed.Assignment() if statement.store is not typed.Store.USER:
            return statement.target
        case typed.ExpressionStatement(expression=typed.Call() as call) if may_change_copy(call):
            changed = conduct_of(call, module).changed
            return lent_operands(call).get(min(changed)) if len(changed) == 1 else None
    return None


def _meant_original(local: Local, changes: list[_Change]) -> bool:
    assignments = [one.statement for one in changes if isinstance(one.statement, typed.Assignment)]
    if local.kind is LocalKind.LOOP_VARIABLE:
        # An assignment to it has been reported as `loop-variable-assigned`.
        roots = [root_of(one.target) for one in assignments]
        return not any(isinstance(root, typed.LocalUse) and root.local is local for root in roots)
    # A variable that is given a whole new value is being used again, for something else.
    is_reused = any(isinstance(one.target, typed.LocalUse) and not one.operation for one in assignments)
    return not (local.kind is LocalKind.VARIABLE and is_reused)


def _problem(copy: Local | typed.Expression, statement: typed.Statement) -> Problem:
    site = statement.expression.syntax if isinstance(statement, typed.ExpressionStatement) else statement.syntax
    label = "nothing reads it afterwards"
    if not isinstance(copy, Local):
        message = "this changes a temporary copy"
        advice = "change the original through its variable, field or index, as in `table[key]`"
        return Problem(Code.LOST_CHANGE, site.start, site.end, message, label, advice)
    name = copy.name
    if copy.kind is LocalKind.PARAMETER:
        advice = f"to change the caller's value, declare `{name}: {copy.type}&` and pass it with `&`"
    elif copy.kind is LocalKind.VARIABLE:
        advice = f"store it back, or make it a reference to the original: `{name}: {copy.type}& = ...`"
    elif copy.could_be_reference:
        advice = f"to change the original, declare it as `{name}&`"
    else:
        advice = "store it back where it came from"
    message = f"this changes `{name}`, which is only a copy"
    related = ((copy, "the copy is made here"),)
    return Problem(Code.LOST_CHANGE, site.start, site.end, message, label, advice, related, (ChangedCopy(copy),))


class _IsRead(Exception):
    """Ends the search at the first read, or where there is too much code to rule one out."""


class _Reader(EffectAnalysis):
    """Looks for a read of what some statements change. It enters no call: whatever is given to one counts as read."""

    def __init__(self, module: Module, changes: list[_Change], searched: Iterator[int]) -> None:
        super().__init__(module)
        self._searched = searched
        self._changes = changes
        self._statements: set[typed.Node] = {change.statement for change in changes}
        self._places = {change.place for change in changes}
        self._changed: set[Location] = set()

    def reads_any(self, roots: list[typed.Node], local: Local) -> bool:
        searched: defaultdict[frozenset[Location], set[typed.Node]] = defaultdict(set)
        try:
            for statement, place in self._changes:
                is_insertion = isinstance(statement, typed.Assignment) and statement.store is typed.Store.INSERT
                self._changed = self.locations(place.base if is_insertion and isinstance(place, typed.Entry) else place)
                path, seen = _path_to(roots, statement), searched[frozenset(self._changed)]
                if not path:
                    return True
                self._known.clear()
                for node in _run_after(path, local):
                    if node not in seen:
                        seen.add(node)
                        self._run(node, Effects())
        except _IsRead:
            return True
        return False

    def _run(self, node: typed.Node, found: Effects) -> None:
        if node in self._statements and _feeds_only_its_change(node):
            return
        if next(self._searched) > _MOST_SEARCHED:
            raise _IsRead
        super()._run(node, found)
        if found.reads:
            if any(
                read.overlaps(changed) for read in found.reads for changed in self._changed if read.root is changed.root
            ):
                raise _IsRead
            found.reads.clear()

    def _look_at(self, value: typed.Expression, found: Effects, *steps: Part) -> None:
        if referent_of(value) in self._places:
            self.effects_of_finding(value)
        else:
            super()._look_at(value, found, *steps)

    def _own(self, type: types.Type, found: Effects) -> None:
        pass

    def _run_hooks(self, operand: typed.Expression, found: Effects, is_printed: bool) -> None:
        pass

    def _enter(
        self,
        signature: Signature,
        receiver: typed.Expression | None,
        arguments: tuple[typed.Expression, ...],
        found: Effects,
    ) -> None:
        pass


_PLAIN: Final = (
    typed.Borrow,
    typed.Element,
    typed.Entry,
    typed.FieldAccess,
    typed.GlobalUse,
    typed.ConstantUse,
    typed.Literal,
    typed.LocalUse,
    typed.TargetValue,
)


def _feeds_only_its_change(statement: typed.Node) -> bool:
    """Whether what a change reads can go nowhere else, as in `a[i] = a[i] * 2;`."""
    whole = statement.expression if isinstance(statement, typed.ExpressionStatement) else statement
    return all(map(_is_plain, descendants(whole.children())))


def _is_plain(node: typed.Node) -> bool:
    if isinstance(node, typed.Conversion):
        return node.kind in (typed.ConversionKind.NUMERIC, typed.ConversionKind.LENGTH)
    if isinstance(node, typed.Call):
        facts = node.signature.function.native_facts
        return node.signature.function.is_native and not (facts.changes or facts.prints or facts.reaches_outside)
    return isinstance(node, _PLAIN)


def _path_to(roots: list[typed.Node], statement: typed.Statement) -> list[typed.Node]:
    """The nodes from the statement out to its root."""
    start = statement.syntax.start
    pending = [[root] for root in roots]
    while pending:
        path = pending.pop()
        node = path[0]
        if node is statement:
            return path
        if node.syntax.start <= start < node.syntax.end:
            if isinstance(node, typed.Block):
                after = _count_until(node, start)
                pending += [[child, *path] for child in node.statements[after - 1 : after]]
            else:
                pending += [[child, *path] for child in node.children()]
    return []


def _count_until(block: typed.Block, offset: int) -> int:
    """How many of its statements start at or before the offset."""
    return bisect_right(block.statements, offset, key=lambda statement: statement.syntax.start)


def _run_after(path: list[typed.Node], local: Local) -> Iterator[typed.Node]:
    """All that may run after the first node of the path while the local lives, and perhaps more."""
    is_in_loop = any(isinstance(node, AnyLoop) for node in path)
    may_have_left = False  # By a `break` or `continue`, which would pass over a `return`.
    for child, parent in pairwise(path):
        match parent:
            case typed.Block():
                for index in range(_count_until(parent, child.syntax.start), len(parent.statements)):
                    yield (statement := parent.statements[index])
                    if isinstance(statement, typed.Return) and not may_have_left:
                        return
                    may_have_left = is_in_loop
            case typed.Body():
                return
            case typed.Destructuring():
                yield from (step for step in parent.steps if step.syntax.start > child.syntax.start)
            case typed.Branch() | typed.Arm() if child is parent.body:
                pass
            case typed.If() | typed.Match() if _is_in_body(path, child):
                pass
            case typed.While() | typed.For() | typed.Loop() if child is parent.body:
                if parent.syntax.start <= local.syntax.start:
                    return
                yield from _each_round(parent)
            case _:
                yield parent
                may_have_left = is_in_loop


def _is_in_body(path: list[typed.Node], part: typed.Node) -> bool:
    """Whether the path comes to that part of an `if` or `match` from a body, and not from a condition."""
    if isinstance(part, typed.Branch | typed.Arm):
        return part.body in path
    return isinstance(part, typed.Block)


def _each_round(loop: typed.While | typed.For | typed.Loop) -> list[typed.Node]:
    if not isinstance(loop, typed.For):
        return loop.children()
    # A range is worked out once, and a reference reads nothing until it is used.
    copies = not types.is_range(loop.subject.resolved_type) and bindings_in(loop.item) != references_in(loop.item)
    return [loop.subject, loop.body] if copies else [loop.body]
