"""Which values run the user's code unseen: when they are copied, released, printed or compared."""

from functools import cached_property

from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module
from xero_core.sema.model.places import is_place
from xero_core.sema.model.symbols import TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.resolve.members import SpecialMethods, holdings_of, special_methods

_MOST_TYPES = 500
"""Where the search gives up, since a generic type may hold ever larger specialisations of itself."""


class Hooks:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._methods: dict[Type, list[SpecialMethods]] = {}

    def has_visible_lifetime(self, type: Type) -> bool:
        """Whether a program can tell when a value of the type is copied or released."""
        return any(methods.copy or methods.release for methods in self.methods_within(type))

    def methods_within(self, type: Type) -> list[SpecialMethods]:
        """The special methods of the type, and of every type that it may hold."""
        if type not in self._methods:
            self._methods[type] = [
                methods for part in self._types_within(type) if any(methods := special_methods(part))
            ]
        return self._methods[type]

    def has_visible_temporaries(self, expression: typed.Expression) -> bool:
        return any(
            isinstance(node, typed.BaseExpression)
            and not is_place(node)
            and self.has_visible_lifetime(node.resolved_type)
            for node in descendants([expression])
        )

    def _types_within(self, type: Type) -> list[Type]:
        pending, seen = [type], {type}
        for current in pending:
            held = holdings_of(current)
            is_unknown = held.may_hold_anything or len(seen) > _MOST_TYPES
            parts = self._unknown_contents() if is_unknown else [*held.inline, *held.on_heap]
            pending += [part for part in dict.fromkeys(parts) if part not in seen]
            seen.update(parts)
        return pending

    def _unknown_contents(self) -> list[Type]:
        """What a trait value, a function value or a `T` may hold."""
        return self._program_types

    @cached_property
    def _program_types(self) -> list[Type]:
        modules = self._module.universe.related_modules(self._module)
        return [unit.symbol.type for module in modules for unit in module.units if isinstance(unit.symbol, TypeSymbol)]


class PlainHooks(Hooks):
    """Takes unknown contents to have no special methods, so that a query need not depend on the whole program."""

    def _unknown_contents(self) -> list[Type]:
        return []


class WaryHooks(PlainHooks):
    """Takes unknown contents to have them all, for the same reason."""

    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self._verdicts: dict[Type, bool] = {}

    def has_visible_lifetime(self, type: Type) -> bool:
        if type not in self._verdicts:
            may_hold_anything = any(holdings_of(part).may_hold_anything for part in self._types_within(type))
            self._verdicts[type] = may_hold_anything or super().has_visible_lifetime(type)
        return self._verdicts[type]
