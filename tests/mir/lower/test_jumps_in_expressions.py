"""A jump out of an expression releases what was made for it, last first, and ends its borrows."""

import pytest

from tests.support.commands import run_command
from tests.support.executables import VALGRIND, build, run
from tests.support.fixtures import Fixture
from xero_core import mir
from xero_core.codegen import Debug
from xero_core.mir.instructions import walk

PRELUDE = """
struct loud {
    name: string;
    fn @release() { print(f"-{self.name} "); }
    fn with(other: loud, n: i32) -> i32 { return n; }
}
struct pair { first: loud; second: loud; n: i32; }
enum shape { both(loud, loud, i32); nothing; }
fn make(name: string) -> loud { return loud { name = name + "" }; }
fn text(start: string) -> string { return start + "!"; }
fn three(a: loud, b: loud, n: i32) -> i32 { return n; }
fn reads(s: string, n: i32) -> i32 { return i32(s.len()) + n; }
fn changes(s: string, n: i32) -> i32 { s += "?"; return i32(s.len()) + n; }
fn looks(v: arrayview[=i32=], n: i32) -> i32 { return n; }
fn refers(r: i32&, n: i32) -> i32 { return n; }
fn some(name: string) -> option[=loud=] { return option::some(make(name)); }
# Its own variable is released as it returns, and the captured copy with the function value.
fn holding(name: string) -> fn(loud, i32) -> i32 {
    held := make(name);
    return fn (other: loud, n: i32) -> i32 { return i32(held.name.len()); };
}
"""

# In each statement, JUMP is an `i32` whose evaluation jumps. Beside it is what the jump releases.
CASES = [
    ('three(make("a"), make("b"), JUMP);', "-b -a"),
    ('three(make("a"), make(make("t").name + "b"), JUMP);', "-tb -t -a"),
    ('three(b = make("b"), a = make("a"), n = JUMP);', "-a -b"),
    ('three(make("a"), make("b"), three(make("c"), make("d"), JUMP));', "-d -c -b -a"),
    ('make("a").with(make("b"), JUMP);', "-b -a"),
    ("reads(word, JUMP);", ""),
    ("changes(word, JUMP);", ""),
    ('reads(text("a"), JUMP); changes(text("a"), 0);', ""),
    ('changes(text("a"), JUMP);', ""),
    ("looks(grid[0][0..1], JUMP);", ""),
    ("looks(if (word.len() > 0) grid[0][0..1] else grid[1][0..1], JUMP);", ""),
    ("refers(&grid[0][0..1][0], JUMP);", ""),
    ("println(grid[0][0..1][JUMP]);", ""),
    ("println(grid[0][0..1][0..JUMP]);", ""),
    ("cube[0][0..1][0].push_back(JUMP);", ""),
    ('holding("f")(make("a"), JUMP);', "-f -a -f"),
    ('f := holding("f"); f(make("a"), JUMP);', "-f -a -f"),
    ('x := [make("a"), make("b"), make(string(JUMP)), make("c")];', "-b -a"),
    ('x := [[text("a")], [word, string(JUMP)]];', ""),
    ("x := [1, JUMP];", ""),
    ('x := pair { second = make("b"), first = make("a"), n = JUMP };', "-a -b"),
    ('x := pair { second = make("b"), n = JUMP };', "-b"),
    ('x := shape::both(make("a"), make("b"), JUMP);', "-b -a"),
    ('x: any = pair { first = make("a"), n = JUMP };', "-a"),
    ('x := f"{word} {make(word).name} {[word]} {JUMP:>4}";', "-w!"),
    ("x := word + word + string(JUMP);", ""),
    ('x := [make("a")] + [make(string(JUMP))];', "-a"),
    ("word += word + string(JUMP);", ""),
    ("words[JUMP] += word;", ""),
    ("words[JUMP] = word;", ""),
    ("words[0..JUMP] = word;", ""),
    ("words[0..JUMP] = [word];", ""),
    ('x: array[=loud=]; x[JUMP] = make("a");', "-a"),
    ('x: array[=loud=]; x.insert(value = make("a"), index = JUMP);', "-a"),
    ('x: map[=string, loud=]; x[string(JUMP)] = make("a");', "-a"),
    ("x: map[=string, array[=i32=]=]; println(x[word][JUMP]);", ""),
    ('println(word, make("a").name, words, JUMP, wipe(&words));', "-a"),
    ("println(words == [string(JUMP + wipe(&words))]);", ""),
    ('println(word.len() > 0 && text("a").len() + make("b").name.len() > JUMP);', "-b"),
    ('println((word.len() == 0 && make("a").name == "") || make("b").name.len() > JUMP);', "-b"),
    ('x := if (word.len() > 0) three(make("a"), make("b"), JUMP) else 0;', "-b -a"),
    ('x := if (some("a") is option::some(a)) i32(make("b").name.len()) + JUMP else 0;', "-a -b -a"),
    ('if (some("a") is option::some(a) && make("b").name.len() > JUMP) println("no");', "-b -a -a"),
    ("if (option::some(word) is option::some(w) && w.len() > JUMP) println(w);", ""),
    ('while (three(make("a"), make("b"), JUMP) == 0) println("no");', "-b -a"),
    ('for (x in [make("a"), make(string(JUMP))]) println("no");', "-a"),
    ('for (x in grid[0][0..1]) three(make("a"), make("b"), JUMP);', "-b -a"),
    ('match (three(make("a"), make("b"), JUMP)) { _ => { println("no"); } }', "-b -a"),
    ('x: i32& = grid[0][0..1][three(make("a"), make("b"), JUMP)];', "-b -a"),
]

