"""Programs that try to break what each pass says it assumes. The results are worked out from the language's rules."""

import re

import pytest

from tests.support.executables import run

pytestmark = pytest.mark.needs("cc")

# `zero` is a number that no pass can know.
PRELUDE = """
extern fn calloc(count: i64, size: i64) -> ptr[=i32=];
extern fn memset(place: i32&, byte: i32, size: i64) -> ptr[=i32=];
extern fn bzero(block: ptr[=i8=], size: i64);
extern fn munmap(block: ptr[=i32=], size: i64) -> i32;
extern fn mmap(at: i64, size: i64, protection: i32, flags: i32, file: i32, offset: i64) -> ptr[=i32=];
struct pair { x: i32; y: i32; }
fn upto(n: i32) -> array[=i32=] { made: array[=i32=]; while (made.len() < n) made.push_back(made.len()); return made; }
zero: i32 = xero::os::args().len();
"""

# Each program is followed by what it prints, and then by its fault in braces.
SUMMARIES = {
    "a special method writes": (
        'g := "a"; struct s { fn @print() { g = "b"; } } fn f(t: string) { print([s {}], t); } f(g);',
        "[] a",
    ),
    "a function value writes": (
        'g := "a"; fn f(t: string, h: fn()) { h(); print(t); } f(g, fn () { g += "b"; });',
        "a",
    ),
    "a trait's method writes": (
        'g := "a"; trait t { fn m(); } struct s { fn m() { g += "b"; } } '
        "fn f(text: string, v: t) { v.m(); print(text); } f(g, s {});",
        "a",
    ),
    "the release of a capture writes": (
        'g := "a"; struct s { fn @release() { g += "b"; } } fn made() -> fn() { v: s; return fn () { print(v); }; } '
        "fn f(text: string) { made(); print(text); } f(g);",
        "a",
    ),
    "a default argument writes": (
        'g := "a"; fn grow() -> i32 { g += "b"; return 1; } fn f(text: string, n: i32 = grow()) { print(text); } f(g);',
        "a",
    ),
    "two references overlap in one call of two": (
        'fn f(a: string&, b: string&) { kept := a; b += "!"; print(kept); } x := "x"; y := "y"; f(&x, &y); f(&x, &x);',
        "xx",
    ),
    "C writes raw memory that it is not given": (
        "extern fn gmtime(seconds: i64&) -> ptr[=pair=]; a: i64 = 60; b: i64 = 120; "
        "print(gmtime(&a)[0], gmtime(&b)[0].y);",
        "pair { x = 0, y = 1 } 2",
    ),
    "C writes raw memory as another type": (
        "p := ptr[=pair=](calloc(1, 8)); p[0].x = 5; fn wipe() -> i32 { bzero(ptr[=i8=](p), 8); return 0; } "
        "print(p[0], wipe());",
        "pair { x = 5, y = 0 } 0",
    ),
    "a pointer of another type writes what a reference names": (
        "p := calloc(1, 8); fn poke() -> i32 { ptr[=i8=](p)[0] = 7; return 0; } "
        "fn show(r: pair&) { print(r, poke(), r.x); } show(ptr[=pair=](p)[0]);",
        "pair { x = 0, y = 0 } 0 7",
    ),
    "two references of different types name the same bytes": (
        "fn f(wide: i32&, narrow: i8&) -> i32 { wide = 1; narrow = 2; return wide; } "
        "p := calloc(1, 8); print(f(p[0], ptr[=i8=](p)[zero]));",
        "2",
    ),
    "fields of two structs name the same bytes": (
        "struct other { z: i32; } fn f(a: pair&, b: other&) -> i32 { a.x = 1; b.z = 2; return a.x; } "
        "p := calloc(1, 8); print(f(ptr[=pair=](p)[0], ptr[=other=](p)[zero]));",
        "2",
    ),
    "a pointer variable is looked up last": (
        "p := calloc(1, 4); q := calloc(1, 4); q[0] = 2; fn aim() -> i32 { p = q; return 0; } print(p[aim()]);",
        "2",
    ),
    "C keeps the address of an element": (
        "fn main() { a := upto(2); p := memset(a[0], 0, 0); kept := a; p[1] = 9; print(kept, a); }",
        "[0, 1] [0, 9]",
    ),
    "a variable changes under a pointer to it": (
        "fn main() { v := pair { x = 1 }; p := ptr[=pair=](memset(v.x, 0, 0)); "
        "fn set(r: pair&) -> i32 { r.x = 2; return 0; } print(p[0], set(&v)); }",
        "pair { x = 1, y = 0 } 0",
    ),
}

