import math

import pytest

from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.model.types import I8, I64, U64


@pytest.mark.parametrize(
    ("value", "type", "expected"),
    [
        (2.0**63, I64, 2**63 - 1),
        (2.0**64, U64, 2**64 - 1),
        (-(2.0**63), I64, -(2**63)),
        (math.inf, I64, 2**63 - 1),
        (-math.inf, I64, -(2**63)),
        (math.nan, I64, 0),
        (-0.9, U64, 0),
        (127.9, I8, 127),
        (-1.9, I8, -1),
    ],
)
def test_a_float_becomes_the_nearest_integer_towards_zero_that_its_type_has(value, type, expected):
    assert to_number(value, type) == expected
