"""Every name, operator and index bracket of a unit that stands for a symbol, read off its typed tree."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, assert_never

from xero_core.sema.check import CheckedUnit, check_specialisation, check_unit
from xero_core.sema.check.module_values import constant_definition, global_type
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import local_declared_by
from xero_core.sema.model.expansion import Origin
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.places import PARTS, referent_of
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import (
    Constant,
    Declared,
    Field,
    Function,
    Generic,
    Global,
    Local,
    Macro,
    Signature,
    TypeSymbol,
)
from xero_core.sema.model.types import Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.resolve.after_dot import changes_first_argument, is_after_dot
from xero_core.sema.resolve.members import field_type
from xero_core.sema.resolve.signatures import signature_of
from xero_core.syntax import nodes

Symbol = Declared | Local | Module


class Role(Enum):
    DECLARATION = auto()
    READ = auto()
    WRITE = auto()
    """Assigned, or changed by a built-in method or a function after a dot, itself or in a part."""


class Mention(NamedTuple):
    """Offsets are relative to the unit. The name in a `use` has one mention for each symbol that it brings in."""

    start: int
    end: int
    symbol: Symbol
    """For a capture, the local that was declared; for an inner function, its `Function`."""
    role: Role
    signature: Signature | None = None
    """The overload, as specialised here."""
    type: Type | None = None
    """That of a variable, parameter, field or constant, as declared or completed."""


@query
def mentions_of(unit: Unit) -> list[Mention]:
    return _mentions(check_unit(unit), _declared_by(unit))


def specialised_mentions(signature: Signature) -> list[Mention]:
    """Those in the body of a generic function, where only a specialisation knows what `item.x` stands for."""
    return signature.function.answer(_specialised_mentions, signature)


def expansion_mentions(checked: CheckedUnit) -> list[tuple[Macro, Mention]]:
    """What the bodies of macros come to mention where this code calls them. Offsets are relative to the macro's unit.

    The macro's locals are left out: its own unit mentions those.
    """
    origins = checked.findings.origins
    arguments = {name for name, function in checked.findings.named_arguments if function.closure is None}
    found: dict[tuple[Macro, Mention], None] = {}
    for syntax, mention in _all_mentions(checked) if origins else ():
        origin = _origin_of(syntax, origins)
        is_own_local = isinstance(mention.symbol, Local) and syntax not in arguments
        if origin and isinstance(macro := origin.expansion.source, Macro) and not is_own_local:
            site = _site(origin.written)
            if not isinstance(mention.symbol, Function) or mention.symbol.closure is None:
                found[macro, mention._replace(start=site.start, end=site.end)] = None
    return list(found)


def parameter_named(function: Function, name: str) -> Local | None:
    """As the function's own unit has it."""
    body = function.closure.body if function.closure else None
    bodies = [body] if body else [root for root in check_unit(function.unit).roots if isinstance(root, typed.Body)]
    parameters = [local for one in bodies if one.signature.function is function for local in one.parameters]
    return next((local for local in parameters if local.name == name), None)


def _specialised_mentions(signature: Signature) -> list[Mention]:
    return _mentions(check_specialisation(signature), [])


def _mentions(checked: CheckedUnit, declared: list[Declared]) -> list[Mention]:
    origins = checked.findings.origins
    mentions = [one for syntax, one in _all_mentions(checked) if not origins or not _origin_of(syntax, origins)]
    mentions += [_mention(symbol.name_syntax, symbol, Role.DECLARATION) for symbol in declared]
    if origins:  # An argument is checked each time that it appears.
        mentions.sort(key=lambda one: one.role is Role.WRITE)
        mentions = list({(one.start, one.end): one for one in mentions}.values())
    return sorted((one for one in mentions if one.start < one.end), key=lambda one: one.start)


def _all_mentions(checked: CheckedUnit) -> Iterator[tuple[nodes.Node, Mention]]:
    """Each with the syntax that it is the site of."""
    findings = checked.findings
    yield from ((name, _mention(name, symbol, Role.READ)) for name, symbol in findings.named_symbols)
    for name, function in findings.named_arguments:
        if parameter := parameter_named(function, name.text):
            yield name, _mention(name, parameter, Role.READ)
    written: set[typed.Node] = set()
    holders: set[typed.Node | None] = set()
    for node in descendants([*checked.roots, *findings.dropped]):
        written.update(_written_by(node))
        if isinstance(node, typed.Call) and node.signature.receiver is None:
            holders.add(node.receiver)  # The call of an inner function has already mentioned it.
        if node not in holders:
            for mention in _mentions_in(node, Role.WRITE if node in written else Role.READ):
                yield node.syntax, mention
        for symbol in _declared_in(node):
            yield symbol.name_syntax, _mention(symbol.name_syntax, symbol, Role.DECLARATION)


def _origin_of(syntax: nodes.Node, origins: dict[nodes.Node, Origin]) -> Origin | None:
    """None if its name or operator is the unit's own text, as a callee that is a macro's argument is."""
    site = _site(syntax)
    return origins.get(site if isinstance(site, nodes.Name) else syntax)


def _declared_by(unit: Unit) -> list[Declared]:
    symbol = unit.symbol
    if unit.is_use:
        return [alias for alias in unit.aliases if alias.syntax.alias and alias.name]
    if symbol is None:
        return list(unit.symbols)
    members = symbol.member_list.get() if isinstance(symbol, TypeSymbol) else ()
    parameters = symbol.type_parameters if isinstance(symbol, Generic) and not isinstance(symbol, Function) else ()
    return [one for one in (symbol, *parameters, *members) if one.name]


