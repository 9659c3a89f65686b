"""The node that each of the grammar's rules for patterns stands for."""

from collections.abc import Callable
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.syntax import nodes
from xero_core.syntax.nodes import Expression, Name, Node, Pattern, WrittenType
from xero_core.syntax.reference.parts import Parts, RefusedError
from xero_core.syntax.walk import first_binding


def _alternatives(parts: Parts) -> Node:
    found = parts.all(Pattern)
    if len(found) == 1:
        return found[0]
    _refuse_bindings(found)
    return nodes.AlternativesPattern(parts.start, parts.end, found)


def _refuse_bindings(alternatives: tuple[Pattern, ...]) -> None:
    if name := first_binding(alternatives):
        raise RefusedError(Problem(Code.SYNTAX, name.start, name.end, "a pattern under `|` cannot bind a name"))


def _as_inner(pattern: Pattern) -> Pattern:
    """The pattern as it reads inside a payload, a tuple or a field, where a bare name is a binding."""
    if isinstance(pattern, nodes.AlternativesPattern):
        _refuse_bindings(tuple([_as_inner(each) for each in pattern.alternatives]))
    if isinstance(pattern, nodes.ValuePattern) and isinstance(pattern.value, Name):
        return nodes.BindingPattern(pattern.start, pattern.end, pattern.value)
    return pattern


def _value(parts: Parts) -> Node:
    value = parts.first(Expression)
    if isinstance(value, Name) and value.text == "_":
        return nodes.WildcardPattern(parts.start, parts.end)
    return nodes.ValuePattern(parts.start, parts.end, value)


def _type(parts: Parts) -> Node:
    name = parts.first(Name)
    return nodes.TypePattern(parts.start, parts.end, None if name.text == "_" else name, parts.first(WrittenType))


def _names(parts: Parts) -> Node:
    found = [nodes.pattern_of_name(one) if isinstance(one, Name) else one for one in parts.all(Name | Pattern)]
    return nodes.TuplePattern(parts.start, parts.end, tuple(found), True)


def _payloads(parts: Parts) -> Node:
    payloads = parts.all(Pattern)
    return nodes.PayloadPattern(
        parts.start, parts.end, parts.optional(nodes.Specialised) or parts.path(), payloads, True
    )


RULES: Final[dict[str, Callable[[Parts], Node]]] = {
    "pattern": _alternatives,
    "type_pattern": _type,
    "range_pattern": lambda p: nodes.RangePattern(p.start, p.end, *p.all(Expression)),
    "payload_pattern": _payloads,
    "struct_pattern": lambda p: nodes.StructPattern(
        p.start, p.end, p.path(), p.all(WrittenType), p.all(nodes.FieldPattern)
    ),
    "field_pattern": lambda p: nodes.FieldPattern(p.start, p.end, p.first(Name), p.first(Pattern)),
    "inner_pattern": lambda p: _as_inner(p.first(Pattern)),
    "reference_binding": lambda p: nodes.BindingPattern(p.start, p.end, p.first(Name), True),
    "tuple_pattern": lambda p: nodes.TuplePattern(p.start, p.end, p.all(Pattern), True),
    **dict.fromkeys(("names", "loop_names"), _names),
    "value_pattern": _value,
}
