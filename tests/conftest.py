"""Options and markers for the whole suite."""

import os
import shutil

import pytest


def pytest_addoption(parser):
    parser.addoption("--valgrind-all", action="store_true", help="run valgrind on every program, not on a sample")


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*tools): skipped without these commands; in CI, fails without them")


@pytest.fixture(scope="session", autouse=True)
def _own_cache_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


def pytest_runtest_setup(item):
    missing = [tool for marker in item.iter_markers("needs") for tool in marker.args if not shutil.which(tool)]
    if missing:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs {' and '.join(missing)} on PATH")
