"""The locals that statements and patterns declare, and the conditions that bind names, like `x is some(y)`."""

from typing import assert_never

from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.walk import descendants
from xero_core.syntax import nodes


def local_declared_by(node: typed.Statement | typed.Pattern) -> Local | None:
    match node:
        case typed.BindingPattern() | typed.TypePattern() | typed.FunctionDeclaration():
            return node.local
        case typed.Declaration():
            return node.variable if isinstance(node.variable, Local) else None
        case typed.Block() | typed.ExpressionStatement() | typed.Assignment() | typed.If() | typed.While():
            return None
        case typed.Match() | typed.Break() | typed.Continue() | typed.Return() | typed.WildcardPattern():
            return None
        case typed.ValuePattern() | typed.RangePattern() | typed.AlternativesPattern() | typed.VariantPattern():
            return None
        case typed.Loop() | typed.StructPattern() | typed.For() | typed.TuplePattern() | typed.Destructuring():
            return None
        case _:
            assert_never(node)


def bindings_in(root: typed.Node) -> list[Local]:
    if isinstance(root, typed.BindingPattern):  # The commonest pattern needs no walk.
        return [root.local]
    patterns = [node for node in descendants([root]) if isinstance(node, typed.BasePattern)]
    return [local for pattern in patterns if (local := local_declared_by(pattern))]


def references_in(pattern: typed.Pattern) -> list[Local]:
    """The bindings that are written `name&`, from the left."""
    bound = bindings_in(pattern)
    return [local for local in bound if isinstance(local.syntax, nodes.BindingPattern) and local.syntax.is_reference]


def patterns_on_subject(node: typed.Node) -> list[tuple[typed.Pattern, typed.Expression]]:
    """Each whole pattern of the node that may have references, with the subject that they would lead into."""
    match node:
        case typed.Is():
            return [(node.pattern, node.subject)]
        case typed.For():
            return [(node.item, node.subject)]
        case typed.Match() | typed.MatchValue():
            return [(arm.pattern, node.subject) for arm in node.arms]
    return []


def subject_lent_by(node: typed.Node) -> typed.Expression | None:
    """The subject of an `is`, `match` or `for` that binds a reference into it."""
    return next((subject for pattern, subject in patterns_on_subject(node) if references_in(pattern)), None)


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
