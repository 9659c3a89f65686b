"""An error with the code around it, and trying out a proposal there."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Change, Diagnostic, Replacement, changed_text
from xero_core.sema.check import check_unit
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.types import Type
from xero_core.sema.probes.expressions import CheckedText, check_text
from xero_core.sema.probes.positions import Position, position_at
from xero_core.sema.rules.conversions import implicit_rule
from xero_core.syntax import nodes
from xero_core.syntax.walk import syntax_covering

_PRIMARIES = (nodes.Name, nodes.Path, nodes.Call, nodes.Member, nodes.Index, nodes.Parenthesized, nodes.ArrayLiteral)


class Proposal(NamedTuple):
    help: str
    replacement: Replacement
    checked: nodes.Node | None
    """The expression that holds the changes, and must check with them. None if they need no trial."""
    mends_to: int = 0


class Mistake:
    """Nodes have offsets relative to the unit, and changes offsets into the file."""

    def __init__(self, module: Module, diagnostic: Diagnostic, all_diagnostics: list[Diagnostic]) -> None:
        self.module = module
        self.diagnostic = diagnostic
        self._all = all_diagnostics
        _, start, end = diagnostic.span
        self.unit = module.unit_at(start)
        self.base = self.unit.start
        self.path = syntax_covering(self.unit.item.value, start - self.base, end - self.base)
        """The nodes that cover it, outermost first."""
        self.word = diagnostic.span.text

    @property
    def is_as_written(self) -> bool:
        """An error in a macro's or a generic function's body stands at the call, where nothing mends it."""
        lists_overloads = self.diagnostic.code is Code.NO_MATCHING_OVERLOAD and not self.diagnostic.label
        return bool(self.path) and (lists_overloads or not self.diagnostic.related)

    @cached_property
    def position(self) -> Position:
        return position_at(self.module, self.diagnostic.span.start)

    def parent_of(self, node: nodes.Node) -> nodes.Node | None:
        index = self.path.index(node) if node in self.path else 0
        return self.path[index - 1] if index else None

    @cached_property
    def named(self) -> nodes.Node:
        """The marked name with what it belongs to: `a.name`, `name.b`, `a::name` or `name::b`."""
        name = self.path[-1]
        parent = self.parent_of(name)
        is_part = isinstance(parent, nodes.Path) or (isinstance(parent, nodes.Member) and parent.name is name)
        return parent if parent and is_part else name

    def call_of(self, callee: nodes.Node) -> nodes.Call | nodes.MacroCall | None:
        parent = self.parent_of(callee)
        is_called = isinstance(parent, nodes.Call | nodes.MacroCall) and parent.start == callee.start
        return parent if is_called and isinstance(parent, nodes.Call | nodes.MacroCall) else None

    def use_of(self, node: nodes.Node) -> nodes.Node | None:
        """The expression that shows whether `node` is right. None if it is in a type, a pattern or a `use`."""
        parent = self.parent_of(node)
        is_elsewhere = isinstance(parent, nodes.Pattern | nodes.TypeExpression | nodes.Use | nodes.UseGroup)
        is_label = (
            isinstance(parent, nodes.FieldValue | nodes.NamedArgument | nodes.FieldPattern) and parent.name is node
        )
        if is_elsewhere or is_label or isinstance(parent, nodes.StructLiteral | nodes.Specialised):
            return None
        return self.call_of(node) or node

    def are_all_unknown(self, names: Iterable[nodes.Node]) -> bool:
        unknown = {one.span[1:] for one in self._all if one.code is Code.UNDEFINED_NAME}
        return all((self.base + one.start, self.base + one.end) in unknown for one in names)

    def text_of(self, node: nodes.Node) -> str:
        return self.unit.text_of(node)

    def as_operand(self, node: nodes.Node) -> str:
        """Its text, fit to stand before a dot."""
        text = self.text_of(node)
        return text if isinstance(node, (*_PRIMARIES, nodes.StringLiteral)) else f"({text})"

    def replacing(self, node: nodes.Node, text: str) -> Change:
        return Change(self.base + node.start, self.base + node.end, text)

    def writing(
        self, node: nodes.Node, text: str, checked: nodes.Node | None, help: str = "", is_sure: bool = True
    ) -> Proposal:
        replacement = Replacement(f"Change to `{text}`", (self.replacing(node, text),), uncovers=is_sure)
        return Proposal(help or f"write `{text}`", replacement, checked)

    def type_of(self, node: nodes.Node) -> Type:
        return types.value_type(self._check(node, self.text_of(node)).expression.resolved_type)

    def is_mended_by(self, proposal: Proposal) -> bool:
        """Other errors that the expression has already may stay."""
        node = proposal.checked
        if node is None:
            return True
        start, end = self.base + node.start, self.base + node.end
        checked = self._check(node, changed_text(self.module.source.text, proposal.replacement.changes, start, end))
        others = {one.message for one in self._all if start <= one.span.start < end and one is not self.diagnostic}
        if any(one.is_error and one.message not in others for one in checked.diagnostics):
            return False
        type, expected = checked.expression.resolved_type, self._expected(node)
        if type is types.NONE:
            return isinstance(self.parent_of(node), nodes.ExpressionStatement | nodes.FunctionLiteral)
        is_decided = expected is not None and not (expected.is_vague or type.is_vague or types.is_undecided(expected))
        return not (expected and is_decided) or bool(implicit_rule(checked.expression, types.value_type(expected)))

    def _expected(self, node: nodes.Node) -> Type | None:
        """The type that it must have. Among operands and arguments, the expected type is only a hint."""
        is_binding = isinstance(self.parent_of(node), nodes.VariableDeclaration | nodes.Return | nodes.Branch)
        return self._hint(node) if is_binding else None

    def _hint(self, node: nodes.Node) -> Type | None:
        return check_unit(self.unit).findings.expected_types.get(node)

    def _check(self, node: nodes.Node, text: str) -> CheckedText:
        return check_text(self.position, text, self._hint(node))
