import signal

import pytest

from tests.support.commands import run_command, xero
from tests.support.executables import build, run

pytestmark = pytest.mark.needs("cc")

LOUD = "struct s { fn @print() { a.clear(); } fn @eq(_o: s&) -> bool { a.pop_back(); return true; } }"
PRINTS_ARRAY = ("println(a);", "println(a[0..1]);")
RESIZED = "changed-while-borrowed]: cannot change the length of this `array[={}=]`, now {}, while one of its elements"
MAP = "m: map[=i32, s=]; m[1] = s {}; struct s { n: i32; %s }"
MAP_RESIZED = "changed-while-borrowed]: cannot change the length of this `map[=i32, s=]`, now 1"
REPLACED = "changed-while-borrowed]: cannot replace or release this "
COPY = "fn @copy() -> s { %s return s {}; }"
BY_VALUE = "struct s { t: string; fn @lt(o: s) -> bool { o.t.clear(); return false; } } "
NOISY = (
    'struct s { t: string; fn @eq(o: s) -> bool { o.t.clear(); return true; } fn @print() { print(f"<{self.t}>"); }'
    " fn @release() { self.t.clear(); } } "
)
LENGTH_ONLY = "struct q { fn @eq(o: stringview) -> bool { return o.len() == 3; } } "
UNPRINTABLE = "struct b[=T=] { x: T; fn @print() { print(self.x.len()); } } "
TITLED = (
    "trait t { fn title() -> stringview; } struct s { n: string; fn title() -> stringview { return self.n[0..0]; } }"
)

