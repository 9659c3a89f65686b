"""The table of targets, and hosts that are not in it."""

import sys

import pytest
from llvmlite import binding

from tests.support.commands import run_command, write_files
from xero_core.target import HOSTS, UnknownTarget, host_target, target_named

ON_ANOTHER_HOST = """
import sys
from xero_core import cli, target
target.sys = type("System", (), {"platform": "sunos5"})
target.os = type("Os", (), {"uname": lambda: type("Name", (), {"machine": "sparc"})})
sys.exit(cli.main())
"""


@pytest.mark.parametrize("target", HOSTS.values(), ids=HOSTS)
def test_the_data_layout_is_llvms(target):
    binding.initialize_all_targets()
    with binding.Target.from_triple(target.triple).create_target_machine(target.baseline_cpu) as machine:
        assert target.data_layout == str(machine.target_data)


def test_the_host_is_the_one_that_llvm_sees():
    ours, llvms = (binding.get_triple_parts(one) for one in (host_target().triple, binding.get_process_triple()))
    assert (ours.Arch, ours.ObjectFormat) == (llvms.Arch, llvms.ObjectFormat)


def test_an_unknown_target_is_refused_by_name():
    with pytest.raises(UnknownTarget, match=r"no target `riscv64-linux`.*aarch64-macos"):
        target_named("riscv64-linux")


@pytest.mark.parametrize("command", ["run", "build", "ir", "check", "fmt"])
def test_an_unknown_host_is_refused_only_where_code_is_made(command, tmp_path):
    write_files(tmp_path, {"a.xe": "println(1);\n"})
    outcome = run_command([sys.executable, "-c", ON_ANOTHER_HOST, command, "a.xe"], cwd=tmp_path)
    if command in ("check", "fmt"):
        assert outcome.returncode == 0
    else:
        assert outcome.returncode == 1
        assert outcome.stderr.startswith("error: cannot compile for this machine, `sparc-sunos5`; programs run on ")
