"""The hash of a map's key: 32 bits, any of which may choose a bucket.

Every bit of a key is multiplied with a seed that the system draws for each run, so nobody can know which keys collide.
"""

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import sequence
from xero_core.mir.layout import LENGTH
from xero_core.sema.model.types import I64

SEED = "xero.hash_seed"

_NEIGHBOUR_BITS = 8
"""Numbers that differ only in this many low bits get neighbouring buckets, so that counting up stays in the cache.
They can collide on purpose only in a map so small that at most 8 of them share a bucket."""
_SCRAMBLER = Value("i64", "u0xA54FF53A5F1D36F1")
"""The fractional bits of the square root of 7."""
_CHARS_PER_STEP = 8


def hash(code: FunctionBuilder, key: Value | Address) -> Value:
    # Asked for now, since the entry is written before any outlined function.
    code.output.runtime.use(SEED)
    if isinstance(key, Address):
        return code.cast("zext", values.outlined(code, "hash", [key], _of_string, "i32"), "i64")
    return code.cast("zext", _of_number(code, key), "i64")


def _seed(code: FunctionBuilder, index: int) -> Value:
    return code.load(code.element(Value("ptr", f"@{SEED}"), I64, i64(index))._replace(home="seed"))


def _folded_product(code: FunctionBuilder, left: Value, right: Value) -> Value:
    product = code.binary("mul nuw", code.cast("zext", left, "i128"), code.cast("zext", right, "i128"))
    high = code.binary("lshr", product, Value("i128", "64"))
    return code.binary("xor", code.cast("trunc", product, "i64"), code.cast("trunc", high, "i64"))


def _finish(code: FunctionBuilder, state: Value) -> Value:
    """One product alone leaves patterns in the low bits for keys at equal distances."""
    return code.cast("trunc", _folded_product(code, state, _SCRAMBLER), "i32")


def _of_number(code: FunctionBuilder, number: Value) -> Value:
    """It takes the key's bits as they are, whatever its sign: the keys of one map all have one type."""
    bits = code.cast("zext", number, "i64")
    group = code.binary("xor", code.binary("lshr", bits, i64(_NEIGHBOUR_BITS)), _seed(code, 0))
    start = _finish(code, _folded_product(code, group, _seed(code, 1)))
    return code.binary("add", start, code.cast("trunc", bits, "i32"))


def _of_string(code: FunctionBuilder, string: Address) -> Value:
    length, state = code.get(string, LENGTH), code.alloca("i64", hint="state")
    with code.when(code.compare("eq", length, i64(0))):
        code.end_block("ret i32 0")
    with code.when(code.compare("eq", length, i64(1))):
        code.end_block(f"ret {_of_number(code, code.load(sequence.at(code, string, i64(0))))}")
    code.do(f"store {_seed(code, 3)}, {state}")

    def absorb(starts: list[Value]) -> None:
        """Takes four pairs of chars. Each has a factor to itself, or else one char could cancel another."""
        pairs = [code.value("i64", f"load i64, {sequence.at(code, string, at).pointer}, align 4") for at in starts]
        secrets = [_seed(code, 0), _seed(code, 1), _seed(code, 2), code.value("i64", f"load i64, {state}")]
        factors = [code.binary("xor", pair, secret) for pair, secret in zip(pairs, secrets, strict=True)]
        products = _folded_product(code, *factors[:2]), _folded_product(code, *factors[2:])
        code.do(f"store {code.binary('xor', *products)}, {state}")

    with code.counting(code.binary("udiv", code.binary("sub", length, i64(1)), i64(_CHARS_PER_STEP))) as step:
        start = code.binary("mul nuw nsw", step, i64(_CHARS_PER_STEP))
        absorb([code.binary("add nuw nsw", start, i64(offset)) for offset in range(0, _CHARS_PER_STEP, 2)])
    # The last step takes the last chars, some perhaps again.
    absorb([code.call("i64", "@llvm.usub.sat.i64", length, i64(back)) for back in range(_CHARS_PER_STEP, 0, -2)])
    return _finish(code, code.binary("add", code.value("i64", f"load i64, {state}"), length))
