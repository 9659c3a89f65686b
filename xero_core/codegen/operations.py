"""The one implementation of each operation that a `Compute` or a `Change` can name.

Together with the native functions that MIR expands (`mir/lower/natives.py`), these are all those of `builtins.xe`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from xero_core.codegen import formats
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.codegen.types import (
    array,
    enumeration,
    fixed_array,
    function,
    map,
    numbers,
    scalars,
    sequence,
    string,
    struct,
    trait,
    tuples,
)
from xero_core.codegen.types import range as ranges
from xero_core.sema.model.types import STRING

Implementation = Callable[..., Value | None]
"""Takes the `FunctionBuilder`, and then each operand as a `Value` if it is a scalar and an `Address` if not."""

TYPED_OPERATIONS: Final[dict[str, Implementation]] = {**numbers.OPERATIONS, **ranges.OPERATIONS}
"""These also take, before the operands, the Xero type of the first: an LLVM integer does not tell its sign."""

_ARRAY_CHANGES: Final = {**sequence.OPERATIONS, **array.OPERATIONS}


def _change_sequence(name: str, code: FunctionBuilder, changed: Address, *operands: Value | Address) -> None:
    (string.CHANGES if changed.type is STRING else _ARRAY_CHANGES)[name](code, changed, *operands)


OPERATIONS: Final[dict[str, Implementation]] = {
    **scalars.OPERATIONS,
    **function.OPERATIONS,
    **sequence.OPERATIONS,
    **string.OPERATIONS,
    **array.OPERATIONS,
    **fixed_array.OPERATIONS,
    **map.OPERATIONS,
    **struct.OPERATIONS,
    **enumeration.OPERATIONS,
    **trait.OPERATIONS,
    **tuples.OPERATIONS,
    **formats.OPERATIONS,
    **{name: partial(_change_sequence, name) for name in string.CHANGES},
}
