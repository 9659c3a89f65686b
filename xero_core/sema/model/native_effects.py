"""What a `native fn` does besides giving its result, since it has no body to read that from."""

from xero_core.diagnostics.codes import Fault
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import NONE

_PRINTING = frozenset({"print", "println", "any.@print"})
_FAULTS = {
    "panic": Fault.PANIC,
    "assert": Fault.ASSERTION_FAILED,
    "option.unwrap": Fault.UNWRAP_NONE,
    **{f"array.{name}": Fault.INDEX_OUT_OF_RANGE for name in ("insert", "remove", "pop_front", "pop_back")},
}


def is_printing_native(function: Function) -> bool:
    return function.is_native and function.native_name in _PRINTING


def is_changing_native(method: Signature) -> bool:
    """Whether it is a built-in method that changes its receiver."""
    function = method.function
    return method.result is NONE and function.is_native and bool(function.owner) and not is_printing_native(function)


def fault_of_native(function: Function) -> Fault | None:
    """Leaves out the operators, whose faults depend on their operands."""
    return _FAULTS.get(function.native_name) if function.is_native else None