# `$` marks where the fault is placed.
CASES = [
    ("a := [1]; $a.swap(0, -1);", "index-out-of-range]: index -1 is out of range for length 1"),
    ("a := [[1], [2]]; r: i32& = a[1][0]; $a.swap(0, 1);", REPLACED),
    ("a := [[1], [2]]; r: i32& = a[0][0]; $a.reverse();", REPLACED),
    ("a := [1, 2]; r: i32& = a[0]; $a.take_back();", RESIZED.format("i32", 2)),
    ("a := [1, 2]; r: i32& = a[1]; $a.take_front();", RESIZED.format("i32", 2)),
    *[
        (f"a := [1]; fn f(_n: i32) -> bool {{ $a.clear(); return true; }} a.{name}(f);", RESIZED.format("i32", 1))
        for name in ("map", "filter", "any", "all")
    ],
    ("a := [1]; fn f(n: i32) -> i32 { $a.clear(); return n; } a.sort_by_key(f);", RESIZED.format("i32", 1)),
    ('é: string = "中文"; println($é[2]);', "index-out-of-range]: index 2 is out of range for length 2"),
    (
        "a: array = [1]; v: arrayview = a[0..1]; $v[-1] = 0;",
        "index-out-of-range]: index -1 is out of range for length 1",
    ),
    ("a: array = [1]; $a.insert(2, 0);", "index-out-of-range]: cannot insert at index 2 of an array of length 1"),
    ("a: array = [1]; r: range = 0..=1; $a[r];", "index-out-of-range]: slice 0..=1 is out of range for length 1"),
    ("a: array = [1]; $a[0..=9223372036854775807];", "index-out-of-range]: slice 0..=9223372036854775807 is out"),
    ("a: array = [1]; type($a[1]);", "index-out-of-range]: index 1"),
    ("a: array = [1]; $a[0..-1..1];", "slice-step]: a slice's step must be 1, found -1"),
    ("n: i32; println($7 %% n);", "division-by-zero]: cannot divide 7 by zero"),
    ('n: i32 = $"ab".len() * 2000000000;', "length-overflow]: the length 4000000000 does not fit in `i32`"),
    ("x: f64; for (_y in $1.0..x..2.0) {}", "zero-step]: cannot count from 1.000000 to 2.000000 with a step of zero"),
    ("$panic(\"no {} 中\" + '!');", "panic]: no {} 中!"),
    ('stop: function = panic; $stop("as a value");', "panic]: as a value"),
    ("n: i32; assert(n == 0); $assert(n  > 0);", "assertion-failed]: `n > 0` is false (left: 0, right: 0)"),
    ('assert(true, "a"); $assert(false, "b");', "assertion-failed]: b"),
    (
        "a: array = [1, 2]; v: arrayview = a[1..2]; a.pop_back(); println(1, $v);",
        "stale-view]: the view covers 1..2 of its owner, whose length is now 1",
    ),
    ("a: array = [1]; v: arrayview = a[1..1]; a.clear(); $v = [2];", "stale-view]: the view covers 1..1"),
    ("a: array = [1]; v: arrayview = a[0..1]; a.clear(); for (_x in $v) {}", "stale-view]: the view looks at index 0"),
    ("a: array = [1]; r: i32& = a[0]; $a[0..1] = [];", RESIZED.format("i32", 1)),
    ("a: array = [1]; r: i32& = a[0..1][0]; $a += [2];", RESIZED.format("i32", 1)),
    ("a: array = [[1]]; r: i32& = a[0][0]; $a[0..1] = [[2]];", "changed-while-borrowed]: cannot replace or release"),
    (
        "a: array = [1]; f: function = fn () { $a.clear(); }; fn g(_r: i32&) { f(); } g(a[0]);",
        RESIZED.format("i32", 1),
    ),
    ("a: array = [s {}]; " + LOUD.replace("a.clear", "$a.clear") + " println(a);", RESIZED.format("s", 1)),
    ("a: array = [s {}]; " + LOUD.replace("a.clear", "$a.clear") + " println(a[0]);", RESIZED.format("s", 1)),
    ("a: array = [s {}]; " + LOUD.replace("a.clear", "$a.clear") + " println(a[0..1]);", RESIZED.format("s", 1)),
    ("a: array = [s {}]; " + LOUD.replace("a.pop", "$a.pop") + " println(a == [s {}]);", RESIZED.format("s", 1)),
    ("a: array = [s {}]; struct s { fn @release() { $a.clear(); } } a[0..1] = s {};", RESIZED.format("s", 1)),
    ('m: map[=string, i32=]; m["a"] = 1; $m["{} 中"] += 1;', 'missing-key]: the map has no key "{} 中"'),
    (r'm := [("a", 1): 1]; $m[("a\r", 1)] += 1;', r'missing-key]: the map has no key ("a\r", 1)'),
    ("m: map[=i64, map[=i32, i32=]=]; $m[-7][1] = 1;", "missing-key]: the map has no key -7"),
    ("enum e { a; fn @print() { print(1); } } m: map[=e, i32=]; $m[e::a];", "missing-key]: the map has no such key"),
    (MAP % "" + " r: i32& = m[1].n; m.remove(2); m[1] = s {}; $m.remove(1);", MAP_RESIZED),
    (MAP % "fn f() { $m.clear(); }" + " m[1].f();", MAP_RESIZED),
    (MAP % (COPY % "$m[2] = s {};") + " m.get(1);", MAP_RESIZED),
    (MAP % (COPY % "$m[2] = s {};") + " m.values();", MAP_RESIZED),
    (MAP % (COPY % "$m.clear();") + " n := m;", MAP_RESIZED),
    (MAP % "fn @print() { $m.clear(); }" + " string(m);", MAP_RESIZED),
    ('m: map[=i32, string=]; m[1] = "a"; for (_c in m[1]) { $m.@release(); }', REPLACED + "`map[=i32, string=]`"),
    ('$assert("a\\n" == "b", "odd");', 'assertion-failed]: odd (left: "a\\n", right: "b")\n'),
    (
        'x := 0.1; $assert(message = f"{x}", condition = (x > 1));',
        "assertion-failed]: 0.100000 (left: 0.1, right: 1.0)\n",
    ),
    ("t := (1, 'b'); $assert(t < (1, 'a'), \"m\");", "assertion-failed]: m (left: (1, 'b'), right: (1, 'a'))\n"),
    ("n := 1; $assert(n > 1 && n < 9);", "assertion-failed]: `n > 1 && n < 9` is false\n"),
    (
        "a := ['x']; $assert(a[..] == ['y'], { a.clear(); \"m\" });",
        "assertion-failed]: m (left: ['x'], right: ['y'])\n",
    ),
    (
        LENGTH_ONLY + 'a := "abcd"; v := a[1..4]; w := a[1..3]; a = "ab"; assert(q {} == v); $assert(q {} == w, "m");',
        'assertion-failed]: m (left: q {}, right: "b")\n',
    ),
    (
        LENGTH_ONLY + 'a := "abcd"; v := a[2..4]; a.clear(); $assert(q {} == v, "m");',
        'assertion-failed]: m (left: q {}, right: "")\n',
    ),
    (
        LENGTH_ONLY + 'a := "abcde"; $assert(q {} != a[1..4], { a.clear(); "m" });',
        'assertion-failed]: m (left: q {}, right: "bcd")\n',
    ),
    (
        BY_VALUE + '$assert(s { t = "a" } < s { t = "b" }, "m");',
        'assertion-failed]: m (left: s { t = "a" }, right: s { t = "b" })\n',
    ),
    (
        NOISY + 'a := [s { t = "a" }]; $assert(a[0] != s { t = "b" }, "m");',
        "assertion-failed]: m (left: <a>, right: <b>)\n",
    ),
    (
        NOISY + 'a := [s { t = "a" }]; $assert(a[0] != a[0], { a.clear(); "m" });',
        "assertion-failed]: m (left: <a>, right: <a>)\n",
    ),
    (
        'enum e { a; b; fn @print() { print("E"); } } $assert(e::a == e::b, "m");',
        "assertion-failed]: m (left: E, right: E)\n",
    ),
    (
        UNPRINTABLE + '$assert(b { x = 1 } == b { x = 2 }, "m");',
        "assertion-failed]: m (left: a `b[=i32=]`, right: a `b[=i32=]`)\n",
    ),
    ('o: option[=i32=]; $o.expect("{no} port");', "unwrap-none]: {no} port\n"),
    ('o: option[=i32=]; $o.ok_or("a b").unwrap();', 'unwrap-error]: called `unwrap` on result::error("a b")\n'),
    ("o: option[=i32=]; println(o$?);", "unhandled-error]: `?` met an `option[=i32=]` that is `none`\n"),
    (
        NOISY + 'fn main() { o: option[=i32=]; o.ok_or(s { t = "a" })$?; }',
        "unhandled-error]: `?` met result::error(<a>)\n",
    ),
    ("macro get(o) => o?; o: option[=i32=]; $get!(o);", "unhandled-error]: `?` met an"),
    ("o: option[=i32=]; $o.unwrap();", "unwrap-none]: called `unwrap` on an `option[=i32=]` that is `none`"),
    ("o := option::some(s {}); struct s { " + COPY % "$o = option::none;" + " } p := o;", REPLACED + "`option[=s=]`"),
    ("o := option::some(s {}); struct s { " + COPY % "$o = option::none;" + " } o.unwrap();", REPLACED + "`option"),
    (
        "a := [option::some(s {})]; struct s { " + COPY % "$a.clear();" + " } if (a[0] is option::some(_x)) {}",
        RESIZED.format("option[=s=]", 1),
    ),
    ("trait t { fn f(); } x: t; $x.f();", "unset-function]: called `f` on an empty `t`"),
    ("trait t { fn pop_back(); } x: t = [1]; x.pop_back(); $x.pop_back();", "index-out-of-range]: cannot pop"),
    (TITLED + " x: t = s {}; v := x.title(); $x = s {};", REPLACED + "`t` while its content is borrowed"),
    (TITLED + " a: array[=t=] = [s {}]; v := a[0].title(); $a.clear();", RESIZED.format("t", 1)),
    ("x: any = s {}; struct s { " + COPY % "$x = 1;" + " } y := x;", REPLACED + "`any`"),
    ("x: any = s {}; struct s { " + COPY % "$x = 1;" + " } if (x is _y: s) {}", REPLACED + "`any`"),
    ("x: any = s {}; struct s { fn @print() { $x = 1; } } println(x);", REPLACED + "`any`"),
    (
        "a := [[1]]; b := [2]; v: arrayview[=i32=] = if (b[0] == 1) b[0..1] else a[0][0..1]; $a.clear();",
        RESIZED.format("array[=i32=]", 1),
    ),
]


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
@pytest.mark.parametrize(("marked", "report"), CASES)
def test_report(marked, report, optimize, tmp_path):
    outcome = run(marked.replace("$", ""), tmp_path, optimize)
    assert (outcome.returncode, outcome.stdout) == (101, "[" if marked.endswith(PRINTS_ARRAY) else "")
    assert outcome.stderr.startswith(f"main.xe:1:{marked.index('$') + 1}: runtime error[{report}")


