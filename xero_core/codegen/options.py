"""What the caller chooses about the generated IR."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from xero_core.codegen.marks import Marks
from xero_core.mir.steps import Tracing
from xero_core.source import FileId
from xero_core.target import Target


class Debug(Enum):
    NONE = auto()
    LINES = auto()
    """A source position on each instruction."""
    FULL = auto()
    """Positions, scopes and variables, for a debugger."""


class Harness(Enum):
    """What calls a program's functions in place of the system, and outlives its faults."""

    NONE = auto()
    TESTS = auto()
    DEBUGGER = auto()


@dataclass(frozen=True)
class Options:
    target: Target
    optimize: bool
    """Whether the IR is meant for the optimiser."""
    whole_program: bool
    """Whether to write what running the module reaches, with a C `main`, or else every function of the module."""
    debug: Debug
    file_name: Callable[[FileId], str]
    """What a fault's report calls a file."""
    always_lists_calls: bool = False
    """Whether optimised code too keeps the list of calls that a fault's report shows."""
    is_tiered: bool = False
    """Whether optimised code can take over from unoptimised code while the program runs: see `tiers.py`."""
    is_recorded: bool = False
    """Whether the program keeps what each `print` wrote, and its fault, in memory that the loader supplies."""
    marks: Marks | None = None
    """With `Debug.LINES`: what gives the numbers that stand for lines, if the IR is to be kept through edits."""
    harness: Harness = Harness.NONE
    tracing: Tracing = Tracing.NONE

    @property
    def lists_calls(self) -> bool:
        return self.always_lists_calls or not self.optimize
