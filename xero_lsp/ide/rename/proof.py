"""Shows that a rename changes no meaning, by trying it and comparing what Sema finds before and after.

Only symbols with the old or the new name are compared: a lookup of any other name has the same answer as long as
those have.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.modules import Module, Unit
from xero_core.sema.program import automatic_main, has_entry_point
from xero_core.sema.reports import module_diagnostics
from xero_core.sema.symbols import Alias
from xero_core.source import FileId, Span
from xero_core.syntax import nodes
from xero_core.syntax.lexer import lex
from xero_lsp.ide.edits import Edit, Movement, trial
from xero_lsp.ide.occurrences import Identity, identity_of, occurrences_named
from xero_lsp.ide.place_names import place_of
from xero_lsp.ide.syntax_walk import syntax_covering

_Place = tuple[FileId, int]
"""A file, and an offset in its text as the edits leave it."""


class Refusal(Exception):
    """A rename that cannot be done. The message tells the user why."""


def prove_harmless(edits: Mapping[Module, Sequence[Edit]], units: list[Unit], old: str, new: str) -> None:
    """Raises `Refusal` if a name in `units` would change meaning, an error appear, or another function start."""
    if skipped := next((span for unit in units for span in _skipped_names(unit, old)), None):
        raise Refusal(f"a syntax error hides what `{old}` means at {place_of(skipped)}; mend that first")
    modules = list(dict.fromkeys(unit.module for unit in units))
    unconcerned = {unit for module in modules for unit in module.units}.difference(units)
    movements = {module.source.file: Movement(own) for module, own in edits.items()}
    before = _Survey(units, {old, new}, movements)
    with trial(edits):
        edited_units = [unit for module in modules for unit in module.units if unit not in unconcerned]
        after = _Survey(edited_units, {old, new}, {})

    new_errors = [error for key, error in after.errors.items() if key not in before.errors]
    if collision := next((error for error in new_errors if error.code is Code.DUPLICATE_NAME), None):
        raise Refusal(f"`{new}` would be declared twice, at {' and '.join(map(place_of, _spans_of(collision)))}")
    for place in before.names | after.names:
        was, would_be = before.names.get(place), after.names.get(place)
        if was is None or would_be is None or was.meanings.keys() != would_be.meanings.keys():
            raise Refusal(_change_of_meaning(was, would_be))
    if new_errors:
        raise Refusal(f"this would cause an error at {place_of(new_errors[0].span)}: {new_errors[0].message}")
    if before.entry_points != after.entry_points:
        raise Refusal("a function called `main` runs by itself, so this would change how the program starts")


class _Name(NamedTuple):
    span: Span
    meanings: dict[Identity, Span]
    """Each symbol that it stands for, with its declaration."""


class _Survey:
    """What must not change, with each offset carried through `movements` so that two surveys can be compared."""

    def __init__(self, units: list[Unit], names: set[str], movements: Mapping[FileId, Movement]) -> None:
        self._movements = movements
        modules = dict.fromkeys(unit.module for unit in units)
        self.entry_points = [(has_entry_point(module), automatic_main(module) is None) for module in modules]
        self.errors = {
            (self._place(found.span), found.code): found
            for module in modules
            for found in module_diagnostics(module)
            if found.is_error
        }
        self.names: dict[_Place, _Name] = {}
        for unit, span, mention in occurrences_named(names, units):
            # A `use` may be split in two. What it brings in matters only where that is used.
            if isinstance(unit.symbol, Alias):
                continue
            identity, declaration = identity_of(mention.symbol), mention.symbol.span
            if identity.offset is not None:
                identity = identity._replace(offset=self._place(declaration)[1])
            self.names.setdefault(self._place(span), _Name(span, {})).meanings[identity] = declaration

    def _place(self, span: Span) -> _Place:
        file = span.source.file
        return file, self._movements[file].of(span.start) if file in self._movements else span.start


def _skipped_names(unit: Unit, name: str) -> list[Span]:
    """Where it stands in text that the parser passed over."""
    item = unit.item.value
    if not item.problems or item.node is None or name not in item.text:
        return []
    tokens = lex(item.text)
    written = [
        nodes.Node(at, at + len(name)) for text, at in zip(tokens.texts, tokens.starts, strict=True) if text == name
    ]
    covered = [(each, syntax_covering(item, each.start, each.end)) for each in written]
    return [unit.span_of(each) for each, path in covered if not (path and isinstance(path[-1], nodes.Name))]


def _spans_of(diagnostic: Diagnostic) -> list[Span]:
    return [*(related.span for related in diagnostic.related), diagnostic.span]


def _change_of_meaning(was: _Name | None, would_be: _Name | None) -> str:
    name = was or would_be
    assert name is not None
    subject = f"`{name.span.text}` at {place_of(name.span)}"
    if was is None:
        return f"{subject} is unresolved, and would come to mean {_declarations(name)}"
    if would_be is None:
        return f"{subject} would no longer mean {_declarations(was)}"
    return f"{subject} would mean {_declarations(would_be)} instead of {_declarations(was)}"


def _declarations(name: _Name) -> str:
    return f"the one declared at {' and '.join(map(place_of, name.meanings.values()))}"
