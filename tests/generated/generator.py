"""Random programs with their outcomes. `python -m tests.generated.generator FAMILY SEED` prints one."""

import math
import random
import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.generated.calls import CallGenerator
from tests.generated.extremes import ExtremesGenerator
from tests.generated.interpreter import Outcome
from tests.generated.listing import as_plain, as_written
from tests.generated.loops import LoopGenerator
from tests.generated.memory import EndlessLoopError, EndlessRecursionError, FaultError, UnjudgedError
from tests.generated.mixed import THEMES, MixedGenerator
from tests.generated.pointers import PointerGenerator
from tests.generated.pruning import PruningInterpreter, StaleRunError
from tests.generated.silent import SilentGenerator
from tests.generated.statements import OwnershipGenerator
from tests.generated.top_level import TopLevelGenerator
from xero_core.source import Source
from xero_core.workspace import Workspace

FILE = "untitled:main"
_BUDGET = 30_000
_MOST_RUNS = 20


class Family(NamedTuple):
    generator: Callable
    chances: dict
    """For each way in which a statement can stop the program, the chance that such a statement is left in."""
    most_rounds: float = math.inf
    is_audited: bool = False
    """Its last line starts with the number of values that were never released, and `heap.py` checks its memory."""


FAMILIES = {
    "core": Family(partial(OwnershipGenerator, is_extended=False), {FaultError: 0.05}, is_audited=True),
    "extended": Family(partial(OwnershipGenerator, is_extended=True), {FaultError: 0.05}, is_audited=True),
    "loops": Family(LoopGenerator, {FaultError: 0.05}),
    "top_level": Family(TopLevelGenerator, {FaultError: 0.02}),
    "calls": Family(CallGenerator, {FaultError: 0.05}),
    "extremes": Family(ExtremesGenerator, {FaultError: 0.1, EndlessLoopError: 0.1}, most_rounds=40),
    "pointers": Family(PointerGenerator, {FaultError: 0.05}, most_rounds=40),
    "silent": Family(SilentGenerator, {FaultError: 0.25, EndlessLoopError: 0.3, EndlessRecursionError: 0.1}),
    **{
        name: Family(partial(MixedGenerator, theme=theme), {FaultError: theme.fault_chance}, is_audited=True)
        for name, theme in THEMES.items()
    },
}


class Generated(NamedTuple):
    text: str
    module: object
    expected: Outcome


def generate(family, seed):
    rng = random.Random(seed)
    workspace = Workspace()
    while True:
        lines = FAMILIES[family].generator(rng).program()
        if expected := _prune(lines, FAMILIES[family], rng, workspace):
            text = as_written("\n".join(lines) + "\n")
            return Generated(text, checked_module(text, workspace), expected)


def _prune(lines, family, rng, workspace):
    """Gives the outcome of the lines that are left, or None if they are of no use."""
    decisions = {}

    def stays(stop):
        return decisions.setdefault((stop.line, type(stop)), rng.random() < family.chances.get(type(stop), 0))

    for _ in range(_MOST_RUNS):
        interpreter = PruningInterpreter(lines, stays, _BUDGET, family.most_rounds)
        try:
            outcome = interpreter.outcome(checked_module(as_plain("\n".join(lines) + "\n"), workspace))
        except (TimeoutError, UnjudgedError, StaleRunError):
            outcome = None
        if not interpreter.pruned:
            return outcome if interpreter.stop is None or stays(interpreter.stop) else None
    return None


def checked_module(text, workspace=None):
    workspace = workspace or Workspace()
    workspace.open(Source(FILE, text))
    errors = [f"{one.message}: {one.span.text}" for one in workspace.check(FILE)[FILE] if one.is_error]
    assert not errors, f"{errors}\n{text}"
    return workspace.module(FILE)


if __name__ == "__main__":
    print(generate(sys.argv[1], int(sys.argv[2])).text)
