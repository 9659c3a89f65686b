"""The editor on grouped `use`, tests, short functions and open slices."""

import pytest

from tests.support.actions import check, offered
from tests.support.edited_files import diagnostics_on_disk, save_edits
from tests.support.fixtures import Fixture
from xero_lsp.ide.call_hierarchy import callables_at, incoming_calls
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.definition import definitions_at
from xero_lsp.ide.outline import name_of, outline_of_unit
from xero_lsp.ide.rename import follow_moves, rename

PACKAGE = "#- xero.project.toml\npackages = ['geo']\n#- geo/xero.package.toml\n"
MODULES = "#- geo/a.xe\nfn f() {}\n#- geo/b.xe\nfn g() {}\nfn h() {}\n"


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("use xero::{$0", "math", "xero"),
        ("use xero::{io, m$0};", "math", "match"),
        ("use xero::{io, math::s$0};", "sqrt", "str"),
        ("use xero::math::{abs, $0};", "floor", "io"),
        ("te$0", "test", "return"),
        ('test "a" { count := 1; $0 }', "return", "test"),
        ("f := fn (count: i32) => c$0;", "count", "const"),
        ("f := fn (text: string) => text.$0;", "len", "text"),
        ("fn f(items: array[=i32=], first: i32) { println(items[..f$0]); }", "first", "for"),
        ("fn f(items: array[=i32=]) { println(items[1..].$0); }", "len", "items"),
    ],
)
def test_completion(text, wanted, unwanted, tmp_path):
    fixture = Fixture(text, tmp_path)
    labels = {item.label for item in completions_at(fixture.module, fixture.offset).items}
    assert wanted in labels and unwanted not in labels


@pytest.mark.parametrize(
    "text", ["use geo::{a, b::g$0};", "use geo::b::{h, g as $0k};", "use geo::b::{g as k}; $0k();"]
)
def test_definition(text, tmp_path):
    fixture = Fixture(f"{text}\n{PACKAGE}{MODULES.replace('fn g', 'fn «g»')}", tmp_path)
    assert definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("use geo::{a, b::g}; a::f(); $0g();", "use geo::{a, b::new}; a::f(); new();"),
        ("use geo::b::{h, g as k}; h(); $0k();", "use geo::b::{h, g as new}; h(); new();"),
        ('use geo::b::{$0g, h}; test "t" { g(); h(); }', 'use geo::b::{new, h}; test "t" { new(); h(); }'),
        ("f := fn ($0n: i32) => [1][n..];", "f := fn (new: i32) => [1][new..];"),
    ],
)
def test_rename(before, after, tmp_path):
    fixture = Fixture(f"{before}\n{PACKAGE}{MODULES}", tmp_path)
    save_edits(rename(fixture.workspace, fixture.module, fixture.offset, "new"))
    assert fixture.path.read_text() == after + "\n"


@pytest.mark.parametrize(
    ("new", "before", "after"),
    [
        ("geo/c.xe", "use geo::{a, b}; a::f(); b::g();", "use geo::{a, c}; a::f(); c::g();"),
        ("geo/c.xe", "use geo::b::{g, h}; g(); h();", "use geo::c::{g, h}; g(); h();"),
        ("geo/d/b.xe", "use geo::b::{g, h}; g(); h();", "use geo::d::b::{g, h}; g(); h();"),
        (
            "b.xe",
            "use geo::{a, ## why ## b::g as k, b::h}; a::f(); k(); h();",
            "## why ##\nuse geo::a;\nuse b::g as k;\nuse b::h; a::f(); k(); h();",
        ),
    ],
)
def test_a_group_follows_a_moved_module(new, before, after, tmp_path):
    fixture = Fixture(f"{before}\n{PACKAGE}{MODULES}", tmp_path)
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / "geo/b.xe": tmp_path / new})
    save_edits(edits)
    (tmp_path / new).parent.mkdir(exist_ok=True)
    (tmp_path / "geo/b.xe").rename(tmp_path / new)
    assert (warnings, fixture.path.read_text()) == ([], after + "\n")
    assert diagnostics_on_disk(fixture.path) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("use xero::{$0io, math};", "use xero::{math};"),
        ("use xero::{math, $0io};", "use xero::{math};"),
        ("use xero::{math, io as $0o,};", "use xero::{math,};"),
        ("use xero::{$0io};\nuse xero::math;", "use xero::math;"),
    ],
)
def test_an_unused_member_is_removed_from_its_group(before, after, tmp_path):
    rest = "\nprintln(math::pi);\n"
    check(tmp_path, "Remove the unused", before + rest, after + rest)


def test_nothing_is_extracted_out_of_a_short_function(tmp_path):
    text = (
        "calls := 0;\nfn next() -> i32 { calls += 1; return calls; }\nfn main() {\n    f := fn () => «next()» * 2;\n}\n"
    )
    assert offered(text, tmp_path, "Extract into a variable") == {}


def test_a_test_is_in_the_outline_and_among_the_callers(tmp_path):
    fixture = Fixture('fn $0f() {}\ntest "calls f" { f(); }', tmp_path)
    entries = [entry for unit in fixture.module.units for entry in outline_of_unit(unit)]
    assert [name_of(entry.symbol) for entry in entries] == ["f", 'test "calls f"']
    (callee,) = callables_at(fixture.workspace, fixture.module, fixture.offset)
    assert [name_of(one.symbol) for one in incoming_calls(fixture.workspace, fixture.module, callee)] == [
        'test "calls f"'
    ]
