"""The 32-bit hash of a map's key, whose low bits choose a bucket."""

from xero_core.codegen import values
from xero_core.codegen.code import Address, Code
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import sequence
from xero_core.mir.layout import LENGTH

# The fractional bits of the square roots of 3, 5 and 7. No half of one is a code point, so no text cancels it.
_SCRAMBLERS = [Value("i64", f"u0x{bits}") for bits in ("BB67AE8584CAA73B", "3C6EF372FE94F82B", "A54FF53A5F1D36F1")]
_NEIGHBOUR_BITS = 8
"""Numbers that differ only in this many low bits get neighbouring buckets, so counting through keys stays in cache."""
_CHARS_PER_STEP = 4


def hash(code: Code, key: Value | Address) -> Value:
    if isinstance(key, Address):
        return values.outlined(code, "hash", [key], _of_string, "i32")
    number = code.cast("sext", key, "i64")
    scattered = _scatter(code, code.binary("lshr", number, i64(_NEIGHBOUR_BITS)))
    return code.binary("add", scattered, code.cast("trunc", number, "i32"))


def _scatter(code: Code, bits: Value) -> Value:
    """32 bits, each of which depends on all 64."""
    folded = _folded_product(code, code.binary("xor", bits, _SCRAMBLERS[0]), _SCRAMBLERS[1])
    return code.cast("trunc", code.binary("lshr", code.binary("mul", folded, _SCRAMBLERS[2]), i64(32)), "i32")


def _folded_product(code: Code, left: Value, right: Value) -> Value:
    product = code.binary("mul nuw", code.cast("zext", left, "i128"), code.cast("zext", right, "i128"))
    high = code.binary("lshr", product, Value("i128", "64"))
    return code.binary("xor", code.cast("trunc", product, "i64"), code.cast("trunc", high, "i64"))


def _of_string(code: Code, string: Address) -> Value:
    length, state = code.get(string, LENGTH), code.alloca("i64", hint="state")
    code.do(f"store {code.binary('mul', code.binary('add', length, i64(1)), _SCRAMBLERS[2])}, {state}")

    def absorb(first: Value, second: Value) -> None:
        so_far = code.binary("xor", second, code.value("i64", f"load i64, {state}"))
        code.do(f"store {_folded_product(code, code.binary('xor', first, _SCRAMBLERS[0]), so_far)}, {state}")

    def pair_at(index: Value) -> Value:
        return code.value("i64", f"load i64, {sequence.at(code, string, index).pointer}, align 4")

    # The last step takes the last four chars, some perhaps again. Two or three chars are two overlapping pairs.
    with code.when(code.compare("eq", length, i64(1))):
        absorb(code.cast("zext", code.load(sequence.at(code, string, i64(0))), "i64"), i64(0))
    with code.when(code.compare("sgt", length, i64(1))):
        with code.counting(code.binary("udiv", code.binary("sub", length, i64(1)), i64(_CHARS_PER_STEP))) as step:
            index = code.binary("mul nuw nsw", step, i64(_CHARS_PER_STEP))
            absorb(pair_at(index), pair_at(code.binary("add nuw nsw", index, i64(2))))
        last_step = code.call("i64", "@llvm.usub.sat.i64", length, i64(_CHARS_PER_STEP))
        absorb(pair_at(last_step), pair_at(code.binary("sub", length, i64(2))))
    return _scatter(code, code.value("i64", f"load i64, {state}"))
