"""A module, and its units: one for each item of its file."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Final, NamedTuple, Protocol

from xero_core.sema.model.ledger import Ledger
from xero_core.sema.model.queries import Cell, QueryOwner, Tracker
from xero_core.sema.model.symbols import Alias, Declared, Function, Namespace, TopLevelSymbol, TypeSymbol
from xero_core.source import Source, Span
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.sema.resolve.prelude import Prelude

ModulePath = tuple[str, ...]

_LOOKUPS_ALWAYS_KEPT: Final = 500


class Universe(Protocol):
    """The modules that can name each other: a project, or the files of one folder, with their packages."""

    @property
    def tracker(self) -> Tracker: ...

    @property
    def prelude(self) -> Prelude: ...

    def find_module(self, path: ModulePath) -> Module | None:
        """The module at `path`, loaded if need be. A running query comes to depend on the answer."""

    def child_names(self, path: ModulePath) -> Iterable[str]:
        """The names of the modules directly under `path`; under `()`, the top ones."""

    def related_modules(self, module: Module) -> list[Module]:
        """The module, and those that can hand it values of their own types. It is not for use in a query."""


class Module(QueryOwner):
    """A file, or a package's folder that has no file of its own name; such a one has an empty tree."""

    def __init__(self, universe: Universe, path: ModulePath, source: Source, is_library: bool = False) -> None:
        super().__init__(universe.tracker)
        self.universe = universe
        self.path = path
        self.is_library = is_library
        """Whether it belongs to the package `xero`, or declares the built-ins."""
        self.declares_builtins = False
        self.bundled_facts: Callable[[str], str | None] | None = None
        """In a package that replaces `xero`: from the header of a `native fn` to what the bundled one declares."""
        self.is_folder = False
        """Whether it has no file at all that an editor could open, not even a package's."""
        self.tree = nodes.SyntaxTree(source, [], [])
        self.units: list[Unit] = []
        """One unit for each of `tree.items`, in the same order."""
        self.names = Namespace(self.tracker)
        self.generation = Cell(self.tracker, 0)
        """Goes up when a declaration comes or goes."""
        self.type_symbols: Cell[tuple[TypeSymbol, ...]] = Cell(self.tracker, ())
        self.lookups = QueryOwner(self.tracker)
        """Keeps what each bare name means here."""
        self._lookups_kept = 0
        self.statement_units: set[Unit] = set()
        self.test_units: set[Unit] = set()
        self.ledger = Ledger()

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def full_name(self) -> str:
        return "::".join(self.path)

    @property
    def source(self) -> Source:
        return self.tree.source

    @property
    def span(self) -> Span:
        return Span(self.source, 0, 0)

    def declarations(self) -> list[Declared]:
        """Its symbols, in the order written. A running query comes to depend on them all."""
        self.generation.get()
        return [symbol for unit in self.units for symbol in unit.symbols]

    def forget_stray_names(self) -> None:
        """Each half-typed name leaves a lookup behind. They are cleared out whenever their number has doubled."""
        if len(self.lookups.queries) > 2 * self._lookups_kept + _LOOKUPS_ALWAYS_KEPT:
            self.lookups.forget_unread_queries()
            self.names.forget_unasked()
            self._lookups_kept = len(self.lookups.queries)

    def unit_at(self, offset: int) -> Unit:
        """The unit whose text holds `offset`; between two, the later."""
        return self.units[bisect_right(self.tree.starts, offset) - 1]


class Unit(QueryOwner):
    """An item in its module. It lives on through edits that leave what it declares in place."""

    __slots__ = ("item", "module", "order", "symbol", "symbols")

    def __init__(self, module: Module, item: nodes.Item) -> None:
        super().__init__(module.tracker)
        self.module = module
        self.item = Cell(module.tracker, item)
        self.order = 0
        """Greater for a later unit. Unlike an index, it seldom changes when another unit comes or goes."""
        self.symbols: tuple[TopLevelSymbol, ...] = ()
        """All that it declares. Most items declare one name or none, but `use a::{b, c};` declares two."""
        self.symbol: TopLevelSymbol | None = None
        """What it declares, if its node is the declaration of that one symbol."""

    @property
    def aliases(self) -> list[Alias]:
        """The names that it brings in, if it is a `use`."""
        return [symbol for symbol in self.symbols if isinstance(symbol, Alias)]

    @property
    def is_use(self) -> bool:
        return isinstance(self.item.value.node, nodes.Use | nodes.UseGroup)

    @property
    def start(self) -> int:
        module = self.module
        return module.tree.starts[bisect_left(module.units, self.order, key=attrgetter("order"))]

    def span_of(self, node: nodes.Node) -> Span:
        return UnitSpan(self, node.start, node.end).span

    def text_of(self, node: nodes.Node) -> str:
        return self.item.value.text[node.start : node.end]


class UnitSpan(NamedTuple):
    """A stretch of a unit, which moves with it."""

    unit: Unit
    start: int
    end: int

    @property
    def span(self) -> Span:
        offset = self.unit.start
        return Span(self.unit.module.source, offset + self.start, offset + self.end)


def has_entry_point(module: Module) -> bool:
    return bool(module.statement_units) or any(isinstance(symbol, Function) for symbol in module.names.find("main"))


def can_be_imported(module: Module) -> bool:
    """Whether other modules may use it: it is a file, and not a nameless buffer, and has no top-level statements."""
    return not isinstance(module.source.file, str) and not module.statement_units


def is_private(module: Module, name: str) -> bool:
    """Whether the name is private to the library, which hides its helpers since some of them are unsafe."""
    return module.is_library and name.startswith("_") and not module.declares_builtins
