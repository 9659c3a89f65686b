"""Runs the library's tests that are written in Xero, which `in_xero/` holds."""

import re

import pytest

from tests.support.xero_tests import LIBRARY_TESTS, ROOT, check_library

MODULES = sorted((ROOT / "xero_core/lib/xero").rglob("*.xe"))


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_library_passes_its_tests(tmp_path, level):
    check_library(tmp_path, level)


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.stem)
def test_each_public_name_is_in_a_test(module):
    public = re.sub(r"(?ms)^struct _.*?^}", "", module.read_text(encoding="utf-8"))
    declared = re.findall(r"(?m)^(?:const| *(?:native |static )?fn) ([a-z]\w*)", public)
    tests = (LIBRARY_TESTS / f"{module.stem}_test.xe").read_text(encoding="utf-8")
    # `os::exit` would fail the test that called it.
    assert declared and set(declared) - set(re.findall(r"(?:\.|::)(\w+)", tests)) <= {"exit"}
