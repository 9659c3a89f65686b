"""Runs a checked module as the compiler makes it, and compares that with what the interpreter expects."""

import random
import re

from tests.generated import runner
from tests.generated.generator import FAMILIES
from tests.generated.interpreter import Outcome
from tests.support import taken_over
from xero_core.backend.front_end import Runnable
from xero_core.backend.pipeline import Compiler, Level

LEVELS = ("O0", "O2")


def disagreements(family, program, levels=LEVELS):
    """What happened instead of the expected outcome, by level."""
    expected = program.expected
    is_audited = FAMILIES[family].is_audited
    if is_audited and expected.fault is None:
        assert expected.stdout.splitlines()[-1].split()[0] == "0", "the interpreter leaks"
    outcomes = compiled_outcomes(program.module, expected.status is None, is_audited, levels)
    return {level: outcome for level, outcome in outcomes.items() if outcome != expected}


def compiled_outcomes(module, is_endless=False, is_audited=False, levels=LEVELS):
    """Compiles in this process, where the compiler's caches stay warm."""
    return {level: _outcome(*runner.run(_code(module, Level[level]), is_endless, is_audited)) for level in levels}


def _code(module, level):
    """The image, and for a tiered one optimised code for half of its loops and some of its functions."""
    compiler, chance = Compiler(module, level), random.Random(module.source.text)
    image = compiler.image(Runnable(module, None), cores=1)
    return image, taken_over.hot_objects(compiler, lambda tier: chance.random() < (0.5 if tier.loop else 0.1))


def _outcome(status, printed, report):
    if fault := re.match(r"(?:.*:(\d+):\d+: |.*)runtime error\[([a-z-]+)\]", report):
        return Outcome(printed, status, (None if fault[2] == "stack-overflow" else int(fault[1]), fault[2]))
    return Outcome(printed, status, (None, report) if report else None)
