"""Watches a running program from another thread, and gives it optimised code where it spends its time.

`codegen/tiers.py` describes the records that this reads and writes, and `codegen/runtime/heat.ll` the log.
"""

import ctypes
import time
from collections import Counter
from collections.abc import Callable

_LOG_LENGTH = 1024
_REPORTS_WHEN_HOT = 24
"""A report stands for about a fifth of a millisecond of unoptimised work."""
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 0.02


class _Record(ctypes.Structure):
    _fields_ = (
        ("code", ctypes.c_void_p),
        ("allowance", ctypes.c_int64),
        ("number", ctypes.c_int64),
        ("outer", ctypes.c_void_p),
    )


class Tiering:
    def __init__(self, log_address: int, optimised: Callable[[int], int | None]) -> None:
        """`optimised` gives the address of new code for the record that has some number, if it can have any."""
        self.is_over = False
        self._log = (ctypes.c_uint64 * (1 + _LOG_LENGTH)).from_address(log_address)
        self._optimised = optimised
        self._read = 0
        self._tried: set[int] = set()
        self._with_hot_loops: dict[int, int] = {}
        """The functions of which only a loop has been optimised, each with the allowance that it had then."""

    def watch(self) -> None:
        heat, pause = Counter[int](), _SHORTEST_PAUSE
        while not self.is_over:
            time.sleep(pause)
            reports = [record for record in self._new_reports() if not self._tried.issuperset(_outwards(record))]
            pause = _SHORTEST_PAUSE if reports else min(2 * pause, _LONGEST_PAUSE)
            heat.update(reports)
            if heat and max(heat.values()) >= _REPORTS_WHEN_HOT:
                self._optimise_around(max(heat, key=lambda record: heat[record] * _preference(record)))
                # What was hot meanwhile may be so no longer.
                heat.clear()
                self._new_reports()
            elif called_again := self._called_again():
                self._optimise_around(called_again)

    def _called_again(self) -> int | None:
        """A function that has a hot loop is worth optimising whole, since LLVM then knows how the loop starts."""
        for address, allowance in self._with_hot_loops.items():
            if address not in self._tried and _Record.from_address(address).allowance != allowance:
                return address
        return None

    def _new_reports(self) -> list[int]:
        first, self._read = self._read, self._log[0]
        return [self._log[1 + index % _LOG_LENGTH] for index in range(max(first, self._read - _LOG_LENGTH), self._read)]

    def _optimise_around(self, hot: int) -> None:
        """Choose the outermost that is seen to go round or be called, since only then can new code take over."""
        records = {address: _Record.from_address(address) for address in _outwards(hot) if address not in self._tried}
        before = {address: record.allowance for address, record in records.items()}
        time.sleep(_SHORTEST_PAUSE)
        for address, record in reversed(records.items()):
            if address == hot or record.allowance != before[address]:
                self._tried.add(address)
                if code := self._optimised(record.number):
                    record.code = code
                    function = _outwards(address)[-1]
                    self._with_hot_loops[function] = _Record.from_address(function).allowance
                    # A loop looks for its code only once its allowance is spent. The program may overwrite one store.
                    while record.outer and record.allowance > 0:
                        record.allowance = 0
                        time.sleep(_SHORTEST_PAUSE)
                    return


def _preference(record: int) -> int:
    """A loop comes before a function that is about as hot, since its code will hold the small ones that it calls."""
    return 5 if _Record.from_address(record).outer else 1


def _outwards(record: int | None) -> list[int]:
    """The record, those of the loops around it, and that of its function."""
    found = []
    while record:
        found.append(record)
        record = _Record.from_address(record).outer
    return found
