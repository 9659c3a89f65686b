"""Loops that get a fast version print the same, and fault at the same place, as they do unoptimised.

`XERO_LOOP_SEEDS=0:500` chooses other seeds.
"""

import itertools
import os
import random

import pytest

from tests.support.commands import run_command
from tests.support.executables import build

pytestmark = pytest.mark.needs("cc")

SEEDS = range(*map(int, os.environ.get("XERO_LOOP_SEEDS", "0:4").split(":")))
LOOPS_IN_A_PROGRAM = 12

# A run picks its loop and its numbers by its arguments, so one build serves for many faults.
FRAME = """
use xero::os; use xero::str;
struct image {{
    width: i32; pixels: array[=i32=];
    fn at(x: i32, y: i32) -> i32 {{ return self.pixels[y * self.width + x]; }}
    fn set(x: i32, value: i32) {{ self.pixels[x] = value; }}
}}
fn swap(a: i32&, b: i32&) {{ kept: i32 = a; a = b; b = kept; }}
fn row(length: i32) -> array[=i32=] {{
    made: array[=i32=];
    while (made.len() < length) {{ made.push_back(made.len() * 7 % 11); }}
    return made;
}}
fn argument(at: i32) -> i32 {{ return i32(str::parse_i64(os::args()[at]).unwrap()); }}
shared: array = row(40); step: i32 = argument(4);
grid: array = [row(40), row(41), row(12), row(40)];
picture: image = image {{ width = 5, pixels = row(60) }};
{functions}
own: array = row(40);
match (argument(0)) {{ {arms} else => {{}} }}
println(own, shared, grid, picture, step);
"""
FUNCTION = """
fn loop_{number}(a: array[=i32=]&, b: array[=i32=]&, m: i32, n: i32, y: i32) {{
    sum: i32; k: i32 = y; local: array = row(45); v: arrayview = local[2..42]; r: i32& = k;
    {head} {{
        {body}
        {tail}
    }}
    println(sum, k, local);
}}
"""
HEADS = [
    ("for (i in m..n)", ""),
    ("for (i in m..=n)", ""),
    ("for (i in n..-1..=m)", ""),
    ("for (i in m..step..n)", ""),
    ("for (i in n..-3..m)", ""),
    ("for (i in i64(m)..local.len() - y)", ""),
    ("i: i32 = m; while (i < n)", "i += 1;"),
    ("i: i32 = m; while (i <= n && sum < 999)", "i += 2;"),
    ("i: i64 = n; while (i >= m)", "i -= 1;"),
    ("i: i32 = m; while (i + 1 < n)", "i += 3; sum += local[i];"),
    ("i: i32 = m; j: i32 = n; while (i < j)", "i += 1; j -= 1;"),
    ("i: i32 = m; while (i <= n)", "i += y + 1; sum += local[i - y - 1];"),
]
INDICES = [
    "i",
    "i",
    "i",
    "i + 1",
    "i - 1",
    "n - i",
    "i + y",
    "2 * i",
    "k",
    "y",
    "i - m",
    "i * step",
    "i32(i) + 65536 * 65536",
]
SEQUENCES = ["a", "b", "local", "shared", "v", "grid[y]", "grid[1]", "grid[(y + 1) % step]", "picture.pixels"]
STATEMENTS = [
    *["sum += {place};", "{place} = {place} + 1;", "{place} += sum % 5;"] * 3,
    "swap({place}, {place});",
    "if ({place} > 4) {{ {statement} }} else {{ {statement} }}",
    "if (i > m) {{ {statement} }}",
    "if ({place} == 10) {{ println(i); {statement} }}",
    "if ({place} == 9) {{ break; }}",
    "for (d in 0..=1) {{ if (sum % 7 == d) {{ continue; }} sum += grid[d][{index}]; {statement} }}",
    "{{ at: i64 = {index}; if (sum > 50) {{ at = 0; }} sum += {sequence}[at]; }}",
    "{{ cell: i32& = {place}; cell += 1; {statement} }}",
    "sum += picture.at(i32(i), y);",
    "picture.set(i32(i), sum % 9);",
    "{resizable}.push_back(sum % 9);",
    "{resizable}.push_back({place});",
    "{resizable}.pop_back();",
    "k += 1;",
    "r += 1;",
    "if (sum % 8 == 3) {{ grid[y] = local; picture.width = 4; }}",
]
ARGUMENTS = ["&own, &own", "&own, &shared", "grid[1], &own", "&shared, picture.pixels"]
BOUNDS = [(1, 15), (1, 19), (2, 13), (0, 40), (1, 39), (-1, 9), (5, 5), (9, 2), (1, 44)]
EXTREMES = [(2147483640, 2147483647), (-2147483648, -2147483630)]


