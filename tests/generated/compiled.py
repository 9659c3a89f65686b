"""Runs a checked module as the compiler makes it, and compares that with what the interpreter expects."""

import re

from tests.generated import runner
from tests.generated.generator import FAMILIES
from tests.generated.interpreter import Outcome
from xero_core.backend.front_end import Runnable
from xero_core.backend.pipeline import compile_to_run

LEVELS = {"O0": False, "O2": True}


def disagreements(family, program):
    """What happened instead of the expected outcome, by level."""
    expected = program.expected
    is_audited = FAMILIES[family].is_audited
    if is_audited and expected.fault is None:
        assert expected.stdout.splitlines()[-1].split()[0] == "0", "the interpreter leaks"
    outcomes = compiled_outcomes(program.module, expected.status is None, is_audited)
    return {level: outcome for level, outcome in outcomes.items() if outcome != expected}


def compiled_outcomes(module, is_endless=False, is_audited=False):
    """Compiles in this process, where the compiler's caches stay warm."""
    codes = {level: compile_to_run(Runnable(module, None), optimize, None)[0] for level, optimize in LEVELS.items()}
    return {level: _outcome(*runner.run(code, is_endless, is_audited)) for level, code in codes.items()}


def _outcome(status, printed, report):
    if fault := re.match(r"(?:.*:(\d+):\d+: |.*)runtime error\[([a-z-]+)\]", report):
        return Outcome(printed, status, (None if fault[2] == "stack-overflow" else int(fault[1]), fault[2]))
    return Outcome(printed, status, (None, report) if report else None)
