"""What only the uses of a generic function can tell about its body."""

from collections.abc import Iterable

from xero_core.sema.check import check_specialisation, check_unit
from xero_core.sema.mentions import Mention, specialised_mentions
from xero_core.sema.modules import Unit
from xero_core.sema.obligations import LONGEST_CHAIN, MOST_SPECIALISATIONS
from xero_core.sema.symbols import Signature


def mentions_in_specialisations(unit: Unit, callers: Iterable[Unit]) -> list[Mention]:
    """Those of the unit's generic bodies, once for each specialisation that `callers` need."""
    own = [signature for signature in specialisations_for(callers) if signature.function.unit is unit]
    return [mention for signature in own for mention in specialised_mentions(signature)]


def specialisations_for(units: Iterable[Unit]) -> list[Signature]:
    """All that `units` need, directly or not, up to the limits beyond which Sema reports an error."""
    found = dict.fromkeys(use.signature for unit in units for use in check_unit(unit).findings.generic_uses)
    most = len(found) * MOST_SPECIALISATIONS
    latest = list(found)
    for _ in range(LONGEST_CHAIN):
        needed = (use.signature for one in latest for use in check_specialisation(one).findings.generic_uses)
        latest = [signature for signature in dict.fromkeys(needed) if signature not in found]
        if not latest or len(found) + len(latest) > most:
            break
        found.update(dict.fromkeys(latest))
    return list(found)
