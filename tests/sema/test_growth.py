"""Many uses of many declarations take linear work, and the answers that make it so follow every edit."""

import random
from importlib import import_module

import pytest

from tests.support.analyses import analysis, check
from tests.support.work import assert_linear, calls_made, repeated
from xero_core.sema.check import check_unit, expansions
from xero_core.sema.rules import overload_index
from xero_core.source import Source
from xero_core.workspace import Workspace

pytestmark = pytest.mark.plain_form

STRUCTS = "struct sTHIS { x: i32; }"
CHAIN = "struct sTHIS { x: i32; inner: array[=sNEXT=]; }"
BOX = "struct box[=T=] { item: T; fn @print() { print(self.item); } }"

# Of a program's pieces, those with THIS are repeated. LAST is the number after the last.
PROGRAMS = {
    "overloads": [STRUCTS, "fn f(a: sTHIS) {}", "f(sTHIS {});"],
    "overloads by a later reference": [STRUCTS, "fn f(n: i64, a: sTHIS&) {}", "vTHIS: sTHIS; f(1, &vTHIS);"],
    "overloads by name": ["struct sTHIS {}", "fn f(n: i32 = 1, a: sTHIS = sTHIS {}) {}", "f(a = sTHIS {});"],
    "generic overloads": ["struct sTHIS[=T=] {}", "fn f[=T=](a: sTHIS[=T=]) {}", "f(sTHIS[=i32=] {});"],
    "overloads as values": [STRUCTS, "fn f(a: sTHIS) {}", "gTHIS: fn(sTHIS) = f;"],
    "methods": [STRUCTS, "struct v[=T=] {", "fn f(a: sTHIS) {}", "} x: v[=i8=];", "x.f(sTHIS {});"],
    "static methods": [STRUCTS, "struct v {", "static fn f(a: sTHIS) {}", "}", "v::f(sTHIS {});"],
    "operators": [STRUCTS, "struct v {", "fn @plus(a: sTHIS) -> i32 { return 1; }", "}", "_ := v {} + sTHIS {};"],
    "variants": ["enum e {", "vTHIS(i32);", "} x: e;", "match (x) { e::vTHIS(1) => {} _ => {} }"],
    "compared variants": ["enum e {", "vTHIS;", "} x: e;", "println(x == e::vTHIS);"],
    "field patterns": ["struct w {", "fTHIS: i32;", "} x: w;", "match (x) { w { fTHIS = 1 } => {} _ => {} }"],
    "printing": [BOX, CHAIN, "struct sLAST { x: box[=i32=]; }", "println(sTHIS {});"],
    "comparing": [CHAIN, "struct sLAST {}", "println(sTHIS {} == sTHIS {});"],
    "a cycle of types": [CHAIN, "struct sLAST { x: array[=s0=]; }", "println(sTHIS {}, sTHIS {} != sTHIS {});"],
    "keys": [CHAIN, "struct sLAST {}", "vTHIS: set[=sTHIS=];"],
    "methods of a constant": [
        "struct s {",
        "fn mTHIS() { self.mNEXT(); }",
        "fn mLAST() { print(1); self.m0(); } } const c: s = s {};",
        "c.mTHIS();",
    ],
    "bounds": [
        "trait t {",
        "fn mTHIS();",
        "} struct s {",
        "fn mTHIS() {}",
        "}",
        "fn gTHIS[=T: t=](x: T) { x.mTHIS(); } gTHIS(s {});",
    ],
}


def program(pieces, count):
    return "".join(repeated(count, one) if "THIS" in one else one.replace("LAST", str(count)) for one in pieces)


def errors_in(text):
    return [one for one in check(text)[1] if one.is_error]


@pytest.mark.parametrize("name", PROGRAMS)
def test_checking_is_linear(name):
    assert errors_in(program(PROGRAMS[name], 20)) == []
    assert_linear(lambda count: calls_made(lambda: check(program(PROGRAMS[name], count))))


def test_a_change_at_the_end_of_a_very_long_chain_of_methods_is_seen():
    pieces = ["struct s { x: i32;", "fn mTHIS() { self.mNEXT(); }", "fn mLAST() { self.x = 1; } }"]
    text = program(pieces, 2100) + "const c: s = s {}; c.m0();"
    assert [one.code for one in errors_in(text)] == ["constant-changed"]


def test_the_search_for_lost_changes_is_bounded(monkeypatch):
    monkeypatch.setattr(import_module("xero_core.sema.warnings.lost_changes"), "_MOST_SEARCHED", 200)
    pieces = ["struct p { x: i32; } fn main() { a := [p {}];", "cTHIS := a[0]; cTHIS.x = 1;", "}"]
    assert [one.code for one in check(program(pieces, 5))[1]] == ["lost-change"] * 5
    assert_linear(lambda count: calls_made(lambda: check(program(pieces, count + 40))))


