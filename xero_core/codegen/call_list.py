"""Keeps the list of running calls that a fault's report shows: see `runtime/call_list.ll`.

A function is on the list only while it waits for a call. So one that calls nothing pays nothing.
"""

from __future__ import annotations

from typing import Final

from xero_core.codegen.function_builder import CALL_LIST, Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.sema import layout
from xero_core.sema.model.types import I64

_RECORD: Final = "{ ptr, i64 }"
_INNERMOST: Final = Address(Value("ptr", "@xero.calls"), layout.POINTER, CALL_LIST)
IS_LISTED: Final = -1 << 63
"""Marks the site of a function that is on the list already."""


class CallRecord:
    """One function's entry in the list."""

    def __init__(self, code: FunctionBuilder) -> None:
        self._code = code
        with code.at_entry():
            self._record = code.alloca(_RECORD, hint="call")
            self._site = Address(code.offset(self._record, 8), I64, CALL_LIST)
            self._caller = code.load(_INNERMOST)
            code.store(Address(self._record, layout.POINTER, CALL_LIST), self._caller)
            if code.is_optimised:
                self._record = _once_written(code, self._record)

    def join(self) -> None:
        code = self._code
        code.store(self._site, code.site)
        code.store(_INNERMOST, self._record)
        code.site = i64(int(code.site.text) | IS_LISTED)

    def leave(self) -> None:
        code = self._code
        code.site = i64(int(code.site.text) & ~IS_LISTED)
        if code.is_reachable:
            code.store(_INNERMOST, self._caller)


def _once_written(code: FunctionBuilder, record: Value) -> Value:
    """The record's address, as a value that depends on its first field, and costs no instruction.

    Writing that field may be what overflows the stack. LLVM could otherwise put the record on the list before that.
    """
    operands = f"{record}, ptr elementtype(ptr) {record.text}"
    return code.value("ptr", f'call ptr asm "", "=r,0,*m"({operands}) nounwind willreturn memory(argmem: read)')


def site_for_fault(code: FunctionBuilder) -> Value:
    """List the calls that a pass has written out around the present code, which is about to end the program."""
    *calls, site = code.inlined_sites or [code.site]
    for call in calls:
        record = code.alloca(_RECORD, hint="call")
        code.store(Address(record, layout.POINTER, CALL_LIST), code.load(_INNERMOST))
        code.store(Address(code.offset(record, 8), I64, CALL_LIST), call)
        code.store(_INNERMOST, record)
    return site
