"""Spares tests of many programs the slow half of LLVM.

What they guard is our IR under LLVM's optimiser, which still runs in full. Only its result becomes machine code the way
that unoptimised IR does, with the quick instruction selector and register allocator. That selector may drop an
endless recursion that the optimiser has found to have no effects, so a test of one needs the real settings.
"""

from contextlib import contextmanager


@contextmanager
def quick_code():
    from xero_core.backend import llvm

    new_machine, version = llvm._new_machine, llvm.VERSION
    llvm._new_machine = lambda target, cpu, _optimize, needs_elf: new_machine(target, cpu, False, needs_elf)
    # The version is in each key of the object cache, so no other test is given this code.
    llvm.VERSION = f"{version} quick"
    try:
        yield
    finally:
        llvm._new_machine, llvm.VERSION = new_machine, version
