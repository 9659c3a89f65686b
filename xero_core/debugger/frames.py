"""The calls that are under way, and their variables. `codegen/runtime/debugger.ll` lays a frame out."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from xero_core.codegen.debugged import FIRST_VARIABLE, life_name
from xero_core.debugger.machine import Machine, Reason
from xero_core.debugger.memory import word_at
from xero_core.mir.instructions import Function, Variable
from xero_core.mir.spans import CodeSpan
from xero_core.sema.model.symbols import Global, Local, LocalKind

_Header = ctypes.c_int64 * FIRST_VARIABLE


class Frame(NamedTuple):
    address: int
    function: Function
    span: CodeSpan | None
    """Where it stands. None for the top level while it is in no statement."""
    is_at_step: bool
    statement_clock: int
    """When its latest statement began, or zero. At a step that is still the statement before."""
    entry_clock: int

    @property
    def name(self) -> str:
        signature = self.function.signature
        return (
            self.function.full_name.partition("::")[2]
            if signature and signature.function.is_test
            else self.function.name
        )


class Life(NamedTuple):
    """Where to look for a variable."""

    variable: Variable
    frame: Frame | None
    """None for a top-level variable."""
    holder: int
    """The address of the word that has its address while it is alive."""


class Frames:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._program = machine.program

    def __iter__(self) -> Iterator[Frame]:
        """Innermost first."""
        machine, program = self._machine, self._program
        address, stack = machine.innermost_frame.value, machine.memory.known[machine.stack]
        own_span, is_at_step = self._innermost_span(), machine.host.reason == Reason.STEP
        # A write through a `ptr` may have spoilt the list, so each link must lead up the stack.
        while address in stack and address + ctypes.sizeof(_Header) in stack:
            caller, site, statement_clock, entry_clock = _Header.from_address(address)
            span = program.span_of(site)
            function = span.anchor.function if span else program.mir.entry
            if function is None:
                return
            span = own_span if own_span and own_span.anchor.function is function else span
            yield Frame(
                address, function, span if span and span.anchor.unit else None, is_at_step, statement_clock, entry_clock
            )
            address, own_span, is_at_step = caller if caller > address else 0, None, False

    def statement_clock(self) -> int:
        """When the statement began that ran last, or that made the call in which none has run yet. Zero if none did."""
        return next((frame.statement_clock for frame in self if frame.statement_clock), 0)

    def locals(self, frame: Frame) -> list[Life]:
        """Those that are alive and not hidden, in the order of their declarations."""
        lives = [self.life_of(one, frame) for one in frame.function.variables if isinstance(one.symbol, Local)]
        by_name = {life.variable.symbol.name: life for life in lives if word_at(life.holder) and not _is_function(life)}
        return sorted(by_name.values(), key=lambda life: life.variable.number)

    def globals(self) -> list[Life]:
        return [life for life in self._globals.values() if word_at(life.holder)]

    def life_of(self, variable: Variable, frame: Frame) -> Life:
        if isinstance(variable.symbol, Global):
            return self._globals[variable.symbol]
        return Life(variable, frame, frame.address + 8 * (FIRST_VARIABLE + variable.number))

    def global_life(self, symbol: Global) -> Life | None:
        return self._globals.get(symbol)

    @cached_property
    def _globals(self) -> dict[Global, Life]:
        variables = {
            variable.symbol: variable
            for function in self._program.mir.functions
            for variable in function.variables
            if isinstance(variable.symbol, Global) and self._program.generated.has_life(variable.symbol)
        }
        address_of = self._machine.loaded.address_of
        in_order = sorted(variables, key=lambda symbol: symbol.span.start)
        return {symbol: Life(variables[symbol], None, address_of(life_name(symbol))) for symbol in in_order}

    def _innermost_span(self) -> CodeSpan | None:
        """Where the program has stopped, if that is not the site of its latest call."""
        machine = self._machine
        if machine.host.reason == Reason.STEP:
            return self._program.steps[machine.step_number].span
        if machine.host.reason == Reason.FAULTED:
            return self._program.span_of(word_at(machine.loaded.address_of("xero.fault_site")))
        return None


def _is_function(life: Life) -> bool:
    return isinstance(life.variable.symbol, Local) and life.variable.symbol.original.kind is LocalKind.FUNCTION
