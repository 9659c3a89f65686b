"""What only the uses of a generic function, or the calls of a macro, can tell about its body."""

from collections.abc import Collection, Iterable, Iterator

from xero_core.interruption import with_checkpoints
from xero_core.sema.analysis.mentions import Mention, expansion_mentions, specialised_mentions
from xero_core.sema.analysis.obligations import LONGEST_CHAIN, MOST_SPECIALISATIONS
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Signature
from xero_core.sema.semantics import CheckedUnit, check_specialisation, check_unit, special_methods


def mentions_in_specialisations(unit: Unit, callers: Collection[Unit]) -> list[Mention]:
    """The mentions in the unit's text, once for each specialisation or expansion that `callers` need."""
    return [mention for home, mentions in mentions_caused_by(callers) if home is unit for mention in mentions]


def mentions_caused_by(callers: Collection[Unit]) -> Iterator[tuple[Unit, list[Mention]]]:
    """For each specialisation and expansion that `callers` need: where its body is written, and what that mentions."""
    for signature in with_checkpoints(specialisations_for(callers)):
        yield signature.function.unit, specialised_mentions(signature)
        yield from _by_macro(check_specialisation(signature)).items()
    for caller in with_checkpoints(callers):
        if check_unit(caller).findings.expansions:
            yield from _mentions_in_macros(caller).items()


def specialisations_for(units: Iterable[Unit]) -> list[Signature]:
    """The specialisations that `units` need, directly or not, up to the limits beyond which Sema reports an error."""
    found = dict.fromkeys(signature for unit in with_checkpoints(units) for signature in _needed(check_unit(unit)))
    most = len(found) * MOST_SPECIALISATIONS
    latest = list(found)
    for _ in range(LONGEST_CHAIN):
        needed = (signature for one in latest for signature in _needed(check_specialisation(one)))
        latest = [signature for signature in dict.fromkeys(needed) if signature not in found]
        if not latest or len(found) + len(latest) > most:
            break
        found.update(dict.fromkeys(latest))
    return list(found)


def _needed(checked: CheckedUnit) -> list[Signature]:
    """The specialisations that the code calls, and the special methods of each generic type that it makes."""
    findings = checked.findings
    made = dict.fromkeys(need.type for need, _ in findings.type_needs if need.type.parts and not need.type.is_vague)
    unnamed = [method for type in made for method in special_methods(type) if method and not method.is_generic]
    signatures = [*[use.signature for use in findings.generic_uses], *unnamed]
    return [signature for signature in signatures if not signature.function.module.declares_builtins]


@query
def _mentions_in_macros(caller: Unit) -> dict[Unit, list[Mention]]:
    return _by_macro(check_unit(caller))


def _by_macro(checked: CheckedUnit) -> dict[Unit, list[Mention]]:
    by_unit: dict[Unit, list[Mention]] = {}
    for macro, mention in expansion_mentions(checked):
        by_unit.setdefault(macro.unit, []).append(mention)
    return by_unit
