"""The quick, seeded version of `python -m tests.fuzz`."""

from random import Random

import pytest

from tests.fuzz.mutation import SEEDS, mutation
from tests.fuzz.properties import PROPERTIES


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", PROPERTIES)
def test_the_property_holds_of_mutated_programs(name, seed):
    random = Random(seed)
    for _ in range(100):
        PROPERTIES[name](mutation(random, random.choice(SEEDS)))
