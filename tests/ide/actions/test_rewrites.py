"""An `if` chain to a `match`, and a concatenation to a format string."""

import pytest

from tests.ide.actions.sweep import sweep_rewrites
from tests.support.actions import check, offered
from tests.support.conformance import RUNNABLE

CONTEXT = """\
enum hue { red; green; }
struct own { fn @cast() -> string { return "own"; } }
struct loud { fn @print() { count += 1; } fn @eq(_other: loud) -> bool { return true; } }
struct noisy { fn @release() { println("end"); } }
const limit = 9;
count: i32;
fn next() -> i32 { count += 1; return count; }
fn size(text: string) -> i64 { return text.len(); }
fn f(n: i32, w: i64, c: char, s: string, h: hue, o: option[=i32=], a: array[=i32=], x: own, y: loud) {
"""


def check_body(folder, title, before, after, **options):
    check(folder, title, f"{CONTEXT}{before}\n}}", after and f"{CONTEXT}{after}\n}}", **options)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('s + " has " + string(n)', 'f"{s} has {n}"'),
        ('"{" + s + "}\\u{41}\\n\\"" + \'"\' + \'{\' + c', 'f"{{{s}}}\\u{41}\\n\\"\\"{{{c}"'),
        ('"\\\\u" + s', 'f"\\\\u{s}"'),
        ('f"{n:>3} " + (s + s[1..2]) + "!"', 'f"{n:>3} {s}{s[1..2]}!"'),
        ('"a" + string(x)', 'f"a{string(x)}"'),
        ("\"a\" + string(hue::red) + string(c == '}')", "f\"a{hue::red}{c == '}'}\""),
        ('"a" + string(a[0]) + string(next())', 'f"a{a[0]}{next()}"'),
        ('"a" + string(y) + "."', 'f"a{y}."'),
        ('"a" + string(y) + string(count)', 'f"a{string(y)}{count}"'),
        ('"a" + (if (n > 0) s else s)', 'f"a{if (n > 0) s else s}"'),
        ('"a" + string(size("b"))', None),
        ('"a" + string(own {})', None),
        ('"a" + string([1: 2])', None),
        ('"a" + string(n ## why ## + 1)', None),
        ('"a" + "b"', None),
        ("s + s", None),
    ],
)
def test_format_string(before, after, tmp_path):
    marked = before.replace(" + ", " $0+ ", 1)
    check_body(tmp_path, "Convert to a format", f"println({marked});", after and f"println({after});")


def test_format_string_keeps_comments_and_is_no_constant(tmp_path):
    check_body(tmp_path, "Convert", 'println("a" $0+  # why\n    s);', '# why\nprintln(f"a{s}");')
    check(tmp_path, "Convert", 'const a = "a"; const b = a $0+ "b";', None)


@pytest.mark.parametrize(
    ("before", "subject", "arms"),
    [
        ("(n == 1) {} elif (2 == n || n == -3) {} else return;", "n", ["1 => {}", "2 | -3 => {}", "_ => return;"]),
        ("(w == 1) {} else if (w == 2) {}", "w", ["1 => {}", "2 => {}", "_ => {}"]),
        ("(n == 1) {} elif (n == limit) {}", "n", ["1 => {}", "limit => {}", "_ => {}"]),
        ("(h == hue::red) {} elif (h == hue::green) {}", "h", ["hue::red => {}", "hue::green => {}"]),
        ('(s == "a") {} elif (s == "b") {}', "s", ['"a" => {}', '"b" => {}', "_ => {}"]),
        ("(c >= 'a' && c <= 'z') {} elif (c == '_') {}", "c", ["'a'..='z' => {}", "'_' => {}", "_ => {}"]),
        (
            "(o is option::some(v) && v > 0 && (n > 0 || w > 0)) {} else {}",
            "o",
            ["option::some(v) if (v > 0 && (n > 0 || w > 0)) => {}", "_ => {}"],
        ),
        ("(a[n] == 1) {} elif (a[n] == 2) {}", "a[n]", ["1 => {}", "2 => {}", "_ => {}"]),
        ("(size(s) == 1) {} elif (size(s) == 2) {}", "size(s)", ["1 => {}", "2 => {}", "_ => {}"]),
        ("(next() == 1) {} elif (next() == 2) {}", None, None),
        ("(count == 1 && next() > 0) {} elif (count == 2) {}", None, None),
        ("(a[count] == 1 && next() > 0) {} elif (a[count] == 2) {}", None, None),
        ("(n == 1) {} elif (w == 2) {}", None, None),
        ("(n == 1) {} elif (n == count) {}", None, None),
        ("(n == 1) {} elif (n == 2.5) {}", None, None),
        ("(o == option::some(n)) {} elif (o == option::none) {}", None, None),
        ("(n == 1) {} else {}", None, None),
    ],
)
def test_match(before, subject, arms, tmp_path):
    after = subject and "\n    ".join([f"match ({subject}) {{", *arms]) + "\n}"
    check_body(tmp_path, "Convert to `match`", f"$0if {before}", after)


def test_match_as_a_value(tmp_path):
    after = '_v := match (n) {\n    1 => "a";\n    2 => { s }\n    _ => "c";\n};'
    check_body(tmp_path, "Convert", '_v := $0if (n == 1) "a" elif (n == 2) { s } else "c";', after)
    before = "_v := $0if (n == 1) [noisy {}].len() elif (n == 2) 0 else 1;"
    check_body(tmp_path, "Convert", before, None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_match_keeps_the_layout_and_the_comments(line_end, tmp_path):
    before = "fn f(n: i32) {\n\t$0if (n == 1) {\n\t\t# 一\n\n\t\tf(2);\n\t}  # one\n\t# two\n\telif (n == 2) f(3);\n}"
    after = (
        "fn f(n: i32) {\n\tmatch (n) {\n\t\t1 => {\n\t\t\t# 一\n\n\t\t\tf(2);\n\t\t}  # one\n"
        "\t\t# two\n\t\t2 => f(3);\n\t\t_ => {}\n\t}\n}"
    )
    assert offered(before.replace("\n", line_end), tmp_path) == {"Convert to `match`": after.replace("\n", line_end)}


@pytest.mark.parametrize("options", [{"is_automatic": True}, {"portable": True}])
@pytest.mark.parametrize("body", ['println("a" $0+ s);', "$0if (n == 1) {} elif (n == 2 || n == 3) {}"])
def test_neither_is_offered_unasked_or_where_upstream_would_refuse_it(body, options, tmp_path):
    check_body(tmp_path, "Convert", body, None, **options)


@pytest.mark.parametrize("name", ["corner_break_and_continue.xe", "json_printer.xe"])
def test_a_program_behaves_as_before(name, tmp_path):
    assert len(sweep_rewrites(next(case for case in reversed(RUNNABLE) if case.name == name), tmp_path)) == 2
