"""`xero test`. Starting is most of the cost, so each file has many tests."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.cli.test_watch import Watcher
from tests.support.commands import write_files, xero
from xero_core.backend.testing.comparisons import shortened
from xero_core.backend.worker.protocol import SuiteRequest
from xero_core.backend.worker.runs import Runs
from xero_core.backend.worker.suite_client import SuiteRunner
from xero_core.backend.worker.suite_pool import SuitePool

pytestmark = pytest.mark.quick_code


def records(source, *options):
    write_files(".", {"a.xe": source})
    return {one["name"]: one for one in json.loads(xero("test", "--format", "json", *options, "a.xe").stdout)}


def outcomes(found):
    return {name: (one["fault"] and one["fault"]["code"], one["output"]) for name, one in found.items()}


def names(*arguments):
    return [f"{one['module']}::{one['name']}" for one in json.loads(xero("test", "--format=json", *arguments).stdout)]


def test_a_change_of_something_borrowed_names_the_borrow():
    found = records('test "a" {\na := [[1]];\nfor (_ in a[0])\na.clear(); }\ntest "b" { panic("no"); }')
    assert found["a"]["fault"]["borrow"] == {"file": "a.xe", "line": 3, "column": 11}
    assert "borrow" not in found["b"]["fault"]
    assert xero("test", "a.xe").stdout.count("the borrow began at a.xe:3:11") == 1


@pytest.mark.parametrize("level", [[], ["-O0"], ["-O2"]])
def test_each_test_starts_afresh_with_the_variables_that_it_reaches(level):
    source = """
        struct noisy { n: i32; fn @release() { println("end", self.n); } }
        enum chain { link(i32, option[=chain=]); }
        fn loud(n: i32) -> i32 { println("start", n); return n; }
        count := 0;
        ages := ["ann": 1];
        words := ["a", "b"];
        last: string& = &words[1];
        (one, two) := (noisy { n = loud(1) }, last + "!");
        other := noisy { n = loud(2) };
        broken := 1 / count;
        println("top");
        early := late_length();
        late: chain;
        fn main() { println("main"); }
        fn late_length() -> i32 { return 4; }
        fn bump() -> i32 { count += 1; ages["bo"] = count; return count + i32(ages.len()); }
        test "first" { assert(bump() == 3); ages["cy"] = 0; }
        test "faults in a borrow" { for (word& in words) { words.push_back(word); } }
        test "second" { assert(bump() == 3); words.push_back("c"); println(words, late); }
        test "in order" { println(other.n, two); }
        test "through a value" { f := fn () => other.n; println(f()); }
        test "broken" { println(broken); }
        test "input" { println(xero::io::read_line(), xero::os::args()); }
    """
    assert outcomes(records(source, *level)) == {
        "first": (None, ""),
        "faults in a borrow": ("changed-while-borrowed", ""),
        "second": (None, "[a, b, c] a::chain::link(0, option::none)\n"),
        "in order": (None, "start 1\nstart 2\n2 b!\nend 2\nend 1\n"),
        "through a value": (None, "start 2\n2\nend 2\n"),
        "broken": ("division-by-zero", ""),
        "input": (None, "option::none []\n"),
    }


def test_what_other_tests_put_in_a_trait_is_not_reached():
    source = """
        zero := 0;
        bark := "woof";
        broken := 1 / zero;
        trait speaker { fn speak() -> string; }
        trait pet { fn speak() -> string; fn age() -> i32; }
        struct dog { fn speak() -> string { return bark; } fn age() -> i32 { return broken; } }
        struct echo { inner: speaker; fn speak() -> string { return self.inner.speak(); } }
        struct cat { fn speak() -> string { return string(broken); } }
        struct odd { fn @print() { print(broken); } fn @release() { print(broken); } }
        struct tag { fn @print() { print(bark); } }
        test "dog" { p: pet = dog {}; s: speaker = echo { inner = p }; print(s.speak()); }
        test "cat" { s: speaker = cat {}; s.speak(); }
        test "odd" { _a: any = odd {}; }
        test "tag" { a: array[=any=] = [1, tag {}]; print(a); }
    """
    failed = ("division-by-zero", "")
    assert outcomes(records(source)) == {
        "dog": (None, "woof"),
        "cat": failed,
        "odd": failed,
        "tag": (None, "[1, woof]"),
    }


def test_suites_share_the_processes_and_are_reported_in_the_order_of_their_paths():
    files = ["a.xe", "b/c.xe", "b/d.xe", "e/f.xe", "g/h.xe", "z.xe"]
    write_files(".", dict.fromkeys(files, 'test "t" {}'))
    assert names() == [f"{Path(file).stem}::t" for file in files]


@pytest.mark.posix
def test_a_test_that_goes_wrong_costs_only_itself():
    source = """
        extern fn abort(); extern fn close(file: i32) -> i32;
        extern fn exit(status: i32);
        extern fn lrand48() -> i64;
        fn deep(n: i32) -> i32 { return deep(n + 1) + 1; }
        test "exit" { print("a"); xero::io::eprint("b"); print("c"); xero::os::exit(0); }
        test "C's exit" { exit(3); }
        test "crash" { print("d"); abort(); }
        test "cannot write" { close(1); print("f"); }
        test "deep" { print("e"); deep(0); }
        test "rand" { print(lrand48()); }
        test "rand again" { print(lrand48()); }
        test "flood" { for (i in 0..3000000) { println(i); } }
    """
    found = records(source)
    seen = outcomes(found)
    assert seen.pop("rand") == seen.pop("rand again")
    assert seen.pop("cannot write")[0] == "exit"
    code, flood = seen.pop("flood")
    assert code is None and len(flood) < 2_200_000 and flood.startswith("0\n1\n") and flood.endswith("\n2999999\n")
    assert seen == {
        "exit": ("exit", "abc"),
        "C's exit": ("exit", ""),
        "crash": ("crash", "d"),
        "deep": ("stack-overflow", "e"),
    }
    assert (found["crash"]["fault"]["line"], found["crash"]["fault"]["column"]) == (8, 9)


def test_tests_whose_c_functions_leave_nothing_share_processes():
    count, runners = (os.cpu_count() or 1) + 1, []
    declarations = """
        extern fn strlen(text: string) -> i64; extern fn puts(text: string) -> i32;
        extern fn rand() -> i32; extern fn srand(seed: i32);
    """
    tests = [f'test "{n}" {{ print(rand(), strlen("abc")); puts("d"); srand({n + 2}); }}' for n in range(count)]
    write_files(".", {"a.xe": "\n".join([declarations, *tests])})
    suites = Runs(moves_to_folders=False).compile_suites(SuiteRequest((Path("a.xe").resolve(),), {}))

    def new_runner():
        runners.append(SuiteRunner())
        return runners[-1]

    report = SuitePool(suites, 60, lambda _: None, new_runner).run(lambda: False)
    assert [verdict.failure for verdict in report.verdicts] == [None] * count
    assert len(runners) < count
    (output,) = {verdict.output for verdict in report.verdicts}
    assert output.endswith(" 3d\n")


def test_a_time_out_keeps_the_output_and_the_counts():
    source = 'fn spin() {\n    print("a");\n    loop {}\n}\ntest "spins" { spin(); }\ntest "next" {}'
    found = records(source, "--timeout", "0.7", "--coverage", "out/lcov.info")
    assert outcomes(found) == {"spins": ("timeout", "a"), "next": (None, "")}
    assert "DA:2,1\nDA:3,1\n" in Path("out/lcov.info").read_text()


def test_the_three_reports_keep_names_and_output_as_text():
    source = 'fn check(n: i32) {\n    assert(n == 2);\n}\ntest "坏 <&\\u{1b}" { print("]]>\\r\\u{1}"); check(1); }\n'
    (record,) = records(source + 'test "b" {}', "--filter", "a::坏").values()
    message = "`n == 2` is false (left: 1, right: 2)"
    assert record["fault"] == {
        "code": "assertion-failed",
        "message": message,
        "file": "a.xe",
        "line": 2,
        "column": 5,
        "calls": [{"function": "check", "file": "a.xe", "line": 4, "column": 42}],
        "left": "1",
        "right": "2",
        "operator": "==",
    }
    text = xero("test")
    assert (text.returncode, text.stderr) == (1, "")
    assert text.stdout.split("\n") == [
        "FAILED a::坏 <&\\x1b",
        f"  a.xe:2:5: runtime error[assertion-failed]: {message}",
        "    in `check`, called at a.xe:4:42",
        *["  output:", "    ]]>\\r\\x01", "", "1 passed, 1 failed", ""],
    ]
    failed, passed = ElementTree.fromstring(xero("test", "--format", "junit").stdout).iter("testcase")
    assert (failed.get("name"), failed.get("classname"), len(passed)) == ("坏 <&\ufffd", "a", 0)
    assert (failed.find("failure").get("message"), failed.findtext("system-out")) == (message, "]]>\r\ufffd")


def test_a_failed_comparison_has_its_operator_as_written():
    conditions = {"!=": "[1] != [1]", "<": '("b" < "a"), "why"', ">=": "shown {} >= shown {}"}
    source = 'struct shown { fn @print() { print("it"); } fn @ge(other: shown) -> bool { return false; } }\n'
    found = records(source + "".join(f'test "{name}" {{ assert({one}); }}\n' for name, one in conditions.items()))
    assert [record["fault"]["operator"] for record in found.values()] == list(conditions)
    assert found["<"]["fault"]["message"] == 'why (left: "b", right: "a")'


def test_long_sides_arrive_whole_and_are_shown_where_they_differ():
    source = 'test "t" { a: array[=i32=]; for (i in 0..20000) a.push_back(i); b := a; b[15000] = 7; assert(a == b); }'
    fault = records(source)["t"]["fault"]
    assert json.loads(fault["left"]) == list(range(20000))
    assert len(fault["message"]) < 400 and "14999, 7, 15001" in fault["message"]
    assert fault["message"].endswith("they first differ at index 15000")


@pytest.mark.parametrize(
    ("left", "right", "where"),
    [
        ('"' + "a\\n" * 40 + 'x"', '"' + "a\\n" * 40 + 'y"', "index 80"),
        ('"' + "\\\\" * 40 + '\\n"', '"' + "\\\\" * 40 + '\\t"', "index 40"),
        ("[" + '("a, b", [1, 2]), ' * 9 + "1]", "[" + '("a, b", [1, 2]), ' * 9 + "2]", "index 9"),
        ("[" + "1, " * 30 + "1]", "[" + "1, " * 31 + "1]", "index 31"),
        ("[" + "1: 2, " * 30 + "1: 2]", "[" + "1: 2, " * 30 + "1: 3]", "entry 30"),
    ],
)
def test_the_first_difference_is_named(left, right, where):
    assert shortened(left, right) == (left, right, f"; they first differ at {where}")


def test_which_tests_run():
    test = 'test "t" {}\n'
    files = {
        "app/xero.project.toml": 'modules = ["z.xe", "b.xe"]\npackages = ["../kit"]',
        "app/z.xe": test + "fn f() { kit::top::f(); }",
        "app/b.xe": test,
        "kit/xero.package.toml": "",
        "kit/top.xe": test + "fn f() {}",
        "kit/deep/more.xe": test,
        "loose/a.xe": test + "n := b::f();",
        "loose/b.xe": test + "fn f() -> i32 { return 1; }",
        "loose/in/c.xe": "n := 2;\n" + 'test "t" { assert(n == 2); }',
    }
    write_files(".", files)
    assert names("app") == ["z::t", "b::t"]
    assert names("app/b.xe") == ["b::t"]
    assert names("kit") == ["kit::deep::more::t", "kit::top::t"]
    assert names("loose/a.xe") == ["a::t"]
    assert names("loose") == ["a::t", "b::t", "c::t"]


def test_nothing_runs_with_errors_and_no_test_is_a_failure():
    write_files(
        ".",
        {"a.xe": 'test "t" { println(x); }', "b.xe": 'test "t" {}', "c.xe": 'extern fn nope();\ntest "t" { nope(); }'},
    )
    for file, code in (("a.xe", "undefined-name"), ("c.xe", "undefined-symbol")):
        broken = xero("test", "--format", "json", file)
        assert (broken.returncode, broken.stdout, f"error[{code}]" in broken.stderr) == (1, "", True)
    none = xero("test", "--filter", "zz", "b.xe")
    assert (none.returncode, none.stdout) == (1, "0 passed, 0 failed\n")
    assert [xero("test", *call).returncode for call in (["--timeout", "0"], ["--coverage", "b.xe"])] == [2, 2]
    assert Path("b.xe").read_text() == 'test "t" {}'


@pytest.mark.parametrize("level", [[], ["-O2"]])
def test_coverage_counts_the_first_statement_of_each_line(level):
    counted = [
        ("macro twice(x) {", None),
        ("    print(x); print(x);", None),
        ("}", None),
        ("const limit: i32 = 3;", None),
        ("base := 1;", 2),
        ('println("top");', 0),
        ("fn same[=T=](x: T) -> T {", None),
        ("    return x;", 4),
        ("}", None),
        ("fn unused[=T=](x: T) { println(x); }", 0),
        ("fn work(n: i32, done: fn() = fn () {", None),
        ('    print("");', None),
        ("}) {", None),
        ("    for (i in 0..n) print(same(i));", 2),
        ("    if (n > limit) {", 2),
        ("        return;", 0),
        ("    }", None),
        ("    f := fn (k: i32) {", 2),
        ("        twice!(k + base);", 4),
        ("    };", None),
        ("    f(1); f(2); done();", 2),
        ("}", None),
        ('test "a" { work(1); same("a"); }', None),
        ('test "b" {', None),
        ("    work(2); assert(false);", None),
        ("}", None),
    ]
    records("\r\n".join([line for line, _ in counted]), "--coverage", "lcov.info", *level)
    expected = [f"DA:{number},{count}" for number, (_, count) in enumerate(counted, 1) if count is not None]
    lines = Path("lcov.info").read_text(encoding="utf-8").splitlines()
    assert lines == ["TN:", f"SF:{Path('a.xe').resolve()}", *expected, "LF:10", "LH:7", "end_of_record"]


def test_watching_follows_edits_and_new_files():
    write_files(".", {"a.xe": 'n := 1;\ntest "t" { assert(n == 1); }'})
    with Watcher("test", "--watch") as watcher:
        assert "1 passed, 0 failed" in watcher.until()
        assert "left: 2" in watcher.after_saving({"a.xe": 'n := 2;\ntest "t" { assert(n == 1); }'})
        assert "undefined-name" in watcher.after_saving({"a.xe": 'test "t" { assert(n == 1); }'})
        assert "1 passed, 0 failed" in watcher.after_saving({"a.xe": '\nn := "a";\ntest "u" { assert(n == "a"); }'})
        assert "2 passed, 0 failed" in watcher.after_saving({"b.xe": 'test "t" {}'})


def test_watching_outlives_a_missing_library():
    write_files(".", {"main.xe": 'test "t" {}', "xero.project.toml": '[build]\nlink = ["./absent.so"]'})
    with Watcher("test", "--watch") as watcher:
        assert "cannot find the library" in watcher.until()
        assert "1 passed, 0 failed" in watcher.after_saving({"xero.project.toml": ""})


def test_a_top_level_reference_is_bound_once():
    source = """
        n := 0;
        fn next() -> i32 { n += 1; return n; }
        a := [10, 20, 30];
        r: i32& = &a[next()];
        x := r;
        between := n;
        y := r + 1;
        test "both" { println(x, between, y, n); }
        test "one" { println(y, n); }
    """
    assert outcomes(records(source)) == {"both": (None, "20 1 21 1\n"), "one": (None, "21 1\n")}
