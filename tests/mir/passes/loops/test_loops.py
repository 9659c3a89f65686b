"""Which loops get a fast version, and what is left in it. `test_loop_faults.py` runs such loops."""

from itertools import pairwise

import pytest

from tests.support.fixtures import Fixture
from xero_core import mir
from xero_core.backend import front_end
from xero_core.mir.instructions import Call, Change, Check, JumpUnless, Locate, Loop, Primitive, Store, walk
from xero_core.mir.operands import Static

PRELUDE = """
struct image {
    width: i32; pixels: array[=i32=];
    fn at(x: i32, y: i32) -> i32 { return self.pixels[y * self.width + x]; }
}
fn big(n: i32) -> i32 { println(n); return n; }
a: array = [1]; b: array = [1]; grid: array = [[1]]; other: array = [[1]]; picture: image; n: i32 = big(1); sum: i32;
"""

# Marked: the checks that stay in the fast loop.
FAST = {
    "a counter": "for (i in 0..n) { sum += a[i] + b[i + 1]; }",
    "a u8 counter": "for (i in 0..u8(n)) { sum += a[i] + b[i + 1]; }",
    "a u16 counter": "for (i in 0..u16(n)) { sum += a[i] + b[i + n]; }",
    "a u32 counter": "i := u32(n); while (i > 0) { sum += a[i - 1] + b[2 * i]; i -= 1; }",
    "a u64 counter": "for (i in 0..u64(n)) { sum += a[i64(i)] + b[u32(i + 1)]; }",
    "not a byte that wraps": "k: u8; for (i in 0..n) { k += 1; a[i] = «b[k]» + «b[u8(i)]»; }",
    "rows": "for (j in 1..=n) { grid[n][j] = other[n - 1][j - 1] + other[0][n]; }",
    "a column": "for (i in 0..n) { sum += «grid[i][n]»; }",
    "a stride": "j: i32 = n; while (j <= 99) { a[j] = 0; j += n; }",
    "a range with a step": "for (j in n..n..99) { a[j] = 0; }",
    "downwards": "for (j in n..-1..=0) { a[n - j] = b[2 * j]; }",
    "from both ends": "i: i32; j: i32 = n; while (i < j) { a[i] = a[j]; i += 1; j -= 1; }",
    "through a variable": "for (i in 0..n) { at: i64 = n * i + 1; sum += a[at]; }",
    "through a method": "for (x in 0..n) { sum += picture.at(x + 1, n); }",
    "a view": "v: arrayview = a[0..n]; for (i in 0..n) { sum += v[i]; }",
    "under a condition on data": "for (i in 1..n) { if (a[i] > 0) { sum += b[i - 1]; } }",
    "not under a condition on the counter": "for (i in 0..n) { if (i > 0) { a[i] = «a[i - 1]»; } }",
    "not an index that is data": "for (i in 0..n) { sum += «b[a[i]]»; }",
    "not a square": "for (i in 0..n) { a[i] = «b[i * i]»; }",
    "not a counter that some rounds skip": "k: i32; for (i in 0..n) { if (a[i] > 0) { «b[k]» = 1; k += 1; } }",
    "not in a loop that may end early": "for (i in 0..n) { if («grid[0][i]» == 0) { break; } }",
    "not of an array that shrinks": "for (i in 0..n) { sum += a[i] + «b[i]»; b.pop_front(); }",
    "not of a row that is replaced": "for (i in 0..n) { sum += «grid[0][i]»; if (sum > 9) { grid[n] = a; } }",
}

PLAIN = {
    "LLVM needs no help": "for (i in 0..a.len()) { sum += a[i]; } for (x in a) { sum += x; }",
    "few rounds": "for (i in 0..4) { sum += a[i]; }",
    "around a loop of few rounds": "for (x in 1..n) { for (d in -1..=1) { sum += grid[n + d][x + d]; } }",
    "a costly round": "for (i in 0..n) { sum += big(a[i]); }",
    "nothing to gain": "for (i in 0..n) { sum += i; }",
    "a counter that a reference changes": "i: i32; r: i32& = i; while (i < n) { sum += a[i]; r += sum; i += 1; }",
    "pushes that some rounds skip": "for (i in 0..n) { if (i % 3 == 0) { a.push_back(i); } }",
    "pushes and pops": "for (i in 0..n) { a.push_back(i); a.pop_front(); }",
}


