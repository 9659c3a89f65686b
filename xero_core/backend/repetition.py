"""Whether a program can run for long. One that cannot is over before the optimiser would have finished with it."""

from graphlib import CycleError, TopologicalSorter

from xero_core.mir.instructions import Call, Function, Loop, Program, walk


def may_repeat(program: Program) -> bool:
    """Whether it has a loop or recursion, or may hide one behind a function value or a special method."""
    if program.specials:
        return True
    calls = TopologicalSorter[Function]()
    for function in program.functions:
        for instruction in walk(function.body):
            if isinstance(instruction, Loop) or (isinstance(instruction, Call) and instruction.value is not None):
                return True
            if isinstance(instruction, Call):
                calls.add(function, instruction.function)
    try:
        calls.prepare()
    except CycleError:
        return True
    return False
