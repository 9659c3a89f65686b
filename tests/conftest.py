"""Options and markers for the whole suite."""

import os
import shutil
import sys
from contextlib import suppress

import pytest

_POSIX_TOOLS = {"cc", "gdb", "valgrind"}
"""The tests that need one of these are not written for Windows. `tests/windows` builds executables there."""

# These import `pty` or `resource`.
collect_ignore = ["cli/test_mishaps.py", "codegen/test_runtime.py", "library/test_saving.py"] * (os.name == "nt")


def pytest_addoption(parser):
    parser.addoption("--valgrind-all", action="store_true", help="run valgrind on every program, not on a sample")


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*tools): skipped without these commands; in CI, fails without them")
    config.addinivalue_line("markers", "posix: skipped on Windows")


@pytest.fixture(scope="session", autouse=True)
def _own_cache_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(tmp_path_factory.mktemp("cache")))
        yield


class _NoLinks(pytest.skip.Exception, OSError):
    """An `OSError` too, since `tmp_path` tries to make a link, and must go on without it."""


def _refuse_link(*_, **__):
    raise _NoLinks("needs symbolic links")


@pytest.fixture(scope="session", autouse=True)
def _skip_links_where_there_are_none(tmp_path_factory):
    """Windows may refuse to make a symbolic link, and Wine only pretends to."""
    link = tmp_path_factory.mktemp("link") / "link"
    with suppress(OSError):
        link.symlink_to(link.parent)
    with pytest.MonkeyPatch.context() as patch:
        if not link.is_symlink():
            patch.setattr(os, "symlink", _refuse_link)
        yield


def pytest_runtest_setup(item):
    tools = [tool for marker in item.iter_markers("needs") for tool in marker.args]
    if sys.platform == "win32" and (item.get_closest_marker("posix") or _POSIX_TOOLS.intersection(tools)):
        pytest.skip("needs POSIX")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs {' and '.join(missing)} on PATH")
