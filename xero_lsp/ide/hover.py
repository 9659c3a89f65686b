"""Hover: what is under the cursor, as Xero code, with its documentation."""

from operator import itemgetter
from typing import NamedTuple

from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Field, Function, Local, Macro, ModuleValue, TypeSymbol, Variant
from xero_core.sema.model.types import DEPENDENT, ERROR, BaseNominalType, NominalType, Type, contains, is_result
from xero_core.sema.semantics import check_unit
from xero_core.source import Span
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments
from xero_core.syntax.walk import syntax_covering
from xero_lsp.ide.shared.find.cursor import Pointed, candidates_at, mentions_at, nodes_at
from xero_lsp.ide.shared.find.undecided import dependent_initializer, in_terms_of_operands
from xero_lsp.ide.shared.find.written import checked_as, nodes_covering
from xero_lsp.ide.shared.show.descriptions import declaration_of, documentation_of, type_declaration
from xero_lsp.ide.shared.show.macro_expansion import abridged, expansion_of
from xero_lsp.ide.shared.show.struct_layout import layout_of

_LITERALS = (nodes.IntegerLiteral, nodes.FloatLiteral, nodes.BoolLiteral, nodes.CharLiteral, nodes.StringLiteral)


class Hover(NamedTuple):
    span: Span
    code: str
    note: str = ""
    """A sentence about this use, such as the implicit conversion that is applied to it."""
    documentation: str = ""


def hover_at(module: Module, offset: int) -> Hover | None:
    is_on_try = module.source.text.startswith("?", offset)  # It wins over a name that ends there.
    pointed = mentions_at(module, offset) or candidates_at(module, offset)
    if pointed and not is_on_try:
        return _symbol_hover(module.unit_at(pointed.span.start), pointed)
    unit = module.unit_at(offset)
    here, before = (_expression_at(unit, offset - unit.start - back) for back in (0, 1))
    # As with a name, a cursor just after a literal is on it.
    expression = before if isinstance(before, _LITERALS) and not isinstance(here, _LITERALS) else here
    return _expression_hover(unit, expression) if expression else None


def _symbol_hover(unit: Unit, pointed: Pointed) -> Hover:
    symbol = pointed.mentions[0].symbol
    path = nodes_at(unit, pointed.span.start)
    owner = _owner_at(path)
    code = "\n".join(declaration_of(mention.symbol, mention.signature, owner) for mention in pointed.mentions)
    is_used_local = isinstance(symbol, Local) and any(isinstance(node, typed.LocalUse) for node in path[-1:])
    note = _conversion(path) if is_used_local or isinstance(symbol, Function | Field | Variant | ModuleValue) else ""
    if isinstance(symbol, Macro) and len(pointed.mentions) == 1:
        code = _macro_code(unit, pointed.span, symbol)
    elif isinstance(symbol, TypeSymbol) and len(pointed.mentions) == 1:
        type = _as_specialised(unit, pointed.span, symbol)
        if layout := layout_of(type):
            code, note = type_declaration(symbol, layout.place_of, type), layout.summary()
    elif isinstance(symbol, Local) and (source := dependent_initializer(symbol)):
        code, note = f"{symbol.name}: {in_terms_of_operands(unit, source)}", _about_dependence(unit)
    elif isinstance(symbol, Field) and symbol.span == pointed.span and (layout := layout_of(symbol.owner.type)):
        note = (place := layout.place_of(symbol)) and f"At {place}."
    return Hover(pointed.span, code, note, documentation_of(symbol))


def _owner_at(path: list[typed.Node]) -> Type | None:
    """The struct or enum whose member is named at the end of `path`."""
    match path:
        case [*_, typed.FieldAccess(base=whole)] | [*_, typed.VariantUse() | typed.VariantPattern() as whole]:
            return whole.resolved_type
        case [*_, typed.StructLiteral() | typed.StructPattern() as whole, typed.FieldValue() | typed.FieldPattern()]:
            return whole.resolved_type
    return None


