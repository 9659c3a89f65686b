"""The code for each kind of type. Each file supplies a `Kind`, `kinds.py` chooses it, and `values.py` calls it."""

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.sema.model.types import Type
from xero_core.sema.resolve.self_holding import Building


class Kind:
    """Writes the code that copies, releases, compares and prints one kind of type.

    A kind implements only what its types need. A plain type, whose bytes are a copy, needs no `copy` or `release`.
    """

    def zero(self, code: FunctionBuilder, target: Address, building: Building) -> None:
        """Only for a type whose zero is not just that of each of its parts."""
        raise NotImplementedError

    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        raise NotImplementedError

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        raise NotImplementedError

    def equal(self, code: FunctionBuilder, left: Address, right: Address) -> Value:
        raise NotImplementedError

    def print(self, code: FunctionBuilder, value: Address) -> None:
        raise NotImplementedError

    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        raise NotImplementedError
