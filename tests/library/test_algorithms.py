"""`xero::seq`, `xero::random` and the parsing half of `xero::str`, held to Python's answers."""

import math
import random
import re
from itertools import product

import pytest

from tests.support.executables import VALGRIND
from xero_core import check_text

pytestmark = pytest.mark.needs("cc")

MASK = (1 << 64) - 1


def test_sorting_is_stable_at_every_length(program):
    run = program("""
        use xero::seq;
        use xero::str;
        while (xero::io::read_line() is option::some(line)) {
            words := str::split(line, ' ');
            words.pop_back();
            numbers: array[=i64=];
            for (word in words) { numbers.push_back(str::parse_i64(word).unwrap()); }
            seq::sort(&numbers);
            seq::sort(&words, fn (a: string&, b: string) -> bool { return a[0] < b[0]; });
            println(numbers, words);
        }
    """)
    source = random.Random(1)
    lists = [[source.randrange(1000) for _ in range(length)] for length in (*range(70), 1000, 1025)]
    lists += [sorted(lists[-1]), sorted(lists[-1], reverse=True), [source.randrange(3) for _ in range(1000)]]
    outcome = run(stdin="".join("".join(f"{n} " for n in numbers) + "\n" for numbers in lists).encode())
    expected = [f"{sorted(numbers)} {sorted(numbers, key=lambda n: str(n)[0])}" for numbers in lists]
    assert outcome.stdout.decode().splitlines() == expected


@pytest.mark.needs("valgrind")
def test_a_comparison_that_lies_and_meddles_loses_nothing(program):
    run = program("""
        live := 0;
        struct token {
            name: string;
            fn @copy() -> token { panic("copied"); }
            fn @release() { live -= 1; }
        }
        fn new(n: i64) -> token { live += 1; return token { name = string(n) }; }
        tokens: array[=token=];
        dice := xero::random::generator::seeded(1);
        for (n in 0..100) { tokens.push_back(new(n)); }
        xero::seq::sort(&tokens, fn (a: token&, b: token&) -> bool {
            tokens[dice.below(100)] = new(a.name.len() + b.name.len());
            return dice.below(2) == 0;
        });
        println(tokens.len(), live);
    """)
    outcome = run(under=VALGRIND)
    assert (outcome.stdout, outcome.stderr) == (b"100 100\n", b"")


def test_an_element_that_is_borrowed_from_cannot_be_moved(program):
    outcome = program(
        "rows := [[2], [1]];\ncell: i32& = rows[0][0];\n"
        + """\
        xero::seq::sort(&rows, fn (a: array[=i32=], b: array[=i32=]) -> bool { return a[0] < b[0]; });
        println(cell);"""
    )()
    assert re.match(rb"main.xe:3:\d+: runtime error\[changed-while-borrowed\]", outcome.stderr)


def test_the_raw_moves_of_sort_are_not_for_programs():
    (error,) = check_text('a := ["a"]; xero::seq::_transfer(&a, 0, &a, 1);')
    assert error["code"] == "undefined-name"


def splitmix(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) & MASK
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
        yield bits ^ bits >> 31


def test_random_numbers_are_splitmix64(program):
    run = program("""
        for (seed in [0, -5, xero::math::i64_max]) {
            dice := xero::random::generator::seeded(seed);
            for (_round in 0..20) { println(dice.below(1000003), f"{dice.unit():.20}"); }
        }
    """)
    sources = [splitmix(seed) for seed in (0, -5, MASK >> 1)]
    expected = [f"{(next(s) >> 1) % 1000003} {(next(s) >> 11) / 2**53:.20f}" for s in sources for _ in range(20)]
    assert run().stdout.decode().splitlines() == expected


def test_parsing_numbers(program):
    run = program("""
        while (xero::io::read_line() is option::some(line)) {
            print(xero::str::parse_i64(line), "");
            println(if (xero::str::parse_f64(line) is option::some(x)) f"{x:.25}" else "none");
        }
    """)
    texts = ["".join(parts) for length in range(5) for parts in product("07+-.e ", repeat=length)]
    texts += [str(sign * (2**63 + offset)) for sign in (1, -1) for offset in (-11, -1, 0, 1, 2, 10, 2**63)]
    texts += ["0" * 400 + "1", "1E3", "0.1", "1e-999", "1.7976931348623157e308", "1.8e308", "inf", "nan", "0x1", "１"]

    def expected(text):
        is_integer = re.fullmatch("[+-]?[0-9]+", text) and -(2**63) <= int(text) < 2**63
        is_float = re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", text) and math.isfinite(
            float(text)
        )
        return (
            f"option::{f'some({int(text)})' if is_integer else 'none'} {f'{float(text):.25f}' if is_float else 'none'}"
        )

    lines = run(stdin="".join(text + "\n" for text in texts).encode()).stdout.decode().splitlines()
    assert dict(zip(texts, lines, strict=True)) == {text: expected(text) for text in texts}


def test_replacing_repeating_and_case(program):
    run = program("""
        use xero::str;
        const texts = ["", "a", "aa", "aaa", "añAa", "@AZ[`az{"];
        for (s in texts) {
            println(str::to_upper(s), str::to_lower(&s), str::repeat(s, 3), str::repeat(s, -1));
            for (from in texts) { println(str::replace(s, from, "aa"), str::replace(&s, from, "")); }
        }
        println(str::repeat("", xero::math::i64_max));
    """)
    texts, expected = ["", "a", "aa", "aaa", "añAa", "@AZ[`az{"], []
    for s in texts:
        expected.append(f"{s.encode().upper().decode()} {s.lower()} {s * 3} ")
        expected += [f"{s.replace(old, 'aa') if old else s} {s.replace(old, '')}" for old in texts]
    assert run().stdout.decode().splitlines() == [*expected, ""]


@pytest.mark.parametrize("call", ["seq::filled(n, 1.5)", 'str::repeat("abc", n)'])
def test_more_than_fits_in_memory_is_a_fault_at_the_call(program, call):
    outcome = program(f"n := xero::math::i64_max;\nprintln(xero::{call});")()
    assert outcome.stderr.startswith(b"main.xe:2:9: runtime error[out-of-memory]")
