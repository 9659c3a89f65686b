"""Rename's proof, for edits that move or copy code: each name and expression means what it did where it came from.

The edited programs are checked in a `Trial`. Every decision is filed under a character that is its node's alone,
such as an operator, and the character's `Origin` leads to the decision that was made before. Implicit conversions are
not compared: they follow from the type of an operand and the overload that takes it.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from functools import cache
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.analysis.mentions import mentions_of, specialised_mentions
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Declared, Function, Signature
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import CheckedUnit, check_specialisation, check_unit
from xero_core.source import Span
from xero_core.syntax import nodes
from xero_core.workspace.moves import Moves
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_core.workspace.trial import Trial
from xero_lsp.ide.actions.refactorings.calls.code import Origin, Splice, Splices
from xero_lsp.ide.rename.differences import Change, new_errors
from xero_lsp.ide.rename.meanings import EndPosition, Meanings, Position
from xero_lsp.ide.shared.edit.edits import Edit, Movement, apply_edits
from xero_lsp.ide.shared.find.occurrences import is_template
from xero_lsp.ide.shared.find.specialisations import specialisations_for
from xero_lsp.ide.shared.show.place_names import place_of

_UNDECIDED = "undecided"
_Table = dict[int, set[Hashable]]
"""The decisions of a body, by the offset of the character that each is filed under."""
_Unwritten = typed.Borrow | typed.TargetValue | typed.TakenPart | typed.StandIn


class EditedFile:
    """The edits of one file, and the way back from the text that they make."""

    def __init__(self, module: Module, splices: Splices) -> None:
        self.module = module
        placed = {one.placed(unit): one for unit, own in splices.items() for one in own}
        self.edits: list[Edit] = sorted(placed)
        self._splices: list[Splice] = [placed[edit] for edit in self.edits]
        movement = Movement(self.edits)
        self._starts = [movement.of_end(edit.start) for edit in self.edits]

    def source_of(self, offset: int) -> tuple[int, Origin | None, bool]:
        """Where a new offset lies in the old text, the origin of its character, and whether an edit put that there."""
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return offset, None, False
        edit, into = self.edits[index], offset - self._starts[index]
        if into < len(edit.text):
            return edit.start, self._splices[index].code.origins[into], True
        return edit.end + into - len(edit.text), None, False


class _Body(NamedTuple):
    unit: Unit
    specialisation: Signature | None

    @property
    def checked(self) -> CheckedUnit:
        return check_specialisation(self.specialisation) if self.specialisation else check_unit(self.unit)


class _Side(Meanings):
    """The decisions before or after the edits. The functions that end at `changed` may differ in their parameters."""

    def __init__(self, end_position: EndPosition, numbers: dict[Hashable, int], changed: Collection[Position]) -> None:
        super().__init__(end_position, numbers)
        self._changed = changed
        self.table_of = cache(self._table_of)

    def is_changed(self, function: Function) -> bool:
        return self.end_position(function.module, function.unit.start + function.syntax.end) in self._changed

    def _key_of(self, subject: Signature | Declared | types.Type) -> Hashable:
        if isinstance(subject, Signature) and self.is_changed(subject.function):
            involved: list[Declared | types.Type] = [subject.function, subject.result, *subject.type_arguments]
            return Signature, tuple(map(self.number_of, involved))
        return super()._key_of(subject)

    def _table_of(self, body: _Body) -> _Table:
        table: _Table = defaultdict(set)
        findings = body.checked.findings
        for node in descendants(body.checked.roots):
            copy = findings.origins.get(node.syntax)
            anchor = _anchor_of(node) if copy is None else node.syntax.end - 1
            if anchor is None or not _is_compared(node) or (copy and isinstance(copy.expansion.source, Function)):
                continue
            if isinstance(node, typed.Unresolved | typed.UnresolvedCall):
                for offset in range(node.syntax.start, node.syntax.end) if findings.errors else [anchor]:
                    table[offset].add(_UNDECIDED)
            elif isinstance(node, typed.Call):
                table[anchor].add((typed.Call, self.number_of(node.signature)))
            elif isinstance(node, typed.Try):
                table[anchor].add((typed.Try, self.number_of(node.resolved_type), node.returned is None))
            else:
                table[anchor].add(self.key_of_node(node, {}))
        specialised = specialised_mentions(body.specialisation) if body.specialisation else []
        for _, end, symbol, *_ in [] if body.unit.is_use else [*mentions_of(body.unit), *specialised]:
            if not isinstance(symbol, Module):
                table[end - 1].add(self.end_position(symbol.unit.module, symbol.span.end))
        return table


class CopyProof:
    def __init__(
        self, finder: ProgramFinder, files: dict[str, EditedFile], functions: list[Function], names: Collection[str]
    ) -> None:
        """`files` are by their identity. The edits change or remove `functions`, which are called by these `names`."""
        self._finder, self._files, self._names = finder, files, names
        self._groups = finder.groups_with([file.module.source.file for file in files.values()])
        edited = [apply_edits(file.module.source, file.edits) for file in files.values()]
        self._trial = Trial(finder, self._groups, edited, Moves({}))
        numbers: dict[Hashable, int] = {}
        changed = {self._old_end(one.module, one.unit.start + one.syntax.end) for one in functions}
        self._before, self._after = _Side(self._old_end, numbers, changed), _Side(self._new_end, numbers, changed)

    def changes(self) -> Iterator[Change]:
        """Each is placed in the old text: at the start of the edit, if it lies in what an edit wrote."""
        for group in self._groups:
            yield from self._changes_in(group)

    def _changes_in(self, group: ModuleGroup) -> Iterator[Change]:
        copies = {
            old: new
            for old in group.modules
            if (self._file_of(old) or any(name in old.source.text for name in self._names))
            and (new := self._trial.counterpart(group, old))
        }
        units = {old: self._concerned(old, new) for old, new in copies.items()}
        has_template = any(is_template(unit) for before, _ in units.values() for unit in before)
        if has_template:
            # What a generic body or a macro means, and its errors, show only where it is used.
            users = [one for one in group.modules if one in copies or group.project or len(group.modules) == 1]
            users += [one for one in group.modules if any(old.name in one.source.text for old in copies)]
            copies = {old: new for old in users if (new := self._trial.counterpart(group, old))}
            units = {old: (list(old.units), list(new.units)) for old, new in copies.items()}
        errors = [(old, error) for old, pair in units.items() for error in new_errors(*pair)]
        for old, error in errors:
            span = self._old_span(old, error.span.start)
            yield Change(span, f"this would cause an error at {place_of(span)}: {error.message}")
        if errors:
            return
        for old, (_, after) in units.items():
            for unit in with_checkpoints(after):
                yield from self._differences(old, _Body(unit, None), None)
        if has_template:
            yield from self._in_specialisations(copies)

    def _concerned(self, old: Module, new: Module) -> tuple[list[Unit], list[Unit]]:
        """The units that are edited or may call the functions, before and after."""
        texts = [[unit.item.value.text for unit in module.units] for module in (old, new)]
        same = {text for text in set(texts[0]).intersection(texts[1]) if not any(one in text for one in self._names)}
        before, after = ([unit for unit in one.units if unit.item.value.text not in same] for one in (old, new))
        return before, after

    def _in_specialisations(self, copies: dict[Module, Module]) -> Iterator[Change]:
        originals = {new: old for old, new in copies.items()}
        earlier = specialisations_for(unit for old in copies for unit in old.units)
        known = {self._before.number_of(one): one for one in earlier if not self._before.is_changed(one.function)}
        for signature in specialisations_for(unit for new in originals for unit in new.units):
            old, was = originals.get(signature.function.module), known.get(self._after.number_of(signature))
            if old and was:
                yield from self._differences(old, _Body(signature.function.unit, signature), was)

    def _differences(self, old: Module, body: _Body, specialisation: Signature | None) -> Iterator[Change]:
        file, base = self._file_of(old), body.unit.start
        for anchor, keys in self._after.table_of(body).items():
            offset, origin, is_new = file.source_of(base + anchor) if file else (base + anchor, None, False)
            if not is_new:
                unit = old.unit_at(offset)
                origin = Origin(unit, offset - unit.start)
            if origin is None:
                continue
            is_own = specialisation is not None and origin.unit is specialisation.function.unit
            was = _Body(origin.unit, origin.specialisation or (specialisation if is_own else None))
            allowed = self._before.table_of(was).get(origin.offset)
            if allowed and _UNDECIDED not in allowed and not keys <= allowed:
                written = origin.unit.span_of(nodes.TextRange(origin.offset, origin.offset + 1))
                reason = f"the code at {place_of(written)} would get another meaning, type or overload"
                yield Change(Span(old.source, offset, offset), reason)

    def _file_of(self, module: Module) -> EditedFile | None:
        return self._files.get(self._finder.identity_of(module.source.file))

    def _old_span(self, old: Module, new_offset: int) -> Span:
        file = self._file_of(old)
        offset = file.source_of(new_offset)[0] if file else new_offset
        return Span(old.source, offset, offset)

    def _old_end(self, module: Module, end: int) -> Position:
        return self._finder.identity_of(module.source.file), end

    def _new_end(self, module: Module, end: int) -> Position:
        """Where the character before `end` came from. One that was made up gets a negative offset."""
        file = self._file_of(module)
        offset, origin, is_new = file.source_of(end - 1) if file else (end - 1, None, False)
        if origin:
            return self._old_end(origin.unit.module, origin.unit.start + origin.offset + 1)
        return self._old_end(module, -end if is_new else offset + 1)


def _is_compared(node: typed.Node) -> bool:
    if isinstance(node, typed.Conversion):
        return node.is_explicit
    if isinstance(node, typed.Call):
        # Nobody wrote the call that gives a `for` the keys of a map.
        return node.receiver is None or node.receiver.syntax is not node.syntax
    if isinstance(node, typed.ArrayLiteral):
        return not isinstance(node.syntax, nodes.Call)
    return isinstance(node, typed.BaseExpression | typed.Assignment) and not isinstance(node, _Unwritten)


def _anchor_of(node: typed.Node) -> int | None:
    """The offset of a character that is the node's own, and none of its operands'."""
    syntax = node.syntax
    if isinstance(syntax, nodes.Binary | nodes.Assignment):
        return syntax.operator_start
    if isinstance(syntax, nodes.Prefix | nodes.IfExpression | nodes.FunctionLiteral):
        return syntax.start
    if isinstance(node, typed.Assignment) or (isinstance(node, typed.BlockValue) and node.value is None):
        return None
    return None if isinstance(syntax, nodes.Range | nodes.OpenRange) else syntax.end - 1
