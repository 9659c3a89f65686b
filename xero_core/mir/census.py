"""The census: what each trait's values can hold, whether any capture has a `@release`, and which types are borrowed.

Only the whole program can tell these, so lowering fills the census as it goes.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from xero_core.sema.model.types import Type

EMPTY: Final = 0
"""The number of a trait value's content while it has none."""

Entry = tuple[str, Type] | tuple[str, Type, Type]


class Census:
    def __init__(self) -> None:
        self.captures_have_release = False
        """Whether releasing some function value runs a `@release`."""
        self.borrowed_types: set[Type] = set()
        """The enums, structs and tuples that something may try to replace while borrowed, which makes them holders."""
        self.guarded_types: set[Type] = set()
        """The types of the subjects that guards borrow."""
        self.entries: dict[Entry, None] = {}
        """Where lowering's entries are listed as it makes them, so that it can tell whether an edit changed any."""
        self._numbers: dict[Type, int] = {}
        self._contents: dict[Type, dict[Type, None]] = {}
        self._conversions: dict[Type, dict[Type, None]] = {}

    def copy(self) -> Census:
        copy = Census()
        copy.captures_have_release = self.captures_have_release
        copy.borrowed_types, copy.guarded_types = set(self.borrowed_types), set(self.guarded_types)
        copy._numbers = dict(self._numbers)
        copy._contents = {trait: dict(contents) for trait, contents in self._contents.items()}
        copy._conversions = {trait: dict(wider) for trait, wider in self._conversions.items()}
        return copy

    def number_of(self, content: Type) -> int:
        """The number that marks a content's type. All traits share it, so converting between them changes no bytes."""
        return self._numbers[content]

    def add_number(self, content: Type) -> int:
        self.entries["number", content] = None
        return self._numbers.setdefault(content, len(self._numbers) + 1)

    def add_guarded(self, subject: Type) -> None:
        self.entries["guarded", subject] = None
        self.guarded_types.add(subject)

    def contents_of(self, trait: Type) -> list[Type]:
        return list(self._contents.get(trait, ()))

    def holdings(self) -> set[tuple[Type, Type]]:
        """Each trait with each type that it may hold."""
        return {(trait, content) for trait, contents in self._contents.items() for content in contents}

    def add_content(self, trait: Type, content: Type) -> None:
        self.entries["content", trait, content] = None
        self._spread(trait, content)

    def add_conversion(self, trait: Type, wider: Type) -> None:
        self.entries["conversion", trait, wider] = None
        self._conversions.setdefault(trait, {})[wider] = None
        for content in self.contents_of(trait):
            self._spread(wider, content)

    def add_holdings(self, entries: Iterable[Entry]) -> None:
        """Take in the contents and conversions among the entries of another census."""
        for entry in entries:
            if len(entry) == 3:
                kind, trait, other = entry
                (self.add_content if kind == "content" else self.add_conversion)(trait, other)

    def _spread(self, trait: Type, content: Type) -> None:
        contents = self._contents.setdefault(trait, {})
        if content not in contents:
            contents[content] = None
            for wider in self._conversions.get(trait, ()):
                self._spread(wider, content)
