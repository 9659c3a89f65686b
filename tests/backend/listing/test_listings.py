"""After any edit, a kept listing is a fresh one. It is valid however many parts it is joined from.

`python -m tests.backend.listing.test_listings STEP EDITS` tries every STEP-th conformance program.
"""

import random
import re
import sys

import pytest

from tests.codegen.test_generator import CALLS, PROGRAMS, edited
from xero_core.backend import llvm
from xero_core.backend.listing.ir_lines import ir_listing
from xero_core.backend.listing.listings import Lister, listing
from xero_core.backend.pipeline import host_options
from xero_core.codegen import Debug, generate, parts
from xero_core.codegen.ir import quoted
from xero_core.mir.costly_copies import CopySurvey, costly_copies
from xero_core.source import Source
from xero_core.workspace import Workspace

FORMS = [(False, False), (False, True), (True, False), (True, True)]


@pytest.fixture
def divided(monkeypatch):
    monkeypatch.setattr(parts, "_LARGEST_UNDIVIDED_LISTING", 0)


def opened(workspace, text):
    """The module, or None if the text has errors."""
    workspace.open(Source("main.xe", text))
    program = workspace.program("main.xe")
    return None if program.errors else program.entry


def check_valid(shown, assembly):
    assert len(shown.lines) == shown.text.count("\n") + 1
    ir = f"module asm {quoted(shown.text.encode())}" if assembly else shown.text
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False) as compilation:
        assert compilation.object_code() if assembly else compilation.ir()


def follow_random_edits(path, optimize, assembly, count):
    """Gives how many of the edits left a program without errors."""
    chance, workspace, versions = random.Random(path.name), Workspace(), [path.read_text(encoding="utf-8-sig")]
    module = opened(workspace, versions[0])
    lister, survey = Lister(module, optimize), CopySurvey(module, module)
    shown, _ = lister.listing(assembly), survey.copies()
    for _ in range(count):
        text = chance.choice(["", "", "\n# above\n"]) + edited(versions[-1], chance)
        if text != versions[-1] and opened(workspace, text):
            versions.append(text)
            shown = lister.listing(assembly)
            assert shown == listing([module], optimize, assembly)
            assert survey.copies() == costly_copies(module, module)
    check_valid(shown, assembly)
    return len(versions) - 1


@pytest.mark.parametrize(("optimize", "assembly"), FORMS)
def test_random_edits_give_what_a_fresh_start_gives(optimize, assembly, divided):
    chosen = PROGRAMS[7 + 2 * optimize + assembly :: 1000 if optimize else 80]
    assert sum(follow_random_edits(path, optimize, assembly, 3 if optimize else 5) for path in chosen) >= 1


def test_the_line_map_is_that_of_debug_information_after_lines_are_added(divided):
    workspace = Workspace()
    lister = Lister(opened(workspace, CALLS), optimize=False)
    lister.listing(assembly=False)
    module = opened(workspace, "\n\n" + CALLS.replace("fn middle", "\nfn middle").replace("a := [1];", "\na := [1];\n"))
    with llvm.Compilation(generate(module, host_options(False, False, Debug.LINES)), llvm.PORTABLE_CPU, False) as whole:
        expected = ir_listing(whole.ir())

    def lines_of(name, shown):
        text = shown.text.split("\n")
        start = next(at for at, line in enumerate(text) if re.match(f'define .*::{name}"', line))
        return shown.lines[start : text.index("}", start)]

    shown = lister.listing(assembly=False)
    for name in ("show", "keep", "middle", "apart", "main"):
        assert [line and line + 1 for line in lines_of(name, shown)] == lines_of(name, expected)
    assert {line for line in shown.lines if line} == {4, *range(6, 8), *range(9, 14)}


@pytest.mark.parametrize("assembly", [False, True])
def test_lines_added_above_need_no_compiling(assembly, divided, monkeypatch):
    workspace = Workspace()
    lister = Lister(opened(workspace, CALLS), optimize=False)
    before = lister.listing(assembly)
    monkeypatch.delattr(llvm, "Compilation")
    opened(workspace, "\n\n" + CALLS)
    assert lister.listing(assembly) == (before.text, [line and line + 2 for line in before.lines])


@pytest.mark.parametrize("assembly", [False, True])
def test_own_functions_come_first_and_only_the_users_text_has_a_digest(assembly):
    text = 'fn b() { a(); }\nfn a() { s := ["x"]; s += s; println(s); }\nfn main() { b(); }\n'
    plain = listing([opened(Workspace(), text)], False, assembly).text
    defined = re.findall(r"^(\S.*):$" if assembly else r"^define .*?@(\S+?)\(", plain, re.MULTILINE)
    assert [name.split("::")[-1] for name in defined if name[0] != "."][:3] == ['b"', 'a"', 'main"']
    assert not re.search(r' [0-9a-f]{12,}"', plain)

    lookalike = "data 0123456789abcdef0123 @xero.flush #0 !0 .LBB1_1"
    assert lookalike in listing([opened(Workspace(), f'println("{lookalike}");')], False, assembly).text


if __name__ == "__main__":
    step, count = map(int, sys.argv[1:])
    parts._LARGEST_UNDIVIDED_LISTING = edits = 0
    for index, path in enumerate(PROGRAMS[::step]):
        print(path.name, FORMS[index % 4], flush=True)
        edits += follow_random_edits(path, *FORMS[index % 4], count)
    print(edits, "edits agreed")
