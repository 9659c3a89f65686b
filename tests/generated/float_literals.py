"""Float literals that are hard to round to an `f32`."""

import struct
from decimal import Context, Decimal

from tests.generated.listing import spelled

_EXACT = Context(prec=400)
_LARGEST_BITS = 0x7F7FFFFF


def near_midpoint(rng):
    """On the midpoint of two neighbours, or so near that an `f64` would be. Its plain spelling needs no rounding."""
    bits = rng.choice([rng.randrange(120 << 23, 160 << 23)] * 6 + [rng.randrange(4), _LARGEST_BITS - 1])
    low, high = (Decimal(struct.unpack("f", struct.pack("I", one))[0]) for one in (bits, bits + 1))
    midpoint = _EXACT.divide(_EXACT.add(low, high), 2)
    side = rng.choice([-1, -1, 0, 1, 1])
    written = _EXACT.add(midpoint, Decimal(side).scaleb(midpoint.adjusted() - rng.randint(18, 30)))
    rounded = high if side > 0 or (side == 0 and bits % 2) else low
    sign = rng.choice(["", "", "-"])
    return spelled(sign + _literal(written, rng.choice("ffe")), sign + _literal(rounded, "e"))


def _literal(number, notation):
    text = format(number, notation)
    return text if "." in text or "e" in text else f"{text}.0"
