"""Which numbers are characters: the same for an escape, a constant, a pattern and a conversion at run time."""

from typing import Final

CODE_POINT_COUNT: Final = 0x110000
SURROGATES: Final = range(0xD800, 0xE000)


def character_numbered(code_point: int) -> str | None:
    return chr(code_point) if 0 <= code_point < CODE_POINT_COUNT and code_point not in SURROGATES else None