def entry_of(text, folder):
    fixture = Fixture(text, folder)
    return fixture, mir.lower_program(front_end.runnable(fixture.workspace, fixture.path).entry, optimize=True)


def fast_loops(program):
    body = program.entry.body
    guarded = {jump.label for jump in body if isinstance(jump, JumpUnless) and jump.is_rare}
    return [loop for loop, after in pairwise(body) if isinstance(loop, Loop) and after in guarded]


@pytest.mark.parametrize("text", FAST.values(), ids=FAST)
def test_the_checks_that_stay(text, tmp_path):
    fixture, program = entry_of(PRELUDE + text, tmp_path)
    (loop,) = fast_loops(program)
    checks = [each for each in loop.body if isinstance(each, Locate | Check) and each.failure]
    assert [each.span.now for each in checks if "pop" not in each.span.now.text] == fixture.marked


@pytest.mark.parametrize("text", PLAIN.values(), ids=PLAIN)
def test_no_second_version(text, tmp_path):
    assert fast_loops(entry_of(PRELUDE + text, tmp_path)[1]) == []


@pytest.mark.parametrize("target", ["a", "grid[n]", "picture.pixels"])
def test_room_is_made_ahead(target, tmp_path):
    _, program = entry_of(f"{PRELUDE} for (i in 0..n) {{ {target}.push_back(i); }}", tmp_path)
    (loop,) = fast_loops(program)
    assert [each.operation for each in loop.body if isinstance(each, Change)] == [Primitive.PUSH_INTO_ROOM]


def test_a_long_function_does_not_double(tmp_path):
    text = PRELUDE + "for (i in 0..n) { grid[n][i] = a[i]; }\n" * 150
    assert 0 < len(fast_loops(entry_of(text, tmp_path)[1])) < 50


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("size: i32 = 20; fn f() { print(size); } f();", 20),
        ("half: i32 = 10; size: i64 = half * 2; fn f() { print(half, size); } f();", 20),
        ("fn g() {} g(); size: i32 = 20; fn f() { print(size); } f();", 20),
        ("fn g() { f(); } g(); size: i32 = 20; fn f() { print(size); }", None),
        ("g: function = f; g(); size: i32 = 20; fn f() { print(size); }", None),
        ("size: i32 = 20; fn f() { size += 1; } f();", None),
        ("size: i32 = 20; fn f() { print(size); } f(); size = 3;", None),
        ("size: i32 = 20; fn f(n: i32&) { n = size + 1; } f(&size);", None),
        ("size: i32 = 20; fn f() { print(size); } r: i32& = size; r = 1; f();", None),
        ("last: s; size: i32 = 20; struct s { fn @release() { print(size); } }", None),
    ],
)
def test_a_top_level_variable_that_stays_starts_with_its_value(text, value, tmp_path):
    _, program = entry_of(text, tmp_path)
    (size,) = [static for static in program.variables if static.name == "size"]
    stores = [each.target for each in walk(program.entry.body) if isinstance(each, Store)]
    assert isinstance(size, Static) and (size.value, size in stores) == (value, value is None)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if (n == 0) { return 0; } return f(n - 1);", [True]),
        ("if (n > 0) { return n * f(n - 1); } return 1;", [True]),
        ("if (n < 2) { return n; } return f(n - 1) + f(n - 2);", [False, True]),
        ("if (n == 0) { return f(1); } return f(f(n - 1));", [True, False, True]),
        ("if (n > 0) { f(n - 1); println(n); } return 1;", [False]),
    ],
)
def test_only_recursion_that_may_become_a_loop_is_counted(body, expected, tmp_path):
    _, program = entry_of(f"fn f(n: i32) -> i32 {{ {body} }} f(3);", tmp_path)
    entry, function = program.functions
    assert [call.is_last for call in function.body if isinstance(call, Call)] == expected
    assert (entry.counts_depth, function.counts_depth) == (False, any(expected))
