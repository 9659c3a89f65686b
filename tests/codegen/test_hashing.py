"""No choice of keys makes a map slow. Work is the number of instructions that valgrind counts."""

import re

import pytest

from tests.support.commands import run_command
from tests.support.executables import build

pytestmark = [pytest.mark.needs("cc"), pytest.mark.needs("valgrind")]

NUMBERS = """
    step := xero::str::parse_i64(xero::os::args()[0]).unwrap();
    keys: map[=i64, i32=];
    for (n in 0..4000) keys[step * n] = n;
    for (n in 0..4000) assert(keys[step * n] == n);
"""
# Each bit of `n` chooses whether two chars, `gap` apart, are changed together in ways that could cancel.
STRINGS = """
    numbers: array[=i32=];
    for (argument in xero::os::args()) numbers.push_back(i32(xero::str::parse_i64(argument).unwrap()));
    keys: map[=string, i32=];
    for (n in 0..2048) {
        key := xero::str::repeat("\\u{20000}", 12 * 16);
        rest := n;
        for (bit in 0..11) {
            if (rest % 2 == 1) {
                key[bit * 16] = char(131072 + numbers[1]);
                key[bit * 16 + numbers[0]] = char(131072 + numbers[2]);
            }
            rest /= 2;
        }
        keys[key] = n;
    }
    assert(keys.len() == 2048);
"""
# Each shape gives 2,048 keys of one size. Only the first has keys that a careless hash would tell apart.
STRUCTURED = """
    enum side { left(i64); right(i64); }
    struct key { texts: array[=string=]; rows: array[=array[=i64=]=]; sides: array[=side=]; a: i64; b: i64; }
    shape := xero::os::args()[0];
    keys: set[=key=];
    for (n in 0..2048) {
        made := key { a = if (shape == "counted" || shape == "twins") n else 0, b = if (shape == "twins") n else 0 };
        for (bit in 0..11) {
            is_set := (n >> bit) % 2 == 1;
            made.texts += if (is_set && shape == "cuts") ["aa", "aaa"] else ["aaa", "aa"];
            made.texts += if (is_set && shape == "empty") ["", "a"] else ["a", ""];
            made.rows += if (is_set && shape == "zeros") [[0], [0, 0]] else [[0, 0], [0]];
            made.rows += if (is_set && shape == "swaps") [[1, 2]] else [[2, 1]];
            made.sides.push_back(if (is_set && shape == "variants") side::left(0) else side::right(0));
        }
        assert(keys.add(made));
    }
"""


def work(executable, *arguments):
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
    outcome = run_command([*counter, executable, *map(str, arguments)])
    assert outcome.returncode == 0
    return int(re.search(r"I +refs: +([\d,]+)", outcome.stderr)[1].replace(",", ""))


def test_no_distance_between_numbers_makes_more_work(tmp_path):
    executable = build(NUMBERS, tmp_path, optimize=True)
    steps = [1, -1, 256, 8192, 6637, 3319 * 6637, 1 << 32, (1 << 32) + 1, 1 << 52]
    counts = [work(executable, step) for step in steps]
    assert max(counts) < 1.5 * min(counts)


def test_no_change_of_one_char_undoes_that_of_another(tmp_path):
    executable = build(STRINGS, tmp_path, optimize=True)
    counts = [work(executable, *pair) for pair in ((1, 1, 2), (2, 65536, 1), (2, 1, 1), (4, 1, 1), (8, 1, 1))]
    assert max(counts) < 1.5 * min(counts)


def test_no_arrangement_of_parts_makes_more_work(tmp_path):
    executable = build(STRUCTURED, tmp_path, optimize=True)
    counts = [work(executable, shape) for shape in ("counted", "twins", "cuts", "empty", "zeros", "swaps", "variants")]
    assert max(counts) < 1.5 * min(counts)


@pytest.mark.parametrize(("source", "arguments"), [(NUMBERS, [1000]), (STRINGS, [1, 1, 2])], ids=["numbers", "strings"])
def test_other_keys_collide_in_each_run(source, arguments, tmp_path):
    executable = build(source, tmp_path)
    assert len({work(executable, *arguments) for _ in range(3)}) > 1
