"""The hash of a map's key, and the number of buckets.

A hash is taken modulo a prime, so a number can be its own: keys at equal distances then never share a bucket, unless
that distance is a multiple of the prime, and consecutive ones stay together in the cache.
"""

from xero_core.codegen import values
from xero_core.codegen.code import Address, Code
from xero_core.codegen.ir import TRUE, Value, i64
from xero_core.codegen.types import sequence
from xero_core.mir.layout import LENGTH

LEAST_CAPACITY = 4

# For each capacity, the first prime after it times the golden ratio, which is far from powers of two and round numbers.
_PRIMES = (
    7, 13, 29, 53, 107, 211, 419, 829, 1657, 3319, 6637, 13259, 26513, 53047, 106087, 212081, 424157, 848321, 1696601,
    3393197, 6786391, 13572787, 27145541, 54291077, 108582151, 217164289, 434328589, 868657157, 1737314297,
    3474628543,
)  # fmt: skip
MOST_CAPACITY = LEAST_CAPACITY << (len(_PRIMES) - 1)

# The fractional bits of the square roots of 3 and 7.
_SCRAMBLERS = [Value("i64", f"u0x{bits}") for bits in ("BB67AE8584CAA73B", "A54FF53A5F1D36F1")]
_CHARS_PER_STEP = 8


def hash(code: Code, key: Value | Address) -> Value:
    """That of a string has 32 bits."""
    if isinstance(key, Address):
        return code.cast("zext", values.outlined(code, "hash", [key], _of_string, "i32"), "i64")
    return code.cast("sext", key, "i64")


def bucket_count(code: Code, capacity: Value) -> Value:
    table = code.output.data.raw(b"".join([prime.to_bytes(4, "little") for prime in _PRIMES]))
    doublings = code.call("i64", "@llvm.cttz.i64", code.binary("udiv", capacity, i64(LEAST_CAPACITY)), TRUE)
    entry = code.value("ptr", f"getelementptr inbounds i32, {table}, {doublings}")
    return code.cast("zext", code.value("i32", f"load i32, {entry}, align 1"), "i64")


def _folded_product(code: Code, left: Value, right: Value) -> Value:
    product = code.binary("mul nuw", code.cast("zext", left, "i128"), code.cast("zext", right, "i128"))
    high = code.binary("lshr", product, Value("i128", "64"))
    return code.binary("xor", code.cast("trunc", product, "i64"), code.cast("trunc", high, "i64"))


def _of_string(code: Code, string: Address) -> Value:
    length, state = code.get(string, LENGTH), code.alloca("i64", hint="state")
    with code.when(code.compare("eq", length, i64(0))):
        code.end_block("ret i32 0")
    with code.when(code.compare("eq", length, i64(1))):
        code.end_block(f"ret {code.load(sequence.at(code, string, i64(0)))}")
    code.do(f"store {code.binary('mul', length, _SCRAMBLERS[1])}, {state}")

    def absorb(starts: list[Value]) -> None:
        """Takes four pairs of chars. Nearly every char has 16 bits, so two pairs interleave in one word."""
        pairs = [code.value("i64", f"load i64, {sequence.at(code, string, at).pointer}, align 4") for at in starts]
        first, second = (code.binary("xor", pairs[n], code.binary("shl", pairs[n + 1], i64(16))) for n in (0, 2))
        so_far = code.binary("xor", second, code.value("i64", f"load i64, {state}"))
        code.do(f"store {_folded_product(code, code.binary('xor', first, _SCRAMBLERS[0]), so_far)}, {state}")

    with code.counting(code.binary("udiv", code.binary("sub", length, i64(1)), i64(_CHARS_PER_STEP))) as step:
        start = code.binary("mul nuw nsw", step, i64(_CHARS_PER_STEP))
        absorb([code.binary("add nuw nsw", start, i64(offset)) for offset in range(0, _CHARS_PER_STEP, 2)])
    # The last step takes the last chars, some perhaps again.
    absorb([code.call("i64", "@llvm.usub.sat.i64", length, i64(back)) for back in range(_CHARS_PER_STEP, 0, -2)])
    return code.cast("trunc", _folded_product(code, code.value("i64", f"load i64, {state}"), _SCRAMBLERS[1]), "i32")
