"""Which parts of a node run, in what order, and where control goes. A test holds the order to lowering's."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import takewhile
from typing import Final, assert_never

from xero_core.sema.model import typed
from xero_core.sema.model.walk import AnyLoop
from xero_core.sema.rules.conversions import as_written

# Kinds of node that this package treats alike. A new kind joins one of them, or gets its own case in each dispatch.
_Name = typed.LocalUse | typed.GlobalUse | typed.ConstantUse | typed.FunctionUse | typed.TargetValue | typed.StandIn
_Aggregate = typed.VariantUse | typed.ArrayLiteral | typed.RangeLiteral | typed.StructLiteral | typed.FieldValue
_MapPart = typed.MapLiteral | typed.MapPair
_Scope = typed.Block | typed.BlockValue
_Wrapper = typed.Borrow | _Scope | typed.Declaration | typed.ExpressionStatement | typed.FieldPattern
_Tuple = typed.TupleLiteral | typed.TuplePattern | typed.Destructuring | typed.TakenPart
_Leaf = _Name | typed.Literal | typed.FormatText
_NestingPattern = typed.AlternativesPattern | typed.VariantPattern | typed.StructPattern
_Pattern = _NestingPattern | typed.WildcardPattern | typed.BindingPattern | typed.TypePattern
_Access = typed.FieldAccess | typed.Pointee
Plain = _Leaf | _Aggregate | _MapPart | _Tuple | _Wrapper | typed.FormatString | _Access | _Pattern
"""Each runs all its children, in the order of its fields, and cannot fault by itself."""
ConstantPattern = typed.ValuePattern | typed.RangePattern
_Checked = typed.Element | typed.Entry | typed.Slice | typed.Conversion | typed.FormatHole | typed.Is
_UnknownCall = typed.ValueCall | typed.UnresolvedCall | typed.Unresolved
_Creation = typed.FunctionLiteral | typed.FunctionDeclaration
Choice = typed.If | typed.Match | typed.MatchValue | typed.Logical | typed.Conditional
Alternative = typed.Branch | typed.ValueBranch | typed.Arm | typed.ValueArm
Jump = typed.Break | typed.Continue | typed.Return
# Large unions have names because making one takes far longer than testing a node against it.
_InFieldOrder = Plain | _Checked | _UnknownCall | Choice | Alternative | AnyLoop | Jump
_Straight = Plain | _Checked | _UnknownCall | typed.Call | typed.Assignment | typed.Body

_METHODS_ON_PLACES: Final = ("@copy", "@release")
"""The other built-in special methods are operators, which take their receiver's value."""


class Flow(Enum):
    STRAIGHT = auto()
    """Runs each operand once."""
    CHOICE = auto()
    """Is sure to run only its first operand."""
    ALTERNATIVE = auto()
    """A branch or arm of a choice. Its last operand runs only if it is the one chosen."""
    LOOP = auto()
    """Is sure to run only its first operand. The last is its body."""
    LOOP_JUMP = auto()
    """Leaves the body of the innermost loop."""
    FUNCTION_JUMP = auto()
    """Leaves the innermost function."""
    POSSIBLE_RETURN = auto()
    """Runs its operand, and then may leave the innermost function."""


def operands_in_order(node: typed.Node) -> list[typed.Node]:
    """The children that may run when the node does, in order. For `a[i] = f();` that is `f()`, then `a[i]`."""
    if isinstance(node, ConstantPattern | _Creation):
        return []  # Sema has worked out a pattern's constants, and a function's body runs when it is called.
    if isinstance(node, _InFieldOrder):
        return node.children()
    match node:
        case typed.Call(receiver=receiver):
            arguments: list[typed.Node] = [node.arguments[index] for index in node.evaluation_order]
            if receiver is None:
                return arguments
            is_compound = isinstance(as_written(receiver), typed.TargetValue)
            return [*arguments, receiver] if is_compound else [receiver, *arguments]
        case typed.Assignment():
            return [node.value, node.target]
        case typed.Try():
            return [node.operand]
        case typed.Body():
            return [node.block]
        case _:
            assert_never(node)


def flow_of(node: typed.Node) -> Flow:
    if isinstance(node, _Straight):
        return Flow.STRAIGHT
    if isinstance(node, ConstantPattern | _Creation):
        return Flow.STRAIGHT
    if isinstance(node, Choice):
        return Flow.CHOICE
    if isinstance(node, Alternative):
        return Flow.ALTERNATIVE
    if isinstance(node, AnyLoop):
        return Flow.LOOP
    if isinstance(node, typed.Break | typed.Continue):
        return Flow.LOOP_JUMP
    if isinstance(node, typed.Return):
        return Flow.FUNCTION_JUMP
    if isinstance(node, typed.Try):
        return Flow.STRAIGHT if node.returned is None else Flow.POSSIBLE_RETURN
    assert_never(node)


def jumps_out_of(roots: Iterable[typed.Node]) -> Iterator[tuple[typed.Node, typed.Node | None]]:
    """Each jump in the roots whose destination is outside them, with its parent. Inner functions keep their own."""
    pending: list[tuple[typed.Node, typed.Node | None, bool]] = [(root, None, False) for root in roots]
    for node, parent, is_in_loop in pending:
        flow, operands = flow_of(node), operands_in_order(node)
        if flow in (Flow.FUNCTION_JUMP, Flow.POSSIBLE_RETURN) or (flow is Flow.LOOP_JUMP and not is_in_loop):
            yield node, parent
        pending += [(one, node, is_in_loop or (flow is Flow.LOOP and one is operands[-1])) for one in operands]


def evaluated_before(parent: typed.Node, child: typed.Node) -> list[typed.Node]:
    """What `parent` may have run when it comes to `child`. Of a branch that was not chosen, that is its condition."""
    found: list[typed.Node] = []
    for sibling in takewhile(lambda one: one is not child, operands_in_order(parent)):
        if flow_of(sibling) is Flow.ALTERNATIVE:
            found += [one for one in operands_in_order(sibling)[:-1] if isinstance(one, typed.BaseExpression)]
        else:
            found.append(sibling)
    return found


def is_used_as_place(parent: typed.Node, child: typed.Node) -> bool:
    """Whether `parent` works on `child` where it is, and looks it up after its other operands, rather than copy it."""
    match parent:
        case typed.Borrow() | typed.Conversion(kind=typed.ConversionKind.USER):
            return True
        case typed.FieldAccess() | typed.Element() | typed.Entry() | typed.Slice():
            return child is parent.base
        case typed.Assignment():
            return child is parent.target
        case typed.Call(signature=signature):
            is_operator = signature.name.startswith("@") and signature.name not in _METHODS_ON_PLACES
            return child is parent.receiver and not (signature.function.is_native and is_operator)
    return False
