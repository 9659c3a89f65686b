"""A place in a checked module, and what names, paths and written types mean there."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.check import CheckedUnit, check_specialisation, check_unit
from xero_core.sema.check.module_values import global_type
from xero_core.sema.check.names import can_use_global, is_global_visible, nearest_value
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import (
    Generic,
    Global,
    Local,
    ModuleValue,
    Signature,
    TypeAlias,
    TypeParameter,
    TypeScope,
    TypeSymbol,
)
from xero_core.sema.model.types import Type
from xero_core.sema.model.walk import AnyLoop, children_around
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.lookup import (
    Meaning,
    containers_named,
    meanings_of,
    meanings_of_name,
    nearest,
    reachable_names,
)
from xero_core.sema.resolve.written_types import TypeReader
from xero_core.syntax import nodes

_NAMED_ALIKE = (Local | ModuleValue, TypeSymbol | TypeAlias | TypeParameter)


class Position:
    """A place where code could be written. It holds until its module is next edited.

    Offsets are relative to `unit`. The locals declared up to `offset` count, in the innermost scope that holds the
    character before `anchor`. Without an anchor, the place is a new top-level statement just before the unit.
    """

    def __init__(
        self, unit: Unit, offset: int = 0, anchor: int | None = None, specialisation: Signature | None = None
    ) -> None:
        self.unit = unit
        self.module = unit.module
        self.offset = offset
        self._anchor = anchor
        self._specialisation = specialisation

    @cached_property
    def scope(self) -> Scope:
        if self._anchor is None:
            return Scope(0, 0, None, None)
        return self._outermost_scope().innermost_at(self._anchor)

    def _outermost_scope(self) -> Scope:
        """A function inside a specialisation is no specialisation itself, but lies in that one's scopes."""
        signature = self._specialisation
        if signature and signature.template is None and signature.function.closure:
            return signature.function.closure.scope
        return self._checked.scope

    @cached_property
    def loop(self) -> AnyLoop | None:
        """The loop that a `break` or `continue` here would belong to."""
        found = None
        around = list(self._checked.roots) if self._anchor is not None else []
        for node in around:
            around += children_around(node, self.offset, self.offset)
            if isinstance(node, typed.Body) and node.syntax.start < self.offset < node.syntax.end:
                found = None
            elif isinstance(node, AnyLoop):
                # A loop from a macro does not count: it and its body both have the span of the call.
                body = node.body.syntax
                found = node if node.syntax.start < body.start <= self.offset < body.end else found
        return found

    @cached_property
    def functions(self) -> list[Signature]:
        """The functions around the place, innermost first."""
        found = []
        scope: Scope | None = self.scope
        while scope is not None:
            found += [scope.signature] if scope.signature else []
            scope = scope.parent
        return found

    @cached_property
    def type_scope(self) -> TypeScope:
        if self.functions:
            return self.functions[0].function.type_scope(dict(self.functions[0].bindings))
        owner = self.unit.symbol if self._anchor is not None else None
        return {one: one.type for one in owner.type_parameters} if isinstance(owner, Generic) else {}

    def visible_names(self, is_wanted: Callable[[str], bool] = bool) -> Iterator[tuple[str, Sequence[Symbol]]]:
        """Each wanted bare name with each of its `meanings`. Locals come first, from the innermost outwards."""
        own = [local.name for local in self.scope.visible_locals(self.offset)] + [one.name for one in self.type_scope]
        for name in filter(is_wanted, dict.fromkeys(own + reachable_names(self.module))):
            for symbols in self.meanings(name):
                yield name, symbols

    def meanings(self, name: str) -> list[Sequence[Symbol]]:
        """What a bare name stands for: any of a value, a type, a module, a macro and a function's overloads.

        These kinds are named separately, so a symbol hides only those of its own kind.
        """
        places = meanings_of_name(self.module, name)
        written = nodes.Name(self.offset, self.offset, name)
        value = self.scope.variable_named(written) or nearest_value(places, self._sees)
        parameters = [one for one in self.type_scope if one.name == name]
        type = parameters[-1] if parameters else nearest(places, "type").type
        single = (value[0] if value else None, type, nearest(places, "module").module, nearest(places, "macro").macro)
        found: list[Sequence[Symbol]] = [[one] for one in single if one]
        if inner := self.scope.functions_named(written):
            found.append([holder.function for holder in inner[0] if holder.function])
        elif functions := nearest(places, "functions").functions:
            found.append(functions)
        return found

    def hides(self, name: str, symbol: Symbol) -> bool:
        """Whether `name` already stands for something of the same kind as `symbol`."""
        kind = next((one for one in _NAMED_ALIKE if isinstance(symbol, one)), type(symbol))
        return any(isinstance(symbols[0], kind) for symbols in self.meanings(name))

    def can_use(self, variable: Global) -> bool:
        """Whether naming a top-level variable here is free of errors."""
        return self._sees(variable) and can_use_global(global_type(variable), next(iter(self.functions), None))

    def type_written(self, written: nodes.WrittenType | nodes.Specialised) -> Type:
        """The type that some syntax would name here, which may be bare. It is the error type if there is none."""
        reader = TypeReader(self.module, Findings(), self.type_scope)
        if isinstance(written, nodes.Specialised):
            return reader.named(written.path, written.arguments, written)
        return reader.variable(written)

    @cached_property
    def _checked(self) -> CheckedUnit:
        signature = self._specialisation
        return check_specialisation(signature) if signature and signature.template else check_unit(self.unit)

    def _sees(self, variable: Global) -> bool:
        is_ahead = self._anchor is None and variable.unit is self.unit
        return not is_ahead and is_global_visible(variable, self.unit)


def position_at(module: Module, offset: int, specialisation: Signature | None = None) -> Position:
    """The place just before the character at `offset` in the file.

    In a generic function, `specialisation` gives its locals and type parameters the types of that one use.
    """
    unit = module.unit_at(offset)
    node, relative = unit.item.value.node, offset - unit.start
    if node is None or relative < node.start:
        return Position(unit)
    return Position(unit, relative, relative + 1, specialisation)


def type_at_path(module: Module, path: nodes.Name | nodes.Path) -> TypeSymbol | TypeAlias | None:
    """The declaration of the type that a name or path stands for in the module."""
    return nearest(meanings_of(module, path, Findings()), "type").type


def containers_at_path(module: Module, segments: tuple[nodes.Name, ...]) -> tuple[Meaning, ...]:
    """The types and modules that `segments::` could lead into, best first. It is empty for an unknown bare name."""
    if len(segments) == 1:
        return tuple(containers_named(module, segments[0].text))
    return meanings_of(module, nodes.Path(segments[0].start, segments[-1].end, segments), Findings())