LENDING = {
    "a content has a release": (
        'struct s { fn @release() { print("~"); } } fn f(_v: any) { print("f"); } v: any = s {}; f(v); print("|");',
        "f~|~",
    ),
    "a change through a view": (
        "fn f(a: array[=i32=]) { v := a[0..1]; v[0] = 7; } a := upto(1); f(a); print(a);",
        "[0]",
    ),
    "a change by a special method": (
        "struct s { n: i32; fn @print() { self.n += 1; } } fn f(a: array[=s=]) { print(a); } "
        "a := [s {}]; f(a); print(a[0].n);",
        "[]0",
    ),
    "one return of two moves it": (
        'fn f(t: string) -> string { if (zero == 0) return t; return ""; } s := "a"; r := f(s); r += "b"; print(s, r);',
        "a ab",
    ),
}

COPIES = {
    "a change after a jump's release": (
        'fn main() { s := "a"; for (i in zero..2) { t := s; if (i == 9) continue; s += "b"; print(t, ""); } }',
        "a ab ",
    ),
    "what holds the source is replaced": (
        'fn main() { rows := [["a"]]; t := rows[0][0]; rows = [["b"]]; print(t); }',
        "a",
    ),
    "the source's map grows": (
        'fn main() { m: map[=i32, string=]; m[0] = "a"; t := m[0]; for (i in 1..99) m[i] = "b"; print(t); }',
        "a",
    ),
    "a payload's enum is replaced": (
        'fn main() { o := option::some("a"); if (o is option::some(t)) { o = option::none; print(t); } }',
        "a",
    ),
    "only a jump releases the variable that changes the source": (
        'g := "a"; struct s { fn @release() { g = "b"; } } fn f() -> string { '
        '_v := { t := g; v: s; if (zero == 0) return t; v }; return ""; } print(f());',
        "a",
    ),
    "a copy that the user sees": (
        'struct s { fn @copy() -> s { print("c"); return s {}; } } fn main() { a := [s {}]; b := a; print(b.len()); }',
        "c1",
    ),
}

BORROWS = {
    "a callee breaks it": (
        "a := upto(1); fn grow() { a.push_back(1); } fn f(r: i32&) { grow(); print(r); } f(a[0]);",
        "{changed-while-borrowed}",
    ),
    "it is broken after a jump's end of it": (
        "fn main() { a := upto(1); while (true) { r: i32& = a[0]; if (r > zero) break; a.clear(); } }",
        "{changed-while-borrowed}",
    ),
    "only a jump releases the variable that breaks it": (
        "a := upto(1); struct s { fn @release() { a.clear(); } } "
        "fn f() { _v := { _r: i32& = a[0]; v: s; if (zero == 0) return; v }; } f();",
        "{changed-while-borrowed}",
    ),
    "a failed arm's binding frees the subject": (
        "a: array[=(s, i32)=] = [(s {}, 1)]; struct s { fn @release() { a.clear(); } } "
        'match (a[0]) { (_v, _) if (zero > 0) => {} (_, n) => print(n); } panic("no fault");',
        "{changed-while-borrowed}",
    ),
    "a failed guard's binding frees the subject": (
        'a := ["a"]; struct s { fn @release() { a.clear(); } } o := option::some(s {}); '
        'match (a[0]) { _ if (o is option::some(_v) && zero > 0) => {} "a" => print(1); _ => print(2); }',
        "{changed-while-borrowed}",
    ),
    "a failed arm's binding may change the subject": (
        "t := (s {}, 1); struct s { fn @release() { t.1 = 2; } } "
        "match (t) { (_v, _) if (zero > 0) => {} (_, n) => print(n); }",
        "2",
    ),
    "a branch's binding frees what its view looks at": (
        "a := [[1]]; struct s { o: option[=i32=]; fn @release() { a.clear(); } } "
        "fn made() -> s { return s { o = option::some(1) }; } "
        "v: arrayview[=i32=] = if (made().o is option::some(_n&)) a[0][..] else a[0][1..]; print(v);",
        "{changed-while-borrowed}",
    ),
    "built-in code borrows": (
        "a: array[=s=]; struct s { fn @print() { clear(); } } fn clear() { a.clear(); } a.push_back(s {}); print(a);",
        "[{changed-while-borrowed}",
    ),
    "a declaration replaces what a default has lent out": (
        "v := first(); rows: array[=array[=i32=]=]; print(v); "
        "fn filled() -> i32 { rows.push_back([1]); return 0; } "
        "fn first(_n: i32 = filled(), r: array[=i32=]& = rows[0]) -> arrayview[=i32=] { return r[0..1]; }",
        "{changed-while-borrowed}",
    ),
}

