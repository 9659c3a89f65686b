"""What the file of a type supplies."""

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.sema.model.types import Type


class Kind:
    """Each method is asked only of types that need it: `copy` and `release` never of one whose bytes are a copy."""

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