BORROWS = [
    "a := [[1]]; fn f() { a.clear(); } for (_ in $a[0]) f();",
    "a := [[1]]; { _r: i32& = a[0][0]; a[0][0] = 2; } for (_ in $a[0]) a.clear();",
    "a := [[1]]; for (_ in $a[0]) { for (_ in a[0]) {} a.clear(); }",
    "a := [1]; fn f(n: i32&) { a.clear(); n = 1; } fn main() { $f(a[0]); }",
    "m := [1: 2]; for (k, _ in $m) m[k + 1] = 0;",
    "o := option::some(1); if (o is option::some($n&)) { o = option::none; n = 2; }",
    "o := option::some(s {}); struct s { fn @print() {} } if (o is option::some($_n&)) o = option::none;",
    "o := option::some(s {}); struct s { " + COPY % "o = option::none;" + " } _p := $o;",
    "a := [s {}]; struct s { fn @print() { a.clear(); } } $println(a);",
    "a := [2, 1]; $xero::seq::sort(&a, fn (x: i32, y: i32) -> bool { a.clear(); return x < y; });",
    'p := ("", 1); fn f() -> bool { p = ("a", 2); return true; } match (p) { _ if ($f()) => {} _ => {} }',
]


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
@pytest.mark.parametrize("marked", BORROWS)
def test_report_names_where_the_borrow_began(marked, optimize, tmp_path):
    heading, borrow, *_ = run(marked.replace("$", ""), tmp_path, optimize).stderr.splitlines()
    assert "runtime error[changed-while-borrowed]" in heading
    assert borrow == f"  the borrow began at main.xe:1:{marked.index('$') + 1}"