def _as_specialised(unit: Unit, name: Span, symbol: TypeSymbol) -> NominalType:
    """The symbol's type, with the arguments that are written after its name, or inferred there."""
    offset = name.start - unit.start
    made = [
        (site.start, need.type)
        for need, site in check_unit(unit).findings.type_needs
        if site.start <= offset < site.end and not need.method
        if isinstance(need.type, BaseNominalType) and need.type.symbol is symbol
    ]
    return max(made, key=itemgetter(0))[1] if made else symbol.type


def _macro_code(unit: Unit, name: Span, macro: Macro) -> str:
    around = syntax_covering(unit.item.value, name.start - unit.start, name.end - unit.start)
    call = next((node for node in reversed(around) if isinstance(node, nodes.MacroCall)), None)
    if call is None:
        return abridged(macro.unit.text_of(macro.syntax))
    expansion = expansion_of(unit, call, macro)
    return declaration_of(macro) + (f"\n# expands to\n{expansion}" if expansion else "")


def _expression_hover(unit: Unit, written: nodes.Expression) -> Hover | None:
    inner = written
    while isinstance(inner, nodes.Parenthesized):
        inner = inner.inner
    expression = checked_as(check_unit(unit), inner)
    if not isinstance(expression, typed.BaseExpression) or contains(
        expression.resolved_type, lambda part: part is ERROR
    ):
        return None
    if contains(expression.resolved_type, lambda part: part is DEPENDENT):
        return Hover(unit.span_of(written), in_terms_of_operands(unit, expression), _about_dependence(unit))
    path = nodes_covering(unit, inner.start, inner.end)
    note = _conversion(path[: path.index(expression) + 1]) if expression in path else ""
    if isinstance(expression, typed.Try) and isinstance(written, nodes.Try):
        note = f"{_about_failure(expression)} {note}".strip()
    return Hover(unit.span_of(written), str(expression.resolved_type), note)


def _about_failure(attempt: typed.Try) -> str:
    """A sentence about what a `?` does when there is no value."""
    type, error = attempt.operand.resolved_type, attempt.error
    failure = f"an error, of type `{type.parts[1]}`," if is_result(type) else "`option::none`"
    if attempt.returned is ERROR:
        return ""
    if attempt.returned is None:
        return f"On {failure} the program ends with an `unhandled-error` fault."
    converted = f", converted to `{error.resolved_type}`" if isinstance(error, typed.Conversion) else ""
    return f"On {failure} the function returns that{converted}."


def _about_dependence(unit: Unit) -> str:
    called = "macro" if isinstance(unit.symbol, Macro) else "function"
    return f"Its type depends on those that the {called} is called with."


def _expression_at(unit: Unit, relative: int) -> nodes.Expression | None:
    """The expression that the character at `relative` is directly part of. The typed tree has no parentheses."""
    item = unit.item.value
    path = syntax_covering(item, relative, relative + 1)
    match path:
        case [*_, nodes.Member(name=name) as member, last] if last is name:
            caller = path[-3] if len(path) > 2 else None
            return caller if isinstance(caller, nodes.Call) and caller.callee is member else member
        case [*_, nodes.FunctionHeader() | nodes.ValueBranch() | nodes.FormatText()]:
            path.pop()
    found = path[-1] if path else None
    if not isinstance(found, nodes.BaseExpression):
        return None
    is_in_comment = any(start <= relative < end for start, end in comments(item.text, found.start, found.end))
    return None if is_in_comment else found


def _conversion(path: list[typed.Node]) -> str:
    """A sentence about the implicit conversions directly around the last node of `path`."""
    targets = []
    for node in reversed(path[:-1]):
        if not isinstance(node, typed.Conversion) or node.is_explicit:
            break
        targets.append(f"`{node.resolved_type}`")
    return f"Converted implicitly to {', then to '.join(targets)}." if targets else ""
