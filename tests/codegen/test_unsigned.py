"""Unsigned arithmetic and conversions agree with Python's at the edges of each type, at run time and when folded."""

import itertools
import math
import operator
import struct

import pytest

from tests.support.executables import ir_of, run
from xero_core.sema.model.types import INTEGER_TYPES, U8, U16, U32, U64
from xero_core.target import TARGETS

pytestmark = pytest.mark.needs("cc")
at_both_levels = pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
for_each_type = pytest.mark.parametrize("type", [U8, U16, U32, U64], ids=str)

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
DIVISIONS = {"/": operator.floordiv, "%": operator.mod, "%%": operator.mod}
FLOATS = [-1e30, -1.5, -0.5, 0.99, 255.5, 256.0, 65536.0, 4294967295.5, 4294967296.0, 2.0**63, 2.0**64, 1e30]


def edges(type):
    half = (type.maximum + 1) // 2
    return sorted({type.minimum, type.wrap(-1), 0, 1, 7, half - 1, half, half + 1, type.maximum - 1, type.maximum})


def nearest_f32(value):
    """Rounds the integer once, with a tie to the even side."""
    unit = 1 << max(value.bit_length() - 24, 0)
    whole, rest = divmod(value, unit)
    return (whole + (2 * rest + whole % 2 > unit)) * unit


class Table:
    """Expressions over `a` and `b`, each computed once from parameters and once from constants."""

    def __init__(self):
        self.functions, self.calls, self.expected = {}, [], []

    def add(self, results, **operands):
        """`results` has the value of each expression, and `operands` a type and a value for each name."""
        header = ", ".join(f"{name}: {type}" for name, (type, _) in operands.items())
        name = self.functions.setdefault((header, ", ".join(results)), f"row_{len(self.functions)}")
        self.calls.append(f"{name}({', '.join(f'{type}({value!r})' for type, value in operands.values())});")
        constants = " ".join(f"const {name}: {type} = {type}({value!r});" for name, (type, value) in operands.items())
        self.calls.append(f"{{ {constants} println({', '.join(results)}); }}")
        self.expected += [" ".join(str(value).lower() for value in results.values())] * 2

    def check(self, folder, optimize):
        functions = [f"fn {name}({header}) {{ println({shown}); }}" for (header, shown), name in self.functions.items()]
        result = run("\n".join([*functions, *self.calls]), folder, optimize)
        assert result.stdout.splitlines() == self.expected


@at_both_levels
@for_each_type
def test_operators(type, optimize, tmp_path):
    table = Table()
    for a, b in itertools.product(edges(type), repeat=2):
        arithmetic = ARITHMETIC | (DIVISIONS if b else {})
        results = {f"a {symbol} b": apply(a, b) % 2**type.bits for symbol, apply in arithmetic.items()}
        results |= {f"a {symbol} b": apply(a, b) for symbol, apply in COMPARISONS.items()}
        results |= {"a << b": (a << b % type.bits) % 2**type.bits, "a >> b": a >> b % type.bits, "~a": type.maximum - a}
        table.add(results, a=(type, a), b=(type, b))
    table.check(tmp_path, optimize)


@at_both_levels
@for_each_type
def test_operands_of_two_types(type, optimize, tmp_path):
    table = Table()
    for other in INTEGER_TYPES:
        for a, b in itertools.product((1, type.maximum), (other.minimum, other.maximum)):
            results = {"a >> b": a >> b % type.bits, "b >> a": b >> a % other.bits}
            if type is not U64 or not other.is_signed:
                results |= {f"a {symbol} b": apply(a, b) for symbol, apply in COMPARISONS.items()}
                results |= {"a & b": a & b, "b | a": b | a}
            table.add(results, a=(type, a), b=(other, b))
    table.check(tmp_path, optimize)


@at_both_levels
@for_each_type
def test_conversions_and_formats(type, optimize, tmp_path):
    table = Table()
    for a in [*edges(type), (2**63 + 2**39 + 1) % 2**type.bits]:
        results = {f"{other}(a)": other.wrap(a) for other in INTEGER_TYPES}
        results |= {"f64(a)": f"{float(a):f}", "f32(a)": f"{nearest_f32(a)}.000000", "string(a)": a}
        results |= {f'f"{{a:{form}}}"': format(a, form) for form in ("x", "b", "024", "018x", "*^23")}
        table.add(results, a=(type, a))
    for other in INTEGER_TYPES:
        for a in (other.minimum, other.wrap(-1), other.maximum):
            table.add({f"{type}(a)": a % 2**type.bits}, a=(other, a))
    for a in FLOATS:
        for floating, value in (("f64", a), ("f32", struct.unpack("f", struct.pack("f", a))[0])):
            table.add({f"{type}(a)": min(max(math.trunc(value), 0), type.maximum)}, a=(floating, a))
    for a in "aé中😀":
        table.add({f"{type}(a)": ord(a) % 2**type.bits}, a=("char", a))
    table.check(tmp_path, optimize)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("println(big / (big - big));", "cannot divide 18446744073709551615 by zero"),
        ("println(char(big));", "18446744073709551615 is not a character"),
        ("println(char(big - 0xFFFFFF9E));", "18446744069414584417 is not a character"),
        ("m: map[=u64, i32=]; println(m[big]);", "the map has no key 18446744073709551615"),
        ("for (n in 1..big - big..big) println(n);", "cannot count from 1 to 18446744073709551615"),
        ("println([1][u32(big)]);", "index 4294967295 is out of range"),
    ],
)
def test_a_fault_shows_the_unsigned_value(statement, message, tmp_path):
    assert message in run(f"big: u64 = ~0; {statement}", tmp_path).stderr


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_c_arguments_are_widened_with_zeros(target, tmp_path):
    source = """
        extern fn take(a: u8, b: u16, c: i8, ...);
        byte: u8 = 200;
        take(byte, byte, -1, byte);
    """
    text = ir_of(source, tmp_path, target=target)
    [call] = [line for line in text.splitlines() if "call void (i8, i16, i8, ...)" in line]
    assert ("i8 zeroext" in call, "i16 zeroext" in call, "i8 signext" in call) == (True, True, True)
    assert " i32 " in call
