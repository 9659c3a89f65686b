"""Runs a checked module as the compiler makes it, and compares that with what the interpreter expects."""

import os
import re
import signal
import tempfile
import traceback

from tests.generated.generator import FAMILIES
from tests.generated.heap import AuditedProgram
from tests.generated.interpreter import Outcome
from xero_core.backend.front_end import Runnable
from xero_core.backend.pipeline import compile_to_run, load

LEVELS = {"O0": False, "O2": True}

# In seconds of CPU time, so a busy machine changes no verdict.
_TIME_TO_END = 20
_TIME_TO_GO_ON = 0.03


def disagreements(family, program):
    """What happened instead of the expected outcome, by level."""
    expected = program.expected
    is_audited = FAMILIES[family].is_audited
    if is_audited and expected.fault is None:
        assert expected.stdout.splitlines()[-1].split()[0] == "0", "the interpreter leaks"
    outcomes = compiled_outcomes(program.module, expected.status is None, is_audited)
    return {level: outcome for level, outcome in outcomes.items() if outcome != expected}


def compiled_outcomes(module, is_endless=False, is_audited=False):
    """Compiles in this process, where the compiler's caches stay warm, and before any fork, which slows it down."""
    runnable = Runnable(module, None)
    programs = {
        level: AuditedProgram(compile_to_run(runnable, optimize, None)[0]) if is_audited else load(runnable, optimize)
        for level, optimize in LEVELS.items()
    }
    return {level: _run(program, is_endless) for level, program in programs.items()}


def _run(program, is_endless):
    """Forks, since starting `xero` would take longer than compiling."""
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        if (child := os.fork()) == 0:
            _become(program, stdout, stderr, is_endless)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        printed, report = _text_of(stdout), _text_of(stderr)
    if fault := re.match(r"(?:.*:(\d+):\d+: |.*)runtime error\[([a-z-]+)\]", report):
        return Outcome(printed, status, (None if fault[2] == "stack-overflow" else int(fault[1]), fault[2]))
    return Outcome(printed, None if status == -signal.SIGPROF else status, (None, report) if report else None)


def _become(program, stdout, stderr, is_endless):
    try:
        os.dup2(stdout.fileno(), 1)
        os.dup2(stderr.fileno(), 2)
        if is_endless:
            os.environ["XERO_LINE_BUFFERED"] = "1"
        signal.setitimer(signal.ITIMER_PROF, _TIME_TO_GO_ON if is_endless else _TIME_TO_END)
        program.run_and_exit(["program"])
    except BaseException:
        os.write(2, traceback.format_exc().encode())
    finally:
        os._exit(70)


def _text_of(file):
    """Only its start, since a wrong program may write without end."""
    file.seek(0)
    return file.read(1 << 20).decode(errors="replace")
