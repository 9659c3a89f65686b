"""What the file of a type supplies."""

from xero_core.codegen.code import Address, Code
from xero_core.codegen.ir import Value
from xero_core.sema.types import Type


class Kind:
    """Each method is asked only of types that need it: `copy` and `release` never of one whose bytes are a copy."""

    def copy(self, code: Code, target: Address, source: Address, is_snapshot: bool) -> None:
        raise NotImplementedError

    def release(self, code: Code, value: Address, is_snapshot: bool) -> None:
        raise NotImplementedError

    def equal(self, code: Code, left: Address, right: Address) -> Value:
        raise NotImplementedError

    def print(self, code: Code, value: Address) -> None:
        raise NotImplementedError

    def print_scalar(self, code: Code, type: Type, value: Value) -> None:
        raise NotImplementedError
