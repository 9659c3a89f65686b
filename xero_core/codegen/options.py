"""What the caller chooses about the generated IR."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from xero_core.source import FileId, Span
from xero_core.target import Target


class Debug(Enum):
    NONE = auto()
    LINES = auto()
    """A source position on each instruction."""
    FULL = auto()
    """Positions, scopes and variables, for a debugger."""


@dataclass(frozen=True)
class Options:
    target: Target
    optimize: bool
    """Whether the IR is meant for the optimiser. If not, it keeps the list of calls that a fault's report shows."""
    whole_program: bool
    """Whether to write what running the module reaches, with a C `main`, or else every function of the module."""
    debug: Debug
    file_name: Callable[[FileId], str]
    """What a fault's report calls a file."""
    print_slot: Callable[[Span], int] | None = None
    """For a recorded run, the address at which a `print` keeps what it wrote."""
    fault_address: Callable[[Mapping[FileId, str]], int] | None = None
    """For a recorded run, the address at which to record a fault. It is given the files that sites number."""
    note_c_function: Callable[[str, Span], object] | None = None
    """Is told the name and declaration of each C function that the program calls."""
