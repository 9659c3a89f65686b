import re

import pytest

from tests.support.commands import run_command
from tests.support.executables import build
from xero_core.codegen import Debug

pytestmark = pytest.mark.needs("cc", "gdb")

SOURCE = """
    struct point { x: i32; y: f64; }
    limit: i64 = 5000000000;
    fn scale(p: point&, by: i32) -> f64 {
        half: f32 = 0.5;
        for (i in 3..4) {
            by: i32 = i * 10;
            println(by, limit);
        }
        return p.y * half;
    }
    fn main() {
        origin: point = point { x = 1, y = 2.5 };
        words: array = ["a"];
        result: f64 = scale(&origin, 7);
        println(result, words);
    }
"""

VALUES = """
    enum tree { leaf; node(tree, i32); }
    enum color { red; green; }
    struct person { name: string; kids: array[=person=]; }
    trait sized { fn area() -> f32; }
    struct disc { r: f32; fn area() -> f32 { return self.r; } }
    fn show(who: person&, part: stringview, some: arrayview[=i32=], index: i32) {
        println(who.name, part);
        println(some[index]);
    }
    fn main() {
        plain := "abc";
        chinese := "a中\\n";
        letter := '中';
        numbers := [1, 2, 3];
        numbers.pop_front();
        names := ["a", "乙"];
        ages: map[=string, i32=];
        ages["ann"] = 3; ages["bob"] = 4; ages.remove("ann");
        seen: set[=i32=];
        seen.add(7);
        pair := (1, "a");
        fixed: array[=string, 2=] = ["p", "q"];
        found := option::some("x");
        boxed := tree::node(tree::node(tree::leaf, 1), 2);
        hue := color::green;
        shape: sized = disc { r = 0.5 };
        ann := person { name = "Ann", kids = [person { name = "Bo", kids = [] }] };
        long: array[=i64=];
        for (i in 0..100000) { long.push_back(i); }
        show(&ann, chinese[1..2], numbers[1..2], 5);
        println(plain, letter, names, ages, seen, pair, fixed, found, boxed, hue, shape, long.len());
    }
"""


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    return build(VALUES, tmp_path_factory.mktemp("values"), debug=Debug.FULL)


def gdb(executable, *commands, is_trusted=False):
    options = ["-iex", "set auto-load safe-path /"] if is_trusted else []
    options += [argument for command in commands for argument in ("-ex", command)]
    ran = run_command(["gdb", "-nx", "-batch", *options, executable], env={"DEBUGINFOD_URLS": "", "LC_ALL": "C.UTF-8"})
    assert "internal-error" not in ran.stderr
    assert "Python Exception" not in ran.stderr
    return ran.stdout


def debug(folder, *commands, source=SOURCE):
    return gdb(build(source, folder, debug=Debug.FULL), *commands)


def printed(executable, expressions, is_trusted=False):
    """What gdb prints for each expression in `main` of VALUES, without addresses."""
    prints = [f"print {expression}" for expression in expressions]
    session = gdb(executable, "break main.xe:7", "run", "up", *prints, is_trusted=is_trusted)
    shown = re.findall(r"^\$\d+ = (?:\(.*?&\) @\w+: )?(.*)", session, re.MULTILINE)
    return dict(zip(expressions, shown, strict=True))


def test_a_breakpoint_shows_the_calls_and_variables(tmp_path):
    prints = [f"print {name}" for name in ("by", "i", "half", "p.y", "limit")]
    session = debug(tmp_path, "break main.xe:7", "run", "backtrace", *prints, "up", "print origin")
    assert re.search(r"#0 +scale \(.*by=7\) at .*main.xe:7\n#1 .* in main \(\) at .*main.xe:14\n", session)
    assert re.findall(r"^\$\d+ = (.*)", session, re.MULTILINE) == [
        "30",
        "3",
        "0.5",
        "2.5",
        "5000000000",
        "{x = 1, y = 2.5}",
    ]


def test_stepping_goes_by_source_line(tmp_path):
    session = debug(tmp_path, "break main.xe:12", "run", *["step"] * 6)
    assert re.findall(r"^(\d+)\t", session, re.MULTILINE) == ["12", "13", "14", "4", "5", "6", "7"]


def test_payloads_bindings_and_entries_are_shown(tmp_path):
    source = """
        fn show[=T=](found: option[=T=], ages: map[=i32, i16=]) {
            if (found is option::some(inside)) {
                println(inside, ages);
            }
        }
        ages: map[=i32, i16=];
        ages[1] = 36;
        show(option::some(2.5), ages);
    """
    prints = [f"print {name}" for name in ("found.variant", "found.some._0", "inside", "ages.entries[0].value")]
    session = debug(tmp_path, "break main.xe:3", "run", *prints, source=source)
    assert re.findall(r"^\$\d+ = (.*)", session, re.MULTILINE) == ["some", "2.5", "2.5", "36"]


