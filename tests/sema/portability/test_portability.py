"""`--portable` warns once of each construct that upstream refuses, marked here as `«...»`, and of nothing else."""

import re

import pytest

from tests.support.commands import write_files
from xero_core.sema.model import symbols, typed
from xero_core.sema.model.native_facts import read_facts
from xero_core.sema.model.symbols import Function, TypeSymbol
from xero_core.sema.portability import upstream
from xero_core.sema.portability.in_names import overload_key
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.workspace import Workspace

DECLARATIONS = [
    "«use xero::{math};» fn f() -> f64 { return math::pi; }",
    '«test "a"» {}',
    "fn f() { _: i32 = 1; «_»: i32 = 2; }",
    "fn f(a: array[=i32=]) { println(a[«1..»]); }",
    "fn f(a: array[=i32=]) { for («n&» in a) { n = 1; } for (i, «n&» in a) { println(i, n); } }",
    "struct s { x: i32; } fn f(v: s) { match (v) { s { x = «x&» } => { x = 1; } } println(v.x); }",
    "use xero::math as «m»; fn f() -> f64 { return m::pi; }",
    "fn f(n: i32) -> i32 { return «match» (n) { 0 => return 1; _ => «{» 2 } } + «loop» { break 3; }; }",
    "fn f(n: i32) { «loop» { match (n) { 0 if («n > 0») => {} _ => «break;» } } }",
    "fn f(p: «(i32, i32)») { «(a, b) := p;» «(a, b) = p;» match «(a, p.0)» { «(1, _)» => {} _ => {} } }",
    "const size: i32 = 3; struct s { a: array[=i32, «size»=]; b: array[=i32, «3»=]; }",
    "type «meters» = f64;",
    "const «limit» = 1;",
    "fn f(«a: i32 = 1», «rest: i32...») {} fn g() { f(«a = 2»); }",
    "fn f(g: «fn(i32) -> i32», h: «(i32)») {}",
    "struct s { static fn «new»() {} } fn f() { «s::new()»; }",
    "struct s { g: «fn()»; } fn f(x: s) { x.«g»(); }",
    "fn f[=«T»=](x: T) {} fn g() { f(1); «f[=i64=]»(i64(1)); }",
    "struct s[=«T»=] { fn m[=«U»=]() {} } fn f(x: s[=i32=]) { x.m[=«bool»=](); }",
    "enum e { a; «b(i32);» } fn f() { match («e::b(1)») { «e::b(_n)» => {} e::a => {} } }",
    "struct s { x: i32; } fn f(v: s) { match (v) { s { x = «_x» } => {} } }",
    "trait «sized» { fn len() -> i64; }",
    "fn f(x: «any») { match (x) { «_: i32» => {} _ => {} } }",
    "extern fn «abs»(n: i32) -> i32; fn f(p: «ptr»[=f64=]) {}",
    "fn f(a: array[=char=], s: string) { a.«sort»(); print(s.«trim»().«to_upper»(), s.«split»(a[0]), s.len()); }",
    "use xero::«io»; fn f() { io::«read_all»(); }",
    'fn f() { print(xero::str::«to_upper»("a"), xero::str::trim("a")); xero::time::«now»(); }',
    "macro «twice»(x) => x + x «&» 1; fn f(a: string) { println(«twice!(«type»(a).len())»); }",
    "macro «named»() { println(«type»(1), «char(65)»); } fn f() { «named!()»; «named!()»; }",
    "fn f(«x: f32 = «1»») {} fn g() { f(); f(); }",
    "struct map {} fn sizeof(option: map) {} fn f(any: map) { sizeof(any); }",
    "fn f(a: i32«,») {} struct s { x: i32; } fn g(v: s) { match (s { x = 1«,» }) { s { x = _«,» } => {} } f(v.x«,»); }",
    "use xero::math; fn f() { print(math::abs(1)); }«;» «;»",
    "use xero::math::abs; use xero::math::pi; fn f() { println(«abs»(«pi»), xero::math::abs(1)); }",
    "use xero::math::linalg::vec2; fn f(v: «vec2») -> f64 { return v.dot(«vec2» { x = v.x }); }",
    "use xero::math; use «math»::linalg; fn f(v: array[=«linalg::vec2»=]) -> f64 { return math::pi; }",
    "const a: bool = «!true»; const b: bool = «1 < 2»; const c: bool = «a && b»; const d: i32 = -i32(«7 %% 2») + 1;",
    'const a: bool = «"a"» == «"b"»; const c: char = «"ab"[0]»; const n: i32 = «1.@plus(2)»; const «s»: string = "";',
    "const one: i32 = 1; fn f(n: i32) { match (n) { «one» => {} else => {} } }",
    "enum e { a; b; } const first: e = e::a; fn f(x: e) { match (x) { «first» => {} e::b => {} } }",
    'struct s { t: string; x: f64; } fn f(v: s) { match (v) { s { t = «"a"», x = «1.5» } => {} s {} => {} } }',
    "struct s { b: bool; } fn f(v: s) { match («v») { s { b = true } => {} s { b = false } => {} } }",
    "struct s { fn @eq(o: s) -> bool { return true; } } fn f(a: s) { println(a == a, «a != a», «[a]»); }",
    "struct s { fn @star(o: s) -> i32 { return 1; } fn @cast() -> i32 { return 1; } } "
    "fn f(a: s) -> i32 { println(«a * a»); return «a»; }",
    "struct s { x: i32; } fn g(r: i32&) {} fn f(v: s, a: array[=i32=]) { g(«&v.x»); g(«&a[0]»); g(v.x); g(a[0]); }",
    "fn «点»(«größe»: i32) {} # 点\n",
    "«n»: i32 = 1; «println(n);» fn _f() -> i32 { return n; }",
    "fn f(g: «function») { fn «h»() {} h(); _k: «function» = «f2»; _l: «function» = «fn» () {}; } fn f2() {}",
]
STATEMENTS = [
    "«_x» := 1;",
    "println(«if (n > 0) 1 else 2»);",
    r"println(«0xF», «-0b1», «1_000», «1e3», -12, 007, 1.5, «'\0'», «'\u{41}'», '\\', " + r'"\\0");',
    "_a: «i8» = 1; _b: «i16»;",
    "_a: «u8» = 1; _b: «u64»; println(«9223372036854775808», «0xFFFFFFFFFFFFFFFF», «u32(n)»);",
    "n «<<=» «~»n «|» n «^» n «>>» 1; n = n.«@bitand»(1); _r: i32&= n; _s: i32& = «&n»;",
    "println(«i32('a')», «char(n)», «string(n)», «string('a')», i32(n), f32(n));",
    'println(«f"{n «&» 1}"»);',
    "println(«n is 1»); match (n) { «1 | 2» => {} «3..=4» => {} _ => {} }",
    "_a: «option»[=i32=] = «option::some(1)»; _m: «map»[=i32, i32=];",
    '«assert»(n > 0); «panic»("no");',
    "println(«sizeof[=i32=]»());",
    r"""println(«'\"'», «"\'"», '"', "'", '\'', "\"", "点　");""",
    "_a:«\u3000»i32 = n; # \u3000\n",
    "_a: array[=i32«,»=] = [1, 2«,» # last\n]; println(n«,»);",
    "if (n > 0)«;» while (n > 0) {}«;»",
    "a: array[=i32=] = [n]; _r: i32& = «a[0]»; _s: i32& = «&a[0]»;",
    "_a: array[=i64=] = [«1», 2]; println([«1», 2.5], [i64(1), i64(2)]); _b: array[=string=] = [«'a'»];",
    "_r: range[=i64=] = «0..5»; println(«0..0.5..2», 0.0..1..2, 0..«n + 1», 0..«n - 1»..5);",
    """s: string = "ab"; println(«'a' + 'b'», «s[0..1] + s[1..2]», s + 'c', s[0..1] == s[1..2]);""",
    "a: array[=i32=] = [n]; println(a «==» a, a[0..1].«to_array»()); _n: i32 = «a.len()»; _x: f32 = «n»;",
    'match («"a"») { «"a"» => {} _ => {} }',
]