def test_a_guard_s_borrow_is_found_from_another_part_of_a_long_program(tmp_path):
    between = "".join(f'fn f{n}(a: i32) {{ s := f"{{a}}"; s += s + "x" + s; }} f{n}(1);\n' for n in range(100))
    (tmp_path / "main.xe").write_text(f"""
        struct p {{ n: i32; }} g: p; fn a() -> bool {{ g = p {{ n = 1 }}; return false; }}
        {between}
        fn z() {{ match (g) {{ p {{ n = 0 }} if (a()) => {{}} _ => {{}} }} }} z();
    """)
    outcome = xero("run", "-O0", "main.xe", cwd=tmp_path)
    assert "runtime error[changed-while-borrowed]" in outcome.stderr and "the borrow began at" in outcome.stderr


def test_calls_are_listed_without_the_optimiser(tmp_path):
    source = """
        struct lease { n: i32; fn @release() { println(1 / self.n); } }
        fn hold() { _lease: lease;
        }
        fn main() { action: function = fn () { hold(); }; action(); }
    """
    assert run(source, tmp_path).stderr.splitlines() == [
        "main.xe:1:48: runtime error[division-by-zero]: cannot divide 1 by zero",
        "  in `lease.@release`, called at main.xe:3:1",
        "  in `hold`, called at main.xe:4:40",
        "  in `fn`, called at main.xe:4:51",
        "  in `main`",
    ]
    assert len(run(source, tmp_path, optimize=True).stderr.splitlines()) == 1


