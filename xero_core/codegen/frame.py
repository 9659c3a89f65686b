"""Where the operands of one MIR function are in its IR."""

from __future__ import annotations

import re
from typing import Final

from xero_core.codegen import conventions
from xero_core.codegen.data import scalar_constant
from xero_core.codegen.debug import FunctionDebugInfo
from xero_core.codegen.function_builder import Address, FunctionBuilder, register_type
from xero_core.codegen.ir import Value
from xero_core.mir.instructions import Function
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Pointer, Referent, Scalar, Slot, Static
from xero_core.source import Span

_NOT_IN_LOCAL_NAME: Final = re.compile(r"[^A-Za-z0-9_]")
_LONGEST_LOCAL_NAME: Final = 40


class Frame:
    def __init__(self, code: FunctionBuilder, debug: FunctionDebugInfo | None) -> None:
        self.registers: dict[Scalar, Value] = {}
        self.addresses: dict[Place, Address] = {}
        self.stored: set[Operand] = set()
        """The places that have room in this frame."""
        self.uses: list[Operand] = []
        """Each register, slot, pointer and static, whenever the code mentions one."""
        self._code = code
        self._debug = debug

    def receive(self, function: Function) -> list[str]:
        """Bind the parameters, and give their declarations."""
        code, declared = self._code, []
        if function.result and conventions.is_by_address(function.result):
            self.addresses[function.result] = Address(Value("ptr", "%result"), function.result.type)
            declared.append(f"{conventions.parameter_type(code, function.result)} %result")
        for number, parameter in enumerate((*function.parameters, *function.flags), 1):
            name = code.fresh(_local_name(parameter.name) or "argument")
            declared.append(f"{conventions.parameter_type(code, parameter)} {name}")
            if conventions.is_by_address(parameter):
                self.bind(parameter, Address(Value("ptr", name), parameter.type), number)
            else:
                code.store(self._allocate(parameter, number), Value(register_type(parameter.type), name))
        if function.is_library:
            declared.append(str(code.site))
        if function.counts_depth:
            declared.append(str(conventions.DEPTH))
        return declared

    def bind(self, place: Slot | Pointer, address: Address, parameter_number: int = 0) -> None:
        """Give a name to storage that is not its own. A debugger sees a reference."""
        self.addresses[place], pointer = address, conventions.passed(address)
        code, info = self._code, self._code.output.debug
        if info and info.is_full and self._debug and place.declaration:
            holder = code.alloca("ptr")
            code.do(f"store {pointer}, {holder}")
            type = info.reference(place.type)
            code.note(self._debug.declaration(holder.text, place.name, place.declaration.now, type, parameter_number))

    def operand(self, operand: Operand) -> Value | Address:
        if isinstance(operand, Place):
            return self.address(operand)
        assert isinstance(operand, Scalar)
        return self.scalar(operand)

    def scalar(self, scalar: Scalar) -> Value:
        if type(scalar) is Constant:
            return scalar_constant(scalar.type, scalar.value)
        self.uses.append(scalar)
        return self.registers[scalar]

    def address(self, place: Place) -> Address:
        code = self._code
        if type(place) is PartOf:
            return code.part(self.address(place.whole), place.index)
        if type(place) is Referent:
            return Address(code.get(self.address(place.holder), place.index), place.type)
        self.uses.append(place)
        address = self.addresses.get(place)
        if address is not None:
            return address
        assert isinstance(place, Slot | Static)
        if isinstance(place, Slot) or not place.is_shared:
            return self._allocate(place)
        address = self.addresses[place] = Address(code.output.data.static(place), place.type, "variable")
        return address

    def _allocate(self, place: Slot | Pointer | Static, parameter_number: int = 0) -> Address:
        address = self.addresses[place] = self._code.scratch(place.type, _local_name(place.name))
        self.stored.add(place)
        info = self._code.output.debug
        if info and info.is_full and self._debug and (declared := _declaration(place)):
            type = info.type(place.type)
            self._code.note(self._debug.declaration(address.pointer.text, place.name, declared, type, parameter_number))
        return address


def _declaration(place: Slot | Pointer | Static) -> Span | None:
    if isinstance(place, Static):
        return place.symbol.span if place.symbol else None
    return place.declaration.now if place.declaration else None


def _local_name(name: str) -> str:
    return _NOT_IN_LOCAL_NAME.sub("_", name[:_LONGEST_LOCAL_NAME])
