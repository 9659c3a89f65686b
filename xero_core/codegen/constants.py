"""Readies a program's constants for use, where their data alone will not do.

A map's keys cannot be hashed until the seed is drawn. And a special method such as `@print` may change the constant
that it runs on. It could then grow or free a block, or write to one that equal parts share, so such a constant has its
blocks on the heap while the program runs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.codegen.output import Output
from xero_core.mir.type_facts import Special
from xero_core.sema.model.types import Type


def maps(output: Output, is_wanted: Callable[[str], bool]) -> list[Address]:
    """The headers of the constant maps and sets whose symbols are wanted."""
    return _chosen(output.data.maps, is_wanted)


def changeable(output: Output, is_wanted: Callable[[str], bool]) -> list[Address]:
    """The constants with wanted symbols that have blocks, and that some special method of the program changes."""
    program, found = output.program, _chosen(output.data.with_blocks, is_wanted)
    if not found:
        return []
    changed = {
        type
        for (special, type), method in program.specials.items()
        if special is not Special.RELEASE
        and any(write.region.root in method.parameters for write in program.summaries.visible_writes[method])
    }
    return [constant for constant in found if not changed.isdisjoint(program.types.facts(constant.type).contained)]


@contextmanager
def on_heap(code: FunctionBuilder, constants: list[Address]) -> Iterator[None]:
    """Code during which these have their blocks on the heap. No `@release` runs on a constant afterwards."""
    originals = [code.scratch(constant.type) for constant in constants]
    for constant, original in zip(constants, originals, strict=True):
        code.move(original, constant)
        values.copy(code, constant, original, is_snapshot=True)
    yield
    for constant, original in zip(constants, originals, strict=True):
        detached = code.scratch(constant.type)
        code.move(detached, constant)
        code.move(constant, original)
        values.release(code, detached, is_snapshot=True)


def _chosen(types: dict[str, Type], is_wanted: Callable[[str], bool]) -> list[Address]:
    """In the order of their symbols, which does not depend on earlier edits."""
    return [Address(Value("ptr", symbol), types[symbol]) for symbol in sorted(filter(is_wanted, types))]
