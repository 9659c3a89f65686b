"""What running some code may read, change and show. Two pieces that do not `conflict` may run in either order.

Code actions go by this to keep a program's behaviour. `analysis.py` works it out from `order.py`, which says what runs
when, `faults.py`, which says how each node can fail, and `hooks.py`, which finds the user's special methods.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from xero_core.diagnostics.codes import Fault
from xero_core.sema.model import types
from xero_core.sema.model.symbols import Field, Global, Local, LocalKind


class Part(Enum):
    ELEMENT = auto()
    LENGTH = auto()
    ANY = auto()
    """Some part that is not known, such as what a returned view looks at."""


class Hang(Enum):
    """A way never to finish. Like a fault, it keeps whatever follows from running."""

    ENDLESS_LOOP = auto()


class Location(NamedTuple):
    """A variable, or the part of it that `path` leads to."""

    root: Local | Global | None
    """None stands for every top-level variable and all memory behind a `ptr`, where any two parts may be one."""
    path: tuple[Field | int | Part, ...] = ()
    """A number is the index of a tuple's part."""

    def extended(self, *steps: Field | int | Part) -> Location:
        return self if self.root is None or Part.ANY in self.path else Location(self.root, self.path + steps)

    @property
    def is_shared(self) -> bool:
        """Whether it lives outside the running function, and so may be known under other names."""
        root = self.root
        if not isinstance(root, Local):
            return True
        return root.kind in (LocalKind.PARAMETER, LocalKind.SELF) and types.is_reference_or_view(root.type)

    def overlaps(self, other: Location) -> bool:
        if self.root is other.root:
            steps = zip(self.path, other.path, strict=False)
            return all(mine == theirs or Part.ANY in (mine, theirs) for mine, theirs in steps)
        if isinstance(self.root, Global) and isinstance(other.root, Global):
            return False
        return self.is_shared and other.is_shared


@dataclass(slots=True)
class Effects:
    reads: set[Location] = field(default_factory=set)
    writes: set[Location] = field(default_factory=set)
    faults: set[Fault | Hang] = field(default_factory=set)
    prints: bool = False
    jumps: bool = False
    """Whether it holds a `break`, `continue` or `return`."""
    calls: bool = False
    """Whether it calls anything, seen or unseen, but the built-in operators on scalars. That may take any time."""

    @property
    def is_pure(self) -> bool:
        """Whether it changes and prints nothing, so that it may run twice."""
        return not self.writes and not self.prints

    @property
    def is_unnoticed(self) -> bool:
        """Whether it may be left out: it is pure, and neither faults nor jumps."""
        return self.is_pure and not self.faults and not self.jumps

    def add(self, other: Effects) -> None:
        self.reads |= other.reads
        self.writes |= other.writes
        self.faults |= other.faults
        self.prints |= other.prints
        self.jumps |= other.jumps
        self.calls |= other.calls

    def add_anything(self) -> None:
        """Add the effects of unknown code, which may do anything but reach a local that it is not given."""
        self.add(Effects({Location(None)}, {Location(None)}, {*Fault, *Hang}, prints=True, calls=True))

    def changes(self, locations: Iterable[Location]) -> bool:
        return any(written.overlaps(location) for location in locations for written in self.writes)

    def conflicts_with(self, other: Effects) -> bool:
        if self.changes(other.reads | other.writes) or other.changes(self.reads):
            return True
        # Even two checks of one kind are different faults, since each reports its own place and values.
        return bool((self.prints or self.faults) and (other.prints or other.faults))
