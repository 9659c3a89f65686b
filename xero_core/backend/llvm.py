"""LLVM IR text in; optimised IR, assembly or an object file out.

LLVM fuses a multiplication and an addition only where the IR allows it, so floats round alike on every CPU.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from llvmlite import binding

from xero_core.backend.failed_allocation import end_on_failed_allocation
from xero_core.backend.llvm_library import VERSION as VERSION
from xero_core.backend.llvm_library import Cpu as Cpu
from xero_core.backend.llvm_library import host_cpu as host_cpu
from xero_core.interruption import checkpoint
from xero_core.target import Target, host_name, host_target

_Result = TypeVar("_Result")

_STACK_BYTES = 64 << 20
_POLL_SECONDS = 0.02

_thread = threading.local()
_starting_threads = threading.Lock()

# llvmlite lets one thread into LLVM at a time, for the sake of its shared context. Each compilation here has its own.
# This private field can go once llvmlite locks by context.
binding.ffi.lib._lock._lock = threading.Semaphore(1 << 20)
binding.initialize_native_asmprinter()
binding.initialize_native_asmparser()
# LLVM's limits are meant for code without checks, which make a loop or a function look about twice its size.
binding.set_option("xero", "-unroll-threshold=450")
binding.set_option("xero", "-inline-threshold=400")
# This takes a loop's exit ahead of time if the loop writes nothing, and so may skip an endless loop inside it.
binding.set_option("xero", "-indvars-predicate-loops=false")
if host_name().startswith("x86_64"):
    # Innermost loops start at multiples of 32 bytes. At 16, unrelated code can shift one and slow it by a quarter.
    binding.set_option("xero", "-x86-experimental-pref-innermost-loop-alignment=5")

PORTABLE_CPU = Cpu("", "")
"""The target's baseline, for code that may be copied to another machine."""


class Compilation:
    """One module, verified and perhaps optimised. Emitting machine code changes it, so ask for `ir` first.

    LLVM aborts if a context, a target machine or a pass manager is used again, so each compilation has its own.
    """

    def __init__(self, ir: str, cpu: Cpu, optimize: bool, target: Target | None = None) -> None:
        """`target` is the one that `ir` was written for, by default the host."""
        target = target or host_target()
        end_on_failed_allocation(True)
        self._context = binding.create_context()
        # Code for one CPU is only ever run by the JIT.
        needs_elf = cpu != PORTABLE_CPU and not target.has_jit_link
        self._machine = _new_machine(target, cpu, optimize, needs_elf)
        self._module = binding.parse_assembly(ir, self._context)
        if needs_elf:
            self._module.triple = self._machine.triple
            self._module.data_layout = str(self._machine.target_data)
        try:
            self._module.verify()
        except RuntimeError:
            self._close()
            raise
        if optimize:
            _call_on_large_stack(self._optimize)

    def __enter__(self) -> "Compilation":
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        # After Ctrl+C, LLVM is still at work on the module.
        if error_type is not KeyboardInterrupt:
            self._close()

    def ir(self) -> str:
        return str(self._module)

    def assembly(self) -> str:
        try:
            text: str = _call_on_large_stack(lambda: self._machine.emit_assembly(self._module))
        except UnicodeDecodeError as error:
            # A symbol holds its file's name, which may be in any encoding.
            return error.object.decode(errors="replace")
        return text

    def object_code(self) -> bytes:
        code: bytes = _call_on_large_stack(lambda: self._machine.emit_object(self._module))
        return code

    def _close(self) -> None:
        """Free LLVM's objects in order. The collector might free the context first, and so the module twice."""
        for resource in (self._module, self._machine, self._context):
            resource.close()
        end_on_failed_allocation(False)

    def _optimize(self) -> None:
        tuning = binding.create_pipeline_tuning_options(speed_level=2)
        tuning.slp_vectorization = True
        builder = binding.create_pass_builder(self._machine, tuning)
        passes = builder.getModulePassManager()
        passes.run(self._module, builder)
        # In llvmlite 0.50 `close` frees nothing: the empty `_dispose` of the first base class hides this one.
        # This private call can go once `passes.close()` frees the passes.
        binding.NewPassManager._dispose(passes)
        passes.detach()


def _new_machine(target: Target, cpu: Cpu, optimize: bool, needs_elf: bool) -> binding.TargetMachine:
    if target.name != host_name():
        binding.initialize_all_targets()
        binding.initialize_all_asmprinters()
    triple, reloc, model = (f"{target.triple}-elf", "static", "large") if needs_elf else (target.triple, "pic", "small")
    return binding.Target.from_triple(triple).create_target_machine(
        cpu.name or target.baseline_cpu, cpu.features, 2 if optimize else 0, reloc=reloc, codemodel=model
    )


def on_large_stacks(jobs: Sequence[Callable[[], _Result]], most_at_once: int) -> Iterator[_Result]:
    """Give each job's result as it comes. If the caller gives up, no further job starts.

    The jobs get threads with large stacks, since LLVM recurses deeply. Ctrl+C is then heard at once too.
    """
    waiting, outcomes = deque(jobs), SimpleQueue[tuple[_Result] | Exception]()

    def work() -> None:
        _thread.has_large_stack = True
        with suppress(IndexError):
            while True:
                job = waiting.popleft()
                try:
                    outcomes.put((job(),))
                except Exception as error:
                    outcomes.put(error)

    with _starting_threads:
        usual_size = threading.stack_size(_STACK_BYTES)
        for _ in range(min(len(jobs), most_at_once)):
            threading.Thread(target=work, daemon=True).start()
        threading.stack_size(usual_size)
    try:
        for _ in jobs:
            outcome = None
            while outcome is None:
                # LLVM cannot be stopped, so it is the wait that stops.
                checkpoint()
                # On Windows, Ctrl+C does not end a wait.
                with suppress(Empty):
                    outcome = outcomes.get(timeout=_POLL_SECONDS)
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome[0]
    finally:
        waiting.clear()


def _call_on_large_stack(work: Callable[[], _Result]) -> _Result:
    return work() if getattr(_thread, "has_large_stack", False) else next(on_large_stacks([work], 1))
