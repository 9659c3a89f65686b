"""An edit costs what it touches, and the result always equals a fresh analysis."""

import os
import random
import re

import pytest

from tests.support.analyses import analysis, random_edit, read
from tests.support.conformance import ROOT, SINGLE_FILES
from tests.support.fixtures import Fixture
from tests.support.sema_cases import all_cases
from xero_core.sema.check import check_unit
from xero_core.source import Source
from xero_core.workspace import Workspace

EXTENDED_FILES = [path for path in SINGLE_FILES if path.parts[-3] == "extended"]
FOLDERS = sorted(path for path in ROOT.glob("*/run/*") if path.is_dir())
SEEDS = int(os.environ.get("XERO_EDIT_SEEDS", "60"))


def shuffled_paragraphs(source, rng):
    paragraphs = source.text.split("\n\n")
    paragraphs.insert(rng.randrange(len(paragraphs)), paragraphs.pop(rng.randrange(len(paragraphs))))
    return Source(source.file, "\n\n".join(paragraphs))


def assert_edits_match_fresh_analysis(originals, entry, rng):
    workspace = Workspace()
    sources = dict(originals)
    for source in sources.values():
        workspace.open(source)
    # Edits often lead back to texts that have had their fresh analysis, as this first one is.
    expected = {tuple(source.text for source in sources.values()): analysis(workspace, entry)}
    for _ in range(25):
        file = rng.choice(list(sources))
        source, choice = sources[file], rng.random()
        if choice < 0.2:
            sources[file] = originals[file]
        elif choice < 0.3:
            sources[file] = shuffled_paragraphs(source, rng)
        else:
            sources[file] = source.edited(*random_edit(source, rng))
        workspace.open(sources[file])
        texts = tuple(source.text for source in sources.values())
        if texts not in expected:
            fresh = Workspace()
            for source in sources.values():
                fresh.open(source)
            expected[texts] = analysis(fresh, entry)
        assert analysis(workspace, entry) == expected[texts], sources[file].text


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_edits_of_a_file_match_a_fresh_analysis(seed):
    rng = random.Random(seed)
    source = Source("untitled:main", read(rng.choice(SINGLE_FILES)).text)
    assert_edits_match_fresh_analysis({source.file: source}, source.file, rng)


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_random_edits_of_the_extensions_match_a_fresh_analysis(seed):
    rng = random.Random(seed)
    source = Source("untitled:main", read(rng.choice(EXTENDED_FILES)).text)
    assert_edits_match_fresh_analysis({source.file: source}, source.file, rng)


