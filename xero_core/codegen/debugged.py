"""What a function does for the debugger: it keeps a *frame*, and asks before each step whether to stop.

A frame is the function's record in the list of calls, with more after it. `runtime/debugger.ll` has the offsets, and
`xero_core/debugger/frames.py` reads them.
"""

from __future__ import annotations

from typing import Final

from xero_core.codegen import definitions, steps
from xero_core.codegen.call_list import IS_LISTED
from xero_core.codegen.definitions import Sharing
from xero_core.codegen.foreign import calls_c_with_state
from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import NULL, Value, i64
from xero_core.codegen.output import Output
from xero_core.codegen.symbols import global_name
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand, PartOf, Place, Pointer, Slot, Static
from xero_core.mir.passes.rewriting import defined_by, output_of
from xero_core.sema.model.symbols import Global

_CALLER, _SITE, _STATEMENT_CLOCK, ENTRY_CLOCK, FIRST_VARIABLE = range(5)
_CLOCK: Final = "ptr @xero.saved.clock"
_MOST_CLEARED_SINGLY: Final = 8


class DebuggedFrame:
    def __init__(self, code: FunctionBuilder, function: mir.Function) -> None:
        self._code = code
        length = FIRST_VARIABLE + len(function.variables)
        self._frame = code.alloca(f"[{length} x i64]", hint="frame")
        if not code.output.runtime.checks_stack:
            # A guard page would end a replay sooner than the first run, since a stop takes some stack too.
            with code.rarely(
                code.compare("ult", self._frame, code.value("ptr", "load ptr, ptr @xero.host.stack_limit"))
            ):
                code.runtime("xero.check_stack")
        self._set(_CALLER, code.value("ptr", "load ptr, ptr @xero.calls"))
        self._set(_STATEMENT_CLOCK, i64(0))
        self._set(ENTRY_CLOCK, code.value("i64", f"load i64, {_CLOCK}"))
        if len(function.variables) > _MOST_CLEARED_SINGLY:
            size = 8 * len(function.variables)
            code.do(f"call void @llvm.memset.p0.i64({self._word(FIRST_VARIABLE)}, i8 0, i64 {size}, i1 false)")
        else:
            for variable in function.variables:
                if variable.place not in function.parameters and not isinstance(variable.symbol, Global):
                    self._set(FIRST_VARIABLE + variable.number, NULL)
        self.note_site()
        code.do(f"store {self._frame}, ptr @xero.calls")

    def note_site(self) -> None:
        self._set(_SITE, i64(int(self._code.site.text) & ~IS_LISTED))

    def leave(self) -> None:
        """A data breakpoint looks once more, to tell this function's last change from its caller's next."""
        code = self._code
        with code.rarely(code.compare("ne", code.value("ptr", "load ptr, ptr @xero.host.guards"), NULL)):
            code.runtime("xero.look_on_leaving")
        code.do(f"store {code.value('ptr', f'load ptr, {self._word(_CALLER)}')}, ptr @xero.calls")

    def step(self, step: mir.Step) -> None:
        code = self._code
        clock = code.binary("add", code.value("i64", f"load i64, {_CLOCK}"), i64(1))
        code.do(f"store {clock}, {_CLOCK}")
        limit = steps.entry_for(code, step)
        with code.rarely(code.compare("sge", clock, code.value("i64", f"load volatile i64, {limit}"))):
            code.runtime("xero.hit", limit)
        if step.kind is not mir.StepKind.HIDDEN:
            self._set(_STATEMENT_CLOCK, code.value("i64", f"load i64, {_CLOCK}"))

    def set_life(self, variable: mir.Variable, address: Value) -> None:
        if isinstance(variable.symbol, Global):
            self._code.do(f"store {address}, ptr {life_symbol(self._code.output, variable.symbol)}")
        else:
            self._set(FIRST_VARIABLE + variable.number, address)

    def _set(self, index: int, value: Value) -> None:
        self._code.do(f"store {value}, {self._word(index)}")

    def _word(self, index: int) -> Value:
        return self._code.offset(self._frame, 8 * index)


def life_name(variable: Global) -> str:
    """The name of the word that has the variable's address while it is alive."""
    return f"life {variable.name}"


def life_symbol(output: Output, variable: Global) -> str:
    symbol = global_name(life_name(variable))
    output.add(definitions.data(symbol, "global", "ptr", "null", Sharing.ONCE, ()))
    return symbol


def poll(code: FunctionBuilder) -> None:
    """A step in the code of an expression only lets the debugger give up on it."""
    is_asked = code.compare("ne", code.value("i64", "load volatile i64, ptr @xero.host.is_interrupted"), i64(0))
    with code.rarely(is_asked):
        code.runtime("xero.poll")


def raw_access(output: Output, function: mir.Function, instruction: mir.Instruction) -> bool | None:
    """Whether the instruction changes memory of which no history can be kept. None if it does not touch any."""
    if isinstance(instruction, mir.Call):
        # C may take a reference to an element for the start of a buffer, of which only that element is recorded.
        pairs = zip(instruction.function.parameters, instruction.arguments, strict=True)
        has_buffer = any(isinstance(one, Pointer) and not _is_in_variable(given) for one, given in pairs)
        if has_buffer and calls_c_with_state(instruction.function):
            return True
    if not output.program.reads_raw_memory or isinstance(instruction, mir.Loop):
        return None
    summaries = output.program.summaries
    regions = summaries.activities[function].regions
    places = [one for one in instruction.all_operands() if isinstance(one, Place)]
    raw = [place for place in places if any(summaries.may_be_raw(region.root) for region in regions.of(place))]
    return (output_of(instruction) in raw and not defined_by(instruction)) if raw else None


def _is_in_variable(place: Operand) -> bool:
    while isinstance(place, PartOf):
        place = place.whole
    return isinstance(place, Slot | Static)
