"""The IR of every program in `tests/programs` is valid for every target. `scripts/test-arm64` runs a sample."""

import pytest

from tests.support.conformance import RUNNABLE, case_name
from xero_core.backend import llvm
from xero_core.backend.front_end import runnable
from xero_core.codegen import Debug, Options, generate
from xero_core.mir import lower_program
from xero_core.target import HOSTS
from xero_core.workspace import Workspace


def entry_of(case):
    files = [case, case / "xero.project.toml", case / "main.xe"]
    return runnable(Workspace(), next(file for file in files if file.is_file())).entry


@pytest.mark.parametrize("case", RUNNABLE, ids=case_name)
def test_the_ir_is_valid_for_each_target(case):
    entry = entry_of(case)
    lowered = lower_program(entry)
    for target in HOSTS.values():
        ir = generate(entry, Options(target, False, True, Debug.NONE, str), lowered)
        with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False, target=target):
            assert f'target triple = "{target.triple}"' in ir
