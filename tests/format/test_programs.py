"""Formatting does not change what a conformance program does."""

import shutil

import pytest

from tests.programs import run as programs
from tests.support.commands import XERO, xero
from tests.support.conformance import ROOT, RUNNABLE


@pytest.fixture
def copies(tmp_path):
    """Each program that runs, and its formatted copy."""
    shutil.copytree(ROOT, tmp_path / "programs", ignore=shutil.ignore_patterns("reject"))
    xero("fmt", tmp_path)
    return {case: tmp_path / "programs" / case.relative_to(ROOT) for case in RUNNABLE}


def sources(case):
    return [file.read_bytes() for file in (sorted(case.rglob("*.xe")) if case.is_dir() else [case])]


def test_programs_keep_their_output(copies):
    # The conformance suite has run those that are unchanged.
    changed = [copy for case, copy in copies.items() if sources(copy) != sources(case)]
    assert changed
    assert {copy.name: problem for copy in changed if (problem := programs.judge(XERO, "O0", copy))} == {}
