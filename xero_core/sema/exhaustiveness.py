"""Which values the arms of a `match` leave out, and which arms no value reaches.

An arm is a set of tests, each on one part of the subject. The arms are split on the first test of the first arm, again
and again, until the first arm has none left (it is reached) or no arm is left (those values are missing).
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from xero_core.sema import typed, types
from xero_core.sema.members import field_type, fields_of, variants_of
from xero_core.sema.symbols import Field
from xero_core.sema.types import StructType, Type
from xero_core.sema.value_spelling import spell_value
from xero_core.sema.values import Value

_MOST_STEPS = 1_000_000

_Part = tuple[Field, ...]
_Row = tuple[int, dict[_Part, Value]]


class Coverage(NamedTuple):
    missing: list[str]
    """Patterns, as they would be written, that together cover what the arms do not."""
    unreachable: list[int]


class TooComplexError(Exception):
    """The arms split the values into more cases than can be examined."""


def coverage_of(subject: Type, patterns: Sequence[typed.Pattern]) -> Coverage:
    rows: list[_Row] = [(index, _tests(pattern, ())) for index, pattern in enumerate(patterns)]
    missing: list[str] = []
    reached: set[int] = set()
    steps = 0
    pending: list[tuple[list[_Row], dict[_Part, str]]] = [(rows, {})]
    while pending:
        rows, chosen = pending.pop()
        if rows and not rows[0][1]:
            reached.add(rows[0][0])
        elif not rows and (chosen or _all_values(subject) is None):
            missing.append(_spell_pattern(subject, list(chosen.items())))
        else:
            part = next(iter(rows[0][1])) if rows else ()
            cases = _split(rows, part, field_type(part[-1]) if part else subject)
            steps += len(rows) + sum(len(left) + 1 for _, left in cases)
            if steps > _MOST_STEPS:
                raise TooComplexError
            pending += [(left, {**chosen, part: spelling}) for spelling, left in reversed(cases)]
    return Coverage(missing, [index for index in range(len(patterns)) if index not in reached])


def _tests(pattern: typed.Pattern, part: _Part) -> dict[_Part, Value]:
    tests: dict[_Part, Value] = {}
    if isinstance(pattern, typed.StructPattern):
        for field in pattern.fields:
            tests |= _tests(field.pattern, (*part, field.field))
    elif isinstance(pattern, typed.ValuePattern) and pattern.value is not None:
        tests = _value_tests(pattern.value, pattern.resolved_type, part)
    return tests


def _value_tests(value: Value, type: Type, part: _Part) -> dict[_Part, Value]:
    if not isinstance(type, StructType) or not isinstance(value, tuple):
        return {part: value}
    tests: dict[_Part, Value] = {}
    for field, field_value in zip(fields_of(type), value, strict=True):
        tests |= _value_tests(field_value, field_type(field), (*part, field))
    return tests


def _split(rows: list[_Row], part: _Part, type: Type) -> list[tuple[str, list[_Row]]]:
    """For each value of `part` that matters, its spelling and the rows that could still fit."""
    by_value: dict[Value, list[_Row]] = {}
    indifferent: list[_Row] = []
    for index, tests in rows:
        if part in tests:
            rest = {other: value for other, value in tests.items() if other != part}
            by_value.setdefault(tests[part], list(indifferent)).append((index, rest))
            continue
        for group in (indifferent, *by_value.values()):
            group.append((index, tests))
        if not tests:
            break
    values = _all_values(type)
    if values is None:
        return [*((spell_value(value, type), group) for value, group in by_value.items()), ("_", indifferent)]
    return [(spelling, by_value.get(value, indifferent)) for value, spelling in values.items()]


def _all_values(type: Type) -> dict[Value, str] | None:
    if type is types.BOOL:
        return {True: "true", False: "false"}
    if isinstance(type, types.EnumType):
        return {number: f"{type}::{variant.name}" for number, variant in enumerate(variants_of(type))}
    return None


def _spell_pattern(type: Type, chosen: list[tuple[_Part, str]]) -> str:
    chosen = [(part, spelling) for part, spelling in chosen if spelling != "_"]
    if not chosen or not isinstance(type, StructType):
        return chosen[0][1] if chosen else "_"
    order = fields_of(type)
    chosen.sort(key=lambda choice: order.index(choice[0][0]))
    fields = [
        f"{field.name} = {_spell_pattern(field_type(field), [(part[1:], spelling) for part, spelling in group])}"
        for field, group in groupby(chosen, key=lambda choice: choice[0][0])
    ]
    return f"{type} {{ {', '.join(fields)} }}"
