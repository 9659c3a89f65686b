"""Go to implementation. A type does not declare its traits, so each type is tried against the trait."""

from collections import defaultdict
from collections.abc import Iterable

from xero_core.interruption import with_checkpoints
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Function, TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import bind, implementation, methods_for, required_methods, type_of_self
from xero_core.source import Span
from xero_core.workspace import Workspace
from xero_lsp.ide.shared.find.occurrences import pointed_at


def implementations_at(workspace: Workspace, module: Module, offset: int) -> list[Span]:
    """The types that satisfy the trait under the cursor, or their methods for its method. Built-in ones come last."""
    pointed = pointed_at(workspace, module, offset)
    symbol = pointed.mentions[0].symbol if pointed else None
    trait = symbol.owner if isinstance(symbol, Function) else symbol
    if not isinstance(trait, TypeSymbol) or not trait.syntax.is_trait or not required_methods(trait.type):
        return []
    prelude = module.universe.prelude
    built_in = [one for one in prelude.module.type_symbols.get() if prelude.find(one.name)]
    found = [
        methods[symbol].span if isinstance(symbol, Function) else candidate.span
        for candidate in (*_types_in(workspace.modules_with(module.source.file)), *built_in)
        if not candidate.syntax.is_trait and (methods := _methods_for(candidate, trait))
    ]
    return list(dict.fromkeys(found))


def methods_tied_to(methods: list[Function], modules: Iterable[Module]) -> list[Function]:
    """`methods`, and all that must be renamed with them for the types in `modules` to go on satisfying their traits."""
    name = methods[0].name
    owners = [symbol for symbol in _types_in(modules) if symbol.members.find(name)]
    ties: defaultdict[Function, list[Function]] = defaultdict(list)
    for trait in (owner for owner in owners if owner.syntax.is_trait):
        for candidate in with_checkpoints(owners):
            for required, provided in _methods_for(candidate, trait).items():
                if required.name == name and not provided.module.is_library:
                    ties[required].append(provided)
                    ties[provided].append(required)
    tied = list(methods)
    for member in tied:
        tied += ties.pop(member, ())
    return list(dict.fromkeys(tied))


def _types_in(modules: Iterable[Module]) -> list[TypeSymbol]:
    return [symbol for module in modules for symbol in module.type_symbols.get()]


def _methods_for(candidate: TypeSymbol, trait: TypeSymbol) -> dict[Function, Function]:
    """The candidate's method for each of the trait's; none unless it has all, with some type arguments at least."""
    template, wanted = type_of_self(candidate), required_methods(trait.type)
    bindings: dict[Type, Type] = {}
    for required in wanted if template.is_vague else ():
        for method in methods_for(trait.module.universe.prelude, template, required.name):
            if bind(method.type, required.type, attempt := dict(bindings)):
                bindings = attempt
    type = types.substitute(template, bindings)
    found = {required.function: met.function for required in wanted if (met := implementation(type, required))}
    return found if len(found) == len(wanted) else {}
