"""Function values: a pointer to code, and one to a counted block of captures, which is null if there are none."""

from collections.abc import Callable
from typing import Final

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import NULL, Value, i64
from xero_core.codegen.types import Kind
from xero_core.mir.instructions import Primitive
from xero_core.sema import layout
from xero_core.sema.model.types import Type

_ANY_ENVIRONMENT: Final = layout.EnvironmentType()


class Function(Kind):
    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        code.move(target, source)
        environment = _environment(code, source)
        with code.when(code.compare("ne", environment.pointer, NULL)):
            code.increase(code.part(environment, layout.SHARERS), 1)

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        environment = _environment(code, value)
        with code.when(code.compare("ne", environment.pointer, NULL)):
            remaining = code.increase(code.part(environment, layout.SHARERS), -1)
            with code.when(code.compare("eq", remaining, i64(0))):
                code.call("void", code.get(environment, layout.DESTRUCTOR).text, environment.pointer, code.site)

    def print(self, code: FunctionBuilder, value: Address) -> None:
        code.write_text(value.type.full_name.removeprefix("fn"))


def new_environment(code: FunctionBuilder, type: Type) -> Address:
    def destroy(code: FunctionBuilder, parameters: list[Value]) -> None:
        values.release(code, Address(parameters[0], type))
        code.runtime("xero.heap.free_inline", parameters[0])

    environment = Address(code.runtime("xero.heap.allocate_inline", i64(code.layout(type).size), code.site), type)
    code.set(environment, layout.SHARERS, i64(1))
    code.set(
        environment, layout.DESTRUCTOR, Value("ptr", code.output.helper("destroy", type, "void", ["ptr"], destroy))
    )
    return environment


def _environment(code: FunctionBuilder, value: Address) -> Address:
    return Address(code.get(value, layout.ENVIRONMENT), _ANY_ENVIRONMENT)


OPERATIONS: Final[dict[str, Callable[..., Value]]] = {
    Primitive.IS_SET: lambda code, pointer: code.compare("ne", pointer, NULL),
}
