"""The count of borrows in a holder, and the site at which they began: see `runtime/borrows.ll`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from xero_core.codegen import faults
from xero_core.codegen.definitions import digest_of
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import NULL, Value, i64
from xero_core.mir.failures import Failure
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model.types import I64


def counter(code: FunctionBuilder, holder: Address) -> Address:
    return code.part(holder, len(code.layout(holder.type).parts) - 1)


def begin(code: FunctionBuilder, holder: Address) -> None:
    if _is_listed(code, holder):
        code.runtime("xero.list_borrow", code.alloca("[4 x ptr]"), *_as_listed(code, holder), code.site)
    if not layout.is_struct_or_tuple(holder.type):
        _count(code, holder, 1, "xero.with_borrow", code.site)


def end(code: FunctionBuilder, holder: Address) -> None:
    if _is_listed(code, holder):
        code.runtime("xero.unlist_borrow")
    if not layout.is_struct_or_tuple(holder.type):
        _count(code, holder, -1, "xero.without_borrow")


def check_none(code: FunctionBuilder, holder: Address, failure: Failure) -> None:
    if layout.is_struct_or_tuple(holder.type):
        is_free = code.compare("eq", code.runtime("xero.listed_borrow", *_as_listed(code, holder)), NULL)
    else:
        borrows = code.load(counter(code, holder))
        is_free = code.compare("eq", borrows, Value(borrows.type, "0"))
    with code.unless_as_expected(is_free):
        if _is_listed(code, holder):
            site = code.runtime("xero.site_in_list", *_as_listed(code, holder))
        else:
            site = code.runtime("xero.site_in_counter", code.load(counter(code, holder)))
        shown: faults.Shown = [(I64, code.get(holder, layout.LENGTH))] if layout.has_length(holder.type) else []
        faults.fail(code, failure, shown, site)


@contextmanager
def during(code: FunctionBuilder, special: Special, holder: Address) -> Iterator[None]:
    """Borrow the holder, if doing that to what it holds runs the user's code."""
    runs_user_code = special in code.facts(holder.type).specials
    if runs_user_code:
        begin(code, holder)
    yield
    if runs_user_code:
        end(code, holder)


def _count(code: FunctionBuilder, holder: Address, change: int, with_site: str, *site: Value) -> None:
    """`with_site` is the function that changes a counter which also has a site."""
    address = counter(code, holder)
    before = code.load(address)
    if _is_listed(code, holder):
        code.store(address, code.binary("add nsw", before, Value(before.type, str(change))))
    else:
        code.store(address, code.runtime(with_site, before, *site))


def _is_listed(code: FunctionBuilder, holder: Address) -> bool:
    """Whether it has no room for a site: a struct, a tuple, or an enum that only built-in code borrows."""
    return layout.is_struct_or_tuple(holder.type) or code.layout(holder.type).parts[-1].type is not I64


def _as_listed(code: FunctionBuilder, holder: Address) -> tuple[Value, Value]:
    """Its address, and a number for its type. Each part of a program has its own copy of a name, so none would do."""
    return holder.pointer, i64(int(digest_of(holder.type.full_name, 7), 16))
