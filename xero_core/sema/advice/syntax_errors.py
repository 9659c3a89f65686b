"""Puts one diagnostic for each form of another language in the place of all the errors that it causes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic, Replacement, changed_text
from xero_core.sema.advice.habit_search import habits_around
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module
from xero_core.sema.probes.expressions import check_text
from xero_core.sema.probes.positions import position_at
from xero_core.source import Source, Span
from xero_core.syntax.habits.draft import BLANK, Blank, Habit
from xero_core.syntax.habits.types import TYPE_NAMES
from xero_core.syntax.habits.variables import VARIABLE_WORDS

_UNREADABLE = (Code.SYNTAX, Code.INVALID_CHAR_LITERAL, Code.INVALID_CHARACTER, Code.UNCLOSED_STRING)
_FOREIGN_WORDS = frozenset({*VARIABLE_WORDS, *TYPE_NAMES, "std", "import", "array", "map", "set"})
"""`let (a, b) = pair;` and `vector<int> v;` happen to parse, and show only as such an unknown name."""
_UNDEFINED = (Code.UNDEFINED_NAME, Code.UNDEFINED_TYPE, Code.UNDEFINED_MEMBER)
_PLAIN_TYPES = ("i32", "i64", "f64", "string", "char", "bool")
_MOST_LINES = 300
"""How many lines with errors are searched unasked. A `//` comment in Chinese has an error at each punctuation mark."""
_MOST_TYPES = 16


def with_habits(module: Module, diagnostics: list[Diagnostic], only: range | None) -> list[Diagnostic]:
    errors = [one.span.start for one in diagnostics if _is_suspect(one)]
    errors = _on_first_lines(module.source, errors) if only is None else [start for start in errors if start in only]
    habits = habits_around(module, errors, are_selected=only is not None)
    if not habits:
        return diagnostics
    starts, names = [one.span.start for one in diagnostics], {name for habit in habits for name in habit.names}
    caused = {
        index
        for one in habits
        for index in range(bisect_left(starts, one.reach[0]), bisect_right(starts, one.reach[1]))
    }
    codes = {one.span[1:]: one.code for one in diagnostics if one.code in _UNREADABLE}
    kept = [
        one
        for index, one in enumerate(diagnostics)
        if index not in caused and not (one.code in _UNDEFINED and one.span.text in names)
    ]
    return sorted(
        [*kept, *[_diagnostic(module, habit, codes.get(habit.mark, Code.SYNTAX)) for habit in habits]],
        key=lambda one: one.span.start,
    )


def _on_first_lines(source: Source, errors: list[int]) -> list[int]:
    if len(errors) <= _MOST_LINES:
        return errors
    count = 0
    for _ in range(_MOST_LINES):
        if count == len(errors) or (next_line := source.line_of(errors[count]) + 1) == source.line_count:
            return errors
        count = bisect_left(errors, source.line_start(next_line), count)
    return errors[:count]


def _is_suspect(error: Diagnostic) -> bool:
    return error.code in _UNREADABLE or (error.code is Code.UNDEFINED_NAME and error.span.text in _FOREIGN_WORDS)


def _diagnostic(module: Module, habit: Habit, code: Code) -> Diagnostic:
    if habit.blank:
        habit = _filled(module, habit, habit.blank)
    title = habit.advice[:1].upper() + habit.advice[1:]
    keeps_meaning = habit.keeps_meaning and not habit.blank
    facts = (Replacement(title, habit.changes, uncovers=True, keeps_meaning=keeps_meaning),) if habit.changes else ()
    span = Span(module.source, *habit.mark)
    return Diagnostic(code, code.severity, span, habit.message, help=habit.advice, facts=facts)


def _filled(module: Module, habit: Habit, blank: Blank) -> Habit:
    """If no word fits, the first serves as an example, and there is no fix."""
    position = position_at(module, blank.start)
    for word in blank.words or list(dict.fromkeys(_likely_types(module, blank)))[:_MOST_TYPES]:
        changes = tuple(one._replace(text=one.text.replace(BLANK, word)) for one in habit.changes)
        text = changed_text(module.source.text, changes, blank.start, blank.end)
        if not any(one.is_error for one in check_text(position, text).diagnostics):
            return habit._replace(advice=habit.advice.replace(BLANK, word), changes=changes)
    example = habit.advice.replace(BLANK, (blank.words or _PLAIN_TYPES)[0])
    return habit._replace(advice=example.replace("write ", "write it as in ", 1), changes=())


def _likely_types(module: Module, blank: Blank) -> Iterator[str]:
    """The types of the elements of what stands before a dot come first."""
    receiver = module.source.text[blank.start : blank.end].partition("(")[0].rpartition(".")[0]
    if receiver:
        type = check_text(position_at(module, blank.start), receiver).expression.resolved_type
        yield from map(str, types.value_type(type).parts)
    yield from _PLAIN_TYPES
    yield from (symbol.name for symbol in module.type_symbols.value)
