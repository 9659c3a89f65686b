"""The LLVM layer, on IR that owes nothing to the code generator."""

import platform
import re
import sys

import pytest
from llvmlite.binding import ffi

from tests.support.commands import run_command
from xero_core.backend import jit, llvm
from xero_core.backend.errors import BackendError
from xero_core.backend.image import Image
from xero_core.backend.jit import LoadedProgram
from xero_core.target import target_named

MULTIPLY_ADD = """
define double @multiply_add(double %a, double %b, double %c) {
  %product = fmul double %a, %b
  %sum = fadd double %product, %c
  ret double %sum
}
"""


@pytest.mark.parametrize("optimize", [False, True])
def test_only_the_optimiser_folds_constants(optimize):
    ir = "define i32 @f() {\n  %sum = add i32 40, 2\n  ret i32 %sum\n}"
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize) as compilation:
        assert ("ret i32 42" in compilation.ir()) == optimize


def test_floats_are_not_fused_on_a_cpu_that_could():
    cpu = llvm.Cpu("haswell", "") if platform.machine() == "x86_64" else llvm.host_cpu()
    with llvm.Compilation(MULTIPLY_ADD, cpu, optimize=True) as compilation:
        assembly = compilation.assembly()
    assert re.search(r"\b(vmulsd|fmul)\b", assembly)
    assert "fmadd" not in assembly


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86 instructions")
def test_portable_code_uses_no_avx():
    with llvm.Compilation(MULTIPLY_ADD, llvm.PORTABLE_CPU, optimize=True) as compilation:
        assert "\tmulsd" in compilation.assembly()


def test_invalid_ir_is_refused_before_it_can_crash_llvm():
    ir = "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 %a, 1\n  ret i32 %a\n}"
    with pytest.raises(RuntimeError, match="does not dominate"):
        llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=True)


REFUSED_IR_IN_A_CYCLE = """
import gc
from xero_core.backend import llvm

def keep_the_error():
    try:
        llvm.Compilation("define i32 @f() { %a = add i32 %a, 1 ret i32 %a }", llvm.PORTABLE_CPU, optimize=False)
    except RuntimeError as error:
        kept = error
    assert "own value" in str(kept)

for _ in range(20):
    keep_the_error()
    gc.collect()
"""


def test_refused_ir_is_not_released_twice_by_the_garbage_collector():
    finished = run_command([sys.executable, "-c", REFUSED_IR_IN_A_CYCLE])
    assert (finished.returncode, finished.stderr) == (0, "")


def test_the_pass_manager_is_released_once(monkeypatch):
    released = []
    release = ffi.lib.LLVMPY_DisposeNewModulePassManger
    monkeypatch.setitem(ffi.lib._fntab, "LLVMPY_DisposeNewModulePassManger", lambda it: released.append(release(it)))
    with llvm.Compilation(MULTIPLY_ADD, llvm.PORTABLE_CPU, optimize=True):
        pass
    assert len(released) == 1


def test_a_missing_symbol_is_named(capfd):
    ir = "declare i32 @no_such_symbol()\ndefine i32 @main() {\n  %s = call i32 @no_such_symbol()\n  ret i32 %s\n}"
    with llvm.Compilation(ir, llvm.host_cpu(), optimize=False) as compilation:
        code = compilation.object_code()
    with pytest.raises(BackendError, match="cannot load"):
        LoadedProgram(Image([code], {}))
    assert "no_such_symbol" in capfd.readouterr().err


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="it compiles for this CPU")
def test_the_symbols_of_an_object_are_read_as_windows_needs_them():
    ir = "declare i32 @puts(ptr)\ndefine i32 @main() {\n  %s = call i32 @puts(ptr null)\n  ret i32 %s\n}"
    with llvm.Compilation(ir, llvm.host_cpu(), False, target_named("x86_64-windows")) as compilation:
        code = compilation.object_code()
    defined = set()
    assert list(jit._system_addresses([code], defined)) == ["puts"]
    assert defined == {"main"}
