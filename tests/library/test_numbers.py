"""Bit operators and small integers at run time, held to Python's answers."""

from itertools import product

import pytest

pytestmark = pytest.mark.needs("cc")


def test_operators_at_each_width(program):
    source, expected = "", []
    for bits in (8, 16, 32, 64):
        least = -(1 << bits - 1)
        numbers = [least, -65, -1, 1, 3, 64, -least - 1]
        source += f"""{{
            numbers: array[=i{bits}=] = {numbers};
            for (a in numbers) for (b in numbers) {{
                println(~a, a & b, a ^ b, a | b, a << b, a >> b, a + b, a * b, a / b, a %% b,
                    i8(a), i{bits}(f64(a) * 4.0));
            }}
        }}"""
        for a, b in product(numbers, numbers):
            quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
            exact = [~a, a & b, a ^ b, a | b, a << b % bits, a >> b % bits, a + b, a * b, quotient, a % b]
            wrapped = [(n - least) % (1 << bits) + least for n in exact]
            expected.append(" ".join(map(str, [*wrapped, (a + 128) % 256 - 128, max(least, min(-least - 1, a * 4))])))
    assert program(source)().stdout.decode().splitlines() == expected


def test_which_numbers_are_characters(program):
    run = program("println(i64(char(xero::str::parse_i64(xero::os::args()[0]).unwrap())));")
    for code in (0, 0xD7FF, 0xE000, 0x10FFFF):
        assert run(str(code)).stdout == b"%d\n" % code
    for code in (-1, 0xD800, 0xDFFF, 0x110000, 2**32 + 65):
        assert run(str(code)).stderr.startswith(b"main.xe:1:13: runtime error[invalid-char]: %d " % code)
