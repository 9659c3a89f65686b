"""Inlay hints. Each kind has a function that produces it, and a setting that turns it on."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Field, LocalKind, Signature, TypeAlias
from xero_core.sema.model.types import ERROR, BasePlaceholder, BindingType, Type, contains
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import check_unit, is_after_dot, type_at_path, type_named
from xero_core.syntax import nodes
from xero_lsp.ide.shared.find.declared_types import (
    bare_parts,
    declarations_in,
    destructured_variables,
    function_variable,
)
from xero_lsp.ide.shared.find.syntax_walk import last_name
from xero_lsp.ide.shared.find.unit_ranges import units_between
from xero_lsp.ide.shared.find.written import written_nodes
from xero_lsp.ide.shared.show.type_text import type_list


class HintKind(Enum):
    TYPE = auto()
    PARAMETER = auto()


class Hint(NamedTuple):
    offset: int
    label: str
    kind: HintKind


Producer = Callable[[Unit], list[Hint]]
"""Makes one kind of hint. Its offsets are relative to the unit, so as a `query` it survives edits elsewhere."""


def _is_known(type: Type) -> bool:
    """Whether the type is known well enough to show. In a generic body, `T` is."""
    return not contains(type, lambda part: isinstance(part, BasePlaceholder) and not isinstance(part, BindingType))


def inlay_hints(module: Module, start: int, end: int, producers: Sequence[Producer]) -> list[Hint]:
    """The hints from `start` to `end`, in order, with offsets in the file. Ties keep the producers' order."""
    hints = []
    for unit, base in units_between(module, start, end):
        for produce in producers:
            hints += [
                one._replace(offset=base + one.offset) for one in produce(unit) if start <= base + one.offset <= end
            ]
    return sorted(hints, key=lambda hint: hint.offset)


@query
def variable_type_hints(unit: Unit) -> list[Hint]:
    """The type of a name that is declared without one: `total‹: f64› := 1.5;`, `option::some(count‹: i32›)`."""
    unwritten = [(syntax, type) for syntax, type in declarations_in(unit) if syntax.type is None]
    names = [(syntax.name, type) for syntax, type in unwritten if not _names_type(unit, syntax.initializer, type)]
    names += [(step.variable.name_syntax, step.type) for step in destructured_variables(unit)]
    aliases = _written_aliases(unit)
    hints = [
        Hint(name.end, f": {aliases.get(name, type)}", HintKind.TYPE)
        for name, type in names
        if name.text and _is_known(type)
    ]
    return hints + _binding_hints(unit, LocalKind.BINDING)


def _names_type(unit: Unit, value: nodes.Node | None, type: Type) -> bool:
    """Whether the value starts with all of its type, as `point { x = 1 }`, `color::red` and `f64(n)` do."""
    head = value.callee if isinstance(value, nodes.Call) else value
    match head:
        case nodes.StructLiteral(path=path):
            return not type.parts or bool(head.type_arguments) or isinstance(type_at_path(unit.module, path), TypeAlias)
        case nodes.Path(segments=(*_, owner, _)):
            return owner.text == str(type)
        case nodes.Name() if head is not value:
            return head.text == str(type)
    return False


def _written_aliases(unit: Unit) -> dict[nodes.Name, str]:
    """For each variable whose value is declared with an alias that this module can write too, that alias."""
    aliases = {}
    for node in written_nodes(unit):
        if isinstance(node, typed.Declaration) and isinstance(node.syntax, nodes.VariableDeclaration):
            home, written = _declared_type(node.initializer) or (unit, None)
            if isinstance(written, nodes.TypeExpression) and not written.arguments:
                alias = type_at_path(home.module, written.path)
                is_same = isinstance(alias, TypeAlias) and alias is type_at_path(unit.module, written.path)
                if is_same and isinstance(alias, TypeAlias) and type_named(alias) is node.type:
                    home.item.get()  # Writing the type another way changes nothing else that the hint depends on.
                    aliases[node.syntax.name] = home.text_of(written.path)
    return aliases


def _declared_type(value: typed.Expression | None) -> tuple[Unit, nodes.WrittenType | None] | None:
    """The type as it is written for the function, field or variable that gives the value, and where."""
    match value and referent_of(value):
        case typed.Call(signature=signature):
            return signature.function.unit, signature.function.syntax.header.result
        case typed.FieldAccess(field=Field() as field):
            return field.unit, field.syntax.type
        case typed.LocalUse(local=variable) | typed.GlobalUse(variable=variable):
            declared = variable.syntax
            return (
                (variable.unit, declared.type)
                if isinstance(declared, nodes.VariableDeclaration | nodes.Parameter)
                else None
            )
    return None


@query
def loop_variable_hints(unit: Unit) -> list[Hint]:
    """The type of a loop's variable: `for (name‹: string› in names)`."""
    return _binding_hints(unit, LocalKind.LOOP_VARIABLE)


def _binding_hints(unit: Unit, kind: LocalKind) -> list[Hint]:
    """A reference's hint follows its `&`: `for (p&‹: point&› in points)`."""
    bound = [node.local for node in written_nodes(unit) if isinstance(node, typed.BindingPattern)]
    return [
        Hint(local.syntax.end, f": {local.type}", HintKind.TYPE)
        for local in bound
        if local.kind is kind and local.name and _is_known(local.type)
    ]


