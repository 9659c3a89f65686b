import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.commands import run_command

ROOT = Path(__file__).parents[2]
PACKAGES = ["xero_core", "xero_lsp", "xero_dap"]


@pytest.mark.plain_form
def test_a_wheel_holds_every_file_of_the_packages():
    for package in PACKAGES:
        shutil.copytree(ROOT / package, package, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    expected = {path.as_posix() for path in Path().rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, name)

    built = run_command([sys.executable, "-c", "from setuptools.build_meta import build_wheel; build_wheel('dist')"])
    assert built.returncode == 0, built.stderr
    [wheel] = Path("dist").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}

    assert held == expected
    assert {Path(name).suffix for name in held} >= {".peg", ".xe", ".ll", ".md", ".toml"}