class Pieces(dict):
    def __init__(self, choose):
        self.choose = choose

    def __missing__(self, name):
        options = {
            "index": INDICES,
            "sequence": SEQUENCES,
            "resizable": [each for each in SEQUENCES if each != "v"],
            "place": ["{sequence}[{index}]"],
            "statement": STATEMENTS,
        }
        return self.choose(options[name]).format_map(self)


def random_program(chance):
    functions, arms = [], []
    for number in range(LOOPS_IN_A_PROGRAM):
        head, tail = chance.choice(HEADS)
        # The first access ends any loop that would run away.
        body = "sum += local[i - m] + k % 2;\n" + "\n".join(["{statement}"] * chance.randint(1, 3))
        body = body.format_map(Pieces(chance.choice)).replace("local.push_back", "shared.push_back")
        functions.append(FUNCTION.format(number=number, head=head, body=body, tail=tail))
        arms.append(
            f"{number} => {{ loop_{number}({chance.choice(ARGUMENTS)}, argument(1), argument(2), argument(3)); }}"
        )
    return FRAME.format(functions="".join(functions), arms="\n".join(arms))


def both_levels(text, folder):
    for level in ("O0", "O2"):
        (folder / level).mkdir()
        yield build(text, folder / level, optimize=level == "O2")


