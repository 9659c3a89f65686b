"""Tests of what is particular to Windows. They run there, and under Wine by `scripts/test-windows`."""

import sys
from textwrap import dedent

import pytest

from tests.support.commands import write_files
from tests.windows.processes import XERO_EXE, call

collect_ignore_glob = [] if sys.platform == "win32" else ["*.py"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a name as users have them."""
    folder = tmp_path / "我的 程序"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(params=["jit", "built"])
def command_for(request, folder):
    """Saves a program, and gives the command that runs it: `xero run`, or its executable."""

    def command(source):
        write_files(folder, {"主.xe": dedent(source)})
        if request.param == "jit":
            return [XERO_EXE, "run", "主.xe", "--"]
        built = call([XERO_EXE, "build", "主.xe"])
        assert built.returncode == 0, built.stderr.decode()
        return [str(folder / "主.exe")]

    return command
