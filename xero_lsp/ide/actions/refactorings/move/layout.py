"""Takes the text of declarations, with their comments, out of one file and puts it at the end of another."""

from typing import NamedTuple

from xero_core.sema.model.modules import Module, Unit
from xero_core.source import LINE_END, Source
from xero_core.syntax.documentation import documentation_start
from xero_core.syntax.lexer import BYTE_ORDER_MARK
from xero_lsp.ide.shared.edit.edits import Edit, Movement, apply_edits
from xero_lsp.ide.shared.edit.lines import after_trailing_comment, removal


class Carried(NamedTuple):
    unit: Unit
    target: Module
    inner: Movement
    """What the edits within its text do to the offsets of its old file."""
    distance: int
    """From such an offset to the one in the edited target."""

    def new_end(self, offset: int) -> int:
        return self.inner.of_end(offset) + self.distance


def carry(units: list[Unit], target: Module, edits: dict[Module, list[Edit]]) -> list[Carried]:
    """Changes `edits`, so that those within the units are made in the text that the target gains."""
    home = units[0].module
    source, line_end = home.source, (target.source if target.source.text.strip() else home.source).newline
    edited = apply_edits(target.source, edits[target]).text
    added = ""
    carried: list[Carried] = []
    stretches: list[tuple[int, int]] = []
    for unit in units:
        start, end = _extent(unit)
        inner = [edit for edit in edits[home] if start < edit.end and edit.start < end]
        edits[home] = [edit for edit in edits[home] if edit not in inner]
        line_ends = [Edit(*found.span(), line_end) for found in LINE_END.finditer(source.text, start, end)]
        inner += [one for one in line_ends if not any(edit.start <= one.start < edit.end for edit in inner)]
        movement = Movement(inner)
        added += line_end * _missing_line_ends(edited + added)
        carried.append(Carried(unit, target, movement, len(edited + added) - start))
        added += apply_edits(source, inner).text[start : movement.of_end(end)] + line_end
        # Neighbours are cut out as one, so that the blank lines between them go too.
        follows_last = stretches and not source.text[stretches[-1][1] : start].strip()
        stretches.append((stretches.pop()[0] if follows_last else start, end))
    edits[home] += [_cut(source, start, end, edits[home]) for start, end in stretches]
    edits[target].append(Edit(len(target.source.text), len(target.source.text), added))
    return carried


def _extent(unit: Unit) -> tuple[int, int]:
    """From its documentation to the end of the comment that trails it."""
    item = unit.item.value
    assert item.node is not None
    start = documentation_start(item, item.node.start, is_first_item=unit.start == 0)
    return unit.start + start, after_trailing_comment(unit.module.source, unit.start + item.node.end)


def _missing_line_ends(text: str) -> int:
    """How many it takes for a blank line to end the text, unless it is empty."""
    body = text.rstrip()
    return max(0, 2 - len(LINE_END.findall(text, len(body)))) if body.lstrip(BYTE_ORDER_MARK) else 0


def _cut(source: Source, start: int, end: int, others: list[Edit]) -> Edit:
    """The removal of that stretch, with a blank line that would otherwise be doubled, or be first or last."""
    start, end, _ = removal(source, start, end)
    before = source.text[:start].lstrip(BYTE_ORDER_MARK)
    if _missing_line_ends(before) == 0 and (blank := LINE_END.match(source.text, end)):
        end = blank.end()
    elif end == len(source.text) and (last := LINE_END.search(source.text, len(source.text[:start].rstrip()), start)):
        start = max([last.end(), *[edit.end for edit in others]])
    return Edit(start, end, "")
