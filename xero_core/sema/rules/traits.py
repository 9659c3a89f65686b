"""Which types have the methods that a trait asks for."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.operator_names import EVERY_TYPES_METHODS
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import BaseNominalType, NominalType, Type
from xero_core.sema.resolve.findings import BoundViolation
from xero_core.sema.resolve.members import declaration_in, is_withheld, methods_for, methods_named
from xero_core.sema.resolve.signatures import signature_of


def required_methods(trait: NominalType) -> tuple[Signature, ...]:
    """The methods that the trait asks for, apart from those that every type has."""
    members = [one for one in trait.symbol.member_list.get() if one.name not in EVERY_TYPES_METHODS]
    return tuple([signature_of(one) for one in members if isinstance(one, Function) and one.is_required])


def implementation(type: Type, required: Signature) -> Signature | None:
    """The method of `type` that does for a trait's. If its name differs, it is an `@eq` that is to be negated."""
    # A trait value's `@eq` cannot stand in, since its content may have an `@neq` with another signature.
    look_up = methods_named if isinstance(type, types.TraitType) else methods_for
    for method in look_up(required.function.module.universe.prelude, type, required.name):
        if method.type_parameters or (method.type, method.variadic) != (required.type, required.variadic):
            continue
        if not is_withheld(type, method.name):
            return method
    return None


def unmet_methods(type: Type, trait: NominalType) -> tuple[Signature, ...]:
    """The trait's methods that the type lacks. An unknown or wrong type or signature counts as a match."""
    if type.is_vague or (isinstance(type, BaseNominalType) and not type.symbol.syntax.complete):
        return ()
    keeper = declaration_in([type, trait])
    question = (type, trait)
    return keeper.answer(_unmet_methods, question) if keeper else _unmet_methods(question)


def satisfies(type: Type, trait: NominalType) -> bool:
    return not unmet_methods(type, trait)


def describe_unmet(type: Type, trait: NominalType) -> BoundViolation:
    unmet = unmet_methods(type, trait)
    message = f"`{type}` does not satisfy `{trait}`: it lacks " + ", ".join(f"`{method}`" for method in unmet)
    prelude = trait.symbol.module.universe.prelude
    namesakes = [f"`{method}`" for required in unmet for method in methods_named(prelude, type, required.name)]
    advice = f"it has {', '.join(namesakes)}, but the signatures must be the same" if namesakes else ""
    return BoundViolation(Code.UNSATISFIED_TRAIT, message, advice, (type, trait))


def satisfying_types(module: Module, trait: NominalType) -> list[NominalType]:
    """The module's structs and enums that satisfy the trait and are not generic."""
    declared = [symbol.type for symbol in module.type_symbols.get() if not symbol.syntax.is_trait]
    return [type for type in declared if not type.is_vague and satisfies(type, trait)]


def _unmet_methods(question: tuple[Type, NominalType]) -> tuple[Signature, ...]:
    type, trait = question
    prelude = trait.symbol.module.universe.prelude
    return tuple(
        [
            required
            for required in required_methods(trait)
            if implementation(type, required) is None
            and not any(map(_is_wrong, (required, *methods_for(prelude, type, required.name))))
        ]
    )


def _is_wrong(method: Signature) -> bool:
    return types.has_error(method.type) or not method.function.syntax.header.complete
