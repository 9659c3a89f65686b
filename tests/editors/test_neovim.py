"""Drives real Neovim through each file of `nvim/scenarios`. `scripts/test-editors` runs this."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.commands import run_command, write_files

REPOSITORY = Path(__file__).parents[2]
DRIVER = Path(__file__).with_name("nvim")
SCENARIOS = sorted((DRIVER / "scenarios").glob("*.lua"))
ADD_PLUGIN = "lua vim.opt.runtimepath:prepend(vim.env.XERO_PLUGIN)"

pytestmark = pytest.mark.skipif("XERO_TEST_EDITORS" not in os.environ, reason="scripts/test-editors runs this")


@pytest.fixture
def clone(tmp_path):
    """A copy of the plugin in a clone that has no server, so that a test decides which servers there are."""
    shutil.copytree(REPOSITORY / "editors" / "nvim", tmp_path / "a clone" / "editors" / "nvim")
    return tmp_path / "a clone"


@pytest.fixture
def environment(tmp_path, clone):
    return {
        **{f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")},
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
        "XERO_PLUGIN": str(clone / "editors" / "nvim"),
        "XERO_REPOSITORY": str(REPOSITORY),
    }


def play(scenario, options, tmp_path, environment):
    folder = tmp_path / "my 项目"
    folder.mkdir(exist_ok=True)
    start = "lua dofile(vim.env.XERO_DRIVER)"
    paths = {"XERO_DRIVER": str(DRIVER / "driver.lua"), "XERO_SCENARIO": str(scenario)}
    command = [shutil.which("nvim"), "--headless", *options, "-c", start]
    outcome = run_command(command, cwd=folder, env=environment | paths)
    assert (outcome.returncode, outcome.stdout) == (0, "passed"), outcome.stdout + outcome.stderr


def documented(language, marker):
    page = (REPOSITORY / "docs" / "neovim.md").read_text(encoding="utf-8")
    (block,) = (block for block in re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL) if marker in block)
    return block


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(scenario, tmp_path, environment):
    play(scenario, ["--clean", "--cmd", ADD_PLUGIN], tmp_path, environment)


def test_documented_package_lines_lead_to_a_hover(tmp_path, clone, environment):
    (clone / ".venv").symlink_to(sysconfig.get_path("data"))
    outcome = run_command(["sh", "-ec", documented("sh", "site/pack")], cwd=clone, env=environment)
    assert outcome.returncode == 0, outcome.stderr
    play(DRIVER / "installed.lua", [], tmp_path, environment | {"PATH": ""})


def test_documented_runtime_path_line_leads_to_a_hover(tmp_path, clone, environment):
    (tmp_path / "xero").symlink_to(clone)
    write_files(tmp_path, {"CONFIG/nvim/init.lua": documented("lua", "runtimepath")})
    play(DRIVER / "installed.lua", [], tmp_path, environment | {"HOME": str(tmp_path)})


def test_installing_from_the_clone_and_following_it(tmp_path, clone, environment):
    for folder in ("xero_core", "xero_lsp", "xero_dap", "scripts"):
        shutil.copytree(REPOSITORY / folder, clone / folder)
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(REPOSITORY / file, clone)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(Path(sys.executable).resolve())
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}

    def session(scenario, **variables):
        options = ["--clean", "--cmd", ADD_PLUGIN]
        play(DRIVER / scenario, options, tmp_path, environment | {"PATH": str(tmp_path / "bin"), **variables})

    session("first_install.lua")
    session("later_session.lua", XERO_ASKS_AGAIN="1", **offline)

    with (clone / "pyproject.toml").open("a", encoding="utf-8") as project:
        project.write("# changed\n")
    session("later_session.lua", XERO_NOTICE="it needs the network", **offline)

    plugin = str(clone.rename(tmp_path / "移动了") / "editors" / "nvim")
    session("later_session.lua", XERO_NOTICE="the toolchain is installed", XERO_PLUGIN=plugin)
