"""What upstream's checker refuses in code that its parser takes."""

from collections.abc import Iterator

from xero_core.sema.check import check_unit
from xero_core.sema.check.module_values import constant_definition
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.operator_names import COMPARISONS
from xero_core.sema.model.symbols import Constant, Global, Local
from xero_core.sema.model.types import EnumType, StructType, Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.portability import upstream
from xero_core.sema.portability.refusals import Refusal, in_words
from xero_core.sema.resolve.after_dot import is_after_dot
from xero_core.sema.resolve.members import special_methods
from xero_core.sema.rules.conversions import as_written, common_type
from xero_core.syntax import nodes

_ERRORS = (typed.Unresolved, typed.UnresolvedCall)


def refused_meanings(unit: Unit) -> Iterator[Refusal]:
    checked = check_unit(unit)
    yield from _at_top_level(unit, checked.roots)
    for node in descendants(checked.roots):
        # Syntax that upstream lacks has its warning already, and so has a macro or default where it is declared.
        if type(node.syntax) in upstream.SYNTAX and node.syntax not in checked.findings.origins:
            yield from _in_node(node)


def _at_top_level(unit: Unit, roots: list[typed.Node]) -> Iterator[Refusal]:
    node, symbol = unit.item.get().node, unit.symbol
    if isinstance(symbol, Global):
        yield Refusal(symbol.name_syntax, "a top-level variable")
    elif node is not None and unit in unit.module.statement_units:
        yield Refusal(node, "a top-level statement")
    elif isinstance(symbol, Constant) and not (type := constant_definition(symbol).type).is_vague:
        if type in upstream.CONSTANT_TYPES or isinstance(type, EnumType):
            yield from _in_constant(roots)
        else:
            yield Refusal(symbol.name_syntax, f"a module-level constant of type `{type}`")


def _in_constant(roots: list[typed.Node]) -> Iterator[Refusal]:
    pending = list(roots)
    for node in pending:
        operator = node.syntax.operator if isinstance(node.syntax, nodes.Binary | nodes.Prefix) else None
        if isinstance(node, typed.Conversion) or operator in upstream.CONSTANT_OPERATORS:
            pending += node.children()
        elif isinstance(node.syntax, nodes.StringLiteral) or not isinstance(
            node, (typed.Literal, typed.ConstantUse, typed.VariantUse, *_ERRORS)
        ):
            what = f"`{operator}`" if operator else "this"
            advice = "it may use only other constants, conversions, `+`, `-`, `*`, `/`, `%`, `==` and `!=`"
            yield Refusal(node.syntax, f"{what} in a module-level constant", advice)


def _in_node(node: typed.Node) -> Iterator[Refusal]:
    match node:
        case (
            typed.Call(syntax=nodes.Call(callee=nodes.Member(name=name)))
            | typed.UnresolvedCall(syntax=nodes.Call(callee=nodes.Member(name=name)))
        ) if is_after_dot(node):
            yield Refusal(name, "a library function after a dot")
        case typed.GlobalUse() | typed.Unresolved() | typed.UnresolvedCall():
            pass  # The variable has its warning where it is declared, and a mistake has its error.
        case typed.BasePattern(resolved_type=types.ERROR) | typed.BindingPattern(syntax=nodes.Name()):
            pass  # The second is a loop's plain variable.
        case typed.Loop() | typed.LoopValue() | typed.MatchValue() | typed.ValueArm() | typed.BlockValue():
            pass  # The syntax has the warning, at the keyword or brace.
        case typed.Declaration(variable=Local() as local) if local.hidden:
            yield Refusal(local.name_syntax, "a second `_` in one scope")
        case typed.FunctionDeclaration():
            yield Refusal(node.local.name_syntax, "an inner function")
        case typed.ValueCall(syntax=nodes.Call(callee=callee)):
            yield Refusal(callee.name if isinstance(callee, nodes.Member) else callee, "calling a function value")
        case _ if type(node) not in upstream.TYPED_NODES:
            yield Refusal(node.syntax, in_words(type(node).__name__))
        case typed.Literal(resolved_type=types.F32):
            yield Refusal(node.syntax, "a float literal as an `f32`", "convert it with `f32(...)`")
        case typed.Literal(value=int(value)) if value > types.I64.maximum:
            yield Refusal(node.syntax, "an integer literal that is too large for `i64`")
        case typed.VariantUse(payloads=[_, *_]):
            yield Refusal(node.syntax, in_words("payloads"))
        case typed.Conversion():
            yield from _in_conversion(node)
        case typed.Call():
            yield from _in_call(node)
        case typed.ArrayLiteral(syntax=nodes.ArrayLiteral()):
            for element in [one for one in node.elements if as_written(one) is not one][:1]:
                what = f"an element of type `{as_written(element).resolved_type}` in an `{node.resolved_type}` literal"
                yield Refusal(element.syntax, what, f"give every element the type `{element.resolved_type}`")
        case typed.RangeLiteral() if not node.resolved_type.is_vague:
            bounds = common_type(as_written(node.left).resolved_type, as_written(node.right).resolved_type)
            if bounds is not None and bounds is not node.left.resolved_type:
                yield Refusal(node.syntax, f"bounds of type `{bounds}` in a `{node.resolved_type}`")
        case typed.Assignment() if node.store not in upstream.STORES:
            yield Refusal(node.target.syntax, "assigning to this")
        case typed.For() if not _is_sequence(subject := node.subject.resolved_type) and not subject.is_vague:
            yield Refusal(node.subject.syntax, f"`for` over a `{subject}`")
        case typed.Match() if not node.subject.resolved_type.is_vague:
            yield from _in_match(node)
        case typed.ValuePattern():
            yield from _in_value_pattern(node)


