"""The C functions that the reference interpreter knows. What C leaves undefined raises `UnjudgedError`."""

import math

from tests.generated.memory import UnjudgedError, exchange, snapshot
from tests.generated.raw_memory import NULL, Address, Block, RawCell, layout_of
from xero_core.sema.model import types


def call_c(signature, cells):
    """A Xero variable that is passed by reference is copied to bytes for the call, and back if C changed those."""
    arguments, lent = [], []
    for cell, parameter in zip(cells, signature.parameters, strict=True):
        if not isinstance(parameter, types.ReferenceType):
            arguments.append(cell.value)
        elif isinstance(cell, RawCell):
            arguments.append(cell.address)
        else:
            raw = RawCell(_malloc(layout_of(parameter.referent).size), parameter.referent)
            raw.value = cell.value
            lent.append((cell, raw, list(raw.address.block.content)))
            arguments.append(raw.address)
    result = _FUNCTIONS[signature.name](*arguments)
    for cell, raw, before in lent:
        if raw.address.block.content != before:
            exchange(cell, snapshot(raw.value))
        _free(raw.address)
    return result


def _malloc(size):
    return Address(Block([None] * size), 0)


def _calloc(count, size):
    return Address(Block([0] * (count * size)), 0)


def _free(address):
    if address != NULL:
        if address.offset or not address.block.content:
            raise UnjudgedError
        address.block.content.clear()


def _memset(target, byte, size):
    target.write([byte % 256] * size)
    return target


def _memmove(target, source, size):
    target.write(source.read(size))
    return target


def _memcpy(target, source, size):
    if target.block is source.block and abs(target.offset - source.offset) < size:
        raise UnjudgedError
    return _memmove(target, source, size)


def _frexp(number, exponent):
    if not math.isfinite(number):
        raise UnjudgedError
    fraction, RawCell(exponent, types.I32).value = math.frexp(number)
    return fraction


def _modf(number, whole):
    fraction, RawCell(whole, types.F64).value = math.modf(number)
    return fraction


_FUNCTIONS = {
    "malloc": _malloc,
    "calloc": _calloc,
    "free": _free,
    "memset": _memset,
    "memmove": _memmove,
    "memcpy": _memcpy,
    "frexp": _frexp,
    "modf": _modf,
}
