"""Says in words how the meaning of code differs after edits. Code whose meaning was undecided is passed over."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic
from xero_core.interruption import with_checkpoints
from xero_core.sema.analysis.obligations import obligation_problems
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.semantics import CheckedUnit, check_unit
from xero_core.source import Span
from xero_lsp.ide.rename.meanings import Decision, Meanings, Position
from xero_lsp.ide.shared.find.occurrences import all_occurrences, is_self
from xero_lsp.ide.shared.show.place_names import place_of


class Change(NamedTuple):
    """A change of meaning that the edits would cause."""

    span: Span
    """Where it is, in the text before the edits."""
    reason: str


class Body(NamedTuple):
    """A unit, or a specialisation of a function in it."""

    unit: Unit
    checked: CheckedUnit


class _Name(NamedTuple):
    span: Span
    meanings: dict[Hashable, Span]
    """Each symbol that it stands for, with its declaration."""


def new_errors(before: Collection[Unit], after: Collection[Unit]) -> list[Diagnostic]:
    """The errors after the edits whose code occurs more often than before. Those with a new message come first."""
    found = _errors_in(after)
    old = _errors_in(before) if found else []
    added = Counter(error.code for error in found) - Counter(error.code for error in old)
    messages = {error.message for error in old}
    return sorted((error for error in found if error.code in added), key=lambda error: error.message in messages)


def describe_error(error: Diagnostic) -> str:
    if error.code is Code.DUPLICATE_NAME:
        spans = [*(related.span for related in error.related), error.span]
        return f"`{error.span.text}` would be declared twice, at {' and '.join(map(place_of, spans))}"
    return f"this would cause an error at {place_of(error.span)}: {error.message}"


def changed_names(
    before: Meanings, old_units: list[Unit], after: Meanings, new_units: list[Unit], new_name: str | None
) -> Iterator[Change]:
    """The names that would mean something else. An unresolved name counts only if it is `new_name`."""
    old, new = _names_in(before, old_units), _names_in(after, new_units)
    for position, was in with_checkpoints(old.items()):
        would_be = new.get(position)
        if would_be is None:
            yield Change(was.span, f"{_subject(was.span)} would no longer mean {_declarations(was)}")
        elif was.meanings.keys() != would_be.meanings.keys():
            meanings = f"{_declarations(would_be)} instead of {_declarations(was)}"
            yield Change(was.span, f"{_subject(was.span)} would mean {meanings}")
    for position, name in with_checkpoints(new.items()):
        if position not in old and name.span.text == new_name:
            yield Change(
                name.span, f"{_subject(name.span)} is unresolved, and would come to mean {_declarations(name)}"
            )


def changed_decisions(before: Meanings, old: Body, after: Meanings, new: Body) -> Iterator[Change]:
    """The code that would get another type, overload or conversion, unless it had an error or depended on a `T`."""
    old_decisions = before.decisions_in(old.checked)
    is_undecided = bytearray(len(old.unit.item.value.text) + 1)
    undecided = [(one.syntax.start, one.syntax.end) for one in old_decisions if _is_undecided(one.node)]
    for start, end in undecided + [(error.start, error.end) for error in old.checked.findings.errors]:
        is_undecided[start : end + 1] = b"\1" * (end + 1 - start)
    would_be = _by_end(after, new.unit, after.decisions_in(new.checked))
    for position, decisions in _by_end(before, old.unit, old_decisions).items():
        others = would_be.get(position, [])
        if not is_undecided[decisions[0].syntax.end] and [one.key for one in decisions] != [one.key for one in others]:
            span = old.unit.span_of(decisions[-1].syntax)
            yield Change(span, f"the code at {place_of(span)} would get another type, overload or conversion")


def _errors_in(units: Collection[Unit]) -> list[Diagnostic]:
    return [
        problem.placed(unit.module.source, unit.start)
        for unit in units
        for findings in [check_unit(unit).findings]
        for problem in (*unit.item.value.problems, *findings.problems, *obligation_problems(findings))
        if problem.code.severity is Severity.ERROR
    ]


def _names_in(side: Meanings, units: list[Unit]) -> dict[Position, _Name]:
    names: dict[Position, _Name] = {}
    for unit, span, mention in all_occurrences(units):
        symbol = mention.symbol
        # Leave out `use`s and module names: edits may split or respell them, and only what they lead to matters.
        if not unit.is_use and not isinstance(symbol, Module):
            identity = side.end_position(symbol.unit.module, symbol.span.end), is_self(symbol)
            name = names.setdefault(side.end_position(unit.module, span.end), _Name(span, {}))
            name.meanings[identity] = symbol.span
    return names


def _by_end(side: Meanings, unit: Unit, decisions: list[Decision]) -> dict[Position, list[Decision]]:
    by_end = defaultdict(list)
    start = unit.start
    for decision in decisions:
        by_end[side.end_position(unit.module, start + decision.syntax.end)].append(decision)
    return by_end


def _is_undecided(node: typed.Node | None) -> bool:
    if isinstance(node, typed.BaseExpression | typed.BasePattern):
        return node.resolved_type.is_vague or isinstance(node, typed.Unresolved | typed.UnresolvedCall)
    return isinstance(node, typed.Declaration) and node.type.is_vague


def _subject(span: Span) -> str:
    return f"`{span.text}` at {place_of(span)}"


def _declarations(name: _Name) -> str:
    return f"the one declared at {' and '.join(map(place_of, name.meanings.values()))}"
