"""The `not-portable` warnings: what this toolchain accepts and upstream Xero 2026.2 refuses."""

from collections.abc import Iterator

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.sema import typed, types
from xero_core.sema.check import CheckedUnit, check_unit
from xero_core.sema.check.module_values import constant_definition
from xero_core.sema.conversions import Rank, implicit_rule
from xero_core.sema.extension_uses import extension_uses
from xero_core.sema.folding import is_scalar
from xero_core.sema.members import special_methods
from xero_core.sema.modules import Unit
from xero_core.sema.native_effects import is_printing_native
from xero_core.sema.prelude import type_named_by
from xero_core.sema.queries import query
from xero_core.sema.symbols import Constant, Global, TypeSymbol
from xero_core.sema.walk import descendants
from xero_core.syntax import nodes
from xero_core.syntax.walk import children

_Refusal = tuple[nodes.Node, str]

_REFUSED_CALLS = {
    "type": "`type()`",
    "stringview.to_string": "`to_string()`",
    "arrayview.to_array": "`to_array()`",
    "array.@eq": "`==` on arrays",
    "array.@neq": "`!=` on arrays",
}


@query
def portability_problems(unit: Unit) -> tuple[Problem, ...]:
    checked = check_unit(unit)
    refusals = [*_in_declaration(unit), *_bare_types(unit, checked)]
    written = [node for node in descendants(checked.roots) if node.syntax not in checked.findings.origins]
    refusals += [refusal for node in written for refusal in _in_node(node)]
    refusals += extension_uses(unit, written)
    # A macro's argument is checked once for each place that it is put in.
    distinct = dict.fromkeys((site.start, site.end, what) for site, what in refusals)
    return tuple(
        Problem(Code.NOT_PORTABLE, start, end, f"upstream Xero 2026.2 refuses {what}") for start, end, what in distinct
    )


def _in_declaration(unit: Unit) -> Iterator[_Refusal]:
    node, symbol = unit.item.get().node, unit.symbol
    if isinstance(symbol, Global):
        yield symbol.name_syntax, "a top-level variable"
    elif node is not None and unit in unit.module.statement_units:
        yield node, "a top-level statement"
    elif isinstance(symbol, Constant):
        type = constant_definition(symbol).type
        if not is_scalar(type) and not type.is_vague:
            yield symbol.name_syntax, f"a module-level constant of type `{type}`"


def _bare_types(unit: Unit, checked: CheckedUnit) -> Iterator[_Refusal]:
    symbols = dict(checked.findings.named_symbols)
    pending: list[nodes.Node] = [node] if (node := unit.item.get().node) else []
    while pending:
        current = pending.pop()
        pending += children(current)
        if isinstance(current, nodes.TypeExpression) and not current.arguments:
            symbol = symbols.get(nodes.segments(current.path)[-1])
            if isinstance(symbol, TypeSymbol) and isinstance(type_named_by(symbol), types.BareType):
                yield current.path, f"the bare type `{symbol.name}`"


def _in_node(node: typed.Node) -> Iterator[_Refusal]:
    match node:
        case typed.FunctionLiteral():
            yield node.body.signature.function.name_syntax, "a function value"
        case typed.FunctionUse():
            yield node.syntax, "a function value"
        case typed.FunctionDeclaration():
            yield node.local.name_syntax, "an inner function"
        case typed.Conversion(is_explicit=False):
            rule = implicit_rule(node.operand, node.resolved_type)
            if rule is not None and rule.rank >= Rank.LENIENT_TO_I32:
                yield (
                    node.syntax,
                    f"an implicit conversion from `{node.operand.resolved_type}` to `{node.resolved_type}`",
                )
        case typed.Literal(resolved_type=types.F32):
            yield node.syntax, "a float literal as an `f32`"
        case typed.Match() if node.subject.resolved_type is types.STRING:
            yield node.subject.syntax, "`match` on a string"
        case typed.RangeLiteral(syntax=nodes.Range() as written):
            for part in (written.step, written.right):
                if isinstance(part, nodes.Binary):
                    yield part, "an operator here without parentheses around it"
        case typed.Call() if node.signature.function.is_native:
            yield from _in_built_in_call(node)


def _in_built_in_call(call: typed.Call) -> Iterator[_Refusal]:
    name = call.signature.function.native_name
    if name in _REFUSED_CALLS:
        yield call.syntax, _REFUSED_CALLS[name]
    if is_printing_native(call.signature.function):
        for printed in filter(None, (call.receiver, *call.arguments)):
            if types.contains(printed.resolved_type, _is_struct_without_print):
                yield printed.syntax, "printing a struct without `@print`"


def _is_struct_without_print(type: types.Type) -> bool:
    return isinstance(type, types.StructType) and special_methods(type).print is None
