"""The type arguments that a use leaves to be inferred: `largest‹[=f64=]›(&sizes)`, `option‹[=i32=]›::some(1)`."""

from xero_core.sema import typed
from xero_core.sema.check import check_unit
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_core.sema.symbols import Signature, TypeAlias
from xero_core.sema.types import ERROR, Type
from xero_core.syntax import nodes
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind, is_known
from xero_lsp.ide.syntax_walk import last_name
from xero_lsp.ide.type_spelling import type_list
from xero_lsp.ide.written import written_nodes


@query
def type_argument_hints(unit: Unit) -> list[Hint]:
    inferred = [found for node in written_nodes(unit) for found in _inferred_in(node)]
    named = dict(check_unit(unit).findings.named_symbols)
    return [
        Hint(name.end, type_list(arguments), HintKind.TYPE)
        for name, arguments in inferred
        if arguments and all(map(is_known, arguments)) and not isinstance(named.get(name), TypeAlias)
    ]


def _inferred_in(node: typed.Node) -> list[tuple[nodes.Name, tuple[Type, ...]]]:
    """Each with the name that they would follow."""
    written = node.syntax.callee if isinstance(node.syntax, nodes.Call) else node.syntax
    match node, written:
        case typed.StructLiteral(resolved_type=type), nodes.StructLiteral(type_arguments=()):
            return [(nodes.segments(written.path)[-1], type.parts)]
        case typed.VariantUse(resolved_type=type), nodes.Path(segments=(*_, owner, _)):
            return [(owner, type.parts)]
        case typed.Call(signature=signature) | typed.FunctionUse(signature=signature), _:
            return (
                _inferred_for(signature, written)
                if isinstance(node, typed.FunctionUse) or written is not node.syntax
                else []
            )
    return []


def _inferred_for(signature: Signature, callee: nodes.Node) -> list[tuple[nodes.Name, tuple[Type, ...]]]:
    found = []
    owner = signature.function.owner
    if owner is not None and isinstance(callee, nodes.Path):
        bindings = dict(signature.bindings)
        found.append((callee.segments[-2], tuple([bindings.get(part, ERROR) for part in owner.type.parts])))
    match callee:
        case (
            nodes.Name()
            | nodes.Path()
            | nodes.Member(type_arguments=())
            | nodes.Specialised(member=nodes.Name(), member_arguments=())
        ):
            name = last_name(callee)
            found += [(name, signature.type_arguments)] if name and not signature.type_parameters else []
    return found
