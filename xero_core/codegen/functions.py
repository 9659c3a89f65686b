"""Translates MIR functions."""

from __future__ import annotations

from typing import assert_never

from xero_core.codegen import borrows, conventions, faults, foreign, recording, values
from xero_core.codegen.debug import FunctionDebugInfo
from xero_core.codegen.frame import Frame
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import NULL, Value
from xero_core.codegen.operations import OPERATIONS, TYPED_OPERATIONS
from xero_core.codegen.output import Output
from xero_core.codegen.types import function as function_values
from xero_core.codegen.types import numbers, scalars, view
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Place, Register
from xero_core.sema import layout
from xero_core.sema.model.types import I64
from xero_core.source import Span

# In MIR instructions. The optimiser takes far more than linear time over one function, so it skips a longer one.
_LONGEST_OPTIMISED = 2_500
_LONGEST_OPTIMISED_WITH_LOOPS = 10_000

_CALL_RECORD = "{ ptr, ptr, i64 }"
"""The caller's record, the function's name, and the site of the call that it is making: see `runtime/call_list.ll`."""


def write_all(output: Output) -> None:
    functions = output.program.functions
    optimised = set(filter(_is_worth_optimising, functions)) if output.options.optimize else set()
    for function in functions:
        is_entry = function is output.program.entry and output.options.whole_program
        has_plain_caller = is_entry or len(optimised) < len(functions)
        _Translator(output, function, function in optimised).write(has_plain_caller)


def _is_worth_optimising(function: mir.Function) -> bool:
    kinds = [type(instruction) for instruction in mir.walk(function.body)]
    return len(kinds) <= (_LONGEST_OPTIMISED_WITH_LOOPS if mir.Loop in kinds else _LONGEST_OPTIMISED)