def _written_by(node: typed.Node) -> Iterator[typed.Expression]:
    place = None
    if isinstance(node, typed.Assignment):
        place = node.target
    elif isinstance(node, typed.Call) and is_after_dot(node):
        place = referent_of(node.arguments[0]) if changes_first_argument(node.signature) else None
    elif isinstance(node, typed.Call) and node.signature.function.native_facts.changes:
        place = node.receiver
    while place is not None:
        yield place
        place = place.base if isinstance(place, PARTS) else None


def _mentions_in(node: typed.Node, role: Role) -> list[Mention]:
    site = _site(node.syntax)
    match node:
        case typed.LocalUse():
            return [_mention(site, node.local, role)]
        case typed.Literal() | typed.Block() | typed.Conversion() | typed.ExpressionStatement():
            return []
        case typed.GlobalUse():
            return [_mention(site, node.variable, role)]
        case typed.ConstantUse():
            return [_mention(site, node.constant, role)]
        case typed.VariantUse() | typed.VariantPattern():
            return [_mention(site, node.variant, role)]
        case typed.FieldAccess(field=Field() as field):
            return [_mention(site, field, role)._replace(type=node.resolved_type)]
        case typed.FieldAccess() | typed.TupleLiteral() | typed.TuplePattern():
            return []
        case typed.Destructuring():
            methods = [step.signature for step in node.steps if isinstance(step, typed.Assignment)]
            return [_use_of(site, method) for method in dict.fromkeys(methods) if method]
        case typed.TakenPart():
            return []
        case typed.FieldValue() | typed.FieldPattern():
            return [_mention(site, node.field, Role.WRITE if isinstance(node, typed.FieldValue) else role)]
        case typed.Call(receiver=typed.BaseExpression() as inner) if inner.syntax is node.syntax:
            return []  # Nobody wrote it: the keys of a `for` over a map, or the negation that makes `!=` of an `@eq`.
        case typed.Call() | typed.FunctionUse() | typed.Element() | typed.Entry() | typed.Slice() | typed.Pointee():
            return [_use_of(site, node.signature)]
        case typed.UnresolvedCall(candidates=(only,)):
            return [_use_of(site, only)]
        case typed.Assignment(syntax=nodes.Assignment(), signature=Signature() as method, operation=None):
            return [_use_of(site, method)]
        case typed.Declaration() | typed.Assignment() | typed.If() | typed.While() | typed.For() | typed.Match():
            return []
        case typed.Break() | typed.Continue() | typed.Return() | typed.FunctionDeclaration() | typed.Borrow():
            return []
        case typed.FunctionLiteral() | typed.ValueCall() | typed.Logical() | typed.Conditional() | typed.Is():
            return []
        case typed.MapLiteral() | typed.MapPair():
            return []
        case typed.FormatString() | typed.ArrayLiteral() | typed.RangeLiteral() | typed.StructLiteral():
            return []
        case typed.TargetValue() | typed.StandIn() | typed.Unresolved() | typed.UnresolvedCall() | typed.Try():
            return []
        case typed.WildcardPattern() | typed.ValuePattern() | typed.BindingPattern() | typed.RangePattern():
            return []
        case typed.AlternativesPattern() | typed.TypePattern() | typed.StructPattern() | typed.Branch() | typed.Arm():
            return []
        case typed.BlockValue() | typed.MatchValue() | typed.LoopValue() | typed.ValueArm() | typed.Loop():
            return []
        case typed.ValueBranch() | typed.FormatText() | typed.FormatHole() | typed.Body():
            return []
        case _:
            assert_never(node)


def _declared_in(node: typed.Node) -> list[Local | Declared]:
    declared: list[Local | Declared] = []
    if isinstance(node, (typed.BaseStatement, typed.BasePattern)):
        declared = [local] if (local := local_declared_by(node)) else []
    elif isinstance(node, typed.Body):
        declared = [*node.signature.function.type_parameters, *node.parameters]
    return [symbol for symbol in declared if symbol.name]


def _site(node: nodes.Node) -> nodes.Node:
    """The name or operator within a construct."""
    match node:
        case nodes.Path():
            return node.segments[-1]
        case nodes.Member() | nodes.FieldValue() | nodes.FieldPattern():
            return node.name
        case nodes.Specialised():
            return node.member or _site(node.path)
        case nodes.PayloadPattern():
            return _site(node.path)
        case nodes.Call(callee=nodes.Name() | nodes.Path() | nodes.Specialised() | nodes.Member()):
            return _site(node.callee)
        case nodes.Binary() | nodes.Assignment():
            return nodes.TextRange(node.operator_start, node.operator_start + len(node.operator))
        case nodes.Prefix():
            return nodes.TextRange(node.start, node.start + len(node.operator))
        case nodes.Index():
            return nodes.TextRange(node.bracket_start, node.bracket_start + 1)
    return node


def _use_of(site: nodes.Node, signature: Signature) -> Mention:
    return Mention(site.start, site.end, signature.function, Role.READ, signature)


def _mention(site: nodes.Node, symbol: Symbol, role: Role) -> Mention:
    if isinstance(symbol, Local):
        symbol = symbol.function or symbol.original
    signature = signature_of(symbol) if isinstance(symbol, Function) else None
    return Mention(site.start, site.end, symbol, role, signature, type_of(symbol))


def type_of(symbol: Symbol) -> Type | None:
    match symbol:
        case Local():
            return symbol.type
        case Global():
            return global_type(symbol)
        case Constant():
            return constant_definition(symbol).type
        case Field():
            return field_type(symbol)
    return None
