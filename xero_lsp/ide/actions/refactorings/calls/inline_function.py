"""`fn twice(n: i32) -> i32 { return n * 2; }` and `twice(a + 1)` become `(a + 1) * 2`, at one call or at all."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.symbols import Alias, Function
from xero_core.source import Source
from xero_lsp.ide.actions.action import FileEdits, Kind, Offer
from xero_lsp.ide.actions.refactorings.calls.code import Code, Splice, Splices, latest_within
from xero_lsp.ide.actions.refactorings.calls.inline_call import STYLES, Inlining
from xero_lsp.ide.actions.refactorings.calls.programs import CallSite, Programs
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.imports import removal_of_uses
from xero_lsp.ide.shared.edit.lines import removal
from xero_lsp.ide.shared.edit.refusals import Refusal


def inline_offers(programs: Programs, call: CallSite | None) -> Iterator[Offer]:
    """`call` is the one under the cursor, unless that is on the declaration."""
    name = programs.function.name
    if programs.function.syntax.body is None:
        return
    if call is not None:
        yield Offer(f"Inline this call of `{name}`", Kind.INLINE, lambda: _inlined(programs, [call], None))
    yield Offer(f"Inline every call of `{name}`, and remove it", Kind.INLINE, lambda: _everywhere(programs))


def _everywhere(programs: Programs) -> FileEdits:
    function = programs.function
    if any(one.is_required for one in programs.functions):
        raise Refusal(f"a trait asks for `{function.name}`")
    if not programs.calls:
        raise Refusal(f"nothing calls `{function.name}`")
    declarations = [one.unit.span_of(one.syntax) for one in programs.functions]
    for call in programs.calls:
        if any(one.source is call.span.source and one.start <= call.span.start < one.end for one in declarations):
            raise Refusal(f"`{function.name}` calls itself, at {call.place}")
    return _inlined(programs, programs.calls, _removals(programs))


def _inlined(programs: Programs, calls: list[CallSite], removals: Splices | None) -> FileEdits:
    """Tries the shortest style first, and the next one for each call at which the proof finds a change."""
    _require_movable(programs.function)
    styles = dict.fromkeys(calls, 0)
    first_reason = ""
    while True:
        splices: Splices = defaultdict(list, {unit: list(own) for unit, own in (removals or {}).items()})
        for call, number in styles.items():
            done = splices[call.site.unit]
            analysis, within = programs.analysis_of(call.site.module), latest_within(done, call.syntax)
            done.append(Inlining(analysis, call, STYLES[number], within).splice())
        changes = programs.changes_by(splices, changes_function=removals is not None)
        if not changes:
            return programs.edits_of(splices)
        first_reason = first_reason or changes[0].reason
        suspects: set[CallSite] = set()
        blamed = _Blame(calls, splices)
        for (source, offset, _), reason in changes:
            open_to_change = [call for call in blamed.calls_for(source, offset) if styles[call] + 1 < len(STYLES)]
            if not open_to_change:
                raise Refusal(first_reason if len(calls) == 1 else reason)
            suspects.update(open_to_change)
        for call in suspects:
            styles[call] += 1


class _Blame:
    """Which inlined calls may have caused a change of meaning."""

    def __init__(self, calls: list[CallSite], splices: Splices) -> None:
        self._modules = {call.site.source: call.site.module for call in calls}
        self._calls: dict[Unit, list[CallSite]] = defaultdict(list)
        for call in sorted(calls, key=_start_of):
            self._calls[call.site.unit].append(call)
        self._ends: dict[tuple[Unit, int], int] = {}
        """Where the longest splice that starts at an offset of a unit ends."""
        for unit, own in splices.items():
            self._ends |= {(unit, one.start): one.end for one in sorted(own, key=lambda one: one.end)}

    def calls_for(self, source: Source, offset: int) -> list[CallSite]:
        """Those in the code that was replaced from `offset` on, or else all of its unit."""
        if source not in self._modules:
            return []
        unit = self._modules[source].unit_at(offset)
        calls, start = self._calls[unit], offset - unit.start
        first, after = (bisect_left(calls, at, key=_start_of) for at in (start, self._ends.get((unit, start), start)))
        return calls[first:after] or calls


def _start_of(call: CallSite) -> int:
    return call.syntax.start


def _require_movable(function: Function) -> None:
    syntax, unit = function.syntax, function.unit
    if not Site(function.module, function.span.start, function.span.end).is_intact(syntax):
        raise Refusal(f"`{function.name}` has an error")
    if function.closure and function.closure.copies:
        raise Refusal(f"`{function.name}` has its own copies of the variables around it")
    named = [one.symbol for one in mentions_of(unit) if syntax.start <= one.start < syntax.end]
    if any(isinstance(symbol, Function) and symbol.name == "main" for symbol in named):
        raise Refusal("it names `main`, which runs by itself only if no top-level statement does")


def _removals(programs: Programs) -> Splices:
    """The edits that remove the declaration, and each `use` that brings in nothing else."""
    edits: dict[Unit, list[Edit]] = defaultdict(list)
    for function in programs.functions:
        source, start, end = function.unit.span_of(function.syntax)
        edit = removal(source, start, end)
        first, after = source.line_of(edit.start), source.line_of(edit.end)
        is_whole_lines = edit.end == source.line_start(after) and after + 1 < source.line_count
        # One of the blank lines around it goes too. A comment above it stays, apart from what follows.
        if (
            is_whole_lines
            and not source.line_text(after).strip()
            and not (first and source.line_text(first - 1).strip())
        ):
            edit = edit._replace(end=source.line_start(after + 1))
        edits[function.unit].append(edit)
    lost: dict[Unit, list[Alias]] = defaultdict(list)
    for unit, _, mention in programs.occurrences:
        if unit.is_use and len([one for one in mentions_of(unit) if one.start == mention.start]) == 1:
            lost[unit] += [one for one in unit.aliases if one.syntax.start <= mention.start < one.syntax.end]
    for unit, aliases in lost.items():
        edits[unit] += removal_of_uses(aliases) if aliases else []
    return {
        unit: [Splice(start - unit.start, end - unit.start, Code(text)) for start, end, text in own]
        for unit, own in edits.items()
        if own
    }