@pytest.mark.parametrize("seed", range(SEEDS // 6))
def test_random_edits_of_generics_and_macros_across_modules_match_a_fresh_analysis(seed, tmp_path):
    cases = [text for _, text in all_cases() if "#- " in text and re.search(r"^macro ", text, re.MULTILINE)]
    fixture = Fixture(cases[seed % len(cases)], tmp_path)
    sources = {path: Source(path, text) for path, text in fixture.texts.items()}
    assert_edits_match_fresh_analysis(sources, fixture.path, random.Random(seed))


@pytest.mark.parametrize("seed", range(SEEDS // 4))
def test_random_edits_across_modules_match_a_fresh_analysis(seed):
    rng = random.Random(seed)
    folder = FOLDERS[seed % len(FOLDERS)].resolve()
    sources = {path: read(path) for path in sorted(folder.rglob("*.xe"))}
    entry = next(path for path, source in sources.items() if "fn main" in source.text or "\nprint" in source.text)
    assert_edits_match_fresh_analysis(sources, entry, rng)


PROGRAM = """
const limit: i32 = 10;
names: array = ["a"];
struct point { x: i32; fn get() -> i32 { return self.x; } }
fn leaf(n: i32) -> i32 { return n + 1; }
fn caller() -> i32 { return leaf(2); }
fn bounded() -> i32 { return 100 / limit; }
fn named() { println(names[0]); }
fn first(items: array) { println(items[0]); }
fn generic_user() { first([1]); }
fn reader() -> i32 { const origin: point = point {}; return origin.get(); }
macro twice(x) => x + x;
fn expander() -> i32 { return twice!(3); }
type meters = f64;
fn measurer() -> meters { return 1.5; }
trait sized { fn len() -> i64; }
fn holder() -> sized { return "text"; }
enum shape { circle(f32); }
fn matcher(s: shape) { match (s) { shape::circle(_) => {} } }
fn padded(width: i32 = 8) { println(width); }
fn defaulter() { padded(); }
fn hopeful() { missing(); }
"""


def redone_after(workspace, source, edited):
    """The names of the units that were parsed again, and of those that were checked again."""
    module = workspace.module(source.file)
    workspace.check(source.file)
    items, checks = set(module.tree.items), {check_unit(unit) for unit in module.units}
    workspace.open(edited)
    workspace.check(source.file)
    names = {unit: unit.symbol.name if unit.symbol else "" for unit in module.units}
    return (
        {names[unit] for unit in module.units if unit.item.value not in items},
        {names[unit] for unit in module.units if check_unit(unit) not in checks},
    )


@pytest.mark.parametrize(
    ("old", "new", "parsed", "also_checked", "errors"),
    [
        ("n + 1", "n * 2", "leaf", [], []),
        ("n + 1", "n + ", "leaf", [], ["syntax"]),
        ("fn leaf", "# Documented.\nfn leaf", "leaf", [], []),
        ("leaf(n: i32)", "leaf(n: string)", "leaf", ["caller"], ["invalid-operands", "type-mismatch"]),
        ("= 10", "= 5 + 5", "limit", [], []),
        ("= 10", "= 0", "limit", ["bounded"], ["division-by-zero"]),
        ('["a"]', '["b", "c"]', "names", [], []),
        ('["a"]', "[1]", "names", ["named"], []),
        ("items[0])", "items[0].x)", "first", [], ["undefined-member"]),
        ("return self.x;", "self.x = 1; return 0;", "point", [], ["constant-changed"]),
        ("x: i32;", "x: i32; fn other() {}", "point", [], []),
        ("x + x", "x + true", "twice", ["expander"], ["invalid-operands"]),
        ("= f64", "= bool", "meters", ["measurer"], ["type-mismatch"]),
        ("fn len() -> i64;", "fn len() -> i8;", "sized", ["holder"], ["unsatisfied-trait"]),
        ("circle(f32);", "circle(f32); dot;", "shape", ["matcher"], ["non-exhaustive-match"]),
        ("println(width)", "print(width)", "padded", [], []),
        ("= 8", "= 9", "padded", ["defaulter"], []),
    ],
)
def test_an_edit_rechecks_only_what_asked_about_it(old, new, parsed, also_checked, errors):
    workspace = Workspace()
    source = Source("untitled:main", PROGRAM)
    workspace.open(source)
    redone = redone_after(workspace, source, Source(source.file, PROGRAM.replace(old, new)))
    assert redone == ({parsed}, {parsed, *also_checked})
    assert [one.code for one in workspace.check(source.file)[source.file]] == [*errors, "undefined-name"]


def test_a_new_name_rechecks_those_that_missed_it():
    workspace = Workspace()
    source = Source("untitled:main", PROGRAM)
    workspace.open(source)
    _, checked = redone_after(workspace, source, Source(source.file, "fn missing() {}" + PROGRAM))
    assert checked == {"missing", "hopeful"}
    # Nothing calls the program's functions, which is reported once it has no errors.
    assert {one.code for one in workspace.check(source.file)[source.file]} == {"unused-declaration"}


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_inside_one_body_redo_that_function_alone(seed):
    rng = random.Random(seed)
    functions = [f"fn f{n}(x: i32) -> i32 {{\n    y: i32 = f{(n + 1) % 40}(x);\n    return y;\n}}\n" for n in range(40)]
    source = Source("untitled:main", "".join(functions))
    workspace = Workspace()
    workspace.open(source)
    for _ in range(30):
        name = f"f{rng.randrange(40)}"
        body = source.text.index("{\n", source.text.index(f"fn {name}(")) + 2
        insertion = rng.choice(["println(x);", "x += 1;", "x.", "nowhere;", "if (x > 0) { return 0; }", "f0(", " "])
        edited = source.edited(body, body, f"    {insertion}\n")
        assert redone_after(workspace, source, edited) == ({name}, {name})
        source = edited