MOVES = {
    "a skipped copy looks": (
        "fn main() { all: array[=array[=i32=]=]; a := upto(2); same := a; all.push_back(a); print(same); }",
        "[0, 1]",
    ),
    "a call looks at a top-level variable": (
        'g := "a"; fn show() { print(g); } fn f() { t := g; t += "b"; show(); g = t; } f();',
        "a",
    ),
    "a default argument looks": (
        'g := "a"; fn show(t: string = g) { print(t); } t := g; t += "b"; show(); g = t;',
        "a",
    ),
    "a release looks": (
        'g := "a"; struct s { fn @release() { print(g); } } fn f() { t := g; t += "b"; { _v: s; } g = t; } f();',
        "a",
    ),
    "a lent argument looks before a fault": (
        'g := "a"; fn f(s: string) { t := g; t += "b"; print(s, t); panic(t); } f(g);',
        "a ab{panic}",
    ),
    "a lent argument looks in an endless loop": (
        "struct s { text: string; n: i32; } fn f(text: string, v: s&) { v.n = 1; t := v.text; "
        'loop { t += "b"; print(text, t); print(1 / zero); } } v := s { text = "a" }; f(v.text, &v);',
        "a ab{division-by-zero}",
    ),
    "the source is a struct that a guard borrows": (
        'struct s { text: string; } g: s; fn grown(v: s) -> s { v.text += "a"; return v; } '
        "fn f() -> bool { g = grown(g); return true; } f(); print(g.text); match (g) { _ if (f()) => {} _ => {} }",
        "a{changed-while-borrowed}",
    ),
    "C has kept an address": (
        "fn main() { b: array[=i32=]; { a := upto(2); p := memset(a[0], 0, 0); b = a; p[1] = 9; } print(b); }",
        "[0, 1]",
    ),
}

STATICS = {
    "an earlier default reads it": ("f(); size := 200; fn f(n: i32 = size) { print(n, size); } f();", "0 0200 200"),
    "an earlier loop's default reads it": ("for (_ in 0..2) f(); size := 7; fn f(n: i32 = size) { print(n); }", "00"),
    "its own initializer reads it": ("size := f() + 1; fn f(n: i32 = size) -> i32 { return n; } print(size);", "1"),
    "an earlier default reads it through a macro": (
        "f(); size := 7; macro m() => size; fn f(n: i32 = m!()) { print(n); } f();",
        "07",
    ),
    "an earlier default reads a range": ("f(); r := 1..2..9; fn f(s: range[=i32=] = r) { print(s); }", "[0 : 1 : 0)"),
    "an earlier default writes it": (
        "f(); size := 7; fn f(n: i32& = &size) { print(n); n += 1; } f(); print(size);",
        "078",
    ),
    "a release reads it afterwards": ("last: s; size := 7; struct s { fn @release() { print(size); } }", "0"),
    "C changes it": ("size := 7; fn f() { print(size); } memset(&size, 0, 4); f();", "0"),
    "its initializer branches": ("size := if (zero == 0) 1 else 2; fn f() { print(size); } f();", "1"),
}

