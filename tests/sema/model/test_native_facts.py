"""What each `native fn` declares about itself."""

import re

import pytest

from tests.support.natives import natives
from xero_core.diagnostics.codes import Fault
from xero_core.sema.model.native_facts import read_facts
from xero_core.sema.reports import module_diagnostics
from xero_core.source import Source
from xero_core.workspace import Workspace
from xero_core.workspace.files import BUILTINS_PATH, LIBRARY_PATH, read_source
from xero_lsp.ide.shared.show.descriptions import documentation_of


def test_a_built_in_has_the_fault_that_it_documents():
    for function in [one for one in natives() if not one.name.startswith("@")]:
        documented = set(re.findall(r"`([a-z-]+)` fault", documentation_of(function)))
        assert function.native_facts.faults - {Fault.CHANGED_WHILE_BORROWED} == documented, function.name


def test_every_native_of_the_library_follows_the_notation():
    for path in [BUILTINS_PATH, *LIBRARY_PATH.rglob("*.xe")]:
        for line in re.findall(r"(?m)^ *native fn [^;]*;", read_source(path).text):
            assert read_facts(line.split('"')[1]), line


def codes_in_builtins(declaration):
    workspace = Workspace()
    workspace.open(Source(BUILTINS_PATH, f"{read_source(BUILTINS_PATH).text}\nnative fn more(){declaration};\n"))
    return [one.code for one in module_diagnostics(workspace.module(BUILTINS_PATH), False)]


@pytest.mark.parametrize("declaration", ["", " =", ' = ""', ' = "pure"', ' = "upstream"', ' = "pure panik upstream"'])
def test_a_native_without_its_facts_is_an_error(declaration):
    assert codes_in_builtins(declaration) == ["syntax"]


def test_a_native_with_its_facts_is_none():
    assert codes_in_builtins(' = "pure panic never-returns extension"') == []