@query
def bare_type_hints(unit: Unit) -> list[Hint]:
    """What an initializer adds to a bare type: `scores: array‹[=i32=]› = [1, 2];`."""
    return [
        Hint(written.path.end, _left_out(completed), HintKind.TYPE)
        for syntax, type in declarations_in(unit)
        if syntax.type is not None and _is_known(type)
        for written, completed in bare_parts(unit, syntax.type, type)
    ]


def _left_out(type: types.Type) -> str:
    return str(type).removeprefix("fn") if isinstance(type, types.FunctionType) else type_list(type.parts)


@query
def conversion_hints(unit: Unit) -> list[Hint]:
    """Implicit conversions, shown as they would be written: `half: f64 = ‹f64(›count / 2‹)›;`."""
    hints = []
    for node in written_nodes(unit):
        if isinstance(node, typed.Conversion) and _is_shown(node):
            hints.append(Hint(node.syntax.start, f"{node.resolved_type}(", HintKind.TYPE))
            hints.append(Hint(node.syntax.end, ")", HintKind.TYPE))
    return hints


def _is_shown(conversion: typed.Conversion) -> bool:
    """Whether a conversion gets a hint. Those that `a += b` makes of `a` and the result have no place in the text."""
    is_written = isinstance(conversion.syntax, nodes.BaseExpression) and not isinstance(
        conversion.operand, typed.TargetValue
    )
    return is_written and not conversion.is_explicit and _is_known(conversion.resolved_type)


_CALLS = (typed.Call, typed.UnresolvedCall, typed.ValueCall)
_LITERALS = (
    *(nodes.IntegerLiteral, nodes.FloatLiteral, nodes.BoolLiteral, nodes.CharLiteral, nodes.StringLiteral),
    *(nodes.FormatString, nodes.TupleLiteral, nodes.ArrayLiteral, nodes.MapLiteral),
)


@query
def parameter_name_hints(unit: Unit) -> list[Hint]:
    """The parameter that a literal is given to: `clamp(x, ‹low:› 0, ‹high:› 9)`. A lone argument needs no name."""
    # By syntax, since `a.@neq(b)` may be two calls: a user's `@eq`, and its negation.
    calls = {
        node.syntax: _parameter_names(node)
        for node in written_nodes(unit)
        if isinstance(node, _CALLS) and isinstance(node.syntax, nodes.Call)
    }
    return [
        Hint(argument.start, f"{name}:", HintKind.PARAMETER)
        for call, names in calls.items()
        if len(call.arguments) > 1 or not call.complete
        for name, argument in zip(names, call.arguments, strict=False)
        if name and isinstance(argument, _LITERALS)
    ]


def _parameter_names(call: typed.Node) -> list[str]:
    match call:
        case typed.Call(signature=signature) | typed.UnresolvedCall(candidates=(signature,)):
            declared_in, names = signature.function.unit, signature.parameter_names[: len(signature.parameters)]
            names = names[1:] if is_after_dot(call) else names
        case typed.ValueCall(callee=callee) if variable := function_variable(callee):
            declared_in, names = variable.symbol.unit, variable.parameter_names
        case _:
            return []
    # Renaming a parameter changes no type, so the hints must depend on the declaration's text.
    declared_in.item.get()
    return names


@query
def type_argument_hints(unit: Unit) -> list[Hint]:
    """The type arguments that a use leaves to be inferred: `largest‹[=f64=]›(&sizes)`, `option‹[=i32=]›::some(1)`."""
    stated = _with_stated_types(unit)
    inferred = [found for node in written_nodes(unit) if node not in stated for found in _inferred_in(node)]
    named = dict(check_unit(unit).findings.named_symbols)
    return [
        Hint(name.end, type_list(arguments), HintKind.TYPE)
        for name, arguments in inferred
        if arguments and all(map(_is_known, arguments)) and not isinstance(named.get(name), TypeAlias)
    ]


def _with_stated_types(unit: Unit) -> set[typed.Node]:
    """The variants and struct literals whose type is part of that of their `return` or of their declared variable."""
    stated: set[typed.Node] = set()
    for node in written_nodes(unit):
        match node:
            case typed.Return(value=typed.BaseExpression() as value):
                pass
            case typed.Declaration(
                syntax=nodes.VariableDeclaration(type=nodes.BaseWrittenType() as written),
                initializer=typed.BaseExpression() as value,
            ) if not any(bare_parts(unit, written, node.type)):
                pass
            case _:
                continue
        known = set(types.mentioned_in(value.resolved_type))
        stated.update(
            part
            for part in descendants([value])
            if isinstance(part, typed.VariantUse | typed.StructLiteral) and part.resolved_type in known
        )
    return stated


def _inferred_in(node: typed.Node) -> list[tuple[nodes.Name, tuple[Type, ...]]]:
    """The type arguments that were inferred for the node, each list with the name that it would follow."""
    written = node.syntax.callee if isinstance(node.syntax, nodes.Call) else node.syntax
    match node, written:
        case typed.StructLiteral(resolved_type=type), nodes.StructLiteral(type_arguments=()):
            return [(nodes.segments(written.path)[-1], type.parts)]
        case typed.VariantUse(resolved_type=type), nodes.Path(segments=(*_, owner, _)):
            return [(owner, type.parts)]
        case typed.Call(), _ if is_after_dot(node):
            return []  # It reads as a method, which does not repeat its receiver's element type either.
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