# Resizing the arrays at the end faults if a borrow is still open.
CASE = """
fn case_NUMBER(jumps: bool, grid: array[=array[=i32=]=]&, cube: array[=array[=array[=i32=]=]=]&) {
    word := text("w");
    words := [word, word];
    for (round in 0..2) {
        local := make("local");
        STATEMENT
        println("not reached");
    }
}
{
    grid := [[1], [2]];
    cube := [[[1]]];
    case_NUMBER(true, &grid, &cube);
    grid.clear();
    cube[0].clear();
    cube.clear();
    println("NUMBER");
}
"""

NESTED = """
fn inner_return(way: i32) -> pair {
    outer := pair { first = make("o1"), second = make("o2") };
    return pair { first = make("a"), second = {
        inner := pair { first = make("i1"), second = make("i2") };
        if (way == 0) return inner;
        if (way == 1) return outer;
        if (way < 4) return pair { first = make("j1"), second = {
            if (way == 3) return pair { first = make("k1"), second = make("k2") };
            make("j2")
        } };
        make("b")
    } };
}
for (way in 0..5) { got := inner_return(way); print("got "); }
println();

fn inner_break(way: i32) {
    got := loop {
        outer := pair { first = make("o1"), second = make("o2") };
        break pair { first = make("a"), second = {
            inner := pair { first = make("i1"), second = make("i2") };
            if (way == 0) break inner;
            if (way == 1) break outer;
            if (way < 4) break pair { first = make("j1"), second = {
                if (way == 3) break pair { first = make("k1"), second = make("k2") };
                make("j2")
            } };
            make("b")
        } };
    };
    print("got ");
}
for (way in 0..5) inner_break(way);
println();

macro after(total, word, value) => {
    for (n in 0..4) {
        each := make(f"e{n}");
        if (n == 0) continue;
        total[1] += n;
        if (n == 2) break;
    }
    word = "changed";
    value
};
fn statements_inside(skips: bool) {
    total := [0, 0];
    word := text("w");
    total[0] += three(make("a"), make("b"), after!(total, word, 5));
    println(total, word);
    word = text("w");
    word = word + after!(total, word, "+");
    println(word);
    word = text("w");
    println(word, reads(word, after!(total, word, 0)), skips || after!(total, word, true));
}
statements_inside(false);

fn only_some_rounds() {
    for (n in 0..3) {
        x := [make(f"a{n}"), make({ if (n == 1) continue; "b" }), make(make("t").name + { if (n > 5) break; "c" })];
    }
    println();
}
only_some_rounds();

# The optimiser gives these loops fast versions, whose guards must not count on rounds that a jump cuts short.
fn sum_until(rows: array[=array[=i32=]=], count: i32, stop: i32) -> i32 {
    total := 0;
    for (n in 0..count) {
        total += rows[0][{ if (n == 1) continue; if (n == stop) break; n }] * rows[0][n];
    }
    for (n in 0..count) {
        total += rows[0][{ if (n == stop) return total; n }];
    }
    return -total;
}
println(sum_until([[1, 2, 3, 4]], 100, 3), sum_until([[1, 2, 3, 4]], 4, 100));
"""