RECURSION = {
    "the last of two calls never ends": (
        "fn f(n: i32) { if (n == 0) return; f(0); f(n); } f(zero + 1);",
        "{stack-overflow}",
    ),
    "a sum never ends": (
        "fn f(n: i32) -> i32 { if (n == 0) return 0; return f(0) + f(n); } print(f(zero + 1));",
        "{stack-overflow}",
    ),
    "two functions that each end in both": (
        "fn f(n: i32) { if (n == 1) f(2); else g(1); } fn g(n: i32) { if (n == 1) g(2); else f(1); } f(zero);",
        "{stack-overflow}",
    ),
    "through a function value": (
        "h: fn(i32); fn f(n: i32) { if (n == 1) f(2); else h(1); } h = f; f(zero);",
        "{stack-overflow}",
    ),
    "deep but not endless": (
        "fn f(n: i32) -> i32 { if (n == 0) return 0; return f(0) + f(n - 1) + 1; } print(f(zero + 1000000));",
        "1000000",
    ),
}

# In these, `a` has 50 elements, and `sum` is printed after the loop.
HOISTING = {
    "a reference writes it": ("k := 0; r: i32& = k; for (i in zero..20) { sum += a[k]; r = i; }", "171"),
    "a callee in a branch replaces the row": (
        "grid := [a]; fn swap(g: array[=array[=i32=]=]&) { print(); g[0] = [7]; } "
        "for (i in zero..20) { if (i == 10) swap(&grid); sum += grid[0][0]; }",
        "70",
    ),
    "C writes it in a branch": (
        "p := calloc(1, 4); r: i32& = p[0]; r = 1; "
        "for (i in zero..20) { if (i == 3) bzero(ptr[=i8=](p), 4); a[0] += r; } sum = a[0];",
        "3",
    ),
    "a pointer to the variable writes it": (
        "k := 0; p := memset(&k, 0, 0); for (i in zero..20) { if (i == 3) p[0] = 1; a[0] += k; } sum = a[0];",
        "17",
    ),
    "a pointer to the counter writes it": (
        "i := 0; p := memset(&i, 0, 0); while (i < 40 + zero) { if (i == 3) p[0] = 30; sum += a[i]; i += 1; }",
        "348",
    ),
    "a reference that is never read is unmapped": (
        "p := mmap(0, 4096, 3, 34, -1, 0); r: i32& = p[0]; munmap(p, 4096); "
        "for (i in zero..20) { if (a[i] < 0) a[0] += r; sum += a[1]; }",
        "20",
    ),
    "a division that never runs": ("for (i in zero..20) { if (a[i] < 0) sum += a[7 / zero]; sum += a[1]; }", "20"),
    "the least integer over minus one": (
        "least := -2147483648 + zero; for (i in zero..20) { if (a[i] < 0) sum += least / (zero - 1); sum += a[1]; }",
        "20",
    ),
}

ROUNDS = {
    "a narrowed counter falls": ("j: i64 = 2147483653; while (i32(j) > 2147483640) { sum += a[1]; j -= 1; }", "0"),
    "a narrowed counter rises": ("j: i64 = 4294967296; while (i32(j) < 20 + zero) { sum += a[1]; j += 1; }", "20"),
    "a narrowed counter is too low": (
        "j: i64 = -2147483660; while (i32(j) < -2147483640) { sum += a[1]; j += 1; }",
        "0",
    ),
    "narrowed and widened again": (
        "j: i64 = -2147483660; while (i64(i32(j)) < -2147483640) { sum += a[1]; j += 1; }",
        "0",
    ),
    "a widened counter wraps": (
        "j := 2147483640; while (i64(j) + 4294967296 > 2147483660 + i64(2147483647)) { sum += a[1]; j += 1; }",
        "8",
    ),
    "a narrowed bound": ("n: i64 = 4294967316 + zero; for (_ in 0..i32(n)) sum += a[1];", "20"),
    "a counter narrowed to a byte": ("j := 100; while (i8(j) > 0) { sum += a[1]; j += 1; }", "28"),
    "a stride jumps the end of its type": (
        "j: i64 = 9223372036854775800; while (j > 0) { sum += a[1]; j += 3 + zero; }",
        "3",
    ),
    "a range ends at its type's end": ("for (_ in 2147483600 + zero..4..=2147483647) sum += a[1];", "12"),
    "the sides move apart": ("i := 2147483630; j := 0; while (j < i) { sum += a[1]; i += 2; j += 1; }", "9"),
    "a step that turns out negative": ("for (_ in 20..zero - 1..0) sum += a[1];", "20"),
}

