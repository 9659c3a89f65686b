"""Renaming whatever is declared with a name."""

from collections import defaultdict
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.model.modules import Module, Unit, can_be_imported
from xero_core.sema.model.operator_names import SPECIAL_METHODS
from xero_core.sema.model.symbols import Declared, Function, Local
from xero_core.sema.program import automatic_main
from xero_core.source import Source, Span
from xero_core.workspace import Workspace
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_lsp.ide.implementations import methods_tied_to
from xero_lsp.ide.rename.names import name_fault
from xero_lsp.ide.rename.proof import Proof
from xero_lsp.ide.rename.uses import edits_of_use
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.refusals import (
    Refusal,
    require_all_found,
    require_legible,
    require_no_hard_links,
    require_readable,
)
from xero_lsp.ide.shared.find.across_programs import View, views_of
from xero_lsp.ide.shared.find.cursor import mentions_in, renaming_alias
from xero_lsp.ide.shared.find.occurrences import (
    home_of,
    identity_of,
    is_confined_to_file,
    is_inner,
    is_self,
    is_spelt_out,
    occurrences_named,
    occurrences_of,
    pointed_at,
)
from xero_lsp.ide.shared.show.place_names import place_of


class _Target(NamedTuple):
    name: Span
    symbols: list[Symbol]
    """What is renamed together: a trait's method with those that satisfy it, or what an alias stands for."""
    is_alias: bool = False
    """Whether only the name that a `use ... as` gives them changes."""


def prepare_rename(workspace: Workspace, module: Module, offset: int) -> Span | None:
    """The name that a rename here would start from. Raises `Refusal` if no new name would do."""
    target = _target_at(workspace, module, offset)
    return target.name if target else None


def rename(workspace: Workspace, module: Module, offset: int, new_name: str) -> dict[Source, list[Edit]]:
    """Edits after which every name means what it did. Raises `Refusal` if no edits can do that."""
    target = _target_at(workspace, module, offset)
    if target is None or new_name == target.name.text:
        return {}
    if fault := name_fault(new_name):
        raise Refusal(fault)
    finder = workspace.program_finder([module.source.file])
    if target.is_alias:
        views = [View(finder.group_of(module), target.symbols)]
        spans = [each.span for each in occurrences_of(target.symbols, module.units) if each.unit.module is module]
        edits = {module: [Edit(span.start, span.end, new_name) for span in spans if span.text == target.name.text]}
        require_legible(module.units, target.name.text)
    else:
        views = views_with_ties(finder, module, target.symbols)
        edits = {}
        for view in views:
            for symbol in view.symbols:
                _require_usable(symbol, new_name)
            units = view.units
            require_legible(units, view.symbols[0].name)
            edits |= _edits(view.symbols, units, new_name)

    stays_in_file = (target.is_alias or all(map(is_confined_to_file, target.symbols))) and len(edits) == 1
    if not stays_in_file and any(map(can_be_imported, edits)):
        require_all_found(finder, target.name.text)
    by_source = _once_for_each_file(finder, edits)
    if stays_in_file and is_inner(target.symbols[0]):
        # What a name in a function means, and hides, does not depend on the program around its file.
        scopes = {views[0].group: list(edits)}
    else:
        scopes = {group: group.modules for group in finder.groups_with([source.file for source in by_source])}
    # A generic function of another module can name a member even of a type that it cannot import.
    is_member = any(isinstance(one, Declared) and one not in one.unit.symbols for one in target.symbols)
    if not stays_in_file and (is_member or len(edits) > 1 or any(map(can_be_imported, edits))):
        require_readable(finder, scopes, [target.name.text, new_name])
        require_no_hard_links(finder, by_source)
    _require_same_meaning(Proof(finder, list(scopes), by_source, new_name=new_name), scopes)
    return by_source


def views_with_ties(finder: ProgramFinder, module: Module, symbols: list[Symbol]) -> list[View]:
    """The symbols to rename in each program. Another program's traits may tie a method to further methods."""
    views = {view.group: view for view in views_of(finder, module, symbols)}
    pending = list(views) if _is_method(symbols[0]) else []
    while pending:
        group, known = views[pending.pop()]
        tied = methods_tied_to([one for one in known if isinstance(one, Function)], group.modules)
        if added := set(tied).difference(known):
            for view in views_of(finder, next(iter(added)).module, tied):
                earlier = views[view.group].symbols if view.group in views else []
                views[view.group] = View(view.group, list(dict.fromkeys([*earlier, *view.symbols])))
                pending += [view.group] if len(views[view.group].symbols) > len(earlier) else []
    return list(views.values())


