"""An action as it is offered, and as it is proposed."""

from collections import Counter
from collections.abc import Callable, Hashable
from enum import StrEnum
from typing import NamedTuple

from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.model.modules import Module
from xero_core.source import Source, Span
from xero_core.syntax.lexer import lex
from xero_lsp.ide.shared.edit.edits import Edit, apply_edits, in_order


class Kind(StrEnum):
    FIX = "quickfix"
    EXTRACT = "refactor.extract"
    INLINE = "refactor.inline"
    MOVE = "refactor.move"
    REWRITE = "refactor.rewrite"


class Action(NamedTuple):
    title: str
    kind: Kind
    edits: list[Edit]
    diagnostic: Diagnostic | None = None
    """The diagnostic that a fix removes."""
    module: Module | None = None
    """The module to edit, if it is not the one that was asked about."""
    new_name: str = ""
    """A name that the edits make up, which the user will want to replace."""
    keeps_meaning: bool = False
    """See `Fix.keeps_meaning`."""

    def place_of_new_name(self, source: Source) -> Span | None:
        """The first mention of `new_name` in the text that the edits make of `source`."""
        if not self.new_name:
            return None
        growth = 0
        for start, end, text in in_order(self.edits):
            tokens = lex(text)
            if self.new_name in tokens.texts:
                offset = start + growth + tokens.starts[tokens.texts.index(self.new_name)]
                return Span(apply_edits(source, self.edits), offset, offset + len(self.new_name))
            growth += len(text) - (end - start)
        return None


class Fix(NamedTuple):
    """A proposed action. Of several with one title, the first that holds up is offered."""

    title: str
    edits: list[Edit]
    module: Module | None = None
    keeps_meaning: bool = False
    """Whether "fix all" and `xero check --fix` may apply it unasked: the program behaves as before, or, for an error,
    the code can have meant nothing else."""


class Proposal(NamedTuple):
    action: Action
    added_decisions: Counter[Hashable] | None = None
    """For a refactoring, all that Sema may decide afterwards that it did not before; see `decisions.py`."""


FileEdits = dict[Source, list[Edit]]


class Offer(NamedTuple):
    """A refactoring that has not been worked out yet."""

    title: str
    kind: Kind
    edits: Callable[[], FileEdits]
    """Searches and proves, which is costly. Raises `Refusal`."""