def test_a_long_list_of_calls_is_shortened(tmp_path):
    lines = run("fn down(n: i32) -> i32 { return 1 / n + down(n - 1); }\ndown(99);", tmp_path).stderr.splitlines()
    inner = "  in `down`, called at main.xe:1:41"
    assert lines[1:] == [*[inner] * 10, "  ... 85 more calls", *[inner] * 4, "  in `down`, called at main.xe:2:1"]


def test_a_fault_in_the_library_is_placed_at_the_call(tmp_path):
    source = (
        'a: array = ["x"]; v: arrayview = a[0..1]; a.clear();\nfn f(w: arrayview) { xero::str::join(w, ""); }\nf(v);'
    )
    report, *calls = run(source, tmp_path).stderr.splitlines()
    assert report.startswith("main.xe:2:22: runtime error[stale-view]")
    assert calls == ["  in `f`, called at main.xe:3:1"]


def run_in_little_memory(executable):
    return run_command(["sh", "-c", 'ulimit -v 120000 && exec "$0"', executable])


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
@pytest.mark.parametrize(
    ("source", "code"),
    [
        ('s: string = "x"; while (s.len() > 0) { s += s; } println(s);', "out-of-memory"),
        ("fn f(n: i32) -> i32 { if (n == 0) return 0; return 1 + f(n - 2); } println(f(7));", "stack-overflow"),
        ("fn f(n: i32) { g(n); } fn g(n: i32) { if (n != 0) f(n); } f(1);", "stack-overflow"),
    ],
)
def test_running_out(source, code, optimize, tmp_path):
    outcome = run_in_little_memory(build('print("before"); ' + source, tmp_path, optimize))
    assert (outcome.returncode, outcome.stdout) == (101, "before")
    assert f"runtime error[{code}]" in outcome.stderr


SPIN = "fn sum(n: i32) -> i32 { i := 0; s := 0; while (i < n) { s += i; } return s; }"
TOO_LONG_TO_OPTIMISE = "total := 0;" + "total = total * 3 + 1;" * 2000


@pytest.mark.parametrize(
    "source",
    [
        "while (true) {}",
        f"{SPIN} println(sum(10));",
        f"{SPIN} fn spin() {{ sum(10); }} {TOO_LONG_TO_OPTIMISE} spin(); println(total);",
        "fn main() { for (i in 0..2) { n := i; while (n != 7) n = 7 - n; } }",
    ],
    ids=["empty", "called", "called by a long function", "in a loop's last round"],
)
def test_a_silent_endless_loop_runs_until_it_is_stopped(source, tmp_path):
    outcome = run_command(["sh", "-c", 'ulimit -c 0 && ulimit -S -t 1 && exec "$0"', build(source, tmp_path, True)])
    assert (outcome.returncode, outcome.stdout) == (-signal.SIGXCPU, "")


@pytest.mark.parametrize("before", ["", TOO_LONG_TO_OPTIMISE], ids=["alone", "in a long function"])
def test_silent_endless_recursion_overflows_the_stack(before, tmp_path):
    outcome = run_in_little_memory(build(f"fn f() {{ g(); }} fn g() {{ f(); }} {before} f();", tmp_path, True))
    assert outcome.returncode == 101 and "runtime error[stack-overflow]" in outcome.stderr


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_a_very_deep_value_is_copied_and_released(optimize, tmp_path):
    source = """
        struct link { next: array[=link=]; }
        fn chain(n: i32) -> link { if (n == 0) { return link {}; } return link { next = [chain(n - 1)] }; }
        first: link = chain(300000);
        second: link = first;
        println(second.next.len());
    """
    assert run(source, tmp_path, optimize).stdout == "1\n"
