"""Format strings, and the conversions that make text: `string(x)` and `char(n)`.

A format string is made in its target, from left to right. Text and integers are appended. Any other value is printed
while the target *captures* the output, so that there is one way to show each type, a user's `@print` included. A hole
is evaluated before its capture begins, so no jump ever leaves a capture open.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, StrEnum
from typing import Final

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, snapshots
from xero_core.mir.lower.builder import FALSE, Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Operand, Place, Scalar, Slot
from xero_core.mir.type_facts import Special
from xero_core.sema import layout, program
from xero_core.sema.model import typed
from xero_core.sema.model.types import BOOL, CHAR, F64, I32, I64, NUMERIC_TYPES, STRING, U64, IntegerType, Type
from xero_core.syntax.code_points import CODE_POINT_COUNT, SURROGATES
from xero_core.syntax.nodes import FormatSpecifier


class Formatting(StrEnum):
    """The operations of `Change` on a string that is being made."""

    BEGIN_CAPTURE = "format.begin_capture"
    """Given a slot, in which to remember the capture that this one interrupts."""
    END_CAPTURE = "format.end_capture"
    INTEGER = "format.integer"
    """Appends an `i64` as `print` writes it. Integers are so common in holes that they skip the capture."""
    IN_BASE = "format.in_base"
    """Appends an integer, given the number of bits in a digit."""
    UNSIGNED_IN_BASE = "format.unsigned_in_base"
    """The same for a `u64`, whose top bit is no sign."""
    DECIMALS = "format.decimals"
    """Appends a float, given the number of decimals."""
    EXPONENT = "format.exponent"
    """Appends a float as C's `%e` does, given the number of decimals."""
    PAD = "format.pad"
    """Given a start, a width, a fill and an `Alignment`, widens what the string holds from that start on."""


class Alignment(IntEnum):
    """`runtime/formats.ll` knows these numbers."""

    LEFT = 0
    CENTRE = 1
    RIGHT = 2
    AFTER_SIGN = 3


_ALIGNMENTS: Final = {"<": Alignment.LEFT, "^": Alignment.CENTRE, ">": Alignment.RIGHT}
_BITS_PER_DIGIT: Final = {"b": 1, "x": 4}
_USUAL_DECIMALS: Final = 6
_ROOM_FOR_A_HOLE: Final = 8
_BEYOND_MEMORY: Final = 1 << 54
"""A larger width or precision would be the same `out-of-memory` fault."""


def build(builder: Builder, target: Place, expression: typed.FormatString) -> None:
    text = "".join([part.text for part in expression.parts if isinstance(part, typed.FormatText)])
    room = len(text) + _ROOM_FOR_A_HOLE * sum([isinstance(part, typed.FormatHole) for part in expression.parts])
    builder.at(expression)
    builder.emit(mir.Change(Primitive.ALLOCATE, target, (Constant(I64, room), Constant(CHAR, max(text, default=" ")))))
    builder.emit(mir.Change("array.clear", target))
    with Unfinished(builder) as made:
        made.keep(target)
        for part in expression.parts:
            if isinstance(part, typed.FormatHole):
                _fill_hole(builder, target, part)
            elif len(part.text) == 1:
                builder.emit(mir.Change("array.push_back", target, (Constant(CHAR, part.text),)))
            elif part.text:
                builder.emit(mir.Change(Primitive.APPEND_COPIED, target, (builder.catalogue.text(part.text),)))


def printed(builder: Builder, target: Place, conversion: typed.Conversion) -> None:
    held = snapshots.hold(builder, conversion.operand)
    builder.at(conversion)
    builder.emit(mir.Zero(target))
    _append(builder, target, held)


def check_showing(builder: Builder, condition: Scalar, failure: failures.Failure, *values: Operand) -> None:
    """A check whose message may show any value. What runs a `@print` is made text first, as a report runs none."""
    if not any(Special.PRINT in builder.facts(value.type).specials for value in values):
        builder.check(condition, failure, *values)
        return
    passed = builder.emit(mir.JumpUnless(builder.negate(condition), mir.Label())).label
    # A `@print` could free what holds a value. The program is ending, so nothing need be released.
    kept = [builder.emit(mir.Snapshot(Slot(one.type), one)).target if isinstance(one, Place) else one for one in values]
    texts = [_text_of(builder, *shown) for shown in zip(kept, failure.debug_forms, strict=True)]
    builder.check(FALSE, failure._replace(message="{}".join(failure.texts)), *texts)
    builder.emit(passed)


