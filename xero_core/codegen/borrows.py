"""The count of borrows in a holder. A struct or tuple has none, and is put on the list in `runtime/borrows.ll`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from xero_core.codegen import faults
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.mir.failures import Failure
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model.types import I64


def counter(code: FunctionBuilder, holder: Address) -> Address:
    return code.part(holder, len(code.layout(holder.type).parts) - 1)


def count(code: FunctionBuilder, holder: Address, change: int) -> None:
    address = counter(code, holder)
    before = code.load(address)
    code.store(address, code.binary("add nsw", before, Value(before.type, str(change))))


def begin(code: FunctionBuilder, holder: Address) -> None:
    if layout.is_struct_or_tuple(holder.type):
        code.runtime("xero.list_borrow", code.alloca("[3 x ptr]"), *_as_listed(code, holder))
    else:
        count(code, holder, 1)


def end(code: FunctionBuilder, holder: Address) -> None:
    if layout.is_struct_or_tuple(holder.type):
        code.runtime("xero.unlist_borrow")
    else:
        count(code, holder, -1)


def check_none(code: FunctionBuilder, holder: Address, failure: Failure) -> None:
    if layout.is_struct_or_tuple(holder.type):
        is_free = code.runtime("xero.is_unlisted", *_as_listed(code, holder))
    else:
        borrows = code.load(counter(code, holder))
        is_free = code.compare("eq", borrows, Value(borrows.type, "0"))
    with code.unless_as_expected(is_free):
        faults.fail(code, failure, [(I64, code.get(holder, layout.LENGTH))] if layout.has_length(holder.type) else [])


@contextmanager
def during(code: FunctionBuilder, special: Special, holder: Address) -> Iterator[None]:
    """Borrow the holder, if doing that to what it holds runs the user's code."""
    runs_user_code = special in code.facts(holder.type).specials
    if runs_user_code:
        count(code, holder, 1)
    yield
    if runs_user_code:
        count(code, holder, -1)


def _as_listed(code: FunctionBuilder, holder: Address) -> tuple[Value, Value]:
    return holder.pointer, code.output.data.c_string(holder.type.full_name)
