"""The fields of a struct literal and the payloads of a variant, which may be what tells its type arguments."""

from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import check_against, coerce
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import TypeSymbol
from xero_core.sema.model.types import ERROR, BareType, BaseNominalType, Type
from xero_core.sema.rules.inference import Inference
from xero_core.sema.rules.overloads import is_unknown
from xero_core.syntax import nodes


def check_parts(
    checker: Checker, site: nodes.Node, named: Type, parts: list[tuple[Type, nodes.Expression]], expected: Type | None
) -> tuple[Type, list[typed.Expression]]:
    """`parts` have their types as declared. What nothing tells is left undecided, as for `[]`."""
    if isinstance(named, BaseNominalType):
        bindings = named.bindings if named.parts else {}
        return named, [check_against(checker, node, types.substitute(declared, bindings)) for declared, node in parts]
    if not isinstance(named, BareType) or not isinstance(named.constructor, TypeSymbol):
        return ERROR, [checker.value(node, ERROR) for _, node in parts]

    template = named.aliased or named.constructor.type
    left_out = types.binding_types_in(template)
    parts = [(types.substitute(declared, template.bindings), node) for declared, node in parts]
    inference = Inference(left_out, template, expected)
    values = []
    for declared, node in parts:
        values.append(checker.value(node, inference.expected_for(declared)))
        inference.offer(declared, values[-1])
    unknown = [value.resolved_type for value in values if is_unknown(value)]
    bindings = dict.fromkeys(left_out, types.unknown_like(*unknown) if unknown else types.UNDECIDED)
    bindings |= inference.bindings()

    problem_count = len(checker.findings.problems)
    values = [
        coerce(checker, value, types.substitute(part[0], bindings)) for part, value in zip(parts, values, strict=True)
    ]
    type = types.substitute(template, bindings)
    if types.is_undecided(type):
        return ERROR if len(checker.findings.problems) > problem_count else type, values
    return checker.types.admit_inferred(type, site, expected), values