def outcome_of(executable, arguments=()):
    outcome = run_command([executable, *map(str, arguments)])
    return outcome.returncode, outcome.stdout, outcome.stderr.partition("\n")[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_loops(seed, tmp_path):
    chance = random.Random(seed)
    plain, fast = both_levels(random_program(chance), tmp_path)
    statuses = set()
    for number in range(LOOPS_IN_A_PROGRAM):
        for bounds in BOUNDS + EXTREMES:
            arguments = (number, *bounds, chance.choice([0, 1, 1, 2, 3, 4]), chance.choice([1, 1, 2, 2, 3, 0, -1]))
            expected = outcome_of(plain, arguments)
            assert outcome_of(fast, arguments) == expected, arguments
            statuses.add(expected[0])
    assert statuses == {0, 101}


UNSIGNED_LOOPS = [
    "for (i in m..n) { sum += a[i64(i)]; }",
    "for (i in m..n) { sum += a[i64(i - m)]; }",
    "for (i in m..=n) { sum += a[i64(i - m)] + a[i64(n - i)]; }",
    "for (i in m..step..n) { sum += a[i64(i - m)]; }",
    "for (i in m..n) { sum += a[i64(i + 10) - i64(m)]; }",
    "for (i in m..n) { sum += a[i64(i * step)]; }",
    "for (i in m..n) { sum += a[i32(i) - i32(m)]; }",
    "for (i in i64(m)..i64(n)) { sum += a[u32(i)]; }",
    "i := m; while (i < n) { sum += a[i64(i - m)]; i += 1; }",
    "i := m; while (i <= n) { sum += a[i64(i - m)]; i += step; sum += a[sum / 9999]; sum += 99; }",
    "i := n; while (i > m) { sum += a[i64(n - i)]; i -= 1; }",
    "i := n; while (i >= m) { sum += a[i64(n - i)]; i -= 1; }",
    "i := m; j := n; while (i < j) { sum += a[i64(i - m)] + a[i64(n - j)]; i += 1; j -= 1; }",
]


@pytest.mark.parametrize("bits", [8, 16, 32, 64])
def test_unsigned_loops_around_zero_and_the_sign_bit(bits, tmp_path):
    arms = "\n".join(f"{number} => {{ {loop} }}" for number, loop in enumerate(UNSIGNED_LOOPS))
    text = f"""
        use xero::os; use xero::str;
        fn argument(at: i32) -> u{bits} {{ return u{bits}(str::parse_i64(os::args()[at]).unwrap()); }}
        fn main() {{
            a: array[=i32=]; for (x in 0..50) {{ a.push_back(x); }}
            m := argument(1); n := argument(2); step := argument(3); sum: i32;
            match (argument(0)) {{ {arms} else => {{}} }}
            println(sum);
        }}
    """
    plain, fast = both_levels(text, tmp_path)
    top = 2 ** (bits - 1)
    bounds = [(0, 20), (1, 20), (0, 60), (20, 1), (-20, -1), (-20, -2), (-5, 15), (15, -5)]
    bounds += [(top - 10, 10 - top), (10 - top, top - 10), (top - 20, top - 1), (-top, 20 - top)]
    statuses = set()
    for number, loop in enumerate(UNSIGNED_LOOPS):
        for pair, step in itertools.product(bounds, (1, 3, -1) if "step" in loop else (1,)):
            expected = outcome_of(plain, (number, *pair, step))
            assert outcome_of(fast, (number, *pair, step)) == expected, (loop, pair, step)
            statuses.add(expected[0])
    assert statuses == {0, 101}


OPAQUE = "use xero::os; zero: i32 = os::args().len(); a: array[=i32=]; for (x in 0..50) { a.push_back(x); }\n"


@pytest.mark.parametrize(
    ("text", "stdout", "fault"),
    [
        ("i: i32 = 2147483640 + zero; while (i <= 2147483647) { a[i - 2147483640] = 1; i += 1; }", "", "index 50 is"),
        ("sum: i32; for (i in zero..20) { sum += a[i * 65536 * 65536 + 1]; } println(sum);", "20\n", ""),
        ("for (i in 2147483630 + zero..=2147483647) { a[i - 2147483630] = 7; } println(a[17], a[18]);", "7 18\n", ""),
        ("sum: i64; for (i in zero..40) { sum += a[i64(i + 2147483627) - 2147483627]; }", "", "index -4294967275 is"),
        ("sum: i32; for (i in 0..a.len()) { n: i32 = i * 50000000; sum += n; }", "", "the length 2150000000 does"),
        ("r: i32& = a[0]; for (i in zero..999) { print(); a.push_back(r); }", "", "cannot change the length"),
        ("grid: array = [a]; for (i in zero..zero) { a[i] = grid[5][i] / zero; } println(1);", "1\n", ""),
        ("for (i in zero..60) { if (a[i] == 49) { println(i); } }", "49\n", "index 50 is"),
        ("v: arrayview = a[0..50]; a.pop_back(); for (i in zero..50) { v[i] += 1; }", "", "looks at index 49"),
        (
            "fn f(n: i32) -> i32 { if (n < 0) { return 0; } return f(n % 5 + 1); } println(f(zero));",
            "",
            "stack is full",
        ),
        ("fn f(n: i32) { if (n == 1) { f(2); } else { g(); } } fn g() { f(1); } f(zero);", "", "stack is full"),
    ],
)
@pytest.mark.little_memory
def test_edge_cases(text, stdout, fault, tmp_path):
    for executable in both_levels(OPAQUE + text, tmp_path):
        status, printed, report = outcome_of(executable)
        assert (status, printed) == (101 if fault else 0, stdout)
        assert fault in report
