"""Finding a library's file, and reading a linker's complaint."""

from pathlib import Path

import pytest

from tests.support.commands import write_files
from xero_core import target
from xero_core.backend.libraries import Library, find_library
from xero_core.backend.link.link_tools import LinkerFailed
from xero_core.backend.link.linker import explained
from xero_core.source import Source, Span
from xero_core.target import AARCH64_MACOS, X86_64_LINUX, X86_64_WINDOWS


@pytest.mark.parametrize(
    ("name", "file", "is_static"),
    [("z", "z.dll", False), ("y", "liby.dll", False), ("x", "x.lib", True), ("W.LIB", "W.LIB", True)],
)
def test_windows_looks_on_path(name, file, is_static, tmp_path, monkeypatch):
    write_files(tmp_path / "库 s", dict.fromkeys(["z.dll", "z.lib", "libz.so", "liby.dll", "x.lib", "W.LIB"], ""))
    monkeypatch.setenv("PATH", str(tmp_path / "库 s"))
    monkeypatch.setattr(target, "host_name", lambda: "aarch64-macos")
    assert find_library(name, tmp_path, X86_64_WINDOWS).file is None
    monkeypatch.setattr(target, "host_name", lambda: "x86_64-windows")
    library = find_library(name, tmp_path)
    assert (library.file, library.is_static) == (tmp_path / "库 s" / file, is_static)


@pytest.mark.parametrize(
    ("system", "complaint"),
    [
        (X86_64_LINUX, "program.o:(.data+0x0): undefined reference to `absent'"),
        (X86_64_LINUX, "ld.lld: error: undefined symbol: absent"),
        (AARCH64_MACOS, 'Undefined symbols for architecture arm64:\n  "_absent", referenced from:'),
        (AARCH64_MACOS, "ld: Undefined symbols:\n  _absent, referenced from:"),
        (AARCH64_MACOS, "error: undefined symbol: _absent"),
    ],
)
def test_each_linkers_undefined_symbol(system, complaint):
    functions = dict.fromkeys(["absent", "_absent", "present"], Span(Source("a.xe", ""), 0, 0))
    (error,) = explained(LinkerFailed(Path("cc"), complaint), system, functions, []).errors
    assert "function `absent`" in error.message


@pytest.mark.parametrize("complaint", ["ld: library not found for -lgeo", "ld: library 'geo' not found"])
def test_apples_missing_library(complaint):
    libraries = [Library("z", None), Library("geo", None)]
    failure = explained(LinkerFailed(Path("cc"), complaint), AARCH64_MACOS, {}, libraries)
    assert str(failure).startswith("cannot find the library `geo`")
