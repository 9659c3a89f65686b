"""Applies the rewrites and moves wherever they are offered in a program. The program must behave as it did.

`python -m tests.ide.actions.sweep rewrites|moves|moves-in-turn [PART...]` does so for the example project and every
conformance program, or for those with a PART in their path. The suite takes a sample.
"""

import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ide.actions.test_conformance import comments_of
from tests.support.commands import xero
from tests.support.conformance import RUNNABLE
from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.codes import Code
from xero_core.sema.reports import module_diagnostics
from xero_core.source import Source
from xero_core.syntax.lexer import lex
from xero_core.workspace import Workspace
from xero_lsp.ide.actions import Kind, actions_at
from xero_lsp.ide.actions.refactorings.move import move_offers
from xero_lsp.ide.rename import Refusal
from xero_lsp.ide.shared.edit.edits import apply_edits

SPREADSHEET = Path(__file__).parents[3] / "examples" / "spreadsheet"


class Copy:
    """A program in a folder of its own, with its files open."""

    def __init__(self, case, folder):
        self.case, self.folder = case, Path(folder).resolve()
        if case.is_dir():
            shutil.copytree(case, self.folder, dirs_exist_ok=True)
        else:
            shutil.copy(case, self.folder)
        self.workspace = Workspace()
        self.texts = {}
        self.write({file: file.read_bytes().decode() for file in sorted(self.folder.rglob("*.xe"))})

    def write(self, texts):
        self.texts |= texts
        for file, text in texts.items():
            file.write_bytes(text.encode())
            self.workspace.open(Source(file, text))

    def soundness(self):
        """Its comments, and the codes of its errors and of the warnings about unused names."""
        found = [one for file in self.texts for one in module_diagnostics(self.workspace.module(file))]
        codes = Counter(one.code for one in found if one.is_error or one.code is Code.UNUSED_NAME)
        return sum(map(comments_of, self.texts.values()), Counter()), codes

    def behaviour(self):
        is_project = (self.folder / "xero.project.toml").exists()
        entry = self.case.name if self.case.is_file() else "." if is_project else "main.xe"
        arguments = ["--", "grades.csv"] if self.case == SPREADSHEET else []
        outcome = xero("run", "-O0", entry, *arguments, cwd=self.folder)
        tested = xero("test", "-O0", cwd=self.folder).stdout.splitlines()[-1] if self.case == SPREADSHEET else ""
        return outcome.returncode, outcome.stdout, re.findall(r"error\[(.+?)\]", outcome.stderr), tested


@bulk_work()
def sweep_rewrites(case, folder):
    """Makes each in turn, from the end of each file to its start. Gives how many of each there were."""
    copy, made = Copy(case, folder), Counter()
    original, soundness = dict(copy.texts), copy.soundness()
    for file in copy.texts:
        limit = len(copy.texts[file])
        while True:
            module, tokens = copy.workspace.module(file), lex(copy.texts[file])
            starts = [at for at, text in zip(tokens.starts, tokens.texts, strict=True) if text in ("if", "+")]
            offered = (
                (start, action)
                for start in reversed(starts)
                if start < limit
                for action in actions_at(module, start, start + 1, [Kind.REWRITE])
                if action.title.startswith("Convert")
            )
            limit, action = next(offered, (0, None))
            if action is None:
                break
            copy.write({file: apply_edits(module.source, action.edits).text})
            assert copy.soundness() == soundness, copy.texts[file]
            made[action.title] += 1
    if made:
        behaviour = copy.behaviour()
        copy.write(original)
        assert behaviour == copy.behaviour(), case
    return made


@bulk_work()
def sweep_moves(case, folder, step=1):
    """Makes each, or every `step`th, on the program as it was written. Gives how many were made and refused."""
    copy, made = Copy(case, folder), Counter()
    original = dict(copy.texts)
    places = [
        (file, unit.symbol.span.start)
        for file in original
        for unit in copy.workspace.module(file).units
        if unit.symbol and not unit.is_use
    ]

    def offers(file, start):
        return list(move_offers(copy.workspace, copy.workspace.module(file), start, start))

    moves = [(place, index) for place in places for index in range(len(offers(*place)))]
    before = moves and (copy.soundness(), copy.behaviour())
    for place, index in moves[::step]:
        if changed := _make(copy, offers(*place)[index], made):
            assert (copy.soundness(), copy.behaviour()) == before, [copy.texts[file] for file in changed]
            copy.write({file: original[file] for file in changed})
    return made


@bulk_work()
def sweep_moves_in_turn(case, folder):
    """Moves each declaration once, one upon the other, and runs the program after each file: a large one has too many
    moves to run it after each."""
    copy, made = Copy(case, folder), Counter()
    soundness, behaviour = copy.soundness(), copy.behaviour()
    names = {file: dict.fromkeys(one.name for one in copy.workspace.module(file).declarations()) for file in copy.texts}
    for file, own in names.items():
        for number, name in enumerate(own):
            module = copy.workspace.module(file)
            starts = [symbol.span.start for symbol in module.names.find(name)]
            offers = [offer for start in starts[:1] for offer in move_offers(copy.workspace, module, start, start)]
            if offers and _make(copy, offers[number % len(offers)], made):
                assert copy.soundness() == soundness, name
        assert copy.behaviour() == behaviour, file
    return made


def _make(copy, offer, made):
    """Gives the files that it has changed."""
    try:
        edits = offer.edits()
    except Refusal as refusal:
        made[re.sub(r"`.*?`|\S+:\d+", "_", f"refused: {refusal}")] += 1
        return []
    copy.write({Path(source.file): apply_edits(source, own).text for source, own in edits.items()})
    made["moved"] += 1
    return [Path(source.file) for source in edits]


if __name__ == "__main__":
    sweeps = {"rewrites": sweep_rewrites, "moves": sweep_moves, "moves-in-turn": sweep_moves_in_turn}
    sweep, total = sweeps[sys.argv[1]], Counter()
    for case in [SPREADSHEET, *RUNNABLE]:
        if not sys.argv[2:] or any(part in str(case) for part in sys.argv[2:]):
            with TemporaryDirectory() as folder:
                made = sweep(case, folder)
            total += made
            if made:
                print(case.name, dict(made), flush=True)
    print(dict(total))
