"""The words and the place of each hint."""

from collections.abc import Mapping
from typing import NamedTuple

from xero_core.backend.listing.results import Note
from xero_core.backend.run_record import Printed
from xero_core.diagnostics.rendering import printable
from xero_core.source import FileId, Source

_LONGEST_RESULT = 80


class Label(NamedTuple):
    offset: int
    text: str
    tooltip: str | None = None


def result_label(source: Source, printed: Printed) -> Label:
    text = printed.text.removesuffix("\n")
    whole = printable(text) if text.strip() else f'"{printable(printed.text)}"'
    is_shortened = printed.is_cut or len(whole) > _LONGEST_RESULT
    shown = f"{whole[:_LONGEST_RESULT]}…" if is_shortened else whole
    count = f" ({printed.times:,} times)" if printed.times > 1 else ""
    tooltip = text + ("…" if printed.is_cut else "") if is_shortened or "\n" in text else None
    return Label(line_end(source, source.line_of(printed.end)), f"=> {shown}{count}", tooltip)


def count_labels(
    sources: Mapping[FileId, Source], counts: Mapping[FileId, Mapping[int, int]]
) -> dict[FileId, list[Label]]:
    """A label for each line in `counts`, which numbers them from 1, for the files among `sources`."""
    return {
        file: [
            Label(line_end(source, line - 1), f"{count:,}\N{MULTIPLICATION SIGN}" if count else "never ran")
            for line, count in sorted(counts[file].items())
            if line <= source.line_count
        ]
        for file, source in sources.items()
        if file in counts
    }


def note_label(source: Source, note: Note) -> Label:
    return Label(line_end(source, note.line), note.message)


def line_end(source: Source, line: int) -> int:
    return source.line_start(line) + len(source.line_text(line).rstrip())