INNER_JUMPS_OUTPUT = (
    "-a -o2 -o1 got -i2 -i1 "
    "-i2 -i1 -a got -o2 -o1 "
    "-i2 -i1 -a -o2 -o1 got -j2 -j1 "
    "-j1 -i2 -i1 -a -o2 -o1 got -k2 -k1 "
    "-i2 -i1 -o2 -o1 got -b -a "
)
NESTED_OUTPUT = [
    INNER_JUMPS_OUTPUT,
    INNER_JUMPS_OUTPUT,
    "-e0 -e1 -e2 -b -a [5, 3] changed",
    "-e0 -e1 -e2 w!+",
    "-e0 -e1 -e2 -e0 -e1 -e2 w! 2 true",
    "-t -a0 -b -tc -a1 -t -a2 -b -tc ",
    "16 -36",
]


def program(leave):
    """The source of all the cases, and the lines that it must print."""
    source, lines = PRELUDE + "fn wipe(words: array[=string=]&) -> i32 { words.clear(); return 0; }\n", []
    # It is a macro, since a hole of a format string can hold no braces.
    source += f"macro jump(jumps, grid, cube) => {{ if (jumps) {leave}; grid.clear(); cube.clear(); 0 }};\n"
    for number, (statement, released) in enumerate(CASES):
        # Inside that loop, `break` and `continue` would be its own.
        if statement.startswith("for (x in grid") and leave != "return":
            continue
        filled = CASE.replace("STATEMENT", statement).replace("JUMP", "jump!(jumps, grid, cube)")
        source += filled.replace("NUMBER", str(number))
        lines.append(f"{released} -local ".lstrip() * (2 if leave == "continue" else 1) + str(number))
    return source, lines


def assert_prints(outcome, lines):
    assert (outcome.returncode, outcome.stderr) == (0, "")
    assert outcome.stdout.splitlines() == lines


@pytest.mark.needs("cc")
@pytest.mark.parametrize(
    ("leave", "optimize"), [("return", False), ("break", False), ("continue", False), ("continue", True)]
)
def test_a_jump_releases_what_was_made(leave, optimize, tmp_path):
    source, lines = program(leave)
    assert_prints(run(source, tmp_path, optimize, debug=Debug.NONE if optimize else Debug.FULL), lines)


@pytest.mark.needs("cc")
@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_statements_inside_expressions(optimize, tmp_path):
    assert_prints(run(PRELUDE + NESTED, tmp_path, optimize), NESTED_OUTPUT)


@pytest.mark.needs("cc")
@pytest.mark.needs("valgrind")
def test_a_jump_frees_each_block_once(tmp_path):
    source, lines = program("return")
    assert_prints(run_command([*VALGRIND, build(source + NESTED, tmp_path)]), lines + NESTED_OUTPUT)


@pytest.mark.parametrize(("opening", "separator", "closing"), [("[", ", ", "]"), ("", " + ", "")], ids=["array", "sum"])
def test_the_code_is_linear_in_the_jumps(opening, separator, closing, tmp_path):
    def length(count):
        operands = separator.join(['make("t").name + { if (c) return; "a" }'] * count)
        source = f"fn f(c: bool) {{ x := {opening}{operands}{closing}; }} f(true);"
        lowered = mir.lower_program(Fixture(PRELUDE + source, tmp_path / str(count)).module)
        return sum(len(list(walk(function.body))) for function in lowered.functions)

    assert length(150) - length(100) == length(100) - length(50) > 0
