"""What follows from the size of a function: whether it is optimised, and whether other parts may inline it."""

from __future__ import annotations

from typing import Final

from xero_core.codegen.options import Options
from xero_core.mir.instructions import Function, Instruction, Loop, Program, size_of

# In MIR instructions. The optimiser takes far more than linear time over one function, so it skips a longer one.
_LONGEST_OPTIMISED: Final = 2_500
_LONGEST_OPTIMISED_WITH_LOOPS: Final = 10_000

_LONGEST_INLINABLE: Final = 150
_LONGEST_INLINABLE_WITH_CALLEES: Final = 450


def is_worth_optimising(body: list[Instruction]) -> bool:
    return size_of(body) <= (_LONGEST_OPTIMISED_WITH_LOOPS if Loop in map(type, body) else _LONGEST_OPTIMISED)


class Sizes:
    def __init__(self, program: Program, options: Options) -> None:
        self._activities = program.summaries.activities
        self._weights: dict[Function, int] = {}
        is_all_optimised = options.optimize and not options.is_tiered
        self.has_long_function = is_all_optimised and not all(
            is_worth_optimising(one.body) for one in program.functions
        )

    def is_inlinable(self, function: Function) -> bool:
        return self._weight(function) > 0

    def _weight(self, function: Function) -> int:
        """Its size with that of the inlinable functions that it calls; zero if that is too much."""
        if function not in self._weights:
            self._weights[function] = 0
            if (size := size_of(function.body)) <= _LONGEST_INLINABLE:
                weight = 1 + size
                for callee in self._activities[function].callees:
                    weight += self._weight(callee) if callee.full_name else 0
                self._weights[function] = weight if weight <= _LONGEST_INLINABLE_WITH_CALLEES else 0
        return self._weights[function]
