"""A stretch of text that an action starts from, and the nodes around it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import TypeVar

from xero_core.diagnostics.codes import Severity
from xero_core.diagnostics.record import Fact
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import Declared, Local, Macro, TypeSymbol
from xero_core.sema.model.types import is_fallible
from xero_core.sema.semantics import CheckedUnit, check_unit, meanings_of_name, position_at
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.syntax.lexer import token_spans
from xero_core.syntax.walk import syntax_covering
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.find.written import is_written, nodes_covering

_Node = TypeVar("_Node")
AnyBlock = typed.Block | typed.BlockValue


class Site:
    """A stretch of a unit. It is made from offsets into the file, and keeps them relative to the unit, as nodes do."""

    def __init__(
        self, module: Module, start: int, end: int, portable: bool = False, facts: tuple[Fact, ...] = ()
    ) -> None:
        self.module = module
        self.portable = portable
        """Whether to write what upstream Xero accepts, where there is a choice."""
        self.facts = facts
        """For a quick fix, the facts of its diagnostic."""
        self.source = module.source
        self.unit = module.unit_at(start)
        self.base = self.unit.start
        self.start = start - self.base
        self.end = end - self.base

    @cached_property
    def checked(self) -> CheckedUnit:
        return check_unit(self.unit)

    @cached_property
    def syntax_path(self) -> list[nodes.Node]:
        """The nodes that cover it, outermost first."""
        return syntax_covering(self.unit.item.value, self.start, self.end)

    @cached_property
    def path(self) -> list[typed.Node]:
        """The typed nodes that cover it, outermost first."""
        return nodes_covering(self.unit, self.start, self.end)

    @property
    def is_in_macro(self) -> bool:
        """In a macro's body or arguments, what code means and how often it runs is for each expansion to decide."""
        return isinstance(self.unit.symbol, Macro) or any(
            isinstance(node, nodes.MacroCall) for node in self.syntax_path[:-1]
        )

    @property
    def visible_locals(self) -> list[Local]:
        return list(self._scope.visible_locals(self.start))

    def has_local(self, name: str) -> bool:
        """Whether a local variable or an inner function of that name is visible here."""
        scope, written = self._scope, nodes.Name(self.start, self.start, name)
        return bool(scope.variable_named(written) or scope.functions_named(written))

    @cached_property
    def _scope(self) -> Scope:
        return position_at(self.module, self.base + self.start).scope

    def at(self, node: nodes.Node) -> "Site":
        return Site(self.module, self.base + node.start, self.base + node.end, self.portable)

    def is_exactly(self, node: nodes.Node) -> bool:
        return (node.start, node.end) == (self.start, self.end)

    def is_written(self, node: typed.Node) -> bool:
        return is_written(self.unit, node)

    def is_intact(self, node: nodes.Node) -> bool:
        """Whether there is no error in it."""
        problems = (*self.unit.item.value.problems, *self.checked.findings.problems)
        return not any(node.start <= one.start <= node.end and one.code.severity is Severity.ERROR for one in problems)

    def text_of(self, node: nodes.Node) -> str:
        return self.unit.text_of(node)

    def token_after(self, offset: int) -> nodes.Node:
        return nodes.TextRange(*next(token_spans(self.unit.item.value.text, offset)))

    def replacing(self, node: nodes.Node, text: str) -> Edit:
        return Edit(self.base + node.start, self.base + node.end, text)

    def inserting(self, offset: int, text: str) -> Edit:
        return Edit(self.base + offset, self.base + offset, text)

    def free_name(self, wanted: str) -> str:
        """`wanted`, with a number if the module, or some scope or member of the unit, already has that name."""
        symbol = self.unit.symbol
        taken = {member.name for member in symbol.member_list.value} if isinstance(symbol, TypeSymbol) else set()
        scopes = [self.checked.scope]
        for scope in scopes:
            taken.update(scope.variables, scope.functions)
            scopes += scope.children
        return next(name for name in numbered(wanted) if name not in taken and not self.hidden_by(name))

    def hidden_by(self, name: str) -> list[Declared | Module]:
        """What a new variable of that name could hide, outside local scopes. A built-in enum is never a value."""
        symbols = [symbol for meaning in meanings_of_name(self.module, name) for symbol in meaning.symbols]
        return [one for one in symbols if not (isinstance(one, TypeSymbol) and is_fallible(one.type))]


def numbered(name: str) -> Iterator[str]:
    """`name`, `name2`, `name3` and so on."""
    return (f"{name}{number}" if number > 1 else name for number in count(1))


def trimmed(source: Source, start: int, end: int) -> tuple[int, int]:
    """A selection without the white space at its ends, unless that is all of it."""
    selected = source.text[start:end]
    return (end - len(selected.lstrip()), start + len(selected.rstrip())) if selected.strip() else (start, end)


def innermost(path: Sequence[object], kind: type[_Node]) -> _Node | None:
    return next((node for node in reversed(path) if isinstance(node, kind)), None)


def is_unbraced_body(block: typed.Node) -> bool:
    return isinstance(block, AnyBlock) and not isinstance(block.syntax, nodes.Block | nodes.BlockExpression)


def innermost_block(path: Sequence[typed.Node]) -> AnyBlock | None:
    return next((node for node in reversed(path) if isinstance(node, AnyBlock)), None)


def steps_of(block: AnyBlock) -> tuple[typed.Statement, ...]:
    """Its statements. A block expression's value comes last, as a statement that is in no tree."""
    if isinstance(block, typed.Block) or block.value is None or not isinstance(block.syntax, nodes.BlockExpression):
        return block.statements
    return (*block.statements, typed.ExpressionStatement(block.syntax.value or block.value.syntax, block.value))


def steps_after(block: AnyBlock, statement: typed.Node) -> tuple[typed.Statement, ...]:
    return steps_of(block)[block.statements.index(statement) + 1 :]