def narrow(text):
    return f'{{length = {len(text)}, wide = false, text = "{text}"}}'


def test_plain_gdb_shows_contents(values):
    expected = {
        "plain": narrow("abc"),
        "chinese.text": 'U"a中\\n"',
        "letter": "20013 U'中'",
        "numbers": "{length = 2, items = {2, 3}}",
        "names.items": f'{{_0 = {narrow("a")}, _1 = {{length = 1, wide = true, text = U"乙"}}}}',
        "ages.entries": f"{{_0 = {{removed = true}}, _1 = {{removed = false, key = {narrow('bob')}, value = 4}}}}",
        "seen": "{length = 1, entries = {{removed = false, key = 7}}}",
        "pair": f"{{_0 = 1, _1 = {narrow('a')}}}",
        "fixed._1": narrow("q"),
        "found": f"{{variant = some, some = {{_0 = {narrow('x')}}}}}",
        "boxed.node._0.node": "{_0 = {variant = leaf}, _1 = 1}",
        "shape.content": "{r = 0.5}",
        "ann.kids.items._0.name": narrow("Bo"),
    }
    assert printed(values, expected) == expected


def test_the_printers_show_the_debug_form(values):
    expected = {
        "plain": '"abc"',
        "chinese": '"a中\\n"',
        "letter": "'中'",
        "numbers": "[2, 3]",
        "names": '["a", "乙"]',
        "names.data[1]": '"乙"',
        "ages": '{"bob": 4}',
        "seen": "{7}",
        "pair": '(1, "a")',
        "fixed": '["p", "q"]',
        "found": 'option::some("x")',
        "boxed": "tree::node(tree::node(tree::leaf, 1), 2)",
        "hue": "color::green",
        "shape": "disc { r = 0.5 }",
        "ann": 'person { name = "Ann", kids = [person { name = "Bo", kids = [] }] }',
    }
    assert printed(values, expected, is_trusted=True) == expected


def test_a_fault_stops_with_its_line_in_the_backtrace(values):
    session = gdb(values, "run", "backtrace", "frame apply all -q -s info args", "continue")
    assert re.search(r" in show \(.*index=5\) at .*main.xe:8\n", session)
    assert 'narrow = <not allocated>, wide = U"中"}' in session
    assert "offset = 1, length = 1, items = {3}}" in session
    assert "exited with code 0145" in session


def test_the_printers_select_the_faulting_frame(values):
    session = gdb(values, "run", "print part", "print some", "print who.name", is_trusted=True)
    assert re.findall(r"^\$\d+ = (.*)", session, re.MULTILINE) == ['"中"', "[3]", '"Ann"']


def test_without_a_debugger_a_fault_is_as_in_any_build(values, tmp_path):
    ran, usual = run_command([values]), run_command([build(VALUES, tmp_path)])
    assert (ran.returncode, ran.stdout) == (101, usual.stdout)
    assert ran.stderr.partition("main.xe")[2] == usual.stderr.partition("main.xe")[2] != ""


@pytest.mark.parametrize("is_trusted", [False, True])
@pytest.mark.parametrize("filling", ["-1", "0x7fffffff", "(long) $sp"])
def test_variables_with_no_value_yet_print_briefly(values, is_trusted, filling):
    fill = [f"set ((long *) $sp)[{index}] = {filling}" for index in range(100)]
    session = gdb(values, "break main.xe:11", "run", *fill, "info locals", "print 42", is_trusted=is_trusted)
    assert "\nann = " in session
    assert session.endswith("$1 = 42\n")
    assert len(session) < 100_000


@pytest.mark.parametrize(("is_trusted", "end"), [(False, "199...}}"), (True, "199, ...]")])
def test_a_long_array_is_cut_short(values, is_trusted, end):
    session = gdb(values, "break main.xe:7", "run", "up", "info locals", is_trusted=is_trusted)
    assert re.search(r"^long = .*", session, re.MULTILINE)[0].endswith(end)


def test_an_optimised_build_stops_at_a_fault_and_lists_its_variables(tmp_path):
    executable = build(VALUES, tmp_path, debug=Debug.FULL, optimize=True)
    session = gdb(executable, "run", "backtrace full", is_trusted=True)
    assert re.search(r"show \(.*\) at .*main.xe:8\n", session)
    assert " numbers = " in session


def test_a_breakpoint_on_the_first_call_stops_after_the_lines_before_it(values):
    assert "$1 = {2, 3}\n" in gdb(values, "break main.xe:30", "run", "print numbers.items")
