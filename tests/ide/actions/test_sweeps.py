"""The actions on a whole file, and the fixes that put back what was taken out, over the example project and the
conformance programs."""

import random
from pathlib import Path

import pytest

from tests.generated.interpreter import interpret
from tests.ide.actions.test_conformance import RUNNABLE, comments_of
from tests.support.actions import outcomes
from xero_core.bulk_work import bulk_work
from xero_core.sema.model import typed
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.workspace import Workspace
from xero_lsp.ide.actions import Kind
from xero_lsp.ide.actions.whole_file.fix_all import with_all_fixed
from xero_lsp.ide.actions.whole_file.organize_uses import with_uses_organized
from xero_lsp.ide.shared.edit.edits import Edit, apply_edits
from xero_lsp.ide.shared.find.written import written_nodes

SPREADSHEET = sorted((Path(__file__).parents[3] / "examples" / "spreadsheet").rglob("*.xe"))
FILES = SPREADSHEET[::6] + RUNNABLE[::8]
DAMAGES_EACH = 2


def errors_with(workspace, path, text):
    workspace.open(Source(path, text))
    return [one for found in workspace.check(path).values() for one in found if one.is_error]


def damages_of(module):
    """Edits that each call for one of the fixes, with whether it must give back the very same text."""
    for unit in module.units:
        base, pending = unit.start, [node for node in [unit.item.value.node] if node]
        for node in pending:
            pending += node.children()
            if isinstance(node, nodes.MacroCall):
                yield Edit(base + node.path.end, base + node.path.end + 1, ""), True
            elif isinstance(node, nodes.FieldDeclaration | nodes.VariantDeclaration):
                yield Edit(base + node.start, base + node.end, ""), False
            elif isinstance(node, nodes.FunctionHeader) and node.result:
                yield Edit(base + unit.item.value.text.rindex("->", 0, node.result.start), base + node.end, ""), False
        for node in written_nodes(unit):
            if isinstance(node, typed.FieldAccess) and isinstance(node.syntax, nodes.Member):
                yield Edit(base + node.syntax.end, base + node.syntax.end, "()"), True


@bulk_work()
def check_damages(path, count):
    """Gives the number of fixes that it judged."""
    workspace, judged = Workspace(), 0
    source = workspace.module(path).source
    damages = list(damages_of(workspace.module(path)))
    for damage, is_exact in random.Random(1).sample(damages, min(count, len(damages))):
        text = apply_edits(source, [damage]).text
        before = errors_with(workspace, path, text)
        module = workspace.module(path)
        if is_exact and before:
            assert with_all_fixed(module, False) in (text, with_all_fixed_in(workspace, source)), (path, damage)
        for error in [one for one in before if one.span.source.file == path][:3]:
            errors_with(workspace, path, text)
            for action, fixed in outcomes(workspace.module(path), error.span.start, error.span.end, [Kind.FIX]):
                if action.module in (None, module):
                    assert len(errors_with(workspace, path, fixed)) < len(before), (path, damage, action.title)
                    assert comments_of(fixed) == comments_of(text)
                    judged += 1
    return judged


def with_all_fixed_in(workspace, source):
    workspace.open(source)
    return with_all_fixed(workspace.module(source.file), False)


def test_each_fix_for_a_missing_piece_leaves_fewer_errors():
    assert sum(check_damages(path, DAMAGES_EACH) for path in FILES) > 25


@bulk_work()
def check_whole_file(path):
    workspace = Workspace()
    source = workspace.module(path).source
    if source.text.startswith("#!"):
        return
    text = f"use xero::os as idle1; # 1\nuse xero::{{math as idle2, io as idle3}};\n{source.text}"
    for action in (with_uses_organized, lambda module: with_all_fixed(module, False)):
        assert errors_with(workspace, path, text) == []
        changed = action(workspace.module(path))
        assert errors_with(workspace, path, changed) == [] and " as idle1" not in changed and " as idle2" not in changed
        assert comments_of(changed) == comments_of(text)
        # Where only `use` lines differ, a program that still checks is the same.
        if code_lines(changed) != code_lines(source.text):
            assert interpret(workspace.module(path)).stdout == path.with_suffix(".out").read_text(encoding="utf-8")


def code_lines(text):
    return [line for line in text.splitlines() if not line.startswith(("use ", "#"))]


@pytest.mark.parametrize("files", [SPREADSHEET[::6], RUNNABLE[::8]], ids=["spreadsheet", "conformance"])
def test_whole_file_actions_keep_the_behaviour_and_the_comments(files):
    for path in files:
        check_whole_file(path)
