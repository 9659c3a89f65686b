"""Applies the refactorings of functions with their calls wherever they are offered, and judges each result afresh.

`python -m tests.support.call_refactorings` does so all over the conformance programs and the example project.
"""

import os
import random
import re
import shutil
import sys
from collections import Counter, defaultdict
from difflib import unified_diff
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.generated.interpreter import interpret
from tests.support import processes
from tests.support.commands import write_files, xero
from tests.support.conformance import RUNNABLE
from tests.support.xero_tests import SPREADSHEET
from xero_core.bulk_work import bulk_work
from xero_core.sema.program import has_entry_point
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments
from xero_core.workspace import Workspace
from xero_lsp.ide.actions.refactorings.calls import call_offers
from xero_lsp.ide.rename import Refusal
from xero_lsp.ide.shared.edit.edits import Movement, apply_edits
from xero_lsp.ide.shared.find.syntax_walk import last_name, nodes_of

_MOST_STEPS = 50_000


@bulk_work()
def results_at(workspace, module, start, end, title="", portable=False):
    """By title: the new text of each edited file, or the reason of the refusal."""
    found = {}
    for offer in call_offers(workspace, module, start, end, portable):
        if offer.title.startswith(title):
            try:
                found[offer.title] = {one.file: apply_edits(one, own).text for one, own in offer.edits().items()}
            except Refusal as refusal:
                found[offer.title] = str(refusal)
    return found


def places_in(module):
    """The span of each function's name, parameter and callee, and of every other node but a name."""
    for unit in module.units:
        for node in nodes_of(unit.item.value):
            if isinstance(node, nodes.FunctionDeclaration):
                spots = [node.name, *[one.name for one in node.header.parameters]]
            else:
                spots = [last_name(node.callee), node] if isinstance(node, nodes.Call) else [node]
            for spot in spots:
                if spot and not (spot is node and isinstance(node, nodes.Name)):
                    yield unit.start + spot.start, unit.start + spot.end, spot is node


def sweep(case, folder, keep=1.0):
    """Yields (title, outcome) for a share `keep` of the places. The outcome is `applied`, a refusal, or a `Wrong`."""
    folder = Path(folder).resolve() / case.stem
    if case.is_dir():
        shutil.copytree(case, folder)
    else:
        write_files(folder, {case.name: case.read_bytes()})
    files = [folder / "main.xe", *sorted(folder.glob("*.xe"))]
    entry = next(one for one in files if one.exists() and has_entry_point(Workspace().module(one)))
    typed = (case / "expected" if case.is_dir() else case).with_suffix(".in")
    judge = _Judge(folder, entry, typed.read_text(encoding="utf-8", errors="replace") if typed.exists() else "")
    batches, seen = defaultdict(list), set()
    for offer in _offers_in(folder, keep):
        try:
            with bulk_work():
                edits = offer.edits()
        except Refusal as refusal:
            yield offer.title, str(refusal)
            continue
        key = tuple((source.file, *own) for source, own in edits.items())
        if key not in seen:
            seen.add(key)
            alike = batches[offer.title.partition("`")[0]]
            batch = next((one for one in alike if not any(_touch(edits, other) for _, other in one)), None)
            alike += [] if batch else [batch := []]
            batch.append((offer.title, edits))
    # Actions of one kind that touch no common text are run together, and one by one only if that goes wrong.
    for batch in [one for alike in batches.values() for one in alike]:
        holds = judge.verdict([edits for _, edits in batch]) == "applied"
        yield from ((title, "applied" if holds else judge.verdict([edits])) for title, edits in batch)


def _offers_in(folder, keep):
    workspace, choose = Workspace(), random.Random(1)
    for file in sorted(folder.rglob("*.xe")):
        module = workspace.module(file)
        for start, end, is_expression in [place for place in places_in(module) if choose.random() < keep]:
            with bulk_work():
                offers = list(call_offers(workspace, module, start, end))
            # A call offers the same inlining of every call as the declaration does.
            is_call = any(one.title.startswith("Inline this") for one in offers)
            title = "Extract" if is_expression else "Inline this" if is_call else ""
            yield from (one for one in offers if one.title.startswith(title))


def _touch(edits, others):
    return any(Movement(others.get(source, [])).touches(*one[:2]) for source, own in edits.items() for one in own)


class Wrong(NamedTuple):
    what: str
    difference: str


class _Judge:
    """Runs programs in the literal interpreter, which starts quickly, or for real if it cannot run the original."""

    def __init__(self, folder, entry, stdin):
        self.folder, self.entry, self.stdin, self.workspace = folder, entry, stdin, Workspace()

    @cached_property
    def interpreted(self):
        try:
            return self._interpret(_MOST_STEPS)
        except Exception:
            return None

    @cached_property
    def real(self):
        return self._run()

    def verdict(self, actions):
        sources = {source for edits in actions for source in edits}
        texts = {
            one.file: apply_edits(one, [edit for edits in actions for edit in edits.get(one, [])]).text
            for one in sources
        }
        expected = self.interpreted or self.real
        originals = {file: self.workspace.module(file).source.text for file in texts}
        difference = "".join(
            line
            for file in texts
            for line in unified_diff(originals[file].splitlines(True), texts[file].splitlines(True), n=1)
        )
        if not _comments_in(texts.values()) >= _comments_in(originals.values()):
            return Wrong("a comment is lost", difference)
        try:
            self._write(texts)
            with bulk_work():
                found = self.workspace.check(self.entry)
            if errors := [one.message for own in found.values() for one in own if one.is_error]:
                return Wrong(errors[0], difference)
            outcome = self._interpret() if self.interpreted else self._run()
            return "applied" if outcome == expected else Wrong("it behaves in another way", difference)
        finally:
            self._write(originals)

    def _write(self, texts):
        for file, text in texts.items():
            self.workspace.open(Source(file, text))
            file.write_bytes(text.encode())

    def _interpret(self, budget=10 * _MOST_STEPS):
        stdout, status, fault = interpret(self.workspace.module(self.entry), budget)
        return stdout, status, fault and fault[1]

    def _run(self):
        target = "." if (self.folder / "xero.project.toml").exists() else self.entry.name
        outcome = xero("run", "-O0", target, cwd=self.folder, stdin=self.stdin)
        # The example's own tests reach far more of it than a run does.
        tested = xero("test", "-O0", cwd=self.folder).returncode if self.folder.name == SPREADSHEET.name else 0
        return outcome.stdout, outcome.returncode, re.findall(r"runtime error\[(.+?)\]", outcome.stderr), tested


def _comments_in(texts):
    return Counter(" ".join(text[start:end].split()) for text in texts for start, end in comments(text))


def main(names):
    processes.may_fork = processes.has_quick_code = hasattr(os, "fork")
    totals = Counter()
    for case in [Path(name).resolve() for name in names] or [*RUNNABLE, SPREADSHEET]:
        print(case.name, flush=True)
        with TemporaryDirectory() as folder:
            for title, outcome in sweep(case, folder):
                verdict = "wrong" if isinstance(outcome, Wrong) else "applied" if outcome == "applied" else "refused"
                totals[re.sub("`.*`", "...", title), verdict] += 1
                if verdict != "applied":
                    print(f"    {title}: {verdict}:", *outcome if verdict == "wrong" else [outcome], flush=True)
    for (title, verdict), count in sorted(totals.items()):
        print(f"{count:6} {verdict:8} {title}")
    return any(verdict == "wrong" for _, verdict in totals)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
