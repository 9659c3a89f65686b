"""The reference interpreter's model of values, places and borrows: the plainest that the language allows."""

from dataclasses import dataclass, field


class StopError(Exception):
    """The program does not get past a statement."""

    line = None


class FaultError(StopError):
    def __init__(self, code):
        self.code = code


class EndlessLoopError(StopError):
    pass


class EndlessRecursionError(StopError):
    pass


class UnjudgedError(StopError):
    """The language does not say what happens, or a loop is too long to follow."""


class JumpError(Exception):
    def __init__(self, statement, value=None):
        self.statement = statement
        self.value = value


@dataclass(eq=False)
class Cell:
    """A variable, field or element. A value that was moved away leaves None."""

    value: object


class Holder:
    """What is borrowed while one of its cells is in use."""

    borrows = 0

    def require_unborrowed(self):
        if self.borrows:
            raise FaultError("changed-while-borrowed")


@dataclass(eq=False)
class Sequence(Holder):
    """A string or an array."""

    cells: list


@dataclass(eq=False)
class Table(Holder):
    """A map, searched from end to end. A set is one whose values are None."""

    cells: list
    key_values: list

    def copied_keys(self):
        return [snapshot(key) for key in self.key_values]

    def find(self, key):
        entries = zip(self.key_values, self.cells, strict=True)
        return next((cell for known, cell in entries if _plain(known) == _plain(key)), None)

    def add(self, key, value):
        self.require_unborrowed()
        self.key_values.append(key)
        self.cells.append(Cell(value))

    def remove(self, entry):
        self.require_unborrowed()
        del self.key_values[self.cells.index(entry)]
        self.cells.remove(entry)
        return entry.value


@dataclass(eq=False)
class Content(Holder):
    """A value of a trait type. An empty one has no `type`."""

    type: object
    cell: Cell


@dataclass(eq=False)
class Variant(Holder):
    """A value of an enum that has payloads."""

    number: int
    cells: list


@dataclass(eq=False)
class Struct(Holder):
    """A struct, tuple or fixed array. Only a guard borrows one."""

    type: object
    cells: list


@dataclass(eq=False)
class View:
    owner: Cell
    offset: int
    length: int
    held: list = field(default_factory=list)
    """The sequences that stay borrowed until this view is consumed."""

    def cell(self, index):
        cells = self.owner.value.cells
        if self.offset + index >= len(cells):
            raise FaultError("stale-view")
        return cells[self.offset + index]

    @property
    def cells(self):
        return [self.cell(index) for index in range(self.length)]


@dataclass(eq=False)
class FunctionValue:
    signature: object
    captures: dict
    owners: int = field(default=1, repr=False)


def sequence_of(values):
    return Sequence([Cell(value) for value in values])


def take(cell):
    """Moves the value out."""
    value, cell.value = cell.value, None
    return value


def borrow(sequences):
    for sequence in sequences:
        sequence.borrows += 1
    return sequences


def give_back(sequences):
    for sequence in sequences:
        sequence.borrows -= 1
    sequences.clear()


def exchange(cell, value):
    """Stores `value` and gives the old one. A struct keeps its cells, so that references to its fields stay valid."""
    old = cell.value
    if isinstance(old, Holder):
        old.require_unborrowed()
    if isinstance(old, Struct):
        return Struct(
            old.type, [Cell(exchange(one, new.value)) for one, new in zip(old.cells, value.cells, strict=True)]
        )
    cell.value = value
    return old


def snapshot(value):
    """The value as it is now, made without any `@copy` and never to be released."""
    if isinstance(value, Sequence | View):
        return sequence_of([snapshot(cell.value) for cell in value.cells])
    if isinstance(value, Struct):
        return Struct(value.type, [Cell(snapshot(cell.value)) for cell in value.cells])
    if isinstance(value, Variant):
        return Variant(value.number, [Cell(snapshot(cell.value)) for cell in value.cells])
    if isinstance(value, Table):
        return Table([Cell(snapshot(cell.value)) for cell in value.cells], value.copied_keys())
    if isinstance(value, Content):
        return Content(value.type, Cell(snapshot(value.cell.value)))
    return value


def _plain(key):
    if isinstance(key, Holder):
        return getattr(key, "number", None), [_plain(cell.value) for cell in key.cells]
    return key
