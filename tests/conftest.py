"""Options and markers for the whole suite."""

import gc
import os
import shutil
import sys
from contextlib import nullcontext, suppress

import pytest

from tests.programs import run as programs
from tests.support import processes
from tests.support.quick_code import quick_code
from xero_core.syntax import tokens

_POSIX_TOOLS = {"cc", "gdb", "valgrind"}
"""The tests that need one of these are not written for Windows. `tests/windows` builds executables there."""

# These import `pty` or `resource`.
collect_ignore = ["cli/test_mishaps.py", "codegen/test_runtime.py", "library/test_saving.py"] * (os.name == "nt")


def pytest_addoption(parser):
    parser.addoption("--rewrite-snapshots", action="store_true", help="accept the diagnostics' present wording")
    parser.addoption("--valgrind", action="store_true", help="run the tests that need valgrind, in place of the others")
    parser.addoption("--all-programs", action="store_true", help="with --valgrind: every conformance program")
    parser.addoption("--real-commands", action="store_true", help="start every `xero` and `xero-lsp` anew, not by fork")
    parser.addoption("--compiled", action="store_true", help="the compiled form is under test")


def pytest_configure(config):
    if config.getoption("--compiled") and tokens.__file__.endswith(".py"):
        raise pytest.UsageError("this is the plain form: run scripts/compile, and then scripts/test-compiled")
    config.addinivalue_line("markers", "plain_form: patches code or breaks its types, which machine code forbids")
    config.addinivalue_line("markers", "needs(*tools): skipped without these commands; in CI, fails without them")
    config.addinivalue_line("markers", "posix: skipped on Windows")
    config.addinivalue_line("markers", "real_commands: starts `xero` and `xero-lsp` anew, not by fork")
    config.addinivalue_line("markers", "little_memory: on Linux, its executables have a small stack and heap")
    config.addinivalue_line("markers", "quick_code: LLVM optimises in full, but makes machine code the quick way")
    config.addinivalue_line("markers", "early_workers: a forked server starts its workers unasked, as a real one does")
    # During a test, the collector would walk large trees that are still in use. It runs between tests instead.
    gc.set_threshold(3_000_000)


def pytest_collection_modifyitems(config, items):
    """The tests that need valgrind are a tier of their own, which `scripts/test-valgrind` runs."""
    under_valgrind = [item for item in items if "valgrind" in _tools_for(item)]
    others = [item for item in items if "valgrind" not in _tools_for(item)]
    items[:], left_out = (under_valgrind, others) if config.getoption("--valgrind") else (others, under_valgrind)
    config.hook.pytest_deselected(items=left_out)


def _tools_for(item):
    return [tool for marker in item.iter_markers("needs") for tool in marker.args]


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    result = yield
    if gc.get_count()[0] > 10_000:
        gc.collect(0)
    return result


@pytest.fixture(scope="session", autouse=True)
def _fork_servers():
    """The conformance runner's commands are forked too."""

    def call(command, folder, stdin=b""):
        return processes.run(command, folder, stdin, programs.TIMEOUT_SECONDS)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(programs, "call", call)
        yield
    processes.stop_servers()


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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with quick_code() if processes.has_quick_code else nullcontext():
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    wants_real = item.config.getoption("--real-commands") or item.get_closest_marker("real_commands")
    may_be_quick = not wants_real and not item.config.getoption("--valgrind")
    processes.has_quick_code = may_be_quick and bool(item.get_closest_marker("quick_code"))
    processes.has_early_workers = bool(item.get_closest_marker("early_workers"))
    processes.may_fork = hasattr(os, "fork") and not wants_real
    processes.has_little_memory = sys.platform == "linux" and bool(item.get_closest_marker("little_memory"))
    if item.config.getoption("--compiled") and item.get_closest_marker("plain_form"):
        pytest.skip("needs the plain form")
    tools = _tools_for(item)
    if sys.platform == "win32" and (item.get_closest_marker("posix") or _POSIX_TOOLS.intersection(tools)):
        pytest.skip("needs POSIX")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs {' and '.join(missing)} on PATH")