PORTABLE = """\
use xero::math;
use xero::math::linalg
use xero::str

const limit: i64 = -(i64(half) * 2 + 1) % 7 / 1 - math::i32_max;
const half: f64 = 0.5;
const is_odd: bool = (limit == 1) != false;
const start: mode = mode::fast;

enum mode {
    fast;
    slow;
    fn other() -> mode { if (self == mode::fast) return mode::slow; else return mode::fast; }
}

struct cell {
    mode: mode;
    marks: array[=char=];
    fn @plus(other: cell) -> cell { return cell { marks = self.marks + other.marks }; }
    fn @star(times: i32) -> i64 { return self.marks.len() * times; }
    fn @neq(other: cell) -> bool { return self.mode != other.mode; }
    fn @print() { print(self.mode, self.marks); }
}

fn words(text: string&) -> array[=string=] {
    found: array[=string=] = [];
    for (i in (text.len() - 1)..-1..(-1)) {
        if (!xero::ascii::is_alpha(text[i]) || i %% 2 == 0) { continue; } elif (i > limit) { break; }
        found.push_back(text[0..=i]);
    }
    return found;
}

fn main() -> i32 {
    text: string = 'x';
    same: string& = text;
    const first: cell = cell { mode = start.other(), marks = ['a', '\\n'] };
    while (text.len() < 3 && is_odd) same += "\\t";
    text[0..1] = "yz";
    v: linalg::vec2 = linalg::vec2 { x = 1, y = f32(half) } * 2.0;
    println(words(&text), str::trim(&text), -v, v.length(), [first + first], first * 2, first != first, 0..2..=4);
    println(__sqrt(half), @sqrt(half), math::clamp(1, 2, 3), i32(start), -text[0..1], 1.@plus(2));
    println(is_odd.@and(true), is_odd.@or(false));
    match (first) { cell { mode = mode::fast } => {} cell { mode = _ } => {} }
    match (limit) { -1 => {} 2 => { return 1; } else => {} }
    return 0;
}
"""