def _in_conversion(node: typed.Conversion) -> Iterator[Refusal]:
    source, target = node.operand.resolved_type, node.resolved_type
    if source.is_vague or target.is_vague:
        return
    if node.is_explicit:
        if node.kind not in upstream.EXPLICIT_CONVERSIONS or target not in upstream.NUMBER_TYPES:
            yield Refusal(node.syntax, f"a written conversion from `{source}` to `{target}`")
    elif (
        node.kind not in upstream.IMPLICIT_CONVERSIONS and (source, target) not in upstream.IMPLICIT_NUMBER_CONVERSIONS
    ):
        yield Refusal(node.syntax, f"an implicit conversion from `{source}` to `{target}`")


def _in_call(call: typed.Call) -> Iterator[Refusal]:
    function, receiver, syntax = call.signature.function, call.receiver, call.syntax
    if function.is_static:
        yield Refusal(syntax, "calling a `static fn`")
    elif function.native_facts.prints:
        for printed in filter(None, (receiver, *call.arguments)):
            for type in [one for one in types.mentioned_in(printed.resolved_type) if not _is_printable(one)][:1]:
                lack = ", which has no `@print`" if isinstance(type, StructType) else ""
                yield Refusal(printed.syntax, f"printing a `{type}`{lack}")
    elif isinstance(receiver, typed.Call) and receiver.syntax is syntax and call.signature.name == "@not":
        yield Refusal(syntax, "`!=` on a type that has no `@neq`")
    elif receiver is not None and call.arguments and isinstance(syntax, nodes.Binary | nodes.Assignment):
        yield from _in_operation(call, syntax.operator, receiver, call.arguments[0])


def _in_operation(
    call: typed.Call, operator: str, left: typed.Expression, right: typed.Expression
) -> Iterator[Refusal]:
    """Upstream takes arithmetic on two operands of one type to have that type."""
    type = as_written(left).resolved_type
    is_arithmetic = call.signature.name not in COMPARISONS
    if is_arithmetic and type is as_written(right).resolved_type and call.resolved_type is not type:
        yield Refusal(call.syntax, f"`{operator}` that makes a `{call.resolved_type}` of two `{type}` values")


def _in_match(node: typed.Match) -> Iterator[Refusal]:
    type = node.subject.resolved_type
    patterns = [arm.pattern for arm in node.arms]
    if isinstance(type, StructType):
        if not any(map(_fits_anything, patterns)):
            yield Refusal(node.subject.syntax, "a `match` on a struct without an arm that fits every value")
    elif type in upstream.MATCHED_TYPES or isinstance(type, EnumType):
        seen = set()
        for pattern in patterns:
            if isinstance(pattern, typed.ValuePattern) and pattern.value is not None:
                if (spelling := repr(pattern.value)) in seen:
                    yield Refusal(pattern.syntax, "a second arm for one value")
                seen.add(spelling)
    elif not isinstance(type, types.TraitType):  # Its type patterns have the warnings.
        yield Refusal(node.subject.syntax, f"`match` on a `{type}`")


def _in_value_pattern(pattern: typed.ValuePattern) -> Iterator[Refusal]:
    type = pattern.resolved_type
    if not isinstance(pattern.written, (typed.Literal, typed.VariantUse, *_ERRORS)):
        yield Refusal(pattern.syntax, "a constant as a pattern", "write its value")
    elif type not in upstream.MATCHED_TYPES and not isinstance(type, EnumType) and not type.is_vague:
        yield Refusal(pattern.syntax, f"a pattern of type `{type}`")


def _fits_anything(pattern: typed.Pattern) -> bool:
    if isinstance(pattern, typed.StructPattern):
        return all(_fits_anything(field.pattern) for field in pattern.fields)
    return isinstance(pattern, typed.WildcardPattern | typed.BindingPattern)


def _is_sequence(type: Type) -> bool:
    return type in upstream.TEXT_TYPES or types.constructor_of(type) in upstream.CONSTRUCTORS


def _is_printable(type: Type) -> bool:
    if isinstance(type, StructType):
        return special_methods(type).print is not None
    is_plain = isinstance(type, types.SimpleType | EnumType | types.ReferenceType | types.BasePlaceholder)
    return is_plain or _is_sequence(type)
