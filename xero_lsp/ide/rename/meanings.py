"""All that Sema decided about a body, in a form that is equal before and after edits which keep the meaning.

Every field of every typed node counts, so a new kind of node or decision is compared without being listed here. A
symbol is known by where its declaration will end, never by its name.
"""

from collections.abc import Callable, Hashable
from enum import Enum
from functools import cache
from typing import NamedTuple

from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Declared, Function, Local, Signature, TypeSymbol
from xero_core.sema.model.types import BareType, BaseNominalType, BindingType, Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import CheckedUnit, implementation, required_methods
from xero_core.source import FileId
from xero_core.syntax import nodes

Position = tuple[FileId, int]
"""A file and an offset, as the edits and moves leave them."""

EndPosition = Callable[[Module, int], Position]
"""Where the end of something in a module will be."""

_Numbered = Signature | Declared | Type

_DERIVED = frozenset({"syntax", "unit", "folded", "value", "low", "high"})
"""The fields that are not compared. They hold names and offsets, which edits change, and follow from the rest."""


class Decision(NamedTuple):
    """What Sema decided about one typed node, or about a name that has no node."""

    syntax: nodes.Node
    node: typed.Node | None
    key: Hashable


class Meanings:
    """The decisions of one side: the code before the edits, or after them.

    The two sides share `numbers`, which numbers each type and symbol, so keys stay short however large a type is.
    """

    def __init__(self, end_position: EndPosition, numbers: dict[Hashable, int]) -> None:
        self.end_position = end_position
        self._numbers = numbers
        self._known: dict[_Numbered, int] = {}

    def decisions_in(self, checked: CheckedUnit) -> list[Decision]:
        locals_seen: dict[Local, int] = {}
        inside = descendants([*checked.roots, *checked.findings.dropped])
        found = [Decision(node.syntax, node, self.key_of_node(node, locals_seen)) for node in inside]
        named = checked.findings.named_symbols
        # Modules are left out, since a path to a moved one may gain or lose segments.
        return found + [Decision(name, None, self.number_of(one)) for name, one in named if isinstance(one, Declared)]

    def key_of_node(self, node: typed.Node, locals_seen: dict[Local, int]) -> Hashable:
        kind: type = type(node)
        key: list[Hashable] = [kind]
        for name in _fields_of(kind):
            value = getattr(node, name)
            if isinstance(value, _Numbered):
                key.append(self._known.get(value) or self.number_of(value))
            elif isinstance(value, Local):
                # Number locals in order of appearance, since all those of a macro share its call's position.
                key.append(locals_seen.setdefault(value.original, len(locals_seen)))
            elif isinstance(value, Enum) or name == "positions":
                key.append(value)
            elif name == "candidates" and isinstance(node, typed.UnresolvedCall):
                key += map(self.number_of, value)
            elif name == "parameters":
                key += [locals_seen.setdefault(one, len(locals_seen)) for one in value]
        if isinstance(node, typed.Conversion) and node.kind is typed.ConversionKind.TO_TRAIT:
            key += self._implementations(node.operand.resolved_type, node.resolved_type)
        return tuple(key)

    def number_of(self, subject: _Numbered) -> int:
        """A positive number, which is the same on both sides for the same subject."""
        number = self._known.get(subject)
        if number is None:
            key = self._key_of(subject)
            number = self._known[subject] = self._numbers.setdefault(key, len(self._numbers) + 1)
        return number

    def _implementations(self, content: Type, trait: Type) -> list[Hashable]:
        """The methods that calls through the trait will run, which no typed node names."""
        required = required_methods(trait) if isinstance(trait, BaseNominalType) else ()
        return [self.number_of(found) for method in required if (found := implementation(content, method))]

    def _key_of(self, subject: _Numbered) -> Hashable:
        if isinstance(subject, Signature):
            function = subject.function
            involved: list[Type | Declared] = [function, *subject.passed_types, subject.result]
            involved += [subject.receiver or types.NONE, *[bound for _, bound in subject.bindings]]
            return Signature, tuple([self.number_of(one) for one in involved])
        if isinstance(subject, Declared):
            if subject.module.declares_builtins:
                return subject
            around = (subject.enclosing_types or {}).values() if isinstance(subject, Function) else ()
            end = self.end_position(subject.module, subject.unit.start + subject.declaration.end)
            return type(subject).__name__, end, tuple([self.number_of(one) for one in around])
        return type(subject).__name__, self._head_of(subject), tuple([self.number_of(part) for part in subject.parts])

    def _head_of(self, type: Type) -> Hashable:
        """What tells a type from others of its class with the same parts, such as a struct's symbol."""
        if isinstance(type, BindingType):
            return type.declaration and self.number_of(type.declaration)
        if isinstance(type, types.FixedArrayType):
            return type.length
        head = type.symbol if isinstance(type, BaseNominalType) else types.constructor_of(type)
        if isinstance(head, TypeSymbol):
            return self.number_of(head)
        return head if type.parts or isinstance(type, BareType) else type


@cache
def _fields_of(kind: type[typed.BaseNode]) -> list[str]:
    return [name for name in kind.FIELDS if name not in _DERIVED]
