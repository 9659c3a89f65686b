"""The class decorator for tree nodes and other objects that are made in bulk."""

from dataclasses import dataclass, field
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class")

_unfinished: dict[type, type] = {}
"""Each record that has no instance yet, with its class as written."""


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def record(written: type[_Class]) -> type[_Class]:
    """A slotted dataclass that is compared by identity. It is not frozen, which would make it three times slower.

    `dataclass` runs only when the first instance is made. A short run needs few of the records, and running it on them
    all took a sixth of the time of hello world.
    """
    members = dict(vars(written))
    inherited = getattr(written, "__match_args__", ())
    names = [name for name in written.__annotations__ if name not in inherited]
    positional = [name for name in names if getattr(members.get(name), "init", True)]
    for name in (*written.__annotations__, "__dict__", "__weakref__"):
        members.pop(name, None)

    def first_init(self: _Class, *arguments: Any, **named: Any) -> None:
        _finish(slotted)
        slotted.__init__(self, *arguments, **named)

    members |= {"__slots__": tuple(names), "__match_args__": (*inherited, *positional), "__init__": first_init}
    slotted: type[_Class] = type(written.__name__, written.__bases__, members)
    _unfinished[slotted] = written
    return slotted


def finish_records() -> None:
    """For a process that would rather do this before it is asked for anything."""
    for slotted in list(_unfinished):
        _finish(slotted)


def _finish(slotted: type) -> None:
    for each in reversed(slotted.__mro__):
        if written := _unfinished.get(each):
            # Given no docstring, `dataclass` writes one, which takes as long as all else that it does.
            written.__doc__ = written.__name__
            dataclass(eq=False, repr=False)(written)
            for name in ("__dataclass_fields__", "__dataclass_params__", "__init__"):
                setattr(each, name, getattr(written, name))
            del _unfinished[each]
