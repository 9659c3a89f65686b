"""An optimiser that lacks memory leaves the program running."""

import os
import sys

import pytest

from tests.support.commands import run_command, write_files
from tests.support.processes import XERO

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs `ulimit -v`, and GCC's name for `new`")

FILLS_MEMORY = """
extern fn malloc(size: i64) -> ptr[=i8=];
extern fn free(block: ptr[=i8=]);
spare := malloc(20000000);
while (!malloc(1000000).is_null()) {}
free(spare);
end := xero::time::now() + 0.4;
text := "";
while (xero::time::now() < end) { for (i in 0..1000) text = f"{i}"; }
println(text);
"""

FAILS_ON_ANOTHER_THREAD = """
import ctypes, threading
from xero_core.backend import failed_allocation, llvm
def compile():
    with llvm.Compilation("", llvm.PORTABLE_CPU, optimize=False):
        ready.set()
        llvm.binding.ffi.lib._lib._Znwm(ctypes.c_size_t(1 << 60))
failed_allocation.spare_program()
ready, thread = threading.Event(), threading.Thread(target=compile, daemon=True)
thread.start()
ready.wait()
thread.join(0.1)
print(thread.is_alive())
"""


def test_a_hot_program_that_has_filled_its_memory_ends_well(tmp_path):
    write_files(tmp_path, {"a.xe": FILLS_MEMORY})
    limited = ["env", f"XDG_CACHE_HOME={tmp_path}", "sh", "-c", 'ulimit -v 900000 && exec "$@"', "sh"]
    outcome = run_command([*limited, *XERO, "run", os.fspath(tmp_path / "a.xe")])
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "999\n", "")


def test_a_failed_allocation_halts_only_the_compiling_thread():
    outcome = run_command([sys.executable, "-c", FAILS_ON_ANOTHER_THREAD])
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "True\n", "")
