"""Drives real Neovim, with `editors/nvim` on its runtime path. `scripts/test-editors` runs this."""

import os
import sysconfig
from pathlib import Path

import pytest

from tests.support.commands import run_command

PLUGIN = Path(__file__).parents[2] / "editors" / "nvim"
SCENARIOS = sorted(Path(__file__).with_name("nvim").glob("*.lua"))

pytestmark = pytest.mark.skipif("XERO_TEST_EDITORS" not in os.environ, reason="scripts/test-editors runs this")


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(scenario, tmp_path):
    environment = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment["XERO_PLUGIN"] = str(PLUGIN)
    add_plugin = "lua vim.opt.runtimepath:prepend(vim.env.XERO_PLUGIN)"
    outcome = run_command(["nvim", "--clean", "--cmd", add_plugin, "-l", scenario], cwd=tmp_path, env=environment)
    assert outcome.returncode == 0, outcome.stderr