def _text_of(builder: Builder, value: Operand, is_debug_form: bool) -> Place:
    if not program.can_be_printed(value.type):
        return builder.catalogue.text(f"a `{value.type}`")
    text = builder.emit(mir.Zero(Slot(STRING))).target
    _append(builder, text, snapshots.Held(value), is_debug_form)
    return text


def character(builder: Builder, conversion: typed.Conversion) -> Scalar:
    number = expressions.scalar(builder, conversion.operand)
    builder.at(conversion)
    code = builder.convert(number, I64)
    is_in_range = builder.compute(BOOL, Primitive.BELOW, code, Constant(I64, CODE_POINT_COUNT))
    into_surrogates = builder.add(code, Constant(I64, -SURROGATES.start))
    is_surrogate = builder.compute(BOOL, Primitive.BELOW, into_surrogates, Constant(I64, len(SURROGATES)))
    builder.check(builder.both(is_in_range, builder.negate(is_surrogate)), failures.INVALID_CHAR, number)
    return builder.convert(code, CHAR)


def _fill_hole(builder: Builder, target: Place, hole: typed.FormatHole) -> None:
    held, specifier = snapshots.hold(builder, hole.value), hole.specifier
    builder.at(hole)
    start = builder.length(target) if specifier and specifier.width else None
    if specifier and specifier.base == "?":
        _append(builder, target, held, is_debug_form=True)
    elif specifier and specifier.base == "e":
        decimals = _USUAL_DECIMALS if specifier.precision is None else specifier.precision
        _append_number(builder, target, Formatting.EXPONENT, held.value, F64, decimals)
    elif specifier and specifier.base:
        how = Formatting.UNSIGNED_IN_BASE if held.value.type is U64 else Formatting.IN_BASE
        _append_number(builder, target, how, held.value, I64, _BITS_PER_DIGIT[specifier.base])
    elif specifier and specifier.precision is not None:
        _append_number(builder, target, Formatting.DECIMALS, held.value, F64, specifier.precision)
    else:
        _append(builder, target, held)
    if specifier and start:
        builder.emit(mir.Change(Formatting.PAD, target, (start, *_padding(specifier, held.value.type))))


def _append(builder: Builder, target: Place, held: snapshots.Held, is_debug_form: bool = False) -> None:
    type = held.value.type
    if type is CHAR and not is_debug_form:
        builder.emit(mir.Change("array.push_back", target, (held.value,)))
    elif isinstance(type, IntegerType) and type is not U64 and isinstance(held.value, Scalar):
        builder.emit(mir.Change(Formatting.INTEGER, target, (builder.convert(held.value, I64),)))
    elif type is STRING and not is_debug_form:
        append = builder.emit(mir.Change(Primitive.APPEND_COPIED, target, (held.value,)))
        if held.snapshot:
            held.snapshot.reader = append
        snapshots.let_go(builder, held)
    else:
        print = mir.Print(held.value, builder.catalogue.hooks(type, Special.PRINT), is_debug_form)
        if held.snapshot:
            held.snapshot.reader = print
        borrows = snapshots.borrow_holders(builder, held) if print.hooks else []
        with _capturing(builder, target):
            builder.emit(print)
        builder.end_borrows(borrows)
        # What a `@release` prints now is no part of the value.
        snapshots.let_go(builder, held)


def _append_number(builder: Builder, target: Place, how: Formatting, number: Operand, wide: Type, count: int) -> None:
    assert isinstance(number, Scalar)
    builder.emit(mir.Change(how, target, (builder.convert(number, wide), Constant(I64, min(count, _BEYOND_MEMORY)))))


@contextmanager
def _capturing(builder: Builder, target: Place) -> Iterator[None]:
    interrupted = Slot(layout.POINTER)
    builder.emit(mir.Change(Formatting.BEGIN_CAPTURE, target, (interrupted,)))
    yield
    builder.emit(mir.Change(Formatting.END_CAPTURE, target, (interrupted,)))


def _padding(specifier: FormatSpecifier, type: Type) -> tuple[Constant, ...]:
    if specifier.align:
        alignment = _ALIGNMENTS[specifier.align]
    elif type in NUMERIC_TYPES:
        alignment = Alignment.AFTER_SIGN if specifier.is_zero_padded else Alignment.RIGHT
    else:
        alignment = Alignment.LEFT
    fill = specifier.fill or ("0" if specifier.is_zero_padded else " ")
    return Constant(I64, min(specifier.width or 0, _BEYOND_MEMORY)), Constant(CHAR, fill), Constant(I32, int(alignment))
