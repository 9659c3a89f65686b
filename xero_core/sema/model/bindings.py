"""The names that patterns bind, and the conditions that hand theirs on to what they guard."""

from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.walk import descendants


def bindings_in(root: typed.Node) -> list[Local]:
    patterns = (node for node in descendants([root]) if isinstance(node, typed.BindingPattern | typed.TypePattern))
    return [pattern.local for pattern in patterns if pattern.local is not None]


def binds_as_condition(value: typed.Expression) -> bool:
    """Whether, as a condition or a part of one, it binds names for what follows it."""
    return any(isinstance(operand, typed.Is) and bindings_in(operand.pattern) for operand in conjuncts(value))


def conjuncts(condition: typed.Expression) -> list[typed.Expression]:
    """The operands of a chain of `&&`, from the left."""
    operands, pending = [], [condition]
    while pending:
        operand = pending.pop()
        if isinstance(operand, typed.Logical) and operand.is_and:
            pending += [operand.right, operand.left]
        else:
            operands.append(operand)
    return operands
