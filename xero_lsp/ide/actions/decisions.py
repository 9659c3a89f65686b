"""What Sema decided about some code, wherever it stands: overloads, conversions, and the types of literals.

Moving an expression can change these without any error: `0.1` is an `f32` only where one is expected, and `a[0]`
prefers another overload than a variable does. So a refactoring must leave them as they were.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import assert_never

from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import BOOL, BaseNominalType, FunctionType, Type, contains
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import check_specialisation, check_unit


def decisions_in(roots: Iterable[typed.Node]) -> Counter[Hashable]:
    return Counter(filter(None, map(_decision, descendants(roots))))


def unit_decisions(unit: Unit, new_functions: Iterable[Function] = ()) -> Counter[Hashable]:
    """Those of a unit, and of `new_functions` that it calls, as if their bodies stood in place of the calls."""
    added = set(new_functions)
    checked = check_unit(unit)
    roots = [root for root in checked.roots if not (isinstance(root, typed.Body) and root.signature.function in added)]
    found = decisions_in(roots)
    for node in descendants(roots) if added else ():
        if isinstance(node, typed.Call) and node.signature.function in added:
            found[_decision(node)] -= 1
            found += decisions_in(_body_called_by(node.signature))
    return found


def plumbing(assignments: int = 0, trues: int = 0, falses: int = 0) -> Counter[Hashable]:
    """Those of the plain assignments and `bool` literals that a refactoring writes itself."""
    return Counter({(typed.Store.REPLACE, None): assignments, (True, _name(BOOL)): trues, (False, _name(BOOL)): falses})


def _body_called_by(signature: Signature) -> list[typed.Node]:
    is_specialised = signature.template is not None and not signature.is_generic
    checked = check_specialisation(signature) if is_specialised else check_unit(signature.function.unit)
    bodies = [root for root in checked.roots if isinstance(root, typed.Body)]
    return [body for body in bodies if body.signature.function is signature.function]


def _decision(node: typed.Node) -> Hashable:
    match node:
        case typed.Call() | typed.FunctionUse():
            return _overload(node.signature)
        case typed.Conversion():
            return node.kind, _name(node.operand.resolved_type), _name(node.resolved_type)
        case typed.Literal():
            return node.value, _name(node.resolved_type)
        case typed.ArrayLiteral() | typed.RangeLiteral() | typed.StructLiteral() | typed.ValueCall():
            return type(node).__name__, _name(node.resolved_type)
        case typed.MapLiteral() | typed.VariantUse() | typed.Conditional() | typed.TupleLiteral():
            return type(node).__name__, _name(node.resolved_type)
        case typed.BlockValue() | typed.MatchValue() | typed.LoopValue():
            return type(node).__name__, _name(node.resolved_type)
        case typed.Assignment():
            return node.store, node.signature and _overload(node.signature)
        case typed.Try():
            return type(node).__name__, _name(node.resolved_type), node.returned and _name(node.returned)
        case typed.ConstantUse():
            return node.constant.full_name
        case typed.Body(signature=Signature(function=Function(closure=typed.Closure() as closure))):
            # Captures are copied and released in order of first use.
            order = tuple(local.name for local in closure.captures if contains(local.type, _may_have_hooks))
            return order if order[1:] else None
        case typed.LocalUse() | typed.Borrow() | typed.FieldAccess() | typed.Element() | typed.GlobalUse():
            return None
        case typed.FunctionLiteral() | typed.Entry() | typed.Pointee() | typed.Slice() | typed.Logical() | typed.Is():
            return None
        case typed.FormatString() | typed.TargetValue() | typed.StandIn() | typed.Unresolved() | typed.UnresolvedCall():
            return None
        case typed.Block() | typed.ExpressionStatement() | typed.Declaration() | typed.If() | typed.While():
            return None
        case typed.Loop() | typed.ValueArm():
            return None
        case typed.For() | typed.Match() | typed.Break() | typed.Continue() | typed.Return():
            return None
        case typed.FunctionDeclaration() | typed.WildcardPattern() | typed.ValuePattern() | typed.BindingPattern():
            return None
        case typed.RangePattern() | typed.AlternativesPattern() | typed.VariantPattern() | typed.TypePattern():
            return None
        case typed.StructPattern() | typed.Branch() | typed.Arm() | typed.ValueBranch() | typed.FormatText():
            return None
        case typed.TuplePattern() | typed.Destructuring() | typed.TakenPart():
            return None
        case typed.FormatHole() | typed.FieldValue() | typed.MapPair() | typed.FieldPattern() | typed.Body():
            return None
        case _:
            assert_never(node)


def _may_have_hooks(type: Type) -> bool:
    return isinstance(type, BaseNominalType | FunctionType)


def _overload(signature: Signature) -> Hashable:
    """By name, since an edit makes new symbols."""
    template = signature.template or signature
    types = (signature.receiver or signature.result, *signature.parameters, *template.parameters)
    types += signature.type_arguments
    return signature.function.full_name, *map(_name, types)


def _name(type: Type) -> str:
    return "" if type.is_vague else type.full_name
