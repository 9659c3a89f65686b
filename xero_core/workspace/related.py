"""The modules whose types may turn up in a module's code, behind a trait value, a function value or a `T`."""

from collections.abc import Callable

from xero_core.sema.model.modules import Module, can_be_imported
from xero_core.sema.reports import imports_of, with_all_imports

FindOutside = Callable[[Module], list[Module]]
"""Gives the modules with special methods in the other programs that have a module's file."""


def related_modules(module: Module, own_modules: Callable[[], list[Module]], find_outside: FindOutside) -> list[Module]:
    """The module and its importers among `own_modules`, all that those import, and those of other programs."""
    if not can_be_imported(module):
        return with_all_imports([module])
    importers, others = [module], own_modules()
    for used in importers:
        # Looking for the name first saves checking every file of a folder.
        naming = [other for other in others if other not in importers and used.name in other.source.text]
        importers += [other for other in naming if used in imports_of(other)]
    return with_all_imports(importers) + find_outside(module)
