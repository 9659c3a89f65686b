"""The types of top-level variables, and the types and values of module-level constants.

Where that takes a look at the initializer, it is a check of its own whose problems are dropped: the unit's check finds
them again. So a body that uses the name depends on the answer alone, not on the initializer's text.
"""

from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.destructuring import check_global_destructuring
from xero_core.sema.check.initializers import check_initializer
from xero_core.sema.constants.constant_folding import LARGEST_CONSTANT, first_non_constant, fold, is_scalar, zeros_in
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.queries import CycleError, query
from xero_core.sema.model.symbols import Constant, Function, Global, Local
from xero_core.sema.model.types import ERROR, Type
from xero_core.sema.model.values import Value
from xero_core.sema.model.walk import descendants
from xero_core.sema.resolve.cycles import cycle_led_by
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.members import held_types
from xero_core.sema.resolve.signatures import read_signature
from xero_core.sema.resolve.written_types import TypeReader
from xero_core.syntax import nodes

_ANY_FUNCTION: Final = types.bare_type(types.Constructor.FUNCTION)


class ConstantDefinition(NamedTuple):
    type: Type
    value: "Value | None" = None
    needs: tuple[Constant, ...] = ()
    reaches_cycle: bool = False
    size: int = 0
    """An upper bound on its elements and characters."""
    spelling: str = ""
    """Tells apart the values that Python finds equal, such as the two zeros."""


def is_being_inferred(checker: Checker, variable: Global) -> bool:
    """Whether the checker is inside the `=>` literal from which the variable takes its type."""
    if variable.unit is not checker.unit:
        return False
    written, initializer = variable.written_type, variable.function_literal
    if initializer is None or isinstance(initializer.body, nodes.Block):
        return False
    return written is None or types.has_bare_part(TypeReader(variable.module, Findings()).variable(written))


@query
def global_type(variable: Global) -> Type:
    if isinstance(variable.syntax, nodes.BindingPattern):
        return _destructured_types(variable.unit)[variable]
    node = variable.syntax.type
    written = TypeReader(variable.module, Findings()).variable(node) if node else _ANY_FUNCTION
    if not types.has_bare_part(written):
        return written
    checker = Checker(variable.unit, wants_only_type=True)
    initializer = variable.function_literal
    if initializer is None or not isinstance(initializer.body, nodes.Block):
        return check_initializer(checker, variable.syntax)[0]
    # The literal's body may name the variable, so only its header is read.
    signature = read_signature(Function(variable.unit, initializer), checker.findings)
    is_valid = initializer.header.complete and not signature.type_parameters
    return signature.type if is_valid and written is _ANY_FUNCTION else ERROR


@query
def _destructured_types(unit: Unit) -> dict[Local | Global, Type]:
    checker = Checker(unit, wants_only_type=True)
    assert isinstance(checker.item.node, nodes.Destructuring)
    steps = check_global_destructuring(checker, checker.item.node).steps
    return {step.variable: step.type for step in steps if isinstance(step, typed.Declaration)}


def constant_definition(constant: Constant) -> ConstantDefinition:
    try:
        return _define(constant)
    except CycleError:
        return ConstantDefinition(ERROR, reaches_cycle=True)


def integer_value_of(constant: Constant) -> int | None:
    type, value, *_ = constant_definition(constant)
    return value if isinstance(type, types.IntegerType) and isinstance(value, int) else None


def check_constant(checker: Checker, constant: Constant) -> list[typed.Node]:
    definition = constant_definition(constant)
    type, initializer = check_initializer(checker, constant.syntax)
    if initializer is None:
        return []
    if definition.reaches_cycle:
        _report_cycle(checker, constant)
    elif definition.value is None and not checker.findings.errors:
        _report_not_constant(checker, definition, type, initializer)
    return [initializer]


@query
def _define(constant: Constant) -> ConstantDefinition:
    checker = Checker(constant.unit, computes_constant=True)
    type, initializer = check_initializer(checker, constant.syntax)
    needs = tuple(use.constant for use in checker.constant_uses)
    used = [constant_definition(needed) for needed in needs]
    if any(definition.reaches_cycle for definition in used):
        return ConstantDefinition(ERROR, None, needs, reaches_cycle=True)

    size = 0 if is_scalar(type) else len(checker.item.text) + sum(definition.size for definition in used)
    literals = [
        node for node in descendants([initializer] if initializer else []) if isinstance(node, typed.StructLiteral)
    ]
    size += sum(
        [zeros_in(one.resolved_type) for one in literals if len(one.fields) < len(held_types(one.resolved_type))]
    )
    can_be_held = not types.is_reference_or_view(type) and not type.is_vague
    if initializer is None or not can_be_held or size > LARGEST_CONSTANT or first_non_constant(initializer):
        return ConstantDefinition(types.value_type(type), None, needs, size=size)
    value = fold(initializer)
    return ConstantDefinition(type, value, needs, size=size, spelling=repr(value))


def _report_cycle(checker: Checker, constant: Constant) -> None:
    if cycle := cycle_led_by(constant, _cyclic_needs):
        related = tuple((member, f"`{member.name}` is part of the cycle") for member in cycle[1:])
        message = f"the value of `{constant.name}` depends on itself"
        checker.report(Code.RECURSIVE_CONSTANT, constant.name_syntax, message, related=related)


def _cyclic_needs(constant: Constant) -> list[Constant]:
    return [needed for needed in constant_definition(constant).needs if constant_definition(needed).reaches_cycle]


def _report_not_constant(
    checker: Checker, definition: ConstantDefinition, type: Type, initializer: typed.Expression
) -> None:
    site = initializer.syntax
    culprit = first_non_constant(initializer)
    if types.is_reference_or_view(type):
        checker.report(Code.NOT_CONSTANT, site, "a module-level constant cannot be a view or a reference")
    elif isinstance(culprit, (typed.Unresolved, typed.UnresolvedCall)):
        return
    elif culprit is not None:
        checker.report(
            Code.NOT_CONSTANT,
            culprit.syntax,
            "this is not known at compile time",
            help="a module-level constant is made of literals, other constants, built-in operators and conversions",
        )
    elif definition.size > LARGEST_CONSTANT:
        if all(use.value is not None for use in checker.constant_uses):
            message = f"this constant could hold more than {LARGEST_CONSTANT} elements"
            checker.report(Code.LIMIT_EXCEEDED, site, message)
    elif pick := next(filter(_would_fault, descendants([initializer])), None):
        reason = "the map has no such key" if isinstance(pick, typed.Entry) else "this is out of range"
        checker.report(Code.NOT_CONSTANT, pick.syntax, f"{reason}, so computing the constant would fault")


def _would_fault(node: typed.Node) -> bool:
    if isinstance(node, typed.Conversion):
        return fold(node) is None and fold(node.operand) is not None
    if not isinstance(node, (typed.Element, typed.Entry, typed.Slice)):
        return False
    index = node.range if isinstance(node, typed.Slice) else node.index
    return fold(node) is None and fold(node.base) is not None and fold(index) is not None