class _Translator:
    def __init__(self, output: Output, function: mir.Function, is_optimised: bool) -> None:
        self.output = output
        self.function = function
        self.code = FunctionBuilder(output)
        self.code.is_optimised = is_optimised
        self.debug = FunctionDebugInfo(output.debug, function) if output.debug else None
        self.frame = Frame(self.code, self.debug)
        self.labels: dict[mir.Label, str] = {}
        self.span: Span | None = None
        self.call_site: Value | None = None

    def write(self, has_plain_caller: bool) -> None:
        """Write the function. `has_plain_caller` says that unoptimised code, such as the run time, may call it."""
        code, function, output = self.code, self.function, self.output
        parameters = ", ".join(self.frame.receive(function))
        if output.runtime.checks_stack:
            code.runtime("xero.check_stack")
        caller = self._join_call_list() if output.runtime.lists_calls and not function.is_library else None
        self._move_to(function.span)
        if code.is_optimised and has_plain_caller:
            # In such a caller LLVM drops the call of a function that writes no memory, even one that never returns.
            code.call("void", "@llvm.sideeffect")
        self._translate(function.body)
        if code.is_reachable:
            self._return(caller)
        linkage = "" if function.is_exported or self._is_kept_entry() else "internal "
        head = f"{linkage}{conventions.result_type(function)} {output.name_of(function)}({parameters}) #0"
        output.define(code, " ".join([head, *self._attributes()]))

    def _is_kept_entry(self) -> bool:
        return self.function is self.output.program.entry and not self.output.options.whole_program

    def _attributes(self) -> list[str]:
        attributes = []
        if self.output.options.optimize and not self.code.is_optimised:
            attributes.append("noinline optnone")
        if self.code.is_optimised and not self.function.counts_depth:
            # Recursion without end must overflow the stack, as it does unoptimised, and not become an endless loop.
            attributes.append('"disable-tail-calls"="true"')
        return [*attributes, f"!dbg {self.debug.subprogram}"] if self.debug else attributes

    def _join_call_list(self) -> Value:
        code = self.code
        self.output.runtime.use("xero.calls")
        record = code.alloca(_CALL_RECORD, hint="call")
        caller = code.value("ptr", "load ptr, ptr @xero.calls")
        is_entry = self.function is self.output.program.entry
        code.do(f"store {caller}, {record}")
        code.do(
            f"store {NULL if is_entry else self.output.data.c_string(self.function.name)}, {code.offset(record, 8)}"
        )
        self.call_site = code.offset(record, 16)
        code.do(f"store i64 0, {self.call_site}")
        code.do(f"store {record}, ptr @xero.calls")
        return caller

    def _return(self, caller: Value | None) -> None:
        code, result = self.code, self.function.result
        if caller:
            code.do(f"store {caller}, ptr @xero.calls")
        is_scalar = result and not conventions.is_by_address(result)
        code.end_block(f"ret {code.load(self.frame.address(result))}" if result and is_scalar else "ret void")

    def _translate(self, body: list[mir.Instruction]) -> None:
        code = self.code
        for instruction in body:
            if code.is_reachable or type(instruction) is mir.Label:
                if instruction.span is not self.span:
                    self._move_to(instruction.span)
                self._translate_one(instruction)

    def _translate_one(self, instruction: mir.Instruction) -> None:
        match instruction:
            case mir.Load():
                self.load(instruction)
            case mir.Compute():
                self.compute(instruction)
            case mir.Store():
                self.store(instruction)
            case mir.Label():
                self.label(instruction)
            case mir.Jump():
                self.jump(instruction)
            case mir.JumpUnless():
                self.jump_unless(instruction)
            case mir.Locate():
                self.locate(instruction)
            case mir.Call():
                self.call(instruction)
            case mir.Release():
                self.release(instruction)
            case mir.Move():
                self.move(instruction)
            case mir.Check():
                self.check(instruction)
            case mir.Alias():
                self.alias(instruction)
            case mir.Point():
                self.point(instruction)
            case mir.Zero():
                self.zero(instruction)
            case mir.Copy():
                self.copy(instruction)
            case mir.Snapshot():
                self.snapshot(instruction)
            case mir.Borrow():
                self.borrow(instruction)
            case mir.EndBorrow():
                self.end_borrow(instruction)
            case mir.CheckUnborrowed():
                self.check_unborrowed(instruction)
            case mir.Change():
                self.change(instruction)
            case mir.MakeView():
                self.make_view(instruction)
            case mir.Window():
                self.window(instruction)
            case mir.NewEnvironment():
                self.new_environment(instruction)
            case mir.MakeFunction():
                self.make_function(instruction)
            case mir.Print():
                self.print(instruction)
            case mir.PrintText():
                self.print_text(instruction)
            case mir.PrintMark():
                self.print_mark(instruction)
            case mir.CallForeign():
                self.call_foreign(instruction)
            case mir.Dereference():
                self.dereference(instruction)
            case mir.Loop():
                self.loop(instruction)
            case _:
                assert_never(instruction)

    def _move_to(self, span: Span) -> None:
        self.span = span
        self.code.split_if_long()
        if self.debug:
            self.code.suffix = f", !dbg {self.debug.location(span)}"
        if not self.function.is_library:
            self.code.site = self.output.site(span)

    def _before_calling(self, callees: tuple[mir.Function, ...]) -> None:
        if callees and self.call_site:
            self.code.do(f"store {self.code.site}, {self.call_site}")

    def _label(self, label: mir.Label) -> str:
        if label not in self.labels:
            self.labels[label] = self.code.fresh("label")
        return self.labels[label]

    # One method for each instruction

    def load(self, load: mir.Load) -> None:
        self.frame.registers[load.result] = self.code.load(self.frame.address(load.source))

    def store(self, store: mir.Store) -> None:
        self.code.store(self.frame.address(store.target), self.frame.scalar(store.value))

    def compute(self, compute: mir.Compute) -> None:
        self._before_calling(compute.hooks)
        operands = [self.frame.operand(operand) for operand in compute.operands]
        type = compute.operands[0].type
        if typed_operation := TYPED_OPERATIONS.get(compute.operation):
            result = typed_operation(self.code, type, *operands)
        elif compute.operation == mir.Primitive.CONVERT:
            assert isinstance(operands[0], Value)
            result = numbers.convert(self.code, type, operands[0], compute.result.type)
        else:
            result = OPERATIONS[compute.operation](self.code, *operands)
        assert result
        self.frame.registers[compute.result] = result

    def locate(self, locate: mir.Locate) -> None:
        code, holder, index = self.code, self.frame.address(locate.sequence), self.frame.scalar(locate.index)
        # Loaded ahead of the check, where the optimiser is free to hoist it.
        data = code.data_of(holder)
        if locate.failure:
            length = code.length_of(holder)
            faults.check(code, code.compare("ult", index, length), locate.failure, [(I64, index), (I64, length)])
        self.frame.addresses[locate.result] = code.element(data, locate.result.type, index)

    def alias(self, alias: mir.Alias) -> None:
        self.frame.bind(alias.name, self.frame.address(alias.place))

    def point(self, point: mir.Point) -> None:
        self.code.set(self.frame.address(point.target), 0, self.frame.address(point.place).pointer)

    def check(self, check: mir.Check) -> None:
        shown = [(value.type, self.frame.operand(value)) for value in check.values]
        if isinstance(check.condition, Constant) and not check.condition.value:
            faults.fail(self.code, check.failure, shown)
        else:
            faults.check(self.code, self.frame.scalar(check.condition), check.failure, shown)

    def zero(self, zero: mir.Zero) -> None:
        write = values.clear if zero.is_blank else values.zero
        write(self.code, self.frame.address(zero.target))

    def move(self, move: mir.Move) -> None:
        self.code.move(self.frame.address(move.target), self.frame.address(move.source))

    def copy(self, copy: mir.Copy) -> None:
        self._before_calling(copy.hooks)
        values.copy(self.code, self.frame.address(copy.target), self.frame.address(copy.source))

    def snapshot(self, snapshot: mir.Snapshot) -> None:
        target, source = self.frame.address(snapshot.target), self.frame.address(snapshot.source)
        values.copy(self.code, target, source, is_snapshot=True)

    def release(self, release: mir.Release) -> None:
        self._before_calling(release.hooks)
        values.release(self.code, self.frame.address(release.place), release.is_snapshot)

    def borrow(self, borrow: mir.Borrow) -> None:
        borrows.begin(self.code, self.frame.address(borrow.sequence))

    def end_borrow(self, end: mir.EndBorrow) -> None:
        borrows.end(self.code, self.frame.address(end.borrow.sequence))

    def check_unborrowed(self, check: mir.CheckUnborrowed) -> None:
        borrows.check_none(self.code, self.frame.address(check.sequence), check.failure)

    def change(self, change: mir.Change) -> None:
        operands = [self.frame.operand(operand) for operand in change.operands]
        OPERATIONS[change.operation](self.code, self.frame.address(change.sequence), *operands)

    def make_view(self, make: mir.MakeView) -> None:
        address, scalar = self.frame.address, self.frame.scalar
        view.make(self.code, address(make.target), address(make.owner), scalar(make.offset), scalar(make.length))

    def window(self, window: mir.Window) -> None:
        view.open_window(self.code, self.frame.address(window.target), self.frame.address(window.view))

    def new_environment(self, new: mir.NewEnvironment) -> None:
        self.frame.addresses[new.result] = function_values.new_environment(self.code, new.result.type)

    def make_function(self, make: mir.MakeFunction) -> None:
        code, target = self.code, self.frame.address(make.target)
        code.set(target, layout.CODE, Value("ptr", self.output.name_of(make.code)) if make.code else NULL)
        code.set(target, layout.ENVIRONMENT, self.frame.address(make.environment).pointer if make.environment else NULL)

    def print(self, print: mir.Print) -> None:
        self._before_calling(print.hooks)
        self.code.prints_debug_form = print.is_debug_form
        values.print_value(self.code, print.value.type, self.frame.operand(print.value))

    def print_text(self, print: mir.PrintText) -> None:
        self.code.write_text(print.text)

    def print_mark(self, mark: mir.PrintMark) -> None:
        recording.write(self.code, mark)

    def call(self, call: mir.Call) -> None:
        arguments = [self.frame.operand(argument) for argument in call.arguments]
        target: Address | None = self.frame.address(call.result) if isinstance(call.result, Place) else None
        self._before_calling((call.function,))
        if call.value:
            result = conventions.call_value(self.code, call.function, self.frame.address(call.value), target, arguments)
        else:
            result = conventions.call(self.code, call.function, target, arguments, call.is_last)
        if isinstance(call.result, Register):
            self.frame.registers[call.result] = result

    def call_foreign(self, call: mir.CallForeign) -> None:
        result = foreign.call(self.code, call, [self.frame.operand(argument) for argument in call.arguments])
        if call.result:
            self.frame.registers[call.result] = result

    def dereference(self, found: mir.Dereference) -> None:
        start, index = self.frame.scalar(found.pointer), self.frame.scalar(found.index)
        self.frame.addresses[found.result] = scalars.pointee(self.code, start, found.result.type, index)

    def label(self, label: mir.Label) -> None:
        if label in self.labels:
            self.code.place(self.labels[label])

    def jump(self, jump: mir.Jump) -> None:
        self.code.jump(self._label(jump.label))

    def jump_unless(self, jump: mir.JumpUnless) -> None:
        self.code.jump_unless(self.frame.scalar(jump.condition), self._label(jump.label), jump.is_rare)

    def loop(self, loop: mir.Loop) -> None:
        code = self.code
        head, was_in_loop = code.loop_head(), code.is_in_loop
        code.is_in_loop = True
        self._translate(loop.body)
        code.is_in_loop = was_in_loop
        code.jump(head)
