"""The words and the place of the hint for each costly copy."""

from xero_core.mir.costly_copies import CostlyCopy, Occasion
from xero_core.source import Source
from xero_lsp.server.session.insights.labels import Label, line_end

_COPY_WORDS = {
    Occasion.VALUE: ("copy", "A deep copy of this {} is made here."),
    Occasion.ROUND: ("copy each round", "Each round makes a deep copy of one {}."),
    Occasion.CAPTURE: ("copy of capture", "Creating this function makes a deep copy of the {} that it captures."),
    Occasion.SNAPSHOT: ("copy", "A deep copy of this {} is made, since it may change before it is used."),
    Occasion.VALUE_CALL: ("copy of argument", "A call through a function value makes a deep copy of the {} argument."),
}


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
