"""After any edit, the IR that a generator keeps up to date is the IR of a fresh one.

`python -m tests.codegen.test_generator STEP EDITS` tries every STEP-th conformance program.
"""

import random
import sys
from dataclasses import replace

import pytest

from tests.support.conformance import SINGLE_FILES
from tests.support.program_edits import edited
from xero_core.codegen import Debug, Generator, Options
from xero_core.source import Source
from xero_core.target import host_target
from xero_core.workspace import Workspace

PROGRAMS = [path for path in SINGLE_FILES if path.parent.name == "run"]
O0 = Options(host_target(), False, True, Debug.NONE, str)
LEVELS = {
    "tiered": replace(O0, always_lists_calls=True, is_tiered=True, is_recorded=True),
    "O2": replace(O0, optimize=True),
    "module": replace(O0, whole_program=False),
}


class Session:
    def __init__(self, options, text):
        self.options, self.workspace = options, Workspace()
        assert self.open(text)
        self.generator = Generator(self.module, options)
        self.generated = self.generator.update()

    def open(self, text):
        """Whether the text has no errors."""
        self.workspace.open(Source("main.xe", text))
        program = self.workspace.program("main.xe")
        self.module = program.entry
        return not program.errors and self.module is not None

    def edit(self, text):
        """Gives the names of the functions that were compiled again."""
        if not self.open(text):
            return None
        self.generated = self.generator.update()
        fresh = Generator(self.module, self.options, follows_edits=False).update()
        assert self.generated.whole().text().split("\n") == fresh.whole().text().split("\n")
        assert [part.key for part in self.generated.parts()] == [part.key for part in fresh.parts()]
        assert self.generated.print_slots() == fresh.print_slots()
        assert self.generated.c_functions() == fresh.c_functions()
        for number in sorted(fresh.tiers)[:3]:
            assert self.generated.hot_part(number).text() == fresh.hot_part(number).text()
        return {function.name for function in self.generated.program.changed}


def follow_random_edits(path, level, count):
    """Gives how many of the edits left a program without errors."""
    chance, versions = random.Random(path.name), [path.read_text(encoding="utf-8-sig")]
    session = Session(LEVELS[level], versions[0])
    for _ in range(count):
        text = chance.choice(versions) if chance.random() < 0.1 else edited(versions[-1], chance)
        if text != versions[-1] and session.edit(text) is not None:
            versions.append(text)
    return len(versions) - 1


@pytest.mark.parametrize(("level", "start"), [(level, start) for start, level in enumerate(LEVELS)])
def test_random_edits_give_what_a_fresh_start_gives(level, start):
    assert sum(follow_random_edits(path, level, 12) for path in PROGRAMS[start * 9 :: 30]) >= 15


CALLS = """
use xero::str;
struct point { x: i32; fn twice() -> i32 { return 2 * self.x; } }
const limit: i32 = 10;
fn show(text: string) { println(text.trim(), limit); }
fn keep(a: array[=i32=]) -> array[=array[=i32=]=] { return [a]; }
fn middle() { show("a"); a := [1]; a.push_back(2); println(keep(a)); }
fn apart(p: point) -> i32 { return p.twice(); }
fn main() { middle(); println(apart(point { x = 1 })); }
"""


@pytest.mark.parametrize(
    ("old", "new", "redone"),
    [
        ("use xero", "# A comment.\n\nuse xero", set()),
        ('show("a")', 'show("b")', {"middle"}),
        ("2 * self.x", "3 * self.x", {"point.twice"}),
        ("= 10", "= 11", {"show"}),
        ("{ println(text", '{ text += "!"; println(text', {"show", "middle"}),
        ("println(keep(a));", "println(keep(a)); println(a);", {"middle", "keep"}),
        ("{ x: i32;", "{ y: i64; x: i32;", {"point.twice", "apart", "main"}),
        ("fn apart", "struct unused { y: i32; }\nfn apart", set()),
    ],
)
def test_an_edit_redoes_only_what_it_changes(old, new, redone):
    session = Session(LEVELS["tiered"], CALLS)
    assert session.edit(CALLS.replace(old, new)) == redone


@pytest.mark.parametrize("level", ["tiered", "O2"])
def test_a_constant_is_on_the_heap_only_while_a_method_changes_it(level):
    text = "struct s { a: array[=i32=]; LESS } const c = (s { a = [1] }, 0); fn f() { println(c.0.a); } f(); USE"
    less = "fn @lt(_o: s&) -> bool { %s return true; }"
    session = Session(LEVELS[level], text.replace("LESS", "").replace("USE", ""))
    for change in ("", "self.a[0] = 2;", ""):
        assert session.edit(text.replace("LESS", less % change).replace("USE", "println(c < c);"))
        assert ("run_with_constants" in session.generated.whole().text()) == bool(change)


def test_lines_added_above_change_only_the_part_with_the_tables():
    session = Session(LEVELS["tiered"], CALLS)
    before = {part.key for part in session.generated.parts()}
    session.edit("\n\n" + CALLS)
    assert len({part.key for part in session.generated.parts()} - before) == 1


if __name__ == "__main__":
    step, count = map(int, sys.argv[1:])
    edits = 0
    for index, path in enumerate(PROGRAMS[::step]):
        level = list(LEVELS)[index % len(LEVELS)]
        print(path.name, level, flush=True)
        edits += follow_random_edits(path, level, count)
    print(edits, "edits agreed")
