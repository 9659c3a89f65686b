"""The message of each run-time fault.

In a message, `{}` stands for a value that the failing check supplies, and `{?}` for one in its debug form.
"""

import re
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Fault
from xero_core.sema.layout import is_struct_or_tuple
from xero_core.sema.model.types import EnumType, TraitType, Type, is_option

_HOLE: Final = re.compile(r"\{\??\}")


class Failure(NamedTuple):
    fault: Fault
    message: str
    operator: str = ""
    """That of a failed comparison. Only a test's harness is told it."""

    @property
    def texts(self) -> list[str]:
        """The message's text before, between and after its holes."""
        return _HOLE.split(self.message)

    @property
    def debug_forms(self) -> list[bool]:
        """For each hole, whether it shows its value in debug form."""
        return [hole == "{?}" for hole in _HOLE.findall(self.message)]


INDEX: Final = Failure(Fault.INDEX_OUT_OF_RANGE, "index {} is out of range for length {}")
INSERT: Final = Failure(Fault.INDEX_OUT_OF_RANGE, "cannot insert at index {} of an array of length {}")
REMOVE: Final = Failure(Fault.INDEX_OUT_OF_RANGE, "cannot remove index {} of an array of length {}")
POP: Final = Failure(Fault.INDEX_OUT_OF_RANGE, "cannot pop from an array of length 0")
OPEN_SLICE: Final = Failure(Fault.INDEX_OUT_OF_RANGE, "slice {}..{} is out of range for length {}")
CLOSED_SLICE: Final = Failure(Fault.INDEX_OUT_OF_RANGE, "slice {}..={} is out of range for length {}")
SLICE_STEP: Final = Failure(Fault.SLICE_STEP, "a slice's step must be 1, found {}")
STALE_ELEMENT: Final = Failure(Fault.STALE_VIEW, "the view looks at index {} of its owner, whose length is now {}")
STALE_VIEW: Final = Failure(Fault.STALE_VIEW, "the view covers {}..{} of its owner, whose length is now {}")
DIVISION: Final = Failure(Fault.DIVISION_BY_ZERO, "cannot divide {} by zero")
LENGTH: Final = Failure(Fault.LENGTH_OVERFLOW, "the length {} does not fit in `i32`")
INVALID_CHAR: Final = Failure(
    Fault.INVALID_CHAR, "{} is not a character: those are 0 to 0xD7FF, and 0xE000 to 0x10FFFF"
)
ZERO_STEP: Final = Failure(Fault.ZERO_STEP, "cannot count from {} to {} with a step of zero")
NO_ARM_LEFT: Final = Failure(Fault.CHANGED_WHILE_BORROWED, "a guard changed the subject, and no later arm fits it")
EXPECTED_SOME: Final = Failure(Fault.UNWRAP_NONE, "{}")
PANIC: Final = Failure(Fault.PANIC, "{}")
ASSERTION: Final = Failure(Fault.ASSERTION_FAILED, "{}")
COMPARISON: Final = Failure(Fault.ASSERTION_FAILED, "{} (left: {?}, right: {?})")
MISSING_KEY: Final = Failure(Fault.MISSING_KEY, "the map has no key {?}")
UNNAMED_MISSING_KEY: Final = Failure(Fault.MISSING_KEY, "the map has no such key")
"""Leaves out a key that only the user's `@print` could show, since a fault's report runs none of the user's code."""


def unwrapped(type: Type) -> Failure:
    if is_option(type):
        return Failure(Fault.UNWRAP_NONE, f"called `unwrap` on an `{type}` that is `none`")
    return Failure(Fault.UNWRAP_ERROR, "called `unwrap` on {?}")


def unhandled(type: Type) -> Failure:
    if is_option(type):
        return Failure(Fault.UNHANDLED_ERROR, f"`?` met an `{type}` that is `none`")
    return Failure(Fault.UNHANDLED_ERROR, "`?` met {?}")


def empty_trait_value(trait: Type, method: str) -> Failure:
    return Failure(Fault.UNSET_FUNCTION, f"called `{method}` on an empty `{trait}`")


def unset_function(type: Type) -> Failure:
    return Failure(Fault.UNSET_FUNCTION, f"called a `{type}` that holds no function")


def resized_while_borrowed(sequence: Type) -> Failure:
    message = f"cannot change the length of this `{sequence}`, now {{}}, while one of its elements is borrowed"
    return Failure(Fault.CHANGED_WHILE_BORROWED, message)


def replaced_while_borrowed(holder: Type) -> Failure:
    if isinstance(holder, TraitType):
        message = f"cannot replace or release this `{holder}` while its content is borrowed"
    elif isinstance(holder, EnumType):
        message = f"cannot replace or release this `{holder}` while it is borrowed"
    elif is_struct_or_tuple(holder):
        message = f"cannot replace or release this `{holder}` while a guard of its `match` runs"
    else:
        message = f"cannot replace or release this `{holder}` of length {{}} while one of its elements is borrowed"
    return Failure(Fault.CHANGED_WHILE_BORROWED, message)
