"""Translates MIR functions."""

from __future__ import annotations

from typing import assert_never

from xero_core.codegen import borrows, conventions, debugged, faults, foreign, recording, steps, tiers, values
from xero_core.codegen.call_list import IS_LISTED, CallRecord
from xero_core.codegen.debug import FunctionDebugInfo
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.frame import Frame
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, NULL, TRUE, Value, i64
from xero_core.codegen.loops import CountedLoops, TakenOver
from xero_core.codegen.operations import OPERATIONS, TYPED_OPERATIONS
from xero_core.codegen.options import Harness
from xero_core.codegen.output import Output
from xero_core.codegen.sizes import is_worth_optimising
from xero_core.codegen.symbols import suffixed
from xero_core.codegen.twins import with_twin
from xero_core.codegen.types import function as function_values
from xero_core.codegen.types import numbers, scalars, view
from xero_core.interruption import checkpoint
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Place, Register
from xero_core.mir.spans import CodeSpan
from xero_core.mir.steps import Tracing
from xero_core.sema import layout
from xero_core.sema.model.types import I64, STRING


def write(output: Output, function: mir.Function) -> None:
    checkpoint()
    _Translator(output, function).write_function(output.name_of(function))


def write_hot(output: Output, record: str, tier: tiers.Tier) -> Definition:
    """The optimised code for a tier record."""
    translator, symbol = _Translator(output, tier.function), suffixed(record, "optimised")
    if tier.loop:
        return translator.write_loop(symbol, tier)
    if output.sizes.is_inlinable(tier.function):
        return output.definition(output.name_of(tier.function))
    return translator.write_function(symbol)