def test_narrowing_the_overloads_changes_no_choice(monkeypatch):
    parameters = [
        *("i8", "u16", "i64", "f32", "string", "stringview", "char&", "a", "a&", "b", "sized", "fn(i32)"),
        *("array[=i32=]", "array[=i64=]", "arrayview[=i32=]", "array", "array[=i32, 1=]", "(i32, i32)"),
        *("box[=i32=]", "box", "option[=a=]", "set[=i32=]"),
    ]
    values = [
        *("1", "1.5", "'c'", '"s"', "text[..]", "a {}", "&one", "b {}", "c {}", "[1]", "[]", "items[..]", "&items"),
        *("(1, 2)", "box[=i32=] {}", "box[=i8=] {}", "option::none", "fn (n: i32) {}", "items.len()", "missing"),
    ]
    text = (
        "struct a {} struct b { fn @cast() -> a { return a {}; } } struct box[=T=] {} trait sized { fn len() -> i64; }"
        "struct c { fn @cast() -> box[=u8=] { return box {}; } fn @cast() -> i8 { return 1; } }"
        'one: a; text := "t"; items := [1]; fn f(n: bool, rest: b...) {}\n'
        + "".join(f"fn f(x: {one}) {{}} fn f(n: bool, x: {one}, y: i32 = 0) {{}}\n" for one in parameters)
        + "".join(f"f({one}); f(true, {one}); f(true, y = 1, x = {one});\n" for one in values)
    )

    def outcome():
        workspace = Workspace()
        workspace.open(Source("untitled:main", text))
        return analysis(workspace, "untitled:main")

    narrowed = outcome()
    monkeypatch.setattr(overload_index, "_FEW", 1000)
    assert narrowed == outcome()


def tangled_type(number, rng):
    """A struct that holds two others, and may break what its holders can do."""
    first, second = rng.randrange(7), rng.randrange(7)
    fault = rng.choice(["", "", "", "", "f: fn();", "x: f64;", "b: box[=bool=];", "b: box[=char=];"])
    body = rng.choice(["self.a[0].m();", "self.b2[0].m();", "self.a[0].m(); self.b2[0].m();", "", "self.a.clear();"])
    return f"struct s{number} {{ a: array[=s{first}=]; b2: array[=s{second}=]; {fault} fn m() {{ {body} }} }}\n"


@pytest.mark.parametrize("seed", range(4))
def test_answers_about_cycles_follow_edits(seed):
    rng = random.Random(seed)
    uses = [f"fn u{n}(_k: set[=s{n}=]) {{ const c: s{n} = s{n} {{}}; println(c, c == c); c.m(); }}\n" for n in range(7)]
    lines = [*[tangled_type(number, rng) for number in range(7)], *rng.sample(uses, 7)]
    lines.append("struct box[=T=] { item: T; fn @print() { print(self.item.size); } }")
    workspace = Workspace()
    for _ in range(12):
        number = rng.randrange(7)
        lines[number] = tangled_type(number, rng) if rng.random() < 0.9 else ""
        fresh = Workspace()
        for each in (workspace, fresh):
            each.open(Source("untitled:main", "".join(lines)))
        assert analysis(workspace, "untitled:main") == analysis(fresh, "untitled:main")


EXPLODING = {
    "bodies": (repeated(40, "macro mTHIS(x) => mNEXT!(x) + mNEXT!(x);") + "macro m40(x) => x;", "m0!(THIS)"),
    "arguments": ("macro m(x) => m!(x + x); macro same(x) => x;", "same!(m!(THIS))"),
    "defaults": (
        repeated(40, "fn fTHIS(a: i32 = fNEXT() + fNEXT()) -> i32 { return a; }") + "fn f40() -> i32 { return 1; }",
        "f0()",
    ),
}


@pytest.fixture
def _low_limit(monkeypatch):
    monkeypatch.setattr(expansions, "LARGEST_EXPANSION", 3000)


@pytest.mark.usefixtures("_low_limit")
@pytest.mark.parametrize("name", EXPLODING)
def test_what_explodes_is_expanded_once_and_refused_at_each_call(name):
    declarations, call = EXPLODING[name]
    module, found = check(declarations + repeated(30, f"println({call});"))
    assert [one.code for one in found if one.is_error] == ["limit-exceeded"] * 30
    assert sum(len(check_unit(unit).findings.origins) for unit in module.statement_units) < 30 * 200


@pytest.mark.usefixtures("_low_limit")
def test_a_mended_macro_is_no_longer_refused():
    declarations, call = EXPLODING["bodies"]
    text = declarations + repeated(2, f"println({call});")
    workspace = Workspace()
    for edited, count in ((text, 2), (text.replace("m6!(x) + m6!(x)", "x"), 0)):
        workspace.open(Source("untitled:main", edited))
        assert sum(one.is_error for one in workspace.check("untitled:main")["untitled:main"]) == count