@pytest.mark.parametrize("marked", [*DECLARATIONS, *(f"fn f(n: i32) {{ {one} }}" for one in STATEMENTS)])
def test_warnings_are_those_marked(marked):
    text, starts, expected = "", [], []
    for piece in re.split("([«»])", marked):
        if piece == "«":
            starts.append(len(text))
        elif piece == "»":
            start = starts.pop()
            expected.append((start, text[start:], "not-portable"))
        else:
            text += piece
    assert sorted((one.span.start, one.span.text, one.code) for one in check(text)) == sorted(expected)


def check(text):
    workspace = Workspace()
    workspace.open(Source("untitled:main", text))
    return workspace.check("untitled:main", portable=True)["untitled:main"]


def warned(text):
    return [one.span.text for one in check(text) if one.code == "not-portable"]


@pytest.mark.parametrize("text", [PORTABLE, "\ufeff" + PORTABLE.replace("\n", "\r\n")], ids=["clean", "bom-crlf"])
def test_what_upstream_has_gets_no_warning(text):
    assert [(one.span.text, one.message) for one in check(text)] == []


def test_a_map_literal_warns_once():
    assert warned('fn f() { println(["a": 1, "b": 2]); }') == ['["a": 1, "b": 2]']


def test_derived_equality_is_named_in_plain_words():
    (warning,) = check("struct p { x: i32; }\nfn f(a: p) { println(a != a); }")
    assert warning.message.endswith("comparing structs that have no `@eq`")


def test_a_second_arm_for_one_value():
    assert warned("fn f(n: i32) { match (n) { 1 => {} 01 => {} _ => {} } }") == ["01"]


def test_a_mistake_is_not_also_unportable():
    assert warned("fn f(n: i32) { g(n); n = ; match (n) { 'a' => {} x::y => {} } r: i32& = ; println(m); }") == []


@pytest.mark.parametrize(
    ("table", "entry", "site"),
    [
        ("SYNTAX", nodes.Continue, "continue;"),
        ("TYPED_NODES", typed.Logical, "n > 0 && true"),
        ("BINARY_OPERATORS", "&&", "&&"),
        ("NAMES", "char", "char"),
        ("NAMES", "xero::math::pi", "pi"),
        ("FUNCTIONS", ("xero::math::abs", "f64"), "abs"),
        ("IMPLICIT_CONVERSIONS", typed.ConversionKind.CHAR_TO_STRING, "c"),
    ],
)
def test_whatever_is_not_listed_warns(table, entry, site, monkeypatch):
    text = """fn f(n: i32, c: char) {
        s: string = c;
        while (n > 0 && true) { println(xero::math::abs(n), xero::math::abs(xero::math::pi), s.len()); continue; }
    }"""
    assert warned(text) == []
    listed = getattr(upstream, table)
    rest = {key: listed[key] for key in listed.keys() - {entry}} if isinstance(listed, dict) else listed - {entry}
    monkeypatch.setattr(upstream, table, rest)
    assert warned(text) == [site]


def test_a_native_warns_unless_it_says_that_upstream_has_it(monkeypatch):
    text = "fn f(s: string) { println(s.len()); }"
    assert warned(text) == []
    monkeypatch.setattr(
        symbols, "read_facts", lambda facts: read_facts(facts.replace("length upstream", "length extension"))
    )
    assert warned(text) == ["len"]


def test_each_listed_overload_is_one_that_we_declare():
    """If the library respells a parameter, every call of that function would warn."""
    workspace = Workspace()
    workspace.open(Source("untitled:main", ""))
    universe = workspace.module("untitled:main").universe
    paths = [("xero", "math"), ("xero", "math", "linalg"), ("xero", "str"), ("xero", "ascii")]
    declared = [one for module in (universe.prelude.module, *map(universe.find_module, paths)) for one in module.names]
    declared += [member for one in declared if isinstance(one, TypeSymbol) for member in one.member_list.get()]
    assert upstream.FUNCTIONS - {overload_key(one) for one in declared if isinstance(one, Function)} == set()


def test_names_in_packages(tmp_path):
    files = {
        "xero.project.toml": 'packages = ["geo", "xero"]',
        "main.xe": "use geo::flat::side use geo::flat fn main() { println(side::left, flat::f(), xero::own::f()); }",
        "geo/xero.package.toml": "",
        "geo/flat.xe": "enum side { left; } fn f() -> i32 { return deep::g() + geo::flat::deep::g(); }",
        "geo/flat/deep.xe": "fn g() -> i32 { return f() + i32(side::left); }",
        "xero/xero.package.toml": "",
        "xero/own.xe": "fn f() -> i32 { return 1; }",
    }
    write_files(tmp_path, files)
    reports = Workspace().check(tmp_path / "main.xe", portable=True)
    assert [(one.span.text, one.help) for found in reports.values() for one in found] == [
        ("deep", "write `geo::flat::deep`")
    ]
