"""The words and the place of each hint."""

from collections.abc import Mapping
from typing import NamedTuple

from xero_core.backend.listing.results import Note
from xero_core.backend.run_record import Printed
from xero_core.diagnostics.rendering import printable
from xero_core.mir.costly_copies import CostlyCopy, Occasion
from xero_core.source import FileId, Source

_LONGEST_RESULT = 80
_COPY_WORDS = {
    Occasion.VALUE: ("copy", "A deep copy of this {} is made here."),
    Occasion.ROUND: ("copy each round", "Each round makes a deep copy of one {}."),
    Occasion.CAPTURE: ("copy of capture", "Creating this function makes a deep copy of the {} that it captures."),
    Occasion.SNAPSHOT: ("copy", "A deep copy of this {} is made, since it may change before it is used."),
    Occasion.VALUE_CALL: ("copy of argument", "A call through a function value makes a deep copy of the {} argument."),
}


class Label(NamedTuple):
    offset: int
    text: str
    tooltip: str | None = None


def copy_labels(source: Source, copies: list[CostlyCopy]) -> list[Label]:
    """One label for each place with a copy, even where a generic function copies values of several types."""
    types: dict[tuple[int, Occasion], list[str]] = {}
    for copy in copies:
        # A function that captures something may go on for many lines.
        offset = min(copy.end, line_end(source, source.line_of(copy.start)))
        types.setdefault((offset, copy.occasion), []).append(f"`{copy.type}`")
    return [
        Label(offset, _COPY_WORDS[occasion][0], _COPY_WORDS[occasion][1].format(" or ".join(dict.fromkeys(names))))
        for (offset, occasion), names in types.items()
    ]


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
