"""An action as it is offered, and as it is proposed."""

from collections import Counter
from collections.abc import Hashable
from enum import StrEnum
from typing import NamedTuple

from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.modules import Module
from xero_lsp.ide.edits import Edit


class Kind(StrEnum):
    FIX = "quickfix"
    EXTRACT = "refactor.extract"
    INLINE = "refactor.inline"
    REWRITE = "refactor.rewrite"


class Action(NamedTuple):
    title: str
    kind: Kind
    edits: list[Edit]
    diagnostic: Diagnostic | None = None
    """The one that a fix removes."""
    module: Module | None = None
    """The one to edit, if it is not the one that was asked about."""


class Fix(NamedTuple):
    """Of several with one title, the first that holds up is offered."""

    title: str
    edits: list[Edit]
    module: Module | None = None


class Proposal(NamedTuple):
    action: Action
    added_decisions: Counter[Hashable] | None = None
    """For a refactoring, all that Sema may decide afterwards that it did not before; see `decisions.py`."""
