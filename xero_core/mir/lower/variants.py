"""Enums with payloads."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.lower import expressions
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Place, Referent, Scalar
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.types import I32

NONE, SOME = range(2)
"""The numbers of the variants of `option`."""


def build(builder: Builder, target: Place, use: typed.VariantUse) -> None:
    builder.at(use)
    if not isinstance(builder.part(target, layout.FIRST_PAYLOADS + use.number).type, layout.BoxType):
        expressions.initialize_parts(builder, zip(begin(builder, target, use.number), use.payloads, strict=True))
        return
    # The box is made last, so that a jump out of a payload has none to free.
    with Unfinished(builder) as made:
        values = [made.keep(expressions.owned(builder, payload)) for payload in use.payloads]
    builder.at(use)
    for payload, value in zip(begin(builder, target, use.number), values, strict=True):
        builder.put(payload, value)


def begin(builder: Builder, target: Place, number: int) -> list[Place]:
    """Make `target` that variant, and give its payloads, which must be initialized before anything can jump."""
    builder.emit(mir.Zero(target, is_blank=True))
    builder.put(builder.part(target, layout.VARIANT), Constant(I32, number))
    record = builder.part(target, layout.FIRST_PAYLOADS + number)
    if isinstance(record.type, layout.BoxType):
        builder.emit(mir.Change(mir.Primitive.ALLOCATE_BOX, record))
    return payloads(builder, target, number)


def is_variant(builder: Builder, enum: Place, number: int) -> Scalar:
    return builder.compare(builder.load(builder.part(enum, layout.VARIANT)), "@eq", Constant(I32, number))


def payloads(builder: Builder, enum: Place, number: int) -> list[Place]:
    """The place of each payload of that variant, boxed or not. It may be used only while the enum is that variant."""
    record = builder.part(enum, layout.FIRST_PAYLOADS + number)
    if isinstance(record.type, layout.BoxType):
        record = Referent(record.type.parts[0], record, layout.BLOCK)
    return [builder.part(record, index) for index in range(len(record.type.parts))]