RANGES = {
    "a narrowed index": ("for (j in i64(4294967296)..4294967316 + zero) sum += a[i32(j)];", "190"),
    "an index that wraps back into range": (
        "for (i in zero..21) sum += a[i * 429496730];",
        "{index-out-of-range}",
    ),
    "an index in the loop's test": ("i := 0; while (a[i] * 0 + i < 50 + zero) i += 1;", "{index-out-of-range}"),
    "the array shrinks under another name": (
        "r: array[=i32=]& = a; for (i in zero..40) { sum += a[i]; r.pop_back(); }",
        "{index-out-of-range}",
    ),
}

GROWTH = {
    "it grows under two names": (
        "r: array[=i32=]& = a; for (i in zero..999) { a.push_back(i); r.push_back(i); } sum = a.len();",
        "2048",
    ),
    "it has room in front": (
        "a.pop_front(); a.push_front(1); a.push_front(2); for (i in zero..999) a.push_back(i); sum = a[0] + a[1049];",
        "1000",
    ),
    "a view of it is read": ("v := a[0..9]; for (i in zero..999) { a.push_back(i); sum += v[1]; }", "999"),
    "an element is borrowed": ("r: i32& = a[0]; for (i in zero..999) a.push_back(r);", "{changed-while-borrowed}"),
}

INLINING = {
    "a callee changes its parameter": ("k := 1; for (i in zero..20) sum += a[next(k)] + k;", "60"),
    "a callee's local starts anew": ("for (i in zero..20) sum += a[fresh()];", "20"),
    "a callee's struct starts anew": ("for (i in zero..20) sum += a[stepped(pair { x = i }).y];", "210"),
}

AROUND_A_LOOP = """
fn next(n: i32) -> i32 {{ n += 1; return n; }}
fn fresh() -> i32 {{ n: i32; n += 1; return n; }}
fn stepped(p: pair) -> pair {{ p.y += p.x + 1; return p; }}
fn main() {{ a := upto(50); sum := 0; {} print(sum); }}
"""


def marks_for(expected):
    return [pytest.mark.little_memory] if expected.endswith("{stack-overflow}") else []


def cases(frame, **groups):
    return [
        pytest.param(frame.format(text), expected, id=f"{group}: {name}", marks=marks_for(expected))
        for group, table in groups.items()
        for name, (text, expected) in table.items()
    ]


CASES = [
    *cases("{}", summaries=SUMMARIES, lending=LENDING, copies=COPIES, borrows=BORROWS),
    *cases("{}", moves=MOVES, statics=STATICS, recursion=RECURSION),
    *cases(AROUND_A_LOOP, hoisting=HOISTING, rounds=ROUNDS, ranges=RANGES, growth=GROWTH, inlining=INLINING),
]


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
@pytest.mark.parametrize(("text", "expected"), CASES)
def test_an_assumption_holds(text, expected, optimize, tmp_path):
    outcome = run(PRELUDE + text, tmp_path, optimize)
    fault = re.search(r"runtime error\[([a-z-]+)\]", outcome.stderr)
    assert outcome.stdout + (f"{{{fault[1]}}}" if fault else "") == expected
    assert outcome.returncode == (101 if fault else 0)
