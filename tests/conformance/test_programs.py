"""Every program in `tests/programs` on every back end, and a sample of them under valgrind.

`scripts/test-valgrind` runs that sample, and with `--all-programs` every one.
"""

import pytest

from tests.programs import run as programs
from tests.support.commands import XERO
from tests.support.conformance import REJECTED, RUNNABLE, case_name

REAL_SAMPLE_STEP = 25
VALGRIND_SAMPLE_STEP = 10
VALGRIND = ["valgrind", "--quiet", "--error-exitcode=99"]
NO_LEAK = ["--leak-check=full", "--show-leak-kinds=all", "--errors-for-leak-kinds=all"]


def pytest_generate_tests(metafunc):
    if "sampled_case" in metafunc.fixturenames:
        step = 1 if metafunc.config.getoption("--all-programs") else VALGRIND_SAMPLE_STEP
        metafunc.parametrize("sampled_case", RUNNABLE[::step], ids=case_name)


def with_a_real_sample(cases):
    """Most commands are forked. The sample shows that they also work from a cold start."""
    return [
        pytest.param(case, id=case_name(case), marks=[] if index % REAL_SAMPLE_STEP else pytest.mark.real_commands)
        for index, case in enumerate(cases)
    ]


@pytest.mark.quick_code
@pytest.mark.parametrize("mode", ["O0", "O2", pytest.param("build", marks=pytest.mark.needs("cc"))])
@pytest.mark.parametrize("case", with_a_real_sample(RUNNABLE))
def test_program_runs(case, mode):
    assert programs.judge(XERO, mode, case) is None


@pytest.mark.parametrize("case", with_a_real_sample(REJECTED))
def test_program_is_rejected(case):
    assert programs.judge(XERO, "O0", case) is None


@pytest.mark.needs("cc", "valgrind")
def test_valgrind_finds_nothing(sampled_case, monkeypatch):
    # Neither a fault nor `os::exit` releases anything.
    calls_exit = sampled_case.is_file() and b"os::exit(" in sampled_case.read_bytes()
    ends_early = sampled_case.parent.name == "fault" or calls_exit
    valgrind = VALGRIND if ends_early else VALGRIND + NO_LEAK

    def execute(xero, mode, target, folder, stdin):
        # Unoptimised, since the optimiser may delete the very access or allocation that is wrong.
        built = programs.call([*xero, "build", "-O0", "-g", "-o", "program", target], folder)
        return built if built.returncode else programs.call([*valgrind, "./program"], folder, stdin)

    monkeypatch.setattr(programs, "execute", execute)
    assert programs.judge(XERO, "build", sampled_case) is None
