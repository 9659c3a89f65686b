"""Renames a sample of the symbols of every conformance program, which must then do just what it did."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tests.programs import run as programs
from tests.support.commands import XERO
from tests.support.conformance import REJECTED, RUNNABLE, case_name
from tests.support.edited_files import diagnostics_on_disk, save_edits
from xero_core.bulk_work import bulk_work
from xero_core.sema.analysis.mentions import Role, mentions_of
from xero_core.sema.model.symbols import Field, TypeSymbol, Variant
from xero_core.workspace import UnreadableFile, Workspace
from xero_lsp.ide.rename import Refusal, prepare_rename, rename

SAMPLE_SIZE = 8
# Printing shows the names of types, fields and variants, so their suffix is taken out of the output. Any other name has
# a suffix that is left in, and must not show.
PRINTED_SUFFIX = "_Printed"
HIDDEN_SUFFIX = "_Hidden"


@pytest.mark.parametrize("case", RUNNABLE, ids=case_name)
def test_output_is_kept(case, monkeypatch):
    run = programs.execute

    def execute(xero, mode, target, folder, stdin):
        file = folder / ("xero.project.toml" if target == "." else target)
        for new_name, *place in sample(file, case_name(case)):
            save_edits(rename(*place, new_name))
        outcome = run(xero, mode, target, folder, stdin)
        outcome.stdout = outcome.stdout.replace(PRINTED_SUFFIX.encode(), b"")
        return outcome

    monkeypatch.setattr(programs, "execute", execute)
    with bulk_work():
        assert programs.judge(XERO, "O0", case) is None


@pytest.mark.parametrize("case", REJECTED, ids=case_name)
def test_no_error_is_added(case, tmp_path):
    file = Path(shutil.copy(case, tmp_path))
    before = errors_of(file)
    with bulk_work(), suppress(UnreadableFile):
        for new_name, *place in sample(file, case_name(case)):
            with suppress(Refusal):
                save_edits(rename(*place, new_name))
    assert errors_of(file) <= before


def errors_of(file):
    errors = [found for found in diagnostics_on_disk(file) if found.is_error]
    return {(error.span.source.line_of(error.span.start), error.code) for error in errors}


def sample(file, seed):
    """A new name, a workspace, a module and an offset for each rename, which is to be saved before the next."""
    choose = random.Random(seed)
    workspace = Workspace()
    for _ in range(SAMPLE_SIZE):
        workspace.refresh()
        by_kind = {}
        for module, offset, symbol in renameable(workspace, file):
            by_kind.setdefault(type(symbol), []).append((module, offset, symbol))
        if not by_kind:
            return
        module, offset, symbol = choose.choice(choose.choice(list(by_kind.values())))
        suffix = PRINTED_SUFFIX if isinstance(symbol, TypeSymbol | Field | Variant) else HIDDEN_SUFFIX + str(offset)
        yield symbol.name + suffix, workspace, module, offset


def renameable(workspace, file):
    for module in workspace.modules_with(file):
        for unit in module.units:
            for mention in mentions_of(unit):
                with suppress(Refusal):
                    offset = unit.start + mention.start
                    if mention.role is Role.DECLARATION and prepare_rename(workspace, module, offset):
                        yield module, offset, mention.symbol