def _require_same_meaning(proof: Proof, scopes: dict[ModuleGroup, list[Module]]) -> None:
    for group, modules in scopes.items():
        for change in proof.changes_in(group, modules):
            project = f"in the project `{group.project.name}`, " if group.project and len(scopes) > 1 else ""
            raise Refusal(project + change.reason)


def _once_for_each_file(finder: ProgramFinder, edits: dict[Module, list[Edit]]) -> dict[Source, list[Edit]]:
    by_file: dict[str, tuple[Source, list[Edit]]] = {}
    for module, own in edits.items():
        by_file.setdefault(finder.identity_of(module.source.file), (module.source, []))[1].extend(own)
    return {source: list(dict.fromkeys(own)) for source, own in by_file.values()}


def _target_at(workspace: Workspace, module: Module, offset: int) -> _Target | None:
    pointed = pointed_at(workspace, module, offset)
    if pointed is None or name_fault(name := pointed.span.text):
        return None
    symbols = list({identity_of(mention.symbol): mention.symbol for mention in pointed.mentions}.values())
    if name != symbols[0].name and (alias := renaming_alias(module, name)):
        targets = [mention.symbol for mention in mentions_in(alias.unit) if mention.start == alias.name_syntax.start]
        return _Target(pointed.span, targets or symbols, is_alias=True)
    first, *others = map(_renameable, symbols)
    tied: list[Symbol] = [first]
    if others and isinstance(first, Function) and first.owner is not None:
        tied = [*methods_tied_to([first], workspace.modules_with(module.source.file))]
    if not set(others) <= set(tied):
        raise Refusal(f"`{first.name}` stands for {len(symbols)} declarations here; rename one where it is declared")
    return _Target(pointed.span, tied)


def _renameable(symbol: Symbol) -> Declared | Local:
    name = symbol.name
    if home_of(symbol).is_library:
        raise Refusal(f"`{name}` belongs to the library, so it cannot be renamed")
    if isinstance(symbol, Module):
        raise Refusal(f"`{name}` is a module; rename its file or folder instead")
    if is_self(symbol):
        raise Refusal("`self` cannot be renamed: a method's receiver is always called so")
    if isinstance(symbol, Function) and symbol.is_extern:
        raise Refusal(f"`{name}` is a C function, which is found by its name")
    if _is_method(symbol) and name in SPECIAL_METHODS:
        raise Refusal(f"`{name}` is a special method, which is found by its name")
    if name == "main" and (main := automatic_main(symbol.unit.module)) and main.function is symbol:
        raise Refusal("`main` is where the program starts, which is found by its name")
    return symbol


def _require_usable(symbol: Symbol, name: str) -> None:
    if _is_method(symbol) and name in SPECIAL_METHODS:
        raise Refusal(f"`{name}` is the name of a special method, which would be called implicitly")
    if isinstance(symbol, Function) and (other := _function_beside(symbol, name)):
        raise Refusal(f"a function `{name}` is already declared at {place_of(other.span)}; the two would be overloads")


def _is_method(symbol: Symbol) -> bool:
    return isinstance(symbol, Function) and symbol.owner is not None


def _function_beside(function: Function, name: str) -> Function | None:
    if function.closure is not None:
        return next((holder.function for holder in function.closure.scope.functions.get(name, ())), None)
    namespace = function.owner.members if function.owner else function.module.names
    return next((other for other in namespace.find(name) if isinstance(other, Function)), None)


def _edits(symbols: list[Symbol], units: list[Unit], new_name: str) -> dict[Module, list[Edit]]:
    namesakes = defaultdict(list)
    for each in occurrences_named([symbols[0].name], units):
        namesakes[each.unit.module].append(each)
    edits: defaultdict[Module, list[Edit]] = defaultdict(list)
    for each in with_checkpoints(filter(is_spelt_out, occurrences_of(symbols, units))):
        unit, span, _ = each
        if unit.module.is_library:
            raise Refusal(f"the library uses `{span.text}` by this name, at {place_of(span)}")
        if alias := next(
            (one for one in unit.aliases if one.syntax.start <= each.mention.start < one.syntax.end), None
        ):
            edits[unit.module] += edits_of_use(alias, each, new_name, namesakes[unit.module])
        else:
            edits[unit.module].append(Edit(span.start, span.end, new_name))
    return {module: own for module, own in edits.items() if own}
