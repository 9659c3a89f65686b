"""The hash of a map's key: 32 bits, any of which may choose a bucket.

Every bit of a key is multiplied with a seed that the system draws for each run, so nobody can know which keys collide.
The parts of a structured key are absorbed in turn into a state, which starts as a part of the seed. An array's length
and an enum's variant go first, so that two different keys never give the same series of words.
"""

from itertools import zip_longest
from typing import Final

from xero_core.codegen import characters, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import enumeration, sequence
from xero_core.sema import layout
from xero_core.sema.layout import DATA, LENGTH
from xero_core.sema.model.types import CHAR, I64, STRING, FixedArrayType
from xero_core.sema.resolve.members import has_payloads

SEED: Final = "xero.hash_seed"

_NEIGHBOUR_BITS: Final = 8
"""Numbers that differ only in this many low bits get neighbouring buckets, so that counting up stays in the cache.
They can collide on purpose only in a map so small that at most 8 of them share a bucket."""
_SCRAMBLER: Final = Value("i64", "u0xA54FF53A5F1D36F1")
"""The fractional bits of the square root of 7."""
_BYTES_PER_STEP: Final = 16
_WORD_BITS: Final = 64


def hash(code: FunctionBuilder, key: Value | Address) -> Value:
    if isinstance(key, Address):
        body = _of_string if key.type is STRING else _of_structured
        return code.cast("zext", values.outlined(code, "hash", [key], body, "i32"), "i64")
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
    """Nothing follows a whole key that could cancel its length, so that needs no product of its own."""
    return _finish(code, code.binary("add", _absorb_chars(code, string, _seed(code, 3)), code.get(string, LENGTH)))


def _of_structured(code: FunctionBuilder, key: Address) -> Value:
    return _finish(code, _absorb(code, [key], _seed(code, 3)))


def _absorb(code: FunctionBuilder, parts: list[Address], state: Value) -> Value:
    """The state after these parts. Scalars share words, and one product takes two words."""
    words: list[Value] = []
    used = _WORD_BITS
    for part in parts:
        if not layout.is_scalar(part.type):
            state = values.outlined(code, "absorb", [part, state], _absorb_contents, "i64")
            continue
        bits, word = 8 * code.layout(part.type).size, code.cast("zext", code.load(part), "i64")
        if used + bits > _WORD_BITS:
            words.append(word)
            used = bits
        else:
            words[-1] = code.binary("or", words[-1], code.binary("shl", word, i64(used)))
            used += bits
    for first, second in zip_longest(words[::2], words[1::2], fillvalue=i64(0)):
        state = _mix(code, state, first, second)
    return state


def _mix(code: FunctionBuilder, state: Value, first: Value, second: Value) -> Value:
    """Each factor has a secret of its own, so no key can make one zero, or trade one for the other."""
    return _folded_product(code, code.binary("xor", first, _seed(code, 0)), code.binary("xor", second, state))


def _absorb_contents(code: FunctionBuilder, key: Address, start: Value) -> Value:
    state = code.scratch(I64)
    if layout.is_sequence(key.type) or isinstance(key.type, FixedArrayType):
        start = _mix(code, start, code.length_of(key), i64(0))
        if key.type is STRING:
            return _absorb_chars(code, key, start)
        code.store(state, start)
        with sequence.elements(code, key) as (_, element):
            code.store(state, _absorb(code, [element], code.load(state)))
    elif has_payloads(key.type):
        code.store(state, _absorb(code, [code.part(key, layout.VARIANT)], start))
        for variant in enumeration.each_variant(code, key):
            code.store(state, _absorb(code, enumeration.payloads_of(code, key, variant), code.load(state)))
    else:
        return _absorb(code, [code.part(key, index) for index in range(len(code.layout(key.type).parts))], start)
    return code.load(state)


def _absorb_chars(code: FunctionBuilder, string: Address, start: Value) -> Value:
    """It absorbs the string's bytes or, of a wide string that could be narrow, those that it would have then."""
    data, length, state = code.get(string, DATA), code.get(string, LENGTH), code.scratch(I64)
    code.store(state, start)
    as_stored, end = code.fresh("stored"), code.fresh("end")
    code.jump_if(characters.is_narrow(code, string), as_stored)
    with code.counting(length) as index:
        code.jump_if(characters.is_wide_char(code, code.load(code.element(data, CHAR, index))), as_stored)
    _absorb_bytes(code, state, data, length, "i32")
    code.jump(end)
    code.place(as_stored)
    _absorb_bytes(code, state, data, sequence.size_of(code, string, length), "i8")
    code.place(end)
    return code.load(state)


def _absorb_bytes(code: FunctionBuilder, state: Address, data: Value, size: Value, unit: str) -> None:
    """Each byte is the low one of a `unit`, which is an LLVM type."""

    def word(at: Value, count: int) -> Value:
        pointer = code.value("ptr", f"getelementptr inbounds {unit}, {data}, {at}")
        units = code.value(f"<{count} x {unit}>", f"load <{count} x {unit}>, {pointer}, align 1")
        packed = code.cast("bitcast", code.cast("trunc", units, f"<{count} x i8>"), f"i{8 * count}")
        return code.cast("zext", packed, "i64")

    def absorb(first: Value, second: Value) -> None:
        code.store(state, _mix(code, code.load(state), first, second))

    # The last step takes the last bytes, some perhaps again.
    end = code.fresh("end")
    for count in (8, 4, 2, 1):
        with code.when(code.compare("sge", size, i64(count))):
            first = i64(0)
            if count == 8:
                with code.counting(code.binary("udiv", code.binary("sub", size, i64(1)), i64(_BYTES_PER_STEP))) as step:
                    at = code.binary("mul nuw nsw", step, i64(_BYTES_PER_STEP))
                    absorb(word(at, count), word(code.binary("add nuw nsw", at, i64(count)), count))
                first = code.call("i64", "@llvm.usub.sat.i64", size, i64(_BYTES_PER_STEP))
            absorb(word(first, count), word(code.binary("sub", size, i64(count)), count))
            code.jump(end)
    code.place(end)
