"""`n: i32 = total / 2.0;` becomes `n: i32 = i32(total / 2.0);`."""

from collections.abc import Iterator

from xero_core.diagnostics.record import facts_of
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed, types
from xero_core.sema.model.problem_facts import Mismatch
from xero_core.sema.model.types import IntegerType, Type
from xero_core.sema.semantics import as_written, explicit_rule, shifted_literals
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.comments import without_comments
from xero_lsp.ide.actions.site import Site

_KEEP_LOW_BITS = ("+=", "-=", "*=")
"""With these, narrowing an integer operand gives the same as narrowing the result."""
_NO_INDICES = (types.F32, types.F64, types.U64)


def add_cast(site: Site) -> Iterator[Fix]:
    for parent, node in zip(site.path, site.path[1:], strict=False):
        if not isinstance(node, typed.Unresolved) or not site.is_exactly(node.syntax) or len(node.parts) != 1:
            continue
        if isinstance(parent, typed.Assignment) and parent.operation:
            yield from _cast_of_operation(site, parent)
        else:
            for mismatch in facts_of(site.facts, Mismatch):
                yield from cast_of(site, node.parts[0], mismatch.expected)


def cast_index(site: Site) -> Iterator[Fix]:
    match site.path[-1:]:
        case [typed.Unresolved(syntax=nodes.Index(), parts=(_, typed.RangeLiteral(left=left, right=right)))]:
            misfits = [one for one in map(as_written, (left, right)) if one.resolved_type in _NO_INDICES]
            fixes = [fix for bound in misfits for fix in cast_of(site, bound, types.I64)]
            yield from (first._replace(edits=[edit for fix in fixes for edit in fix.edits]) for first in fixes[:1])
        case [typed.Unresolved(syntax=nodes.Index(), parts=(typed.BaseExpression(resolved_type=base), index))]:
            yield from cast_of(site, index, base.parts[0] if types.is_map(base) else types.I64)
    for parent, node in zip(site.path, site.path[1:], strict=False):
        if isinstance(parent.syntax, nodes.OpenRange) and isinstance(node, typed.Unresolved):
            for bound in node.parts if site.is_exactly(node.syntax) else ():
                yield from cast_of(site, bound, types.I64)


def cast_operand(site: Site) -> Iterator[Fix]:
    """A `u64` and a signed value have no common type, so either is converted; in `a += b`, only `b` can be."""
    for node in site.path[-2:]:
        operation = node.operation if isinstance(node, typed.Assignment) else node
        if not isinstance(operation, typed.Unresolved) or len(operation.parts) != 2:
            continue
        left, right = operation.parts
        given = (left.resolved_type, right.resolved_type)
        is_operator = isinstance(operation.syntax, nodes.Binary | nodes.Assignment)
        if is_operator and types.U64 in given and all(isinstance(type, IntegerType) for type in given):
            if isinstance(left, typed.TargetValue):
                yield from cast_of(site, right, left.resolved_type)
            else:
                unsigned, signed = (left, right) if left.resolved_type is types.U64 else (right, left)
                yield from cast_of(site, signed, types.U64)
                yield from () if shifted_literals(signed) else cast_of(site, unsigned, types.I64)
            return


def cast_of(site: Site, value: typed.Expression, wanted: Type) -> list[Fix]:
    """One fix, or none if there is no such cast."""
    if not isinstance(wanted, types.SimpleType) or explicit_rule(value, wanted) is None:
        return []
    if types.is_fallible(value.resolved_type) or value.resolved_type is types.array_of(types.U8):
        return []  # `string(...)` would give what it prints as, and not the text in it.
    # `u64(1 << n)` would shift in 32 bits.
    literals = shifted_literals(value) if wanted is types.U64 else []
    places = [literal.syntax for literal in literals] or [value.syntax]
    edits = [edit for at in places for edit in (site.inserting(at.start, f"{wanted}("), site.inserting(at.end, ")"))]
    return [Fix(f"Convert with `{wanted}(...)`", edits)]


def _cast_of_operation(site: Site, assignment: typed.Assignment) -> Iterator[Fix]:
    """`n *= 1.5` has to become `n = i32(n * 1.5)`, since `n *= i32(1.5)` would multiply by 1."""
    syntax, wanted, operation = assignment.syntax, assignment.target.resolved_type, assignment.operation
    if not isinstance(syntax, nodes.Assignment) or not isinstance(operation, typed.Call):
        return
    is_integral = isinstance(operation.resolved_type, IntegerType) and syntax.operator in _KEEP_LOW_BITS
    if is_integral or wanted is types.F32:
        yield from cast_of(site, operation.arguments[0], wanted)
    elif explicit_rule(operation, wanted) and _can_be_read_first(site, assignment.target, operation.arguments[0]):
        operand = site.text_of(syntax.value)
        operand = f"({operand})" if isinstance(syntax.value, nodes.Binary) else operand
        value = f"= {wanted}({without_comments(site.text_of(syntax.target))} {syntax.operator[:-1]} {operand})"
        edit = site.replacing(nodes.TextRange(syntax.operator_start, syntax.value.end), value)
        yield Fix(f"Convert with `{wanted}(...)`", [edit])


def _can_be_read_first(site: Site, target: typed.Expression, operand: typed.Expression) -> bool:
    """Whether `a op= b` may become `a = a op b`, which evaluates `a` twice, and the first time before `b`."""
    analysis = EffectAnalysis(site.module)
    effects = analysis.effects(target)
    return not effects.calls and not effects.conflicts_with(analysis.effects(operand))
