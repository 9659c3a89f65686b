"""Where a unit uses an extension: something that neither generation of upstream Xero has."""

import re
from collections.abc import Iterable, Iterator

from xero_core.sema import typed, types
from xero_core.sema.mentions import Symbol, mentions_of
from xero_core.sema.modules import Module, Unit
from xero_core.sema.symbols import Alias, Function, TypeSymbol
from xero_core.sema.typed import ConversionKind
from xero_core.syntax import nodes
from xero_core.syntax.walk import children

Use = tuple[nodes.Node, str]

_BUILT_INS = frozenset({"i8", "i16", "option", "map", "any", "ptr", "sizeof", "panic", "assert"})
_MODULES = frozenset({("xero", name) for name in ("io", "os", "time", "random", "seq")})
_STRING_FUNCTIONS = frozenset({"parse_i64", "parse_f64", "to_upper", "to_lower", "replace", "repeat"})
_BIT_OPERATORS = frozenset({"~", "<<", ">>", "&", "^", "|"})
_BIT_METHODS = frozenset({"@bitnot", "@shl", "@shr", "@bitand", "@bitxor", "@bitor"})
_PLAIN_NUMBER = re.compile(r"(?:-[\s\S]*?\s|-)?[0-9]+(?:\.[0-9]+)?")
_ESCAPE = re.compile(r"\\(.)")

_KINDS: dict[type[nodes.Node], str] = {
    nodes.IfExpression: "`if` as an expression",
    nodes.FormatString: "a format string",
    nodes.NamedArgument: "a named argument",
    nodes.FunctionTypeExpression: "a written function type",
    nodes.TypeParameter: "a type parameter",
    nodes.Specialised: "written type arguments",
    nodes.Is: "`is`",
    nodes.PayloadPattern: "a payload pattern",
    nodes.AlternativesPattern: "alternatives in a pattern",
    nodes.RangePattern: "a range pattern",
    nodes.TypePattern: "a type pattern",
    nodes.MacroCall: "a macro call",
}
_CONVERSIONS = {
    ConversionKind.CHAR_TO_INTEGER: "converting a `char` to an integer",
    ConversionKind.INTEGER_TO_CHAR: "converting an integer to a `char`",
    ConversionKind.PRINTED: "`string(x)` of any value",
}


def extension_uses(unit: Unit, checked: Iterable[typed.Node]) -> list[Use]:
    """Of those that start at one place, as in `option::some(n)`, only the widest."""
    found = [*_in_syntax(unit), *filter(None, map(_in_typed, checked))]
    for mention in mentions_of(unit):
        if what := _named(mention.symbol, isinstance(unit.symbol, Alias)):
            found.append((nodes.Node(mention.start, mention.end), what))
    return list({site.start: (site, what) for site, what in sorted(found, key=lambda use: use[0].end)}.values())


def _in_syntax(unit: Unit) -> Iterator[Use]:
    item = unit.item.get()
    pending: list[nodes.Node] = [item.node] if item.node else []
    while pending:
        node = pending.pop()
        pending += children(node)
        if type(node) in _KINDS:
            yield node, _KINDS[type(node)]
        elif use := _in_declaration(node) or _in_operator(node) or _in_spelling(node, item.text):
            yield use


def _in_declaration(node: nodes.Node) -> Use | None:
    match node:
        case nodes.VariableDeclaration(type=None):
            return node.name, "a declaration without a type"
        case nodes.FieldPattern(pattern=nodes.BindingPattern()):
            return node.pattern, "a binding in a pattern"
        case nodes.Parameter(is_variadic=True):
            return node, "a variadic parameter"
        case nodes.Parameter(default=nodes.Expression()):
            return node, "a default argument"
        case nodes.FunctionDeclaration() if node.is_static or node.is_extern:
            return node.name, "`static fn`" if node.is_static else "`extern fn`"
        case nodes.VariantDeclaration(payloads=[_, *_]):
            return node, "a variant with payloads"
        case nodes.TypeDeclaration(is_trait=True):
            return node.name, "a trait"
        case nodes.AliasDeclaration():
            return node.name, "a type alias"
        case nodes.MacroDeclaration():
            return node.name, "a macro"
        case nodes.Use(alias=nodes.Name() as alias):
            return alias, "`use ... as`"
        case nodes.Member() | nodes.StructLiteral() | nodes.StructPattern() if node.type_arguments:
            return node.type_arguments[0], "written type arguments"
    return None


def _in_operator(node: nodes.Node) -> Use | None:
    if isinstance(node, nodes.Prefix) and node.operator == "~":
        return nodes.Node(node.start, node.start + 1), "the operator `~`"
    if isinstance(node, nodes.Binary | nodes.Assignment) and node.operator.removesuffix("=") in _BIT_OPERATORS:
        site = nodes.Node(node.operator_start, node.operator_start + len(node.operator))
        return site, f"the operator `{node.operator}`"
    return None


def _in_spelling(node: nodes.Node, text: str) -> Use | None:
    match node:
        case nodes.IntegerLiteral() | nodes.FloatLiteral() if not _PLAIN_NUMBER.fullmatch(text, node.start, node.end):
            return node, "a number written with `0x`, `0b`, `_` or an exponent"
        case nodes.CharLiteral() | nodes.StringLiteral() if {"0", "u"} & {*_ESCAPE.findall(text, node.start, node.end)}:
            return node, "the escapes `\\0` and `\\u{...}`"
        case nodes.TypeExpression() if text.startswith("(", node.start):
            return node, "a type in parentheses"
    return None


def _in_typed(node: typed.Node) -> Use | None:
    match node:
        case typed.Conversion() if node.kind in _CONVERSIONS:
            return node.syntax, _CONVERSIONS[node.kind]
        case typed.VariantUse(payloads=[_, *_]):
            return node.syntax, "a variant with payloads"
        case typed.ValueCall(syntax=nodes.Call(callee=nodes.Member() as member)):
            return member.name, "calling a field"
        case typed.Call(syntax=nodes.Call(callee=nodes.Member() as member)) if member.name.text in _BIT_METHODS:
            is_built_in = node.receiver is not None and node.receiver.resolved_type in types.NUMERIC_TYPES
            return (member.name, f"`{member.name.text}`") if is_built_in else None
        case typed.Call() if node.signature.function.is_static:
            return node.syntax, "calling a `static fn`"
    return None


def _named(symbol: Symbol, is_in_use: bool) -> str | None:
    """A module counts only in a `use`, since elsewhere its member does."""
    if isinstance(symbol, Module):
        return f"`{symbol.full_name}`" if is_in_use and symbol.is_library and symbol.path in _MODULES else None
    if not isinstance(symbol, Function | TypeSymbol) or (isinstance(symbol, Function) and symbol.owner):
        return None
    module = symbol.module
    if module.declares_builtins:
        is_new = symbol.name in _BUILT_INS
    else:
        is_new = module.path in _MODULES or (module.path == ("xero", "str") and symbol.name in _STRING_FUNCTIONS)
    return f"`{symbol.full_name}`" if is_new and module.is_library else None
