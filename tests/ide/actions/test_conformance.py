"""Code actions all over the conformance programs, whole and damaged."""

import random
import re
from collections import Counter

import pytest

from tests.support.actions import module_of, outcomes, places_in
from tests.support.commands import xero
from tests.support.conformance import ROOT
from xero_core.bulk_work import bulk_work
from xero_core.sema.reports import module_diagnostics
from xero_core.source import Source
from xero_core.syntax.lexer import comments, lex
from xero_core.workspace import Workspace
from xero_lsp.ide.actions import Kind

PROGRAMS = sorted(ROOT.rglob("*.xe"))
RUNNABLE = [path for path in PROGRAMS if path.with_suffix(".out").exists() and not path.with_suffix(".in").exists()]
FAULTING = [path for path in RUNNABLE if path.parent.name == "fault"]
REFACTORINGS_EACH = 25


def text_of(path):
    return path.read_bytes().decode("utf-8-sig", errors="replace")


def comments_of(text):
    return Counter(" ".join(text[start:end].split()) for start, end in comments(text))


def census(text):
    return Counter((diagnostic.code, diagnostic.is_error) for diagnostic in module_diagnostics(module_of(text)))


@bulk_work()
def check_every_fix(text):
    """Gives how many were offered. Each is judged by a check from scratch."""
    module, before, count = module_of(text), census(text), 0
    for span in [diagnostic.span for diagnostic in module_diagnostics(module)][:10]:
        for action, fixed in outcomes(module, span.start, span.end, [Kind.FIX]):
            after = census(fixed)
            assert (action.diagnostic.code, action.diagnostic.is_error) in before - after, (action.title, fixed)
            assert not any(is_error for _, is_error in after - before), (action.title, fixed)
            assert comments_of(fixed) >= comments_of(text), (action.title, fixed)
            count += 1
    return count


def damaged(text, choose):
    tokens = lex(text)
    index = choose.randrange(len(tokens.texts))
    token = tokens.texts[index]
    replacement = choose.choice(["", token[:-2] + token[-1:], "1.5", "；", "&"])
    return text[: tokens.starts[index]] + replacement + text[tokens.ends[index] :]


def refactored(text, choose, count):
    """After each of up to `count` refactorings at random places, one upon the other."""
    workspace = Workspace()
    for _ in range(count):
        workspace.open(Source("main.xe", text))
        module = workspace.module("main.xe")
        kind = choose.choice([Kind.EXTRACT, Kind.EXTRACT, Kind.INLINE, Kind.REWRITE])
        for place in choose.choices(places_in(module), k=30):
            if found := outcomes(module, *place, [kind]):
                _, text = choose.choice(found)
                yield text
                break


def test_every_fix_removes_its_diagnostic():
    assert sum(check_every_fix(text_of(path)) for path in PROGRAMS) > 50


def test_damaged_programs_get_sound_fixes_and_no_exception():
    choose, count = random.Random(1), 0
    for path in choose.sample(RUNNABLE, 40):
        text = damaged(text_of(path), choose)
        count += check_every_fix(text)
        module = module_of(text)
        for place in choose.choices(places_in(module), k=5):
            outcomes(module, *place)
        assert module.source.text == text
    assert count > 5


@pytest.mark.parametrize("path", dict.fromkeys(RUNNABLE[::12] + FAULTING), ids=lambda path: path.stem)
def test_refactorings_keep_the_output_and_the_fault(path, tmp_path):
    original = text_of(path)
    *_, text = original, *refactored(original, random.Random(1), REFACTORINGS_EACH)
    (tmp_path / path.name).write_bytes(text.encode())
    outcome = xero("run", "-O0", path.name, cwd=tmp_path)
    assert outcome.stdout == path.with_suffix(".out").read_text(encoding="utf-8"), text
    assert re.findall(r"runtime error\[(.+?)\]", outcome.stderr) == re.findall(r"# fault: (\S+)", original), text


@pytest.mark.parametrize("path", RUNNABLE[::40], ids=lambda path: path.stem)
def test_refactorings_keep_a_comment_after_any_token(path):
    choose, text = random.Random(1), text_of(path)
    for end in reversed(lex(text).ends[:-1]):
        text = text[:end] + choose.choice(["", "", f" ## {end} ## ", f" # {end}\n"]) + text[end:]
    text = "#!/usr/bin/env xero\n" + text
    results = list(refactored(text, choose, 10))
    assert results
    for result in results:
        assert comments_of(result) == comments_of(text) and result.startswith("#!/usr/bin/env xero\n")
