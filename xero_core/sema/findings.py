"""What a check finds out besides the typed tree."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Located, Problem
from xero_core.sema.modules import Module
from xero_core.sema.symbols import Alias, Declared, Local, Signature
from xero_core.sema.types import Type
from xero_core.syntax import nodes


class GenericUse(NamedTuple):
    """A call that is right only if the body of the specialisation is."""

    signature: Signature
    site: nodes.Node


class ReadOnlyCall(NamedTuple):
    """A call on a constant or a capture, which is right only if the method leaves its receiver alone."""

    signature: Signature
    site: nodes.Node
    receiver: Declared | Local


class Findings:
    """Questions about other bodies are noted here and settled afterwards, so checking one body never checks another."""

    __slots__ = (
        "expected_types",
        "generic_uses",
        "imports",
        "named_symbols",
        "names_main",
        "problems",
        "read_only_calls",
        "receiver_calls",
        "receiver_changes",
        "used_aliases",
    )

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.named_symbols: list[tuple[nodes.Name, Declared | Module]] = []
        """The names that no typed node stands for: those of types, and the segments of paths."""
        self.expected_types: dict[nodes.Node, Type] = {}
        """The type wanted of each name, path, member, call or absent expression that has one."""
        self.imports: list[Module] = []
        self.used_aliases: list[Alias] = []
        self.names_main = False
        self.generic_uses: list[GenericUse] = []
        self.read_only_calls: list[ReadOnlyCall] = []
        self.receiver_changes: list[Signature] = []
        """The methods that change `self` directly."""
        self.receiver_calls: list[tuple[Signature, Signature]] = []
        """Each method with one that it calls on `self` or on a part of it."""

    def report(
        self,
        code: Code,
        site: nodes.Node,
        message: str,
        *,
        label: str = "",
        help: str = "",
        related: tuple[tuple[Located, str], ...] = (),
    ) -> None:
        self.problems.append(Problem(code, site.start, site.end, message, label, help, related))

    def report_repeat(self, name: nodes.Name, first: Located, what: str = "declared") -> None:
        related = ((first, f"first {what} here"),)
        self.report(Code.DUPLICATE_NAME, name, f"`{name.text}` is already {what}", related=related)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.code.severity is Severity.ERROR]

    @contextmanager
    def unreported(self) -> Iterator[None]:
        """For the half-typed parts around a syntax error, which are checked only for the editor's sake."""
        reported = self.problems, self.generic_uses, self.read_only_calls
        self.problems, self.generic_uses, self.read_only_calls = [], [], []
        yield
        self.problems, self.generic_uses, self.read_only_calls = reported
