"""The edits that lead from one text to another, by lines, so that an editor keeps its cursor and marks elsewhere."""

from difflib import SequenceMatcher
from itertools import pairwise

from xero_core.source import Source
from xero_lsp.ide.shared.edit.edits import Edit


def edits_towards(source: Source, text: str) -> list[Edit]:
    if text == source.text:
        return []
    old, new = _line_bounds(source), _line_bounds(Source(source.file, text))
    old_lines = [source.text[start:end] for start, end in pairwise(old)]
    new_lines = [text[start:end] for start, end in pairwise(new)]
    return [
        Edit(old[old_first], old[old_end], text[new[new_first] : new[new_end]])
        for change, old_first, old_end, new_first, new_end in SequenceMatcher(None, old_lines, new_lines).get_opcodes()
        if change != "equal"
    ]


def _line_bounds(source: Source) -> list[int]:
    return [*map(source.line_start, range(source.line_count)), len(source.text)]
