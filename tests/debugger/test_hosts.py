"""The debugger's run time, for the systems on which no session is played. `scripts/test-arm64` runs this file too."""

from dataclasses import replace

from xero_core.backend import llvm
from xero_core.codegen import Generator
from xero_core.debugger.program import DebuggedProgram
from xero_core.target import HOSTS, host_target

SOURCE = """
    use xero::{fs, io, os, time};
    extern fn getchar() -> i32;
    println(io::read_line(), getchar(), time::now(), fs::read("a"), fs::list("."), os::env("A"), os::args());
"""


def test_it_compiles_for_each_system_with_this_processor():
    """LLVM can read assembly only for its own."""
    program = DebuggedProgram("untitled:1", {"untitled:1": SOURCE})
    for target in HOSTS.values():
        if target.processor == host_target().processor and not target.is_host:
            generated = Generator(program.runnable.entry, replace(program.options, target=target), False).update()
            with llvm.Compilation(generated.whole().text(), llvm.PORTABLE_CPU, False, target) as compilation:
                assert b"xero.resume" in compilation.object_code()


if __name__ == "__main__":
    test_it_compiles_for_each_system_with_this_processor()
