"""What kind of place an expression is, and whose."""

from typing import Final, assert_never

from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Constant, Global, Local, LocalKind
from xero_core.sema.model.typed import ConversionKind

Variable = Local | Global

_Named = typed.LocalUse | typed.GlobalUse | typed.ConstantUse
PlaceKind = _Named | typed.FieldAccess | typed.Element | typed.Entry | typed.Pointee
"""The expressions that are places, except for the use of an inner function's name."""
PARTS: Final = (typed.FieldAccess, typed.Element, typed.Entry, typed.Slice)
"""The expressions that are a part of their `base`."""
_READ_ONLY: Final = (LocalKind.CONSTANT, LocalKind.CAPTURE, LocalKind.FUNCTION)


def is_place(value: typed.Expression) -> bool:
    """Whether it is a variable, constant, field or element."""
    if isinstance(value, typed.LocalUse):
        return value.local.function is None
    if isinstance(value, PlaceKind):
        return True
    match value:
        case typed.Literal() | typed.Call() | typed.Conversion() | typed.Borrow():
            return False
        case typed.VariantUse() | typed.FunctionUse() | typed.FunctionLiteral() | typed.Slice() | typed.ValueCall():
            return False
        case typed.BlockValue() | typed.MatchValue() | typed.LoopValue():
            return False
        case typed.Logical() | typed.Conditional() | typed.Is() | typed.FormatString() | typed.ArrayLiteral():
            return False
        case typed.RangeLiteral() | typed.StructLiteral() | typed.TargetValue() | typed.StandIn() | typed.Unresolved():
            return False
        case typed.MapLiteral() | typed.UnresolvedCall() | typed.Try() | typed.TupleLiteral() | typed.TakenPart():
            return False
        case _:
            assert_never(value)


def could_be_place(value: typed.Expression) -> bool:
    """Whether it may yet turn out to be a place, as a macro's parameter or an unresolved expression may."""
    if isinstance(value, typed.LocalUse):
        return value.local.kind is LocalKind.MACRO_PARAMETER
    return isinstance(value, typed.Unresolved) or (
        isinstance(value, typed.UnresolvedCall) and value.resolved_type.is_vague
    )


def can_lend(subject: typed.Expression) -> bool:
    """Whether it is a place or a view, so that a reference may name a part of it."""
    return is_place(subject) or could_be_place(subject) or types.is_view(subject.resolved_type)


def is_assignable(target: typed.Expression) -> bool:
    """Whether it is a variable or a part of one, perhaps seen through a view that a call returns."""
    if not isinstance(target, PARTS):
        return is_place(target)
    pending = [target.base]
    while pending:
        root = root_of(pending.pop())
        if not is_place(root):
            if not types.is_view(root.resolved_type):
                return False
            pending += lenders_of(root)
    return True


def is_reference(value: typed.Expression) -> bool:
    """Whether a reference parameter takes it as it is written."""
    if isinstance(value, typed.LocalUse):
        return isinstance(value.local.type, types.ReferenceType)
    if isinstance(value, typed.GlobalUse):
        written = value.variable.written_type
        return written is not None and written.is_reference
    return isinstance(value, (typed.Borrow, typed.FieldAccess, typed.Element, typed.Entry, typed.Pointee))


def variable_named_by(node: typed.Node) -> Variable | None:
    """The variable that the node is a use of. For a capture, that is the local that was declared."""
    if isinstance(node, typed.LocalUse):
        return node.local.original
    return node.variable if isinstance(node, typed.GlobalUse) else None


def referent_of(value: typed.Expression) -> typed.Expression:
    return value.place if type(value) is typed.Borrow else value


def root_of(value: typed.Expression) -> typed.Expression:
    """The variable or temporary that it is a part or a view of."""
    while type(value) is not typed.LocalUse:
        if isinstance(value, PARTS):
            value = value.base
        elif _is_copy_of_view(value):
            value = lenders_of(value)[0]
        else:
            break
    return value


def read_only_root(value: typed.Expression) -> Constant | Local | None:
    """The constant or capture that it is a part of."""
    root = root_of(value)
    if isinstance(root, typed.ConstantUse):
        return root.constant
    return root.local if isinstance(root, typed.LocalUse) and root.local.kind in _READ_ONLY else None


def lenders_of(view: typed.Expression) -> list[typed.Expression]:
    """The places and views that a view is made from. A call's is made from all that the call borrows."""
    match view:
        case typed.Slice():
            return [view.base]
        case typed.Conversion():
            return [view.operand]
        case typed.Conditional():
            return view.values
        case typed.BlockValue() | typed.MatchValue() | typed.LoopValue():
            return []
        case typed.Call() | typed.ValueCall():
            borrowed = [
                referent_of(argument)
                for argument in view.arguments
                if isinstance(argument, typed.Borrow) or types.is_view(argument.resolved_type)
            ]
            if isinstance(view, typed.Call) and view.receiver and view.signature.receiver:
                return [view.receiver, *borrowed]
            return borrowed
        case typed.Literal() | typed.LocalUse() | typed.Borrow() | typed.FieldAccess() | typed.Element():
            return []
        case typed.GlobalUse() | typed.ConstantUse() | typed.VariantUse() | typed.FunctionUse() | typed.Try():
            return []
        case typed.FunctionLiteral() | typed.Entry() | typed.Pointee() | typed.Logical() | typed.Is():
            return []
        case typed.FormatString() | typed.ArrayLiteral() | typed.RangeLiteral() | typed.StructLiteral():
            return []
        case typed.MapLiteral() | typed.TupleLiteral() | typed.TakenPart():
            return []
        case typed.TargetValue() | typed.StandIn() | typed.Unresolved() | typed.UnresolvedCall():
            return []
        case _:
            assert_never(view)


def belongs_to_caller(value: typed.Expression) -> bool:
    """Whether a view, or a place that is to be sliced, is sure to outlive the running function."""
    pending = [value]
    while pending:
        current = pending.pop()
        if isinstance(current, typed.FieldAccess):
            pending.append(current.base)
        elif isinstance(current, typed.LocalUse):
            if not current.local.is_returnable:
                return False
        elif isinstance(current, (typed.Unresolved, typed.UnresolvedCall)):
            continue
        elif isinstance(current, typed.Call) and current.signature.function.is_required:
            return False  # A trait value's content is borrowed as an element is.
        elif types.is_view(current.resolved_type) and not isinstance(current, typed.GlobalUse):
            pending += lenders_of(current)
        else:
            return False
    return True


def _is_copy_of_view(value: typed.Expression) -> bool:
    """`stringview(view)` or `view.@copy()`, which look at the same owner."""
    if isinstance(value, typed.Conversion):
        return value.kind is ConversionKind.IDENTITY and types.is_view(value.resolved_type)
    return isinstance(value, typed.Call) and value.signature.function.is_native and types.is_view(value.resolved_type)
