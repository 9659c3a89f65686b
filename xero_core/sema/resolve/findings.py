"""What a check finds out besides the typed tree."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Fact, Located, Problem
from xero_core.sema.model.expansion import Expansion, Origin
from xero_core.sema.model.modules import Module, UnitSpan
from xero_core.sema.model.problem_facts import InMacroBody, UnmetTrait
from xero_core.sema.model.symbols import Alias, Declared, Function, Local, Macro, Signature
from xero_core.sema.model.typed import Expression, Statement
from xero_core.sema.model.types import NominalType, Type
from xero_core.sema.resolve.suggestions import Choices, UnknownName
from xero_core.syntax import nodes

_UNDEFINED: Final = (Code.UNDEFINED_NAME, Code.UNDEFINED_TYPE)


class GenericUse(NamedTuple):
    """A call that is right only if the body of the specialisation is."""

    signature: Signature
    site: nodes.Node


class TypeNeed(NamedTuple):
    """A type with arguments that is made; or, with the name of a special method, any that is printed or compared."""

    type: Type
    method: str


class BoundViolation(NamedTuple):
    """A type argument that its parameter does not allow, or a value that a trait does not."""

    code: Code
    message: str
    help: str = ""
    unmet: tuple[Type, NominalType] | None = None
    """The type, and the trait that it does not satisfy."""


class ReadOnlyCall(NamedTuple):
    """A call on a constant or a capture, which is right only if the method leaves its receiver alone."""

    signature: Signature
    site: nodes.Node
    receiver: Declared | Local


def macro_note(macro: Macro, written: nodes.Node) -> tuple[Located, str]:
    """The note that shows where in a macro's body a problem of its expansion comes from."""
    return UnitSpan(macro.unit, written.start, written.end), f"in the body of the macro `{macro.name}`"


class Findings:
    """Questions about other bodies are noted here and settled afterwards, so checking one body never checks another."""

    __slots__ = (
        "bounds",
        "calls_through_bounds",
        "doubtful_statements",
        "dropped",
        "expansions",
        "expected_types",
        "generic_uses",
        "imports",
        "misplaced_names",
        "named_arguments",
        "named_symbols",
        "names_main",
        "origins",
        "problems",
        "read_only_calls",
        "receiver_calls",
        "receiver_changes",
        "type_needs",
        "used_aliases",
        "used_symbols",
    )

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.named_symbols: list[tuple[nodes.Name, Declared | Module]] = []
        """The names that no typed node stands for: those of types, and the segments of paths."""
        self.expected_types: dict[nodes.Node, Type] = {}
        """The type wanted of each name, path, member, call or absent expression that has one."""
        self.imports: list[Module] = []
        self.used_aliases: list[Alias] = []
        self.used_symbols: set[Declared] = set()
        """The functions that may be called, the constants that are read, and the types that a `use` leads through."""
        self.doubtful_statements: list[Statement] = []
        """Those that drop a value, or may change a copy, and so may deserve a warning."""
        self.names_main = False
        self.misplaced_names: tuple[str, ...] = ()
        """The names of module-level declarations that were wrongly written inside a body."""
        self.generic_uses: list[GenericUse] = []
        self.type_needs: list[tuple[TypeNeed, nodes.Node]] = []
        self.bounds: list[tuple[dict[Type, Type], nodes.Node]] = []
        """The arguments given to generic aliases."""
        self.named_arguments: list[tuple[nodes.Name, Function]] = []
        self.calls_through_bounds: dict[Hashable, tuple[Signature, ...]] = {}
        """The calls whose arguments go by a trait's names or defaults, each with that trait's methods."""
        self.expansions: list[Expansion] = []
        self.origins: dict[nodes.Node, Origin] = {}
        """Where each node that an expansion has copied was written."""
        self.dropped: list[Expression] = []
        """The arguments that a macro's body does not use."""
        self.read_only_calls: list[ReadOnlyCall] = []
        self.receiver_changes: set[Signature] = set()
        """The methods that change `self` directly."""
        self.receiver_calls: dict[Signature, list[Signature]] = {}
        """For each method, those that it calls on `self` or on a part of it."""

    def report(
        self,
        code: Code,
        site: nodes.Node,
        message: str,
        *,
        label: str = "",
        help: str = "",
        related: tuple[tuple[Located, str], ...] = (),
        facts: tuple[Fact, ...] = (),
    ) -> None:
        if code in _UNDEFINED and isinstance(site, nodes.Name) and site.text in self.misplaced_names:
            return
        origin = self.origins.get(site)
        if origin is not None and isinstance(macro := origin.expansion.source, Macro):
            related, facts = (macro_note(macro, origin.written), *related), (*facts, InMacroBody())
        self.problems.append(Problem(code, site.start, site.end, message, label, help, related, facts))

    def note_choices(self, name: nodes.Name, choices: Choices) -> None:
        """Attaches the names to suggest to the last problem, which says that `name` is unknown."""
        if name.text not in self.misplaced_names:
            last = self.problems[-1]
            self.problems[-1] = replace(last, facts=(*last.facts, UnknownName(name.text, choices)))

    def report_violations(
        self, violations: Iterable[BoundViolation], site: nodes.Node, related: tuple[tuple[Located, str], ...] = ()
    ) -> None:
        for violation in violations:
            facts = (UnmetTrait(*violation.unmet),) if violation.unmet else ()
            self.report(violation.code, site, violation.message, help=violation.help, related=related, facts=facts)

    def note_type(self, type: Type, site: nodes.Node, method: str = "") -> None:
        self.type_needs.append((TypeNeed(type, method), site))

    def report_repeat(self, name: nodes.Name, first: Located, help: str = "") -> None:
        related = ((first, "first declared here"),)
        self.report(Code.DUPLICATE_NAME, name, f"`{name.text}` is already declared", help=help, related=related)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.code.severity is Severity.ERROR]

    @contextmanager
    def unreported(self) -> Iterator[None]:
        """Drops the problems found inside it. Half-typed code around a syntax error is checked only for the editor."""
        reported = self.problems, self.generic_uses, self.read_only_calls, self.type_needs, self.bounds
        self.problems, self.generic_uses, self.read_only_calls, self.type_needs, self.bounds = [], [], [], [], []
        yield
        self.problems, self.generic_uses, self.read_only_calls, self.type_needs, self.bounds = reported
