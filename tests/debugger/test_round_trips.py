"""The way back shows what the way forward did. `python -m tests.debugger` tries more programs."""

import random

import pytest

from tests.debugger.round_trips import CASES, check_case, check_generated
from tests.generated.generator import FAMILIES

_chance = random.Random(1)


@pytest.mark.parametrize("name", _chance.sample(CASES, 12))
def test_a_conformance_program(name):
    check_case(name)


@pytest.mark.parametrize("family", _chance.sample(sorted(FAMILIES), 5))
def test_a_generated_program(family):
    check_generated(family, 0)