class _Translator:
    def __init__(self, output: Output, function: mir.Function) -> None:
        self.output = output
        self.function = function
        self.code = FunctionBuilder(output)
        self.debug = output.debug_info_of(function)
        self.code.attachment = f"!dbg {self.debug.subprogram} " if self.debug else ""
        self.frame = Frame(self.code, self.debug if isinstance(self.debug, FunctionDebugInfo) else None)
        self.labels: dict[mir.Label, str] = {}
        self.span: CodeSpan | None = None
        self.lists_calls = output.runtime.lists_calls and not function.is_library
        self.call_record: CallRecord | None = None
        self.counted_loops: CountedLoops | None = None
        self.debugged_frame: debugged.DebuggedFrame | None = None
        self.notes_raw_accesses = output.options.harness is Harness.DEBUGGER

    def write_function(self, symbol: str) -> Definition:
        code, function, output = self.code, self.function, self.output
        code.is_optimised = output.options.optimize and is_worth_optimising(function.body)
        parameters = ", ".join(self.frame.receive(function))
        self._begin()
        if function.is_debugged:
            self.debugged_frame = debugged.DebuggedFrame(code, function)
        is_entry = function is output.program.entry
        if code.is_optimised and ((is_entry and output.options.whole_program) or output.sizes.has_long_function):
            # In an unoptimised caller LLVM drops a call that writes no memory, even one that never returns.
            code.call("void", "@llvm.sideeffect")
        if output.options.is_tiered and not output.options.optimize:
            self._count_work(symbol)
        self._translate(self._as_compiled(function.body))
        if code.is_reachable:
            self._return()
        if self.counted_loops:
            self.counted_loops.finish(self.labels)
        head = f"{conventions.result_type(function)} {symbol}({parameters}) #0"
        sharing = Sharing.INLINABLE if output.sizes.is_inlinable(function) and not is_entry else Sharing.ONCE
        definition = output.define(symbol, code, " ".join([head, *self._attributes()]), sharing)
        if code.is_optimised and output.runtime.lists_calls and sharing is Sharing.INLINABLE:
            definition = with_twin(code, definition)
        definition.is_exported = function.is_exported or (is_entry and not output.options.whole_program)
        return definition

    def write_loop(self, symbol: str, tier: tiers.Tier) -> Definition:
        assert tier.loop
        taken_over = TakenOver(self.code, self.frame, tier)
        self._begin()
        self._translate(self._as_compiled([tier.loop]))
        taken_over.leave([self.labels.get(label) for label in tier.exits])
        head = f"i32 {symbol}({', '.join(taken_over.parameters)}) #0"
        return self.output.define(symbol, self.code, " ".join([head, *self._attributes()]), Sharing.ONCE)

    def _begin(self) -> None:
        if self.output.runtime.checks_stack:
            self.code.runtime("xero.check_stack")
        self._move_to(self.function.span)

    def _as_compiled(self, body: list[mir.Instruction]) -> list[mir.Instruction]:
        """A tiered program's loops get their fast versions only once they are hot."""
        if not (self.output.options.is_tiered and self.code.is_optimised and mir.Loop in map(type, body)):
            return body
        # Imported late: for most runs, starting up is all that compiling costs.
        from xero_core.mir.passes.loops import with_fast_versions

        return with_fast_versions(self.function, body, self.output.program.summaries)

    def _count_work(self, symbol: str) -> None:
        code, record = self.code, suffixed(symbol, "tier")
        self.output.add(tiers.record(record, symbol, None))
        self.output.notes.tiers[record] = tiers.Tier(self.function)
        counted = code.fresh("counted")
        code.jump_if(tiers.count_work(code, record, self.function.body), counted)
        code.runtime("xero.note_heat", Value("ptr", record))
        code.place(counted)
        self.counted_loops = CountedLoops(code, self.frame, self.function, record)

    def _attributes(self) -> list[str]:
        attributes = []
        if self.output.options.optimize and not self.code.is_optimised:
            attributes.append("noinline optnone")
        if self.code.is_optimised and not self.function.counts_depth:
            # Recursion without end must overflow the stack, as it does unoptimised, and not become an endless loop.
            attributes.append('"disable-tail-calls"="true"')
        return attributes

    def _return(self) -> None:
        code, result = self.code, self.function.result
        if self.debugged_frame:
            self.debugged_frame.leave()
        is_scalar = result and not conventions.is_by_address(result)
        code.end_block(f"ret {code.load(self.frame.address(result))}" if result and is_scalar else "ret void")

    def _translate(self, body: list[mir.Instruction]) -> None:
        code = self.code
        for instruction in (
            recording.marked(body) if self.output.options.is_recorded and not self.function.is_library else body
        ):
            if code.is_reachable or type(instruction) is mir.Label:
                if instruction.span is not self.span:
                    self._move_to(instruction.span)
                if self.notes_raw_accesses:
                    self._note_raw_access(instruction)
                self._translate_one(instruction)

    def _note_raw_access(self, instruction: mir.Instruction) -> None:
        if (writes := debugged.raw_access(self.output, self.function, instruction)) is not None:
            if self.debugged_frame:
                self.debugged_frame.note_site()  # It may crash.
            self.code.runtime("xero.touch_raw", TRUE if writes else FALSE)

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
            case mir.Step():
                self.step(instruction)
            case mir.BeginLife() | mir.EndLife():
                self.life(instruction)
            case mir.CallForeign():
                self.call_foreign(instruction)
            case mir.Dereference():
                self.dereference(instruction)
            case mir.Loop():
                self.loop(instruction)
            case _:
                assert_never(instruction)

    def _move_to(self, span: CodeSpan) -> None:
        self.span, code = span, self.code
        code.split_if_long()
        if self.debug:
            code.suffix = f", !dbg {self.debug.location_of(span)}"
        if not self.function.is_library:
            code.site, code.inlined_sites = self.output.site(span), []
            if self.function.is_debugged:
                code.site = i64(int(code.site.text) | IS_LISTED)
            while self.lists_calls and span.anchor.call:
                span = span.anchor.call
                code.inlined_sites[:1] = [self.output.site(span), code.site]
                code.site = code.inlined_sites[0]

    def _before_calling(self, callees: tuple[mir.Function, ...]) -> None:
        if callees and self.debugged_frame:
            self.debugged_frame.note_site()
        elif callees and self.lists_calls:
            self.call_record = self.call_record or CallRecord(self.code)
            self.call_record.join()

    def _after_calling(self, callees: tuple[mir.Function, ...]) -> None:
        if callees and self.call_record:
            self.call_record.leave()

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
        self._after_calling(compute.hooks)
        assert result
        self.frame.registers[compute.result] = result

    def locate(self, locate: mir.Locate) -> None:
        code, holder, index = self.code, self.frame.address(locate.sequence), self.frame.scalar(locate.index)
        # Loaded ahead of the check, where the optimiser is free to hoist it.
        data = None if holder.type is STRING and not locate.is_widened else code.data_of(holder)
        if locate.failure:
            length = code.length_of(holder)
            faults.check(code, code.compare("ult", index, length), locate.failure, [(I64, index), (I64, length)])
        element = code.element(data, locate.result.type, index) if data else code.character(holder, index)
        self.frame.addresses[locate.result] = element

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
        self._after_calling(copy.hooks)

    def snapshot(self, snapshot: mir.Snapshot) -> None:
        target, source = self.frame.address(snapshot.target), self.frame.address(snapshot.source)
        values.copy(self.code, target, source, is_snapshot=True)

    def release(self, release: mir.Release) -> None:
        self._before_calling(release.hooks)
        values.release(self.code, self.frame.address(release.place), release.is_snapshot)
        self._after_calling(release.hooks)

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
        code.set(target, layout.CODE, conventions.code_of(code, make.code) if make.code else NULL)
        code.set(target, layout.ENVIRONMENT, self.frame.address(make.environment).pointer if make.environment else NULL)

    def print(self, print: mir.Print) -> None:
        self._before_calling(print.hooks)
        self.code.prints_debug_form = print.is_debug_form
        values.print_value(self.code, print.value.type, self.frame.operand(print.value))
        self._after_calling(print.hooks)

    def print_text(self, print: mir.PrintText) -> None:
        self.code.write_text(print.text)

    def print_mark(self, mark: mir.PrintMark) -> None:
        recording.write(self.code, mark)

    def step(self, step: mir.Step) -> None:
        if self.debugged_frame:
            self.debugged_frame.step(step)
        elif self.output.options.tracing is Tracing.EXPRESSION:
            debugged.poll(self.code)
        else:
            steps.count(self.code, step)

    def life(self, life: mir.BeginLife | mir.EndLife) -> None:
        assert self.debugged_frame
        address = self.frame.address(life.place).pointer if isinstance(life, mir.BeginLife) else NULL
        self.debugged_frame.set_life(life.variable, address)

    def call(self, call: mir.Call) -> None:
        arguments = [self.frame.operand(argument) for argument in (*call.arguments, *call.flags)]
        target: Address | None = self.frame.address(call.result) if isinstance(call.result, Place) else None
        self._before_calling((call.function,))
        if call.value:
            result = conventions.call_value(self.code, call.function, self.frame.address(call.value), target, arguments)
        else:
            result = conventions.call(self.code, call.function, target, arguments, call.is_last)
        self._after_calling((call.function,))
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
        if self.counted_loops:
            self.counted_loops.begin(loop)
        self._translate(loop.body)
        if self.counted_loops:
            self.counted_loops.end(loop, head)
        code.is_in_loop = was_in_loop
        code.jump(head)
