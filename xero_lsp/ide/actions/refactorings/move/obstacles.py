"""What keeps a declaration in its module, though every name might resolve after a move."""

from collections.abc import Iterator

from xero_core.interruption import with_checkpoints
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Alias, Global, TypeSymbol
from xero_core.sema.model.types import BaseNominalType, Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.program import has_entry_point
from xero_core.sema.reports import module_diagnostics, with_all_imports
from xero_core.sema.semantics import check_specialisation, check_unit, held_types, special_methods
from xero_core.workspace.program_finder import ModuleGroup
from xero_lsp.ide.actions.refactorings.move.paths import symbols_named_in
from xero_lsp.ide.shared.edit.refusals import Refusal, require_legible
from xero_lsp.ide.shared.find.cursor import mentions_in
from xero_lsp.ide.shared.find.specialisations import specialisations_for
from xero_lsp.ide.shared.show.place_names import place_of

_MOST_TYPES = 10_000
"""Where a search gives up, since a generic type may hold ever larger specialisations of itself."""


def require_movable(group: ModuleGroup, units: list[Unit]) -> None:
    """Raises `Refusal` if the units, which declare one name, can go to no other module."""
    home, name = units[0].module, units[0].symbols[0].name
    if any(isinstance(symbol, Global) for unit in units for symbol in unit.symbols):
        raise Refusal(f"`{name}` is also a top-level variable, which only a program's own file can have")
    errors = [one.span for one in module_diagnostics(home) if one.is_error]
    if broken := next((span for span in errors if home.unit_at(max(span.start - 1, 0)) in units), None):
        raise Refusal(f"`{name}` has an error at {place_of(broken)}; mend that first")
    require_legible(group.units, name)
    for unit in units if has_entry_point(home) else ():
        for symbol in (one for named in symbols_named_in(unit, group).values() for one in named):
            if not isinstance(symbol, Module) and symbol.module is home and symbol.unit not in units:
                kind = "the top-level variable " if isinstance(symbol, Global) else ""
                raise Refusal(
                    f"`{name}` uses {kind}`{symbol.name}`, and `{home.full_name}` is a program, "
                    "which other modules should not use"
                )
    for type in (unit.symbol for unit in units):
        if isinstance(type, TypeSymbol) and (place := _where_named(group, type)):
            raise Refusal(f"the program may show the name `{type.full_name}` at {place}, and that would change")


def require_room(units: list[Unit], target: Module) -> None:
    """Raises `Refusal` if the name is taken in `target`, or if using `target` would bring errors into a program."""
    name = units[0].symbols[0].name
    for rival in target.names.find(name):
        meant = {one.symbol for one in mentions_in(rival.unit) if one.start == rival.name_syntax.start}
        if not isinstance(rival, Alias) or meant.isdisjoint(units[0].symbols):
            raise Refusal(f"`{target.full_name}` already has a `{name}`, at {place_of(rival.span)}")
    for module in with_all_imports([target], enters_library=False):
        errors = [] if module is units[0].module else [one for one in module_diagnostics(module) if one.is_error]
        if errors:
            raise Refusal(f"`{module.full_name}` has an error at {place_of(errors[0].span)}; mend that first")


def _where_named(group: ModuleGroup, symbol: TypeSymbol) -> str | None:
    """A place that may print the type's full name, or give it by `type(x)`. The reports of faults do not count."""
    bodies = [(unit, check_unit(unit)) for unit in with_checkpoints(group.units)]
    bodies += [(one.function.unit, check_specialisation(one)) for one in specialisations_for(group.units)]
    contents: set[Type] = set()
    shown: dict[tuple[Type, bool, bool], tuple[Unit, typed.Node]] = {}
    for unit, checked in with_checkpoints(bodies):
        for node in descendants(checked.roots):
            if isinstance(node, typed.Conversion) and node.kind is typed.ConversionKind.TO_TRAIT:
                contents.add(node.operand.resolved_type)
            for showing in _shown_by(node):
                shown.setdefault(showing, (unit, node))

    def is_in_name(type: Type) -> bool:
        return types.contains(type, lambda part: isinstance(part, BaseNominalType) and part.symbol is symbol)

    for (type, is_name, is_debug_form), (unit, node) in shown.items():
        if is_name:
            is_shown = any(map(is_in_name, [type, *(contents if isinstance(type, types.TraitType) else ())]))
        else:
            is_shown = any(
                is_in_name(part) if isinstance(part, types.FunctionType) else part.symbol is symbol
                for part in _printed_within(type, contents, is_debug_form)
                if isinstance(part, types.FunctionType | types.EnumType)
            )
        if is_shown:
            return place_of(unit.span_of(node.syntax))
    return None


def _shown_by(node: typed.Node) -> Iterator[tuple[Type, bool, bool]]:
    """Each type with whether only its name is shown, and whether its value is shown in the debug form."""
    match node:
        case typed.FormatHole(value=value, specifier=specifier):
            yield value.resolved_type, False, specifier is not None and specifier.base == "?"
        case typed.Conversion(kind=typed.ConversionKind.PRINTED):
            yield node.operand.resolved_type, False, False
        case typed.Call(signature=signature) if signature.function.is_native:
            is_name = signature.name == "type"
            if is_name or signature.name == "@print" or signature.function.native_facts.prints:
                for operand in filter(None, (node.receiver, *node.arguments)):
                    yield types.value_type(operand.resolved_type), is_name, False


def _printed_within(type: Type, contents: set[Type], is_debug_form: bool) -> Iterator[Type]:
    """The types that built-in code prints for a value. `contents` are those that a trait value may hold."""
    pending, seen = [type], {type}
    for current in pending:
        if is_debug_form or not special_methods(current).print:
            yield current
            inside = contents if isinstance(current, types.TraitType) else set(held_types(current))
            pending += inside - seen if len(seen) < _MOST_TYPES else ()
            seen |= inside
