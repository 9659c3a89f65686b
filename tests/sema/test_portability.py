"""`--portable` warns once of each construct that upstream refuses, marked here as `«...»`, and of nothing else."""

import re

import pytest

from xero_core.source import Source
from xero_core.workspace import Workspace

DECLARATIONS = [
    "use xero::math as «m»; fn f() -> f64 { return m::pi; }",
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
    "use xero::«io»; fn f() { io::«read_all»(); }",
    'fn f() { xero::str::«to_upper»("a"); xero::str::trim("a"); xero::time::«now»(); }',
    "macro «twice»(x) => x + x «&» 1; fn f(a: string) { println(«twice!(«type(a)».len())»); }",
    "macro «named»() { println(«type(1)», «char(65)»); } fn f() { «named!()»; «named!()»; }",
    "fn f(«x: f32 = «1»») {} fn g() { f(); f(); }",
    "struct map {} fn sizeof(option: map) {} fn f(any: map) { sizeof(any); }",
]
STATEMENTS = [
    "«_x» := 1;",
    "println(«if (n > 0) 1 else 2»);",
    r"println(«0xF», «-0b1», «1_000», «1e3», -12, 007, 1.5, «'\0'», «'\u{41}'», '\\', " + r'"\\0");',
    "_a: «i8» = 1; _b: «i16»;",
    "n «<<=» «~»n «|» n «^» n «>>» 1; n = n.«@bitand»(1); _r: i32&= n; _s: i32& = &n;",
    "println(«i32('a')», «char(n)», «string(n)», string('a'));",
    'println(«f"{n «&» 1}"»);',
    "println(«n is 1»); match (n) { «1 | 2» => {} «3..=4» => {} _ => {} }",
    "_a: «option»[=i32=] = «option::some(1)»; _m: «map»[=i32, i32=];",
    '«assert»(n > 0); «panic»("no");',
    "println(«sizeof[=i32=]»());",
]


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
    workspace = Workspace()
    workspace.open(Source("untitled:main", text))
    found = workspace.check("untitled:main", portable=True)["untitled:main"]
    assert sorted((one.span.start, one.span.text, one.code) for one in found) == sorted(expected)
